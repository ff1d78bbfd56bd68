"""A witness as a structure of the language, and what makes a witness well formed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from pybridge.language import structure as general
from pybridge.models.claim import Claim
from pybridge.models.corpus.orbits import has_symmetric_prior, orbit, tidy
from pybridge.models.corpus.witness import Block, Part, Witness, WorldClass
from pybridge.models.own import own_of, params_of, values_of


def structure(witness: Witness) -> general.Structure:
    return general.Structure(
        {"K": Fraction(witness.sparsity), "n": Fraction(witness.n), **witness.params},
        tuple(
            general.Block(b.size, {"O": Fraction(b.seen), "g": b.g, **values_of(b.own)})
            for b in witness.blocks
        ),
        tuple(
            general.WorldClass(
                c.posterior, tuple(general.Part(x.block, x.count, {"p": x.p}, x.cell) for x in c.parts)
            )
            for c in witness.classes
        ),
    )


def from_structure(given: general.Structure, claim: Claim) -> Witness:
    """The seen blocks are put first. It is marked symmetric if it is."""
    order = sorted(range(len(given.blocks)), key=lambda index: not given.blocks[index].values["O"])
    chosen = (given.blocks[index] for index in order)
    blocks = tuple(Block(b.size, bool(b.values["O"]), b.values["g"], own_of(b.values, claim)) for b in chosen)
    classes = tuple(
        WorldClass(
            c.weight, tuple(Part(order.index(x.block), x.count, x.values["p"], x.cell) for x in c.parts)
        )
        for c in given.classes
    )
    numbers = given.numbers
    witness = tidy(Witness(int(numbers["K"]), int(numbers["n"]), blocks, classes, params_of(numbers, claim)))
    return replace(witness, symmetric=not any(malformations(replace(witness, symmetric=True))))


def malformations(witness: Witness) -> Iterator[str]:
    blocks, classes = witness.blocks, witness.classes
    if any(block.size < 1 or block.g < 0 for block in blocks) or sum(b.size * b.g for b in blocks) != 1:
        yield "g is not a distribution"
    if [block.seen for block in blocks] != sorted((block.seen for block in blocks), reverse=True):
        yield "the seen blocks do not come first"
    if not 1 <= witness.sparsity < witness.omega:
        yield "1 <= K < |Omega| fails"
    if witness.n < witness.seen or (witness.n and not witness.seen):
        yield "no corpus of length n has this set of statements"
    if witness.params.get("r", 1) < 1:
        yield "r is below 1"
    if any(c.posterior <= 0 for c in classes) or sum(c.posterior for c in classes) != 1:
        yield "the posteriors are not positive with sum 1"
    for world_class in classes:
        parts = world_class.parts
        sizes: dict[int, int] = defaultdict(int)
        for part in parts:
            sizes[part.block] += part.count
        if any(part.count < 1 for part in parts) or sizes != {i: b.size for i, b in enumerate(blocks)}:
            yield "a class does not share out the blocks"
        if any(part.p < 0 for part in parts) or sum(part.count * part.p for part in parts) != 1:
            yield "a world is not a distribution"
        if any(blocks[part.block].seen and not part.p for part in parts):
            yield "a world cannot produce the corpus"
    if len({orbit(witness, world_class) for world_class in classes}) < len(classes):
        yield "two classes have the same worlds"
    if witness.symmetric and not has_symmetric_prior(witness):
        yield "the classes are not the posterior of a symmetric prior"


def marginals(witness: Witness) -> dict[int, tuple[Fraction, Fraction]]:
    """For a statement y of each unseen block: Pr[y is a fact | X] and E[p(y) | X]."""
    result = {i: (Fraction(0), Fraction(0)) for i, block in enumerate(witness.blocks) if not block.seen}
    for world_class in witness.classes:
        for part in world_class.parts:
            if part.p and part.block in result:
                chance = world_class.posterior * Fraction(part.count, witness.blocks[part.block].size)
                fact, mass = result[part.block]
                result[part.block] = fact + chance, mass + chance * part.p
    return result


def plain_case(omega: int, seen: int, sparsity: int) -> Witness:
    """g uniform, and p uniform on a random set of facts."""
    facts = max(seen, sparsity)
    mass = Fraction(1, facts)
    blocks = (Block(seen, True, Fraction(1, omega)), Block(omega - seen, False, Fraction(1, omega)))
    parts = (Part(0, seen, mass), Part(1, facts - seen, mass), Part(1, omega - facts, Fraction(0)))
    world = WorldClass(Fraction(1), tuple(part for part in parts if part.count))
    return Witness(sparsity, seen, blocks, (world,), {"delta": 1 - Fraction(1, 2 * omega), "r": Fraction(1)})
