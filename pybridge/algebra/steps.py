"""The kinds of step that `innovation algebra` checks. None is sampled: only a proof confirms one."""

import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from pybridge.catalogue import Catalogue, Result
from pybridge.engines.prove.arithmetic.clearing import unknowns
from pybridge.engines.prove.arithmetic.confirm import confirmed
from pybridge.engines.prove.arithmetic.engine import Engine, Stuck
from pybridge.engines.prove.arithmetic.formulas import algebraic, is_test
from pybridge.engines.prove.averages.strategy import MeansSearch, breadths, mentioned
from pybridge.engines.prove.context import Context
from pybridge.errors import BadInput
from pybridge.language import syntax as s
from pybridge.language.analysis import implication, premises, walk
from pybridge.language.enclosure import Enclosure, Real, Undecided
from pybridge.language.evaluation import RELATIONS, Valuation
from pybridge.language.printing import to_text
from pybridge.language.syntax import ZERO, Comparison, Formula
from pybridge.lean.statement import statement_of
from pybridge.models.reading import parse, read_claim
from pybridge.proof.tree import Fact, is_whole
from pybridge.solver.polynomial import TooLarge

#: The `holds` and the `evidence` of a confirmation.
_Outcome = tuple[bool | None, str]

_SECONDS = 60
_OPEN = None, "no proof was found, and no point where it fails"
_OF_CONSTANTS = Comparison | s.Number | s.Negative | s.Binary | s.Power | s.Elementary


@dataclass(frozen=True)
class Confirmation:
    """`holds` is `None` if the step was neither confirmed nor rejected. `evidence` says why."""

    title: str
    statement: str
    given: tuple[str, ...]
    holds: bool | None
    evidence: str


@dataclass(frozen=True)
class AlgebraStep:
    """`claim` follows from `given` in any ordered field, where sizes are whole numbers.

    Nothing else is assumed: even the sign of a denominator must follow. Both are in the claim language, with
    `letters` as further unknowns. Two irrational constants are compared by interval arithmetic.
    """

    title: str
    claim: str
    given: tuple[str, ...] = ()
    letters: tuple[str, ...] = ()

    def check(self) -> Confirmation:
        goal = implication([self._read(text) for text in self.given], self._read(self.claim))
        holds, evidence = _by_intervals(goal) or _in_time(partial(_by_algebra, goal))
        for index, letter in enumerate(self.letters):
            evidence = evidence.replace(f"E[{index}]", letter)
        return Confirmation(self.title, self.claim, self.given, holds, evidence)

    def _read(self, text: str) -> Formula:
        # To the algebra, an expectation is an unknown about which nothing is known.
        for index, letter in enumerate(self.letters):
            text = re.sub(rf"\b{re.escape(letter)}\b", f"E[{index}]", text)
        return _algebraic(parse(text))


@dataclass(frozen=True)
class Implication:
    """A catalogued claim follows from others, with no help but the library's facts that restate no result."""

    title: str
    premises: Sequence[Result]
    conclusion: Result
    catalogue: Catalogue

    def check(self) -> Confirmation:
        stated = read_claim(
            self.conclusion.claim, assume=self.conclusion.assumes, names=self.conclusion.names
        )
        claim, assumed = stated.formula, set(self.conclusion.assumes)
        given = tuple(premise.claim for premise in self.premises)
        if extra := {name for premise in self.premises for name in premise.assumes} - assumed:
            reason = f"{self.conclusion.name} does not assume {', '.join(sorted(extra))}"
            return Confirmation(self.title, self.conclusion.claim, given, False, reason)
        facts = [x for x in self.catalogue.facts if not (x["result"] or re.search(r"\b(Pr|E)\[", x["claim"]))]
        blank = {"binds": [], "arguments": [], "given": [], "title": "", "effort": 1, "written": False}
        facts += [
            blank | {"lean": x.lean, "module": x.module, "claim": x.claim, "result": x.id}
            for x in self.premises
        ]
        context, formulas = Context.of(stated, statement_of(stated), facts, {}), [claim, *map(parse, given)]

        def settle(deadline: float) -> _Outcome:
            for breadth in breadths(formulas):
                wider = replace(breadth, words=breadth.words.union(*map(mentioned, formulas)))
                try:
                    return _by_sympy(MeansSearch(context, claim, [], wider, deadline).run())
                except Stuck as stuck:
                    holds = False if _is_final(stuck) else None
            return holds, "the library's facts about one world were not enough"

        return Confirmation(self.title, self.conclusion.claim, given, *_in_time(settle))


def _in_time(settle: Callable[[float], _Outcome]) -> _Outcome:
    """The outcome of a check that is given a deadline. It is left open if it passes a limit."""
    try:
        return settle(time.monotonic() + _SECONDS)
    except (TimeoutError, TooLarge) as error:
        return None, str(error)


def _by_intervals(goal: Formula) -> _Outcome | None:
    """The outcome of a comparison of constants, if their difference is irrational and has a known sign."""
    if isinstance(goal, Comparison) and all(isinstance(part, _OF_CONSTANTS) for part in walk(goal)):
        with suppress(ZeroDivisionError, Undecided):
            gap: Real = Valuation.of({}).value(s.Binary("-", goal.right, goal.left))
            if isinstance(gap, Enclosure):
                return RELATIONS[goal.operator](0, gap), f"interval arithmetic: the difference is {gap}"
    return None


def _by_algebra(goal: Formula, deadline: float) -> _Outcome:
    """The goal is confirmed by a proof, or rejected by a point where it fails or a denominator vanishes."""
    try:
        return _by_sympy(Engine(deadline).prove(goal, []))
    except Stuck as stuck:
        # The point ignores every comparison whose denominator has no known sign, so it shows no failure.
        for divisor in stuck.scope.unsigned():
            others = [premise for premise in premises(goal) if stuck.scope.clearing.can_clear(premise)]
            try:
                Engine(deadline).prove(implication(others, Comparison("!=", divisor, ZERO)), [])
            except Stuck as vanishing:
                reason = f"the sign of the denominator {to_text(divisor)} does not follow"
                return (False, reason) if _is_final(vanishing) else _OPEN
        if stuck.scope.unsigned() or not _is_final(stuck):
            return _OPEN
        return False, f"it fails at {stuck.values(unknowns(goal))}"


def _by_sympy(proof: Fact) -> _Outcome:
    identities = confirmed(proof)
    if identities is None:
        return None, "sympy does not confirm the proof that was found"
    return True, f"sympy confirmed each identity ({identities} in all)"


def _is_final(stuck: Stuck) -> bool:
    """Whether there is a point at which the step fails, with whole sizes and no function left unread."""
    return stuck.point is not None and not any(
        isinstance(term, s.Elementary | s.Indicator | s.Aggregate)
        or (value.denominator > 1 and bool(is_whole(term)))
        for term, value in stuck.point.values.items()
    )


def _algebraic(formula: Formula) -> Formula:
    """With `abs`, `k` and the like written out. The papers' own quantities stay whole."""
    parts = walk(
        formula := algebraic(formula), lambda x: x.children if isinstance(x, s.Connective | s.Not) else ()
    )
    if about := next((x for x in parts if isinstance(x, s.Formula) and is_test(x)), None):
        raise BadInput(f"{to_text(about)} is about statements, and not algebra; `innovation prove` takes it")
    return formula
