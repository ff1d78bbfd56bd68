"""A nonlinear claim, asked of three numbers in place of a whole mixture.

The values of (err, err_iiv, the signed gap) that mixtures reach form a convex set, with few faces. A solver
is quick on polynomials in three variables, and slow in forty. The faces are only proposed here: the linear
constraints of the mixture confirm them.
"""

import time
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from pybridge.engines.mixture.hull import Vector, faces
from pybridge.engines.mixture.kinds import Kind
from pybridge.engines.mixture.mixture import Mixture, Point, Question
from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.summaries import Assumed, Summary
from pybridge.language.evaluation import Values
from pybridge.language.syntax import Quantity
from pybridge.solver.solving import find
from pybridge.solver.terms import Script, Truth, Value, all_of, compare, negate, times, total
from pybridge.solver.translate import parameters


def _corners(question: Question, kind: Kind) -> Iterator[Vector]:
    """The limits of what a prompt of this kind reaches, in units of 1/(2 minE)."""
    units, rejected_valid = question.errors, question.valid - kind.accepts_valid
    # Where the model can put its spare mass: whether that is an error, and whether it is accepted.
    places = {
        (1, 0): True,
        (1, 1): kind.most > 0,
        (0, 1): kind.accepts_valid or kind.accepts_other,
        (0, 0): Assumed.PLAUSIBLE not in question.assumptions,
    }
    # Where the data can be: whether that is misclassified, and whether it is accepted.
    noisy = Assumed.VALID_DATA not in question.assumptions
    sources = {
        (0, 1): kind.accepts_valid,
        (1, 0): rejected_valid > 0,
        (0, 0): noisy,
        (1, 1): noisy and (kind.most > 0 or kind.accepts_other),
    }
    choices = (kind.fewest, kind.most), filter(places.get, places), filter(sources.get, sources)
    for count, (is_error, is_accepted), (is_wrong, is_met) in product(*choices):
        least = count + kind.accepts_valid + kind.accepts_other
        for spare, share in product((units - least, max(0, units - least - rejected_valid)), (0, count)):
            signed = least + spare * is_accepted - units * is_met
            yield 2 * (count + spare * is_error), units * is_wrong + share, 2 * signed


def _compared(point: Sequence[Value], relation: str, normal: Vector, level: Fraction) -> Truth:
    return compare(total(map(times, normal, point)), relation, level)


def failing_values(question: Question, mixture: Mixture, deadline: float) -> Answer[Values]:
    """Values that the mixture reaches, and that refute the claim."""
    corners = {corner for part in mixture.components for corner in _corners(question, part.kind)}
    bounds = {normal: Fraction(level, 2 * question.errors) for normal, level in faces(corners).items()}
    script = Script()
    point = Point(script.real(), script.real(), script.real())

    def reached(condition: Truth) -> str:
        return mixture.solve(deadline - time.monotonic(), condition).status

    def meets(relation: str, where: Sequence[Value], normals: Sequence[Vector]) -> Truth:
        return all_of(_compared(where, relation, normal, bounds[normal]) for normal in normals)

    if reached(negate(meets("<=", mixture.point, list(bounds)))) != "unsat":
        return Answer(Verdict.UNKNOWN)
    script.require(meets("<=", point, list(bounds)), question.refutation(script, point))
    complete = True
    while (solution := find(script, deadline - time.monotonic())).status == "sat" and not solution.irrational:
        values = err, err_iiv, signed = [solution[value] for value in point]
        if reached(all_of(compare(a, "=", b) for a, b in zip(mixture.point, values, strict=True))) == "sat":
            found: dict[Quantity, Fraction] = {
                Summary.ERROR: err,
                Summary.IIV_ERROR: err_iiv,
                Summary.GAP: abs(signed),
            }
            found.update((x, solution[unknown]) for x, unknown in parameters(question.claim).items())
            return Answer(Verdict.REFUTED, found)
        # An accepted response is strictly above the threshold, so some faces are missing, wholly or in part.
        tight = [normal for normal in bounds if meets("=", values, [normal])]
        complete &= reached(meets("=", mixture.point, tight)) == "unsat"
        script.require(negate(meets("=", point, tight)))
    return Answer(Verdict.HOLDS if complete and solution.status == "unsat" else Verdict.UNKNOWN)
