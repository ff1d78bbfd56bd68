"""The laws of `ln` and `exp`, as those of points on one curve; see `Prover/Logs/Curve.lean`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

from pybridge.engines.elementary.estimates import (
    are_identical,
    is_constant,
)
from pybridge.engines.elementary.hiding import as_power, is_raised, shown
from pybridge.engines.elementary.law import Law, Step, by
from pybridge.engines.sums.trees import at_most, equal, less, times
from pybridge.language import syntax as s
from pybridge.language.signs import Signs

TANGENT, _MONOTONY = "a tangent of the exponential", "the monotony of the exponential"
_PRODUCTS, _BERNOULLI = "the law of products", "Bernoulli's inequality"


def plus(a: s.Term, b: s.Term) -> s.Term:
    return s.Binary("+", a, b)


def minus(a: s.Term, b: s.Term) -> s.Term:
    return s.Binary("-", a, b)


@dataclass(frozen=True)
class Point:
    """`proof` shows that `exp x = e`; or, if there is a `reason`, only that `exp x <= e`."""

    x: s.Term
    e: s.Term
    proof: Step
    reason: str = ""

    @property
    def above(self) -> Step:
        return self.proof if self.reason else by("On.above", self.proof)

    def __add__(self, other: "Point") -> "Point":
        exact = not (self.reason or other.reason)
        proof = by("On.add", self.proof, other.proof) if exact else by("Above.add", self.above, other.above)
        return Point(plus(self.x, other.x), times(self.e, other.e), proof, self.reason or other.reason)

    def multiple(self, n: int) -> "Point":
        return self + self.multiple(n - 1) if n > 1 else self

    def line(self) -> Law:
        match self.x, self.e:
            case s.Negative(loss), s.Binary("-", s.ONE, rest):
                return Law(self.reason or TANGENT, at_most(rest, loss), by("Above.line_neg", self.above))
        return Law(self.reason or TANGENT, at_most(plus(s.ONE, self.x), self.e), by("Above.line", self.above))

    def lines(self) -> Iterator[Law]:
        """The tangent at the origin, and the tangent here."""
        yield self.line()
        if not self.reason:
            yield Law(TANGENT, at_most(times(self.e, minus(s.ONE, self.x)), s.ONE), by("On.line", self.proof))

    def tangent(self, other: "Point") -> Law:
        below = at_most(times(self.e, plus(s.ONE, minus(other.x, self.x))), other.e)
        return Law(other.reason or TANGENT, below, by("On.tangent", self.proof, other.above))

    def monotony(self, other: "Point") -> Iterator[Law]:
        reason, proofs = other.reason or _MONOTONY, (self.proof, other.above)
        yield Law(reason, at_most(self.e, other.e), by("On.mono", *proofs, at_most(self.x, other.x)))
        yield Law(reason, at_most(other.x, self.x), by("On.mono_log", *proofs, at_most(other.e, self.e)))


ORIGIN = Point(s.ZERO, s.ONE, by("on_zero"))


def points(atoms: Iterable[s.Term]) -> Iterator[Point]:
    for atom in atoms:
        match shown(atom):
            case s.Elementary("exp", x) if is_raised(atom) and (power := as_power(atom)):
                yield Point(x, atom, by("on_power", *power, s.Comparison(">", power[0], s.ZERO)))
            case s.Elementary("exp", x):
                yield Point(x, atom, by("on_exp", x))
            case s.Elementary("ln", e):
                yield Point(atom, e, by("on_log", e, s.Comparison(">", e, s.ZERO)))


def first_laws(exact: Sequence[Point], above: Sequence[Point]) -> Iterator[Law]:
    """Hardly any calls for a split into cases."""
    for point in exact:
        if isinstance(shown(point.e), s.Elementary):
            yield Law("the sign of the exponential", less(s.ZERO, point.e), by("Above.pos", point.above))
        yield from () if is_constant(point.x) else point.lines()
        yield from _of_power(point)
    yield from (point.line() for point in above)
    yield from (a.tangent(b) for a, b in _pairs(exact, above))
    yield from _identities(exact)


def further_laws(exact: Sequence[Point], above: Sequence[Point]) -> Iterator[Law]:
    for a, b in _pairs(exact, above):
        if b.reason or exact.index(a) < exact.index(b):
            yield from (a + b).lines()


def last_laws(exact: Sequence[Point], above: Sequence[Point]) -> Iterator[Law]:
    """Each calls for a split into cases, or is about three points."""
    for a, b in (*_pairs(exact, above), *((ORIGIN, x) for x in exact), *((x, ORIGIN) for x in exact)):
        yield from () if a.x.free or b.x.free else a.monotony(b)
    for a, b, c in permutations(exact, 3) if len(exact) == 3 else ():
        if exact.index(a) < exact.index(b):
            yield from ((a + b).tangent(c), c.tangent(a + b))


def below_constants(above: Iterable[Point], exact: Sequence[Point]) -> Iterator[Law]:
    """For points at a numeral's height. Their laws have products with logarithms, so those get signs."""
    for point in above:
        level = [list(x.monotony(point))[1] for x in exact if x.e == point.e]
        yield from level or [point.line()]
        yield from (list(x.monotony(ORIGIN))[1] for x in exact if not is_constant(x.x))


