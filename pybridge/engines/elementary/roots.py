"""The laws of `sqrt`, and the bounds on squares that are most often stated with it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

from pybridge.engines.elementary.curve import plus
from pybridge.engines.elementary.estimates import NO_VALUE, Landmarks, is_constant, rounded
from pybridge.engines.elementary.hiding import shown
from pybridge.engines.elementary.law import Law, Y, by
from pybridge.engines.sums.trees import at_most, both, equal, has_mean, number, times
from pybridge.language import syntax as s
from pybridge.language.analysis import walk
from pybridge.language.enclosure import elementary

_DEFINITION, _MEANS = "the definition of the root", "the inequality of the means"
_MOST_SETS = 3


def _operand(term: s.Node) -> s.Term | None:
    return (
        inner.operand if isinstance(inner := shown(term), s.Elementary) and inner.function == "sqrt" else None
    )


def _roots(atoms: Sequence[s.Term]) -> Iterator[tuple[s.Term, s.Term, s.Formula]]:
    """Each with its operand, and the premise that it is defined."""
    return ((x, t, s.Comparison(">=", t, s.ZERO)) for x in atoms if (t := _operand(x)))


def _tangent(root: s.Term, t: s.Term, defined: s.Formula, c: s.Term) -> Law:
    below = at_most(times(number(2), c, root), plus(t, s.Power(c, 2)))
    return Law(_MEANS, below, by("root_tangent", t, c, defined))


def first_laws(atoms: Sequence[s.Term]) -> Iterator[Law]:
    for root, t, defined in _roots(atoms):
        yield Law(_DEFINITION, at_most(s.ZERO, root), by("root_nonneg", t, defined))
        yield Law(_DEFINITION, equal(times(root, root), t), by("root_mul_self", t, defined))
        if is_constant(t):
            yield from _near(root, t, defined, Landmarks([]))
        if root.free and isinstance(t, s.Binary) and t.operator == "*":
            signs = at_most(s.ZERO, t.left), at_most(s.ZERO, t.right)
            mean = at_most(times(number(2), root), plus(t.left, t.right))
            yield Law(_MEANS, mean, by("mean_of_root", t.left, t.right, *signs))


def further_laws(atoms: Sequence[s.Term], parts: Sequence[s.Node], landmarks: Landmarks) -> Iterator[Law]:
    roots = list(_roots(atoms))
    for root, t, defined in roots:
        averages = (x for x in parts if isinstance(x, s.Expectation) and root in walk(x))
        others = (x for x, _, _ in roots if x != root and (root.free or root.level > x.level))
        yield from (_tangent(root, t, defined, c) for c in (s.ONE, *averages, *others))
        for c in (x for x, _, _ in roots if root.free and not x.free):
            below = at_most(times(number(2), c, root), plus(times(t, s.Power(c, 2)), s.ONE))
            yield Law(_MEANS, below, by("root_tangent_inverse", t, c, defined))
        if not root.free:
            yield Law(_DEFINITION, at_most(t, root), by("self_le_root", t, defined, at_most(t, s.ONE)))
        yield from _near(root, t, defined, landmarks)
        for x in _rivals(root, parts):
            yield Law(_DEFINITION, at_most(x, root), by("le_root", t, x, at_most(s.Power(x, 2), t)))
    for (a, t, defined), (b, u, _) in permutations(roots, 2):
        if not a.free and not b.free:
            yield Law(
                "the monotony of the root", at_most(a, b), by("root_mono", t, u, defined, at_most(t, u))
            )


def _rivals(root: s.Term, parts: Sequence[s.Node]) -> Iterator[s.Term]:
    """What the claim says that it bounds."""
    for part in () if root.free else parts:
        match part:
            case s.Comparison("<=", x, bound) | s.Comparison(">=", bound, x) if bound == root and not x.free:
                yield x


def _near(root: s.Term, t: s.Term, defined: s.Formula, landmarks: Landmarks) -> Iterator[Law]:
    for value in () if root.free else dict.fromkeys(landmarks.of(t)):
        with suppress(*NO_VALUE):
            low, high = (number(rounded(elementary("sqrt", value), 5, up)) for up in (False, True))
            if low != s.ZERO:
                reason, signs = "a numerical bound", (defined, at_most(s.ZERO, high))
                yield Law(reason, at_most(low, root), by("le_root", t, low, at_most(s.Power(low, 2), t)))
                yield Law(
                    reason, at_most(root, high), by("root_le", t, high, *signs, at_most(t, s.Power(high, 2)))
                )


def under_roots(square: Law, atoms: Sequence[s.Term], parts: Sequence[s.Node]) -> Iterator[Law]:
    """From `x^2 <= y`, that a root bounds `x` if its square bounds `y`. So does a product of roots."""
    match square.conclusion:
        case s.Comparison("<=", s.Power(x, 2), y):
            roots = [root for root, _, _ in _roots(atoms) if not root.free]
            products = [
                c
                for c in parts
                if isinstance(c, s.Binary) and c.operator == "*" and {*c.children} <= {*roots}
            ]
            # A bound in each world is of use under a root of the means only by way of their own bound.
            for c in (x for x in products or roots if not (has_mean(shown(x)) and y.level is s.Level.WORLD)):
                bounds = both(at_most(x, c), at_most(s.Negative(x), c))
                if t := _operand(c):
                    proof = by("within_root", t, square.proof, at_most(y, t))
                else:
                    proof = by("within", square.proof, at_most(s.ZERO, c), at_most(y, s.Power(c, 2)))
                yield replace(square, conclusion=bounds, proof=proof)


def cauchy_schwarz(parts: Sequence[s.Node]) -> Iterator[Law]:
    """Where the claim sums the squares of a function over one set, and has its mass on others."""
    for part in parts:
        match part:
            case s.Aggregate("sum", _, whole, s.Power(s.Value(f, _), 2)) if not part.free:
                masses = [
                    x.members for x in parts if isinstance(x, s.Mass) and x.function == f and not x.free
                ]
                varying = [x for x in masses if x.level > whole.level]
                sets = [s.SetOperation(operator, whole, x) for x in varying for operator in ("\\", "&")]
                for members in list(dict.fromkeys([*sets, *([] if sets else masses or [whole])]))[
                    :_MOST_SETS
                ]:
                    squares = s.Aggregate("sum", Y, members, s.Power(s.Value(f, Y), 2))
                    bound = at_most(s.Power(s.Mass(f, members), 2), times(s.Size(members), squares))
                    yield Law("the Cauchy-Schwarz inequality", bound, by("cauchy_schwarz", members, f))
