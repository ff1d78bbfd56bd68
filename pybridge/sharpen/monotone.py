"""On which intervals a claim gets weaker in `c`, and which way. Without that, a best value means nothing."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise

from pybridge.engines.refute.instance import Declined
from pybridge.language import syntax as s
from pybridge.language.analysis import (
    asserted,
    conjuncts,
    depends_on_world,
    implication,
    premises,
    swapped,
    walk_unfolded,
)
from pybridge.models.claim import Claim
from pybridge.models.sizes import Size
from pybridge.sharpen.domain import Domain
from pybridge.sharpen.limit import mentions_c
from pybridge.sharpen.pair import ANY, Pair
from pybridge.sharpen.result import Bound
from pybridge.solver.solving import find
from pybridge.solver.terms import all_of, compare, equal, iff, negate

_SECONDS = 2
_MOST_POLES = 4


def _sizes(claim: Claim, size: Size) -> dict[s.Quantity, Fraction]:
    model = claim.model
    derived = {model.term(name): model.term(text) for name, text in model.derived_sizes.items()}
    # A number of the model that is no axis, such as n, has other values too.
    fixed = {x: x for x in model.axis_terms} | {x: y for x, y in derived.items() if isinstance(x, s.Size)}
    return {name: model.at_size(size).value(term) for name, term in fixed.items()}


def _instances(formula: s.Formula, statements: set[s.Variable]) -> Iterator[s.Formula]:
    """What a formula that surely holds says of any one world, and of each of these statements."""
    for part in conjuncts(formula.event if isinstance(formula, s.Surely) else formula):
        if isinstance(part, s.Quantified) and part.quantifier == "forall":
            each = s.Connective("->", s.Member(part.variable, part.domain), part.body)
            for statement in sorted(statements, key=repr) if not isinstance(part.body, s.Quantified) else ():
                yield swapped(each, part.variable, statement)
        else:
            yield part


def _pair(claim: Claim, size: Size, domain: Domain) -> Pair:
    """With what holds of every counterexample, whatever c is."""
    pair = Pair(_sizes(claim, size))
    (low, high), above = pair.c, "<=" if domain.closed else "<"
    pair.script.require(compare(low, "<", high), domain.high is None or compare(high, "<", domain.high))
    pair.script.require(domain.low is None or compare(domain.low, above, low))
    known = [
        x.formula
        for x in (*claim.standing, *claim.assumptions)
        if x.formula and (x.own or x in claim.standing)
    ]
    known += [*map(claim.model.formula, claim.model.facts), *claim.provisos]
    known += [premise for premise in premises(claim.formula) if not depends_on_world(premise)]
    statements = {x for x in walk_unfolded(_whole(claim)) if isinstance(x, s.Variable)} | {ANY}
    for formula in known:
        for fact in () if mentions_c(formula) else _instances(formula, statements):
            pair.script.require(pair.sides[0].truth(fact))
    return pair


def _whole(claim: Claim) -> s.Formula:
    return implication([asserted(x) for x in claim.hypotheses if mentions_c(x)], claim.formula)


def _poles(claim: Claim, size: Size) -> list[Fraction]:
    """Values of c at which a denominator can be zero. A denominator that has many gives none."""
    poles: set[Fraction] = set()
    parts = walk_unfolded(_whole(claim))
    for divisor in {
        x.right for x in parts if isinstance(x, s.Binary) and x.operator == "/" and mentions_c(x.right)
    }:
        pair, found = _pair(claim, size, Domain()), list[Fraction]()
        at_low, at_high = (equal(side.value(divisor), 0) for side in pair.sides)
        pair.script.require(at_low, negate(at_high))
        while len(found) <= _MOST_POLES and (solution := find(pair.script.formula, _SECONDS)).status == "sat":
            found.append(solution[pair.c[0]])
            pair.script.require(negate(equal(pair.c[0], found[-1])))
        poles.update(found if len(found) <= _MOST_POLES else ())
    return sorted(poles)


def _direction(claim: Claim, size: Size, domain: Domain) -> int:
    pair = _pair(claim, size, domain)
    # The claim must be asserted of the same structures at both values, and c alone must not rule them all
    # out. Inner denominators come first.
    for proviso in sorted(filter(mentions_c, claim.provisos), key=lambda x: len(repr(x))):
        each = proviso.event if isinstance(proviso, s.Surely) else proviso
        low, high = (side.truth(each) for side in pair.sides)
        if not pair.never(negate(iff(low, high))) or (pair.never(low) and not pair.never(True)):
            return 0
        pair.script.require(low, high)
    low, high = (side.truth(_whole(claim)) for side in pair.sides)
    return (
        1 if pair.never(all_of([low, negate(high)])) else -1 if pair.never(all_of([high, negate(low)])) else 0
    )


def monotone_parts(claim: Claim, size: Size) -> Iterator[Bound]:
    """Where a climb may start: at most once between each two poles, and at positive values first.

    On the domain of each, what refutes the claim at one value of `sign * c` refutes it at every smaller one.
    """
    with suppress(Declined):
        intervals = [Domain(low, high) for low, high in pairwise([None, *_poles(claim, size), None])]
        for interval in sorted(intervals, key=lambda x: x.high is not None and x.high <= 0):
            signs = ((_direction(claim, size, domain), domain) for domain in interval.narrowings())
            yield from islice((Bound(size, sign=sign, domain=domain) for sign, domain in signs if sign), 1)
