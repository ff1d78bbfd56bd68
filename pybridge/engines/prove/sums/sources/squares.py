"""Squares are not negative: those of the claim, and those behind Jensen's inequality and Cauchy-Schwarz."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from pybridge.engines.prove.sums.sources.offer import Kind, Offer, law
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, walk
from pybridge.proof.lowering import (
    Z,
    at_most,
    both,
    implies,
    less,
    membership,
    number,
    renamed,
    times,
)


def about_atom(node: s.Term | s.Formula) -> Iterator[Offer]:
    """An event that bounds an absolute value bounds its square, as Chebyshev's inequality needs."""
    match node:
        case s.Comparison("<", s.Binary("max", x, s.Negative(y)), t) if x == y and not depends_on_world(t):
            far: s.Formula = s.Not(node)
        case s.Comparison("<", t, s.Binary("max", x, s.Negative(y))) if x == y and not depends_on_world(t):
            far = node
        case _:
            return
    bound = implies(at_most(s.ZERO, t), implies(far, at_most(s.Power(t, 2), s.Power(x, 2))))
    h = "Std.le_of_lt h" if far == node else "Std.not_lt.1 h"
    yield law(bound, f"fun nonneg h => Facts.sq_le_sq nonneg ({h})", "squaring")


def about_claim(formulas: Sequence[s.Formula]) -> Iterator[Offer]:
    parts = list(dict.fromkeys(part for formula in formulas for part in walk(formula)))
    squared = [x.base for x in parts if isinstance(x, s.Power) and x.exponent == 2 and len(x.free) < 2]
    bases = list(dict.fromkeys(renamed(x, dict.fromkeys(x.free, Z)) for x in squared))
    yield from (
        _square(x, "the sign of a square") for x in bases if isinstance(x, s.Binary) and x.operator in "+-"
    )
    for a, b in combinations(bases, 2):
        yield _square(s.Binary("-", a, b), "completing the square", Kind.PRODUCTS)

    averaged = [x.term for x in parts if isinstance(x, s.Expectation) and not x.free]
    for term in dict.fromkeys(x for x in (*bases, *averaged) if depends_on_world(x) and not x.free):
        mean, reach = s.Expectation(term), Kind.PLAIN if term in bases else Kind.PRODUCTS
        if not isinstance(term, s.Power):
            yield _square(s.Binary("-", term, mean), "Jensen's inequality", reach)
            yield _square(
                s.Binary("-", times(number(2), mean), s.ONE), "completing the square", Kind.PRODUCTS
            )
        for chance in (x for x in parts if isinstance(x, s.Probability) and not x.free and term in bases):
            difference = s.Binary("-", times(term, chance), times(s.Indicator(chance.event), mean))
            # The argument divides by the probability, and the premise makes that a case.
            square = implies(less(s.ZERO, chance), at_most(s.ZERO, s.Power(difference, 2)))
            yield law(square, "fun _ => sq_nonneg _", "the second moment method", Kind.PRODUCTS)

    summed = [x for x in bases if x.free]
    for members, (a, b) in product(_sets(parts), [*product(summed, [s.ONE]), *combinations(summed, 2)]):
        sums = [s.Aggregate("sum", Z, members, x) for x in (times(a, b), s.Power(a, 2), s.Power(b, 2))]
        bound = at_most(s.Power(sums[0], 2), times(*sums[1:]))
        yield law(bound, "Facts.cauchy_schwarz _ _ _", "the Cauchy-Schwarz inequality", cost=1)


def _square(base: s.Term, reason: str, reach: Kind = Kind.PLAIN) -> Offer:
    return law(at_most(s.ZERO, s.Power(base, 2)), "sq_nonneg _", reason, reach)


def _sets(parts: Sequence[s.Node]) -> list[s.Filter]:
    """Those of the claim, and the part of each in the support of a distribution that the world sets."""
    tests = [
        s.Member(Z, s.OMEGA),
        *(membership(Z, x) for x in parts if isinstance(x, s.Filter) and not x.free),
    ]
    varying = [x for x in parts if isinstance(x, s.Function) and x.distribution and depends_on_world(x)]
    supported = [
        both(x, less(s.ZERO, s.Value(f, Z))) for x in tests if not depends_on_world(x) for f in varying[:1]
    ]
    return [s.Filter(Z, s.OMEGA, x) for x in (*tests, *supported)]
