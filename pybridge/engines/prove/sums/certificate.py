"""From the weights that the search found to the term that `sums_to_zero` checks.

The search leaves out empty cells and the terms of the right sign. Both are put back here.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import gcd, lcm

from pybridge.engines.prove.sums.algebra import Algebra, Binders
from pybridge.engines.prove.sums.atoms import Monomial, NoNormalForm, Polynomial, add, cube, shifted
from pybridge.engines.prove.sums.combined import combined
from pybridge.engines.prove.sums.generators import Generator, Generators, summed
from pybridge.engines.prove.sums.inequalities import of_clause
from pybridge.engines.prove.sums.merging import merged
from pybridge.engines.prove.sums.moves import Move, Use
from pybridge.engines.prove.sums.views import views
from pybridge.language import syntax as s
from pybridge.proof import tree as t


@dataclass(frozen=True)
class Summand:
    """An instance times a polynomial, under the binders."""

    binders: Binders
    instance: Generator
    cofactor: Polynomial


def certificate(generators: Generators, found: Sequence[tuple[Fraction, Move]]) -> t.Fact:
    """The contradiction that these weights give."""
    exact = generators.decomposition.algebra(generators.algebra.unbounded, exact=True)

    def signed(m: Monomial) -> bool:
        return bool(generators.sign(m))

    total: Polynomial = {}
    used: dict[tuple[Binders, Generator], Polynomial] = defaultdict(dict)
    for weight, move in found:
        if isinstance(move, Use):
            value = exact.under(move.binders, shifted(generators.value(move.instance, exact), move.cofactor))
            add(used[move.binders, move.instance], {_unguarded(generators, move): weight * move.sign})
        add(total, value if isinstance(move, Use) else move[0].value(exact), weight * move[-1])
    main = [Summand(*key, merged(exact, cofactor, signed)) for key, cofactor in used.items() if cofactor]

    emptied: dict[tuple[Binders, Generator], Polynomial] = defaultdict(dict)
    empties, slack = _Empties(generators, exact), {}
    for m, coefficient in total.items():
        if place := empties.find(m):
            add(emptied[place[:2]], {place[2]: -coefficient})
        elif coefficient * generators.sign(m) < 0:
            slack[m] = -coefficient
        else:
            raise NoNormalForm
    summands = [*main, *(Summand(*key, merged(exact, cofactor)) for key, cofactor in emptied.items())]
    slack = merged(exact, slack, signed)

    values = [Fraction(x) for each in (slack, *(x.cofactor for x in summands)) for x in each.values()]
    scale = Fraction(lcm(*(x.denominator for x in values)), gcd(*(x.numerator for x in values)))
    generators.used_for_signs.clear()
    terms = [
        summed(
            x.binders, [*generators.certificate(x.instance), t.add_up(_terms(generators, x.cofactor, scale))]
        )
        for x in summands
        if x.cofactor
    ]
    terms += _terms(generators, slack, scale)
    for fact, at in generators.used_for_signs:
        fact.value(exact, at)
    scope = generators.scope
    signs = [generators.denominators[inverse].proof for x in summands for inverse, _ in x.instance.cleared]
    known = [*(scope.known[x].fact for x in sorted(exact.consulted)), *signs, *scope.bounded.values()]
    told = partial(combined, generators, [(x.binders, x.instance, x.cofactor) for x in summands])
    return t.Fact(t.FALSE, t.Vanishing(t.add_up(terms), list(dict.fromkeys(known)), True, told))


def _unguarded(generators: Generators, use: Use) -> Monomial:
    """The cofactor without the tests that are factors of the fact already."""
    (yes, no, numbers), shared = use.cofactor, use.instance.fact.guards
    guards = cube((generators.atoms.at(test, use.instance.at), holds) for test, holds in shared)
    shorter = yes & ~guards[0], no & ~guards[1], numbers
    return shorter if generators.sign(shorter) == generators.sign(use.cofactor) else use.cofactor


def _terms(generators: Generators, polynomial: Polynomial, scale: Fraction) -> Iterator[t.Reason]:
    for m, coefficient in polynomial.items():
        size = abs(coefficient * scale)
        term = t.multiply_out([*[t.Signed(s.Number(size))] * (size != 1), *generators.monomial(m)])
        yield term if coefficient > 0 else t.Combination("-", [term])


class _Empties:
    def __init__(self, generators: Generators, exact: Algebra) -> None:
        decomposition, self.exact = generators.decomposition, exact
        self.generators = generators
        self.facts = [of_clause(decomposition, clause, None) for clause in decomposition.empty]

    def find(self, m: Monomial) -> tuple[Binders, Generator, Monomial] | None:
        """Where the monomial has an empty cell: the fact that says so, and its cofactor."""
        for binders, inner in views(self.exact, m, 1):
            bound = [y for y in binders if y]
            for fact in self.facts if binders else ():
                for instance in (
                    self.generators.instances(fact, bound) if None in binders or not fact.in_world else ()
                ):
                    ((yes, no, _),) = instance.polynomial
                    if not (yes & ~inner[0] or no & ~inner[1]):
                        fact.value(self.exact, instance.at)
                        return binders, instance, (inner[0] & ~yes, inner[1] & ~no, inner[2])
        return None
