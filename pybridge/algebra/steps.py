"""The kinds of step that `innovation algebra` checks. None is sampled: only a proof confirms one."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Any

import sympy
from mpmath import iv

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
from pybridge.language.printing import to_text
from pybridge.language.syntax import ZERO, Comparison, Formula, Term
from pybridge.lean.statement import statement_of
from pybridge.models.reading import parse, read_claim
from pybridge.proof.tree import Fact, is_whole
from pybridge.solver.polynomial import TooLarge

_SECONDS = 60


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
    `letters` as further unknowns.
    """

    title: str
    claim: str
    given: tuple[str, ...] = ()
    letters: tuple[str, ...] = ()

    def check(self) -> Confirmation:
        goal = implication([self._read(text) for text in self.given], self._read(self.claim))
        outcome = _outcome(lambda deadline: _prove(goal, deadline), lambda stuck: self._why(goal, stuck))
        return Confirmation(self.title, self.claim, self.given, *outcome)

    def _read(self, text: str) -> Formula:
        # To the algebra, an expectation is an unknown about which nothing is known.
        for index, letter in enumerate(self.letters):
            text = re.sub(rf"\b{re.escape(letter)}\b", f"E[{index}]", text)
        return _algebraic(parse(text))

    def _why(self, goal: Formula, stuck: Stuck) -> str:
        if not _is_final(stuck):
            reason = "no proof was found, and no point where it fails"
        elif isinstance(stuck, _Undefined):
            reason = f"the sign of the denominator {to_text(stuck.divisor)} does not follow"
        else:
            reason = f"it fails at {stuck.values(unknowns(goal))}"
        for index, letter in enumerate(self.letters):
            reason = reason.replace(f"E[{index}]", letter)
        return reason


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

        def find(deadline: float) -> Fact:
            for breadth in breadths(formulas):
                words = breadth.words.union(*map(mentioned, formulas))
                try:
                    return MeansSearch(context, claim, [], replace(breadth, words=words), deadline).run()
                except Stuck as error:
                    stuck = error
            raise stuck

        outcome = _outcome(find, lambda _: "the library's facts about one world were not enough")
        return Confirmation(self.title, self.conclusion.claim, given, *outcome)


@dataclass(frozen=True)
class Constant:
    """`smaller <= larger`, for sympy numbers made with +, *, powers, exp and log."""

    title: str
    smaller: Any
    larger: Any
    statement: str

    def check(self) -> Confirmation:
        gap = sympy.sympify(self.larger - self.smaller, strict=True)
        if gap.is_Rational:
            return Confirmation(
                self.title, self.statement, (), bool(gap >= 0), f"exactly: the difference is {gap}"
            )
        enclosure = _enclosure(gap)
        evidence = f"interval arithmetic: the difference lies in {iv.nstr(enclosure, 17)}"
        holds = True if enclosure.a >= 0 else False if enclosure.b < 0 else None
        return Confirmation(self.title, self.statement, (), holds, evidence)


class _Undefined(Stuck):
    """At the point, the premises hold and this divisor is zero."""

    def __init__(self, stuck: Stuck, divisor: Term) -> None:
        super().__init__(stuck.scope, stuck.point)
        self.divisor = divisor


def _prove(goal: Formula, deadline: float) -> Fact:
    try:
        return Engine(deadline).prove(goal, [])
    except Stuck as stuck:
        # The point ignores every comparison whose denominator has no known sign, so it shows no failure.
        for divisor in stuck.scope.unsigned():
            others = [premise for premise in premises(goal) if stuck.scope.clearing.can_clear(premise)]
            try:
                Engine(deadline).prove(implication(others, Comparison("!=", divisor, ZERO)), [])
            except Stuck as vanishing:
                raise _Undefined(vanishing, divisor) from None
        raise Stuck(stuck.scope, None if stuck.scope.unsigned() else stuck.point) from None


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


def _outcome(find: Callable[[float], Fact], why: Callable[[Stuck], str]) -> tuple[bool | None, str]:
    try:
        identities = confirmed(find(time.monotonic() + _SECONDS))
    except Stuck as stuck:
        return False if _is_final(stuck) else None, why(stuck)
    except (TimeoutError, TooLarge) as error:
        return None, str(error)
    if identities is None:
        return None, "sympy does not confirm the proof that was found"
    return True, f"sympy confirmed each identity ({identities} in all)"


def _enclosure(number: Any) -> Any:
    """An interval that contains the number: every operation rounds outwards."""
    if number.is_Rational:
        return iv.mpf(int(number.p)) / int(number.q)
    parts = [_enclosure(part) for part in number.args]
    operations: dict[type, Callable[..., Any]] = {
        sympy.Add: lambda *terms: sum(terms),
        sympy.Mul: lambda *factors: prod(factors),
        sympy.Pow: pow,
        sympy.exp: iv.exp,
        sympy.log: iv.log,
    }
    return operations[type(number)](*parts)
