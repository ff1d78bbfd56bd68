"""Families of counterexamples, of any size."""

from dataclasses import replace
from fractions import Fraction

from pybridge.claims.assumptions import DEFAULT_ASSUMPTIONS
from pybridge.claims.parser import parse
from pybridge.engines.refute.symmetric import deals
from pybridge.language.structure import WorldClass
from pybridge.lean.certificate import Counterexample
from pybridge.models.claim import Reading
from pybridge.models.reading import read_claim
from tests.generators.structures import block_of, part_of, witness_of

_ZERO = Fraction(0)


def example(formula, assumptions, witness, reading=Reading.AT_CORPUS):
    return Counterexample(
        replace(read_claim("0 < 1", assume=assumptions or "none"), formula=formula, reading=reading), witness
    )


def past_best_factor(omega: int, k: int, n: int = 1) -> Counterexample:
    """g is uniform on k + 1 statements, and the k unseen facts are all among them or all elsewhere."""
    rest, p, chance = omega - k - 2, Fraction(1, k + 1), Fraction(k + 1, omega - 1)
    inside = part_of(0, 1, p), part_of(1, k, p), part_of(1, 1, _ZERO), part_of(2, rest, _ZERO)
    outside = part_of(0, 1, p), part_of(1, k + 1, _ZERO), part_of(2, k, p), part_of(2, rest - k, _ZERO)
    blocks = block_of(1, True, _ZERO), block_of(k + 1, False, p), block_of(rest, False, _ZERO)
    witness = witness_of(k + 1, n, blocks, (WorldClass(chance, inside), WorldClass(1 - chance, outside)))
    claim = parse("Pr[g(H) >= g(U)/(K-|O|)] >= 1 - (K-|O|)/|U|")
    return example(claim, DEFAULT_ASSUMPTIONS, witness)


def symmetric(omega: int, k: int, head: int, heavy: int = 0) -> Counterexample:
    """The facts are a uniform set, `heavy` of them twice as likely, and g is uniform on `head` statements."""
    weights, piles = (2, 1, 0), (heavy, k + 1 - heavy, omega - k - 1)
    masses = [Fraction(weight, k + 1 + heavy) for weight in weights]
    classes = tuple(
        WorldClass(
            share, tuple(part_of(block, n, masses[i], 0 if masses[i] else None) for block, n, i in pieces)
        )
        for pieces, share in deals(piles, [1, head, omega - head - 1], [weights], most=1000)
    )
    blocks = (
        block_of(1, True, _ZERO),
        block_of(head, False, Fraction(1, head)),
        block_of(omega - head - 1, False, _ZERO),
    )
    claim = parse("Pr[g(H) >= pPi(U) + TV - Mis] = 1" if heavy else "Pr[g(H) = g(U)] >= 1 - 1/|U|")
    witness = witness_of(k + 1, 1, blocks, classes, symmetric=True)
    return example(claim, DEFAULT_ASSUMPTIONS, witness, Reading.EVERY_CORPUS)


def listed(omega: int) -> Counterexample:
    """Each statement is a block, and each world has three consecutive unseen facts."""
    u = omega - 1
    blocks = tuple(block_of(1, y == 0, Fraction(2 * y, u * omega)) for y in range(omega))
    classes = tuple(
        WorldClass(
            Fraction(1, u),
            tuple(part_of(y, 1, Fraction(y == 0 or (y - start) % u < 3, 4)) for y in range(omega)),
        )
        for start in range(u)
    )
    claim = parse("Pr[g(H) >= g(U)*(1 - 2/|U|)] >= 1/2")
    return example(claim, DEFAULT_ASSUMPTIONS, witness_of(4, 1, blocks, classes))