def _pairs(exact: Sequence[Point], above: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """Not those of which one is part of the other, as `ln a` is of `a^b`."""
    for a in exact:
        for b in (*exact, *above):
            nested = (as_power(a.e) or (None,))[0] == b.e or (as_power(b.e) or (None,))[0] == a.e
            if a != b and not nested and not (is_constant(a.x) and is_constant(b.x)):
                yield a, b


def _of_power(point: Point) -> Iterator[Law]:
    if power := as_power(term := point.e):
        (a, b), defined = power, (point.proof, s.Comparison(">", power[0], s.ZERO))
        line = plus(s.ONE, times(b, minus(a, s.ONE)))
        yield Law(_BERNOULLI, at_most(line, term), by("bernoulli", *defined, at_most(s.ONE, b)))
        yield Law(_BERNOULLI, at_most(line, term), by("bernoulli_nonpos", *defined, at_most(b, s.ZERO)))
        fraction = at_most(s.ZERO, b), at_most(b, s.ONE)
        yield Law(_BERNOULLI, at_most(term, line), by("bernoulli_root", *defined, *fraction))


def at_zero(atoms: Iterable[s.Term], signs: Signs) -> Iterator[Law]:
    """What a power is where its base may be 0."""
    for atom in filter(is_raised, atoms):
        if (power := as_power(atom)) and signs.of(power[0]) != {1}:
            (a, b), reason = power, "the definition of a power"
            yield Law(reason, at_most(s.ZERO, atom), Step("(power_nonneg {} {})", (b, at_most(s.ZERO, a))))
            yield Law(reason, equal(atom, s.ONE), Step("(power_zero {} {})", (a, equal(b, s.ZERO))))
            nonzero = s.Comparison("!=", b, s.ZERO)
            yield Law(reason, equal(atom, s.ZERO), Step("(zero_power {} {})", (equal(a, s.ZERO), nonzero)))


def _identities(exact: Sequence[Point]) -> Iterator[Law]:
    """Where algebra shows that two points have one coordinate in common, they have the other."""
    made: list[tuple[Sequence[Point], Point]] = [((a,), a.multiple(n)) for a in exact for n in (1, 2, 3, 4)]
    made += [((a, b), a + b) for a, b in combinations(exact, 2)]
    for sources, a in made:
        for b in (x for x in (*exact, ORIGIN) if x not in sources):
            if are_identical(a.x, b.x):
                yield Law(
                    _PRODUCTS, equal(a.e, b.e), by("On.same", a.proof, b.proof, Step("(by grind only)"))
                )
            elif are_identical(a.e, b.e):
                same = by("On.same_log", a.proof, b.proof, Step("(by grind only)"))
                yield Law(_PRODUCTS, equal(a.x, b.x), same)
