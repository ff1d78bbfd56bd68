"""From the weights that the search found to the term that `sums_to_zero` checks.

The search leaves out empty cells and the terms of the right sign. Both are put back here.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import gcd, lcm

from pybridge.engines.prove.sums.algebra import Algebra, Binders
from pybridge.engines.prove.sums.atoms import Monomial, NoNormalForm, Polynomial, add
from pybridge.engines.prove.sums.combined import combined
from pybridge.engines.prove.sums.generators import Generator, Generators, summed
from pybridge.engines.prove.sums.inequalities import SignedFact, of_clause
from pybridge.engines.prove.sums.merging import merged
from pybridge.engines.prove.sums.moves import Move, Use
from pybridge.engines.prove.sums.views import views
from pybridge.language import syntax as s
from pybridge.proof import tree as t


def certificate(generators: Generators, found: Sequence[tuple[Fraction, Move]]) -> t.Fact:
    """The contradiction that these weights give."""
    exact, scope = Algebra(generators.decomposition, exact=True), generators.scope
    total: Polynomial = {}
    cofactors: dict[tuple[Binders, Generator], Polynomial] = defaultdict(dict)
    for weight, move in found:
        add(total, move.value(exact), weight * move.sign)
        if isinstance(move, Use):
            add(cofactors[move.binders, move.instance], {move.cofactor: weight * move.sign})

    slack, empties = {}, [of_clause(exact.cuts, clause, None) for clause in exact.cuts.empty]
    for m, coefficient in total.items():
        if use := next(_emptying(generators, exact, empties, m), None):
            add(cofactors[use.binders, use.instance], {use.cofactor: -coefficient})
        elif coefficient * generators.sign(m) < 0:
            slack[m] = -coefficient
        else:
            raise NoNormalForm

    # Only an equation may be multiplied by a term of unknown sign.
    summands = [
        (binders, instance, merged(exact, x, bool if instance.fact.relation == "=" else generators.sign))
        for (binders, instance), x in cofactors.items()
        if x
    ]
    slack = merged(exact, slack, generators.sign)
    values = [Fraction(x) for each in (slack, *(x for *_, x in summands)) for x in each.values()]
    scale = Fraction(lcm(*(x.denominator for x in values)), gcd(*(x.numerator for x in values)))
    terms = [
        summed(binders, [*instance.certificate(), t.add_up(_terms(generators, cofactor, scale))])
        for binders, instance, cofactor in summands
        if cofactor
    ]
    whole = t.add_up([*terms, *_terms(generators, slack, scale)])
    guards = (x for each in t.reasons_in(whole) if isinstance(each, t.Slack) for x in each.guards)
    tests = exact.consulted | {scope.atoms.test(x.operand if isinstance(x, s.Not) else x) for x in guards}
    signs = [denominator.proof for _, instance, _ in summands for denominator, _ in instance.cleared]
    known = [
        *(scope.known[x].fact for x in sorted(tests & scope.known.keys())),
        *signs,
        *scope.bounded.values(),
    ]
    told = partial(combined, generators, summands)
    return t.Fact(t.FALSE, t.Vanishing(whole, list(dict.fromkeys(known)), True, told))


def _terms(generators: Generators, polynomial: Polynomial, scale: Fraction) -> Iterator[t.Reason]:
    for m, coefficient in polynomial.items():
        size = abs(coefficient * scale)
        term = t.multiply_out([*[t.Signed(s.Number(size))] * (size != 1), *generators.monomial(m)])
        yield term if coefficient > 0 else t.Combination("-", [term])


def _emptying(
    generators: Generators, exact: Algebra, empties: Sequence[SignedFact], m: Monomial
) -> Iterator[Use]:
    """The ways to write the monomial as a multiple of a cell that one of these facts says is empty."""
    for (binders, inner), fact in product(views(exact, m, 1), empties):
        is_inside = binders and (None in binders or not fact.in_world)
        for instance in generators.instances(fact, [y for y in binders if y]) if is_inside else ():
            ((yes, no, _),) = instance.polynomial
            if not (yes & ~inner[0] or no & ~inner[1]):
                yield Use(binders, instance, (inner[0] & ~yes, inner[1] & ~no, inner[2]), 1)
