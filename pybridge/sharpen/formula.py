"""`sharpen --formula`: counterexample-guided synthesis of the best value of `c`, as a term.

The climb gives an exact value at each of some points, with witnesses that nothing better holds there. A value
that no known piece has gives a new piece, by synthesis from three points close together. The pieces are
joined, and the formula is tested at fresh points. Then the prover shows it safe at every size; or else the
search refutes it, and the next round looks at that point too, and looks harder at the others.

It cannot find a formula with a root, a logarithm, rounding or a size in an exponent.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from random import Random
from typing import Any

from pybridge.errors import InnovationError
from pybridge.language import syntax as s
from pybridge.lean.certificate import Counterexample
from pybridge.lean.theorem import DEFAULT_NAME, Theorem
from pybridge.models.claim import Claim
from pybridge.proof.outline import Outline
from pybridge.proving import try_to_prove
from pybridge.search.driver import find_counterexample
from pybridge.search.task import Task
from pybridge.sharpen.formula_result import FormulaResult
from pybridge.sharpen.piecewise import Piece, fits, holds, joined, separating
from pybridge.sharpen.points import ExactValue, Space
from pybridge.sharpen.result import Status
from pybridge.sharpen.steps import extremes
from pybridge.sharpen.synthesis import Values, shortest_terms, value_at
from pybridge.solver import worker

#: For each round: the shapes to try at a point, and the most seconds for a point and for a proof.
_ROUNDS = ((12, 6.0, 8.0), (40, 6.0, 16.0), (150, 8.0, math.inf))
#: The sizes (k, u, |O|) and the level of the parameters, in each regime that may have a piece of its own.
#: The second half matters only to a claim that has parameters.
_REGIMES = (
    ((23, 431, 17), 0.13),
    ((43, 127, 7), 0.04),
    ((79, 101, 11), 0.3),
    ((83, 97, 131), 0.02),
    ((31, 907, 59), 0.7),
    ((13, 701, 5), 0.004),
    ((71, 89, 19), 300.0),
    ((19, 1013, 3), 6.0),
)
#: Small sizes, where a formula is likeliest to have exceptions.
_CORNERS = ((2, 7, 1), (0, 7, 3), (3, 10, 0), (1, 2, 2), (1, 3, 1))
_PLOTTED = tuple((3, u, 1) for u in range(4, 16))
_NEIGHBOURS, _MOST_REFITS, _REFUTATION_SECONDS = 3, 3, 3.0


def best_formula(
    theorem: Theorem,
    seconds: float,
    tell: Callable[[str], None],
    outline: Outline | None = None,
    *,
    certify: bool = True,
    is_plotted: bool = False,
) -> FormulaResult:
    """The formula for the theorem's claim, or the last candidate and what failed. Lean's time is extra."""
    fixed = (theorem.claim.model.formula(f"{symbol} = {size}") for symbol, size in theorem.sizes.items())
    run = _Synthesis(Space(theorem.claim.giving(*fixed)), seconds, tell)
    with suppress(TimeoutError):
        run.start(is_plotted)
        run.refine(outline or Outline(), certify)
    result = replace(run.result, points=run.points, plotted=run.plotted, seconds=seconds - run.left)
    return replace(_with_tightness(result) if result.certificate else result, only=theorem.only)


class _Synthesis:
    """Its methods raise `TimeoutError` when the time is up. `result` is then what was known last."""

    def __init__(self, space: Space, seconds: float, tell: Callable[[str], None]) -> None:
        self.space, self.left, self.tell = space, seconds, tell
        self.random, self.result = Random(0), FormulaResult(space.claim)
        self.points, self.plotted, self.pieces = list[ExactValue](), list[ExactValue](), list[Piece]()
        self.round, (self.shapes, self.seconds_each, _) = 0, _ROUNDS[0]

    def seconds(self, most: float) -> float:
        if self.left <= 0:
            raise TimeoutError
        return min(self.left, most)

    def ask(self, job: Callable[..., Iterator[Any]], *arguments: object) -> Any:
        """The last thing that a job of the worker yields in the time for one point, or `None`."""
        seconds = self.seconds(2 * self.seconds_each)
        answers, spent, _ = worker.collect(job, *arguments, seconds=seconds, aim=self.seconds_each)
        self.left -= spent
        return answers[-1] if answers else None

    def add(self, target: Values, is_generic: bool = True, guess: Piece = ()) -> ExactValue | None:
        """The point nearest to the target, with its best value, unless the claim seems vacuous there."""
        point: ExactValue | None = self.ask(self.space.nearest, target)
        if point and all(x.values != point.values for x in self.points) and self.climb(point, guess):
            self.points.append(replace(point, is_generic=is_generic))
        return next((x for x in self.points if point and x.values == point.values), None)

    def climb(self, point: ExactValue, guess: Piece = ()) -> bool:
        self.tell(self.result.describe(point))
        expected = {value_at(piece[0], point.values) for piece in (*self.pieces, guess) if piece} - {None}
        point.bound = (bound := self.ask(self.space.climb, point, self.shapes, expected)) or point.bound
        return bool(bound)

    def is_explained(self, point: ExactValue) -> bool:
        return any(fits(piece[0], point) for piece in self.pieces)

    def explain(self, point: ExactValue | None) -> None:
        """Adds a piece for a generic point that has none: a term through two points, which fits a third."""
        if not point or not point.is_generic or point.bound.candidate is None or self.is_explained(point):
            return
        guess: Piece = []
        for _ in range(_NEIGHBOURS):
            other = self.add(self.space.near(point, 1, self.random), guess=guess)
            if other and (piece := [x for x in guess if fits(x, other)]):
                self.pieces.append(piece)
                return
            if other and other is not point and other.bound.candidate is not None:
                data = [(x.values, x.bound.candidate) for x in (point, other)]
                guess = self.ask(shortest_terms, data, *self.space.leaves) or []

    def start(self, is_plotted: bool) -> None:
        for sizes, level in _REGIMES[: None if self.space.parameters else len(_REGIMES) // 2]:
            self.explain(self.add(self.space.target(sizes, level, self.random)))
        simple = {x: Fraction(1, n) for n, x in enumerate(self.space.parameters, 4)}
        added = [
            self.add(self.space.target(x, 1, self.random) | simple, is_generic=False)
            for x in _CORNERS + _PLOTTED * is_plotted
        ]
        self.plotted = list(filter(None, added[len(_CORNERS) :]))

    def look_harder(self) -> None:
        """Climbs on at each point that the formula misses, and at one point of each piece."""
        earlier, attained, self.pieces = self.pieces, self.result.attained, []
        for point in list(self.points):
            if not (self.is_explained(point) and point in attained):
                self.climb(point)
                self.pieces += [x for x in earlier if fits(x[0], point) and not self.is_explained(point)][:1]
                self.explain(point)

    def fit(self) -> bool:
        """Whether a formula fits the points so far. It is the `result`, with the conditions that it needs."""
        term = joined(self.pieces, self.points, self.space.leaves[1]) if self.pieces else None
        kept = [x for x in self.points if term and fits(term, x) and x.bound.refuted_at != x.bound.candidate]
        if not kept:
            self.result = FormulaResult(
                self.space.claim, self.points, term, reason=_why_none(self.points, term)
            )
            return False
        missed = [x for x in self.points if x not in kept]
        where = separating(self.space, kept, missed)
        # At first, an exception at a generic point is likelier to be the search's failure than the formula's.
        faults = [x for x in missed if holds(where, x) or (x.is_generic and not self.round)]
        faults.sort(key=lambda x: x.bound.candidate is None)
        reason = self.why_missed(term, faults[0]) if term and faults else worker.OUT_OF_TIME
        self.result = FormulaResult(self.space.claim, self.points, term, where, reason=reason)
        return not faults

    def why_missed(self, term: s.Term, point: ExactValue) -> str:
        """What failed at a point where the term does not have the value that the climb reached."""
        bound, value, place = point.bound, value_at(term, point.values), self.result.describe(point)
        if bound.candidate is None:
            cause = bound.reason if bound.status is Status.UNKNOWN else bound.status
            return f"no exact value was found at {place} ({cause})"
        if value is not None and bound.sign * (value - bound.candidate) > 0:
            # A climb that is cut short stops below the best value.
            return f"no witness was found that attains it at {place}"
        return f"it is {'not defined' if value is None else 'false'} at {place}"

    def is_confirmed(self) -> bool:
        """Whether the candidate has the best value at three fresh points, one of them large."""
        random, used, first = self.random, list(self.points), self.result.attained[0]
        _, large, *_ = self.space.sizes
        sizes = (random.randint(5, 60), random.randint(70, 300), random.randint(1, 90))
        anywhere = self.space.target(sizes, 10 ** random.uniform(-2, 0.5), random)
        huge = self.space.near(first, 10, random) | {large: Fraction(10**6 + random.randint(1, 999))}
        added = [self.add(x) for x in (anywhere, self.space.near(first, 0.4, random), huge)]
        fresh = [x for x in added if x and x not in used and holds(self.result.conditions, x)]
        missed = [x for x in fresh if x not in self.result.attained]
        is_confirmed = added[-1] in fresh and not missed
        reason = "out of time" if is_confirmed else "it was not confirmed at fresh points"
        self.result = replace(self.result, held_out=fresh * is_confirmed, reason=reason)
        for point in missed:
            self.explain(point)
        return is_confirmed

    def refine(self, outline: Outline, certify: bool) -> None:
        # A step of our own may be beyond the prover where the claim is not, so one round goes without.
        guessed = outline if outline.steps else replace(outline, steps=tuple(extremes(self.space.claim)))
        for self.round, (self.shapes, self.seconds_each, seconds) in enumerate(_ROUNDS):
            if self.round:
                self.look_harder()
            fitted = takewhile(lambda _: self.fit(), range(_MOST_REFITS))
            if any(self.is_confirmed() for _ in fitted) and self.prove(
                seconds, outline if self.round == 1 else guessed, certify
            ):
                return
            # No other formula mends a step of the user's.
            own = self.result.proof.steps[: len(outline.steps)] if self.result.proof else ()
            if any(x.missing and not x.timed_out for x in own):
                return

    def prove(self, seconds: float, outline: Outline, certify: bool) -> bool:
        """Whether the candidate is proved. A point where it is refuted is added, with a generic one."""
        theorem, space = Theorem(DEFAULT_NAME, self.result.stated(self.result.candidate), {}), self.space
        # The formula may divide by what can be zero, and its theorem then says nothing there.
        added = (x for x in theorem.claim.provided if x not in space.claim.provided and space.numeric(x))
        provisos = [x for x in added if not self.ask(space.implies, self.result.conditions, x)]
        seconds = min(seconds, self.seconds(math.inf) / (len(outline.steps) + 1))
        proof = try_to_prove(theorem, seconds, None, self.tell, outline=outline, certify=certify)
        self.left -= proof.seconds
        reason = f"no proof was found: {proof.failure.missing}" if proof.failure else "Lean did not check it"
        self.result = replace(self.result, proof=proof, reason=reason, provisos=provisos)
        if proof.failure:
            self.refute(theorem.claim)
        return not proof.failure

    def refute(self, claim: Claim) -> None:
        found = find_counterexample(Task(claim), {}, self.seconds(_REFUTATION_SECONDS), False, self.tell)
        self.left -= found.seconds
        if size := found.refuted_at:
            values = claim.model.valuation(found.witness)
            point = self.space.point(size, {x.name: values.value(x) for x in self.space.parameters})
            self.result = replace(self.result, reason=f"it is false at {self.result.describe(point)}")
            self.add(point.values, is_generic=False)
            self.add(self.space.near(point, 40, self.random))


def _why_none(points: list[ExactValue], term: s.Term | None) -> str:
    if term:
        return "the claim fails at this value itself; write it with <= or >="
    if any(x.bound.candidate is not None for x in points if x.is_generic):
        return "no short term has the values that were found" + "; leave some size free" * (len(points) == 1)
    causes = (f"no exact value was found{f': {x.bound.reason}' * x.bound.is_final}" for x in points)
    return next(causes, "nothing was found that meets the assumptions and the premise")


def _with_tightness(result: FormulaResult) -> FormulaResult:
    """With Lean's check, at one small point, of a counterexample to the formula improved by a little."""
    point = min(result.attained, key=lambda x: (x.bound.candidate in (0, 1), 0 in x.size, sum(x.size)))
    bound, best = point.bound, point.bound.candidate
    assert result.candidate and best is not None and bound.refuted_at is not None
    # The witness refutes every value as far as `refuted_at`. A rounder margin allows a plainer witness.
    margin = Fraction(10) ** math.ceil(math.log10(abs(best - bound.refuted_at)))
    better = s.Binary("-" if bound.sign > 0 else "+", result.candidate, s.Number(margin))
    task = Task(result.stated(better))
    try:
        certificate = Counterexample(task.claim, task.polish(bound.witness)).certify(None)
        point.bound = replace(bound, refuted_at=best - bound.sign * margin, certificate=certificate)
    except InnovationError as error:
        return replace(result, reason=f"Lean did not check the counterexample that shows it tight: {error}")
    return replace(result, tight=point, reason="")
