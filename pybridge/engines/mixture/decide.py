"""Decide a claim at one value of maxV and minE, for any number of prompts and responses."""

import time
from dataclasses import replace
from fractions import Fraction

from pybridge.engines.mixture.kinds import Kind, all_kinds
from pybridge.engines.mixture.mixture import Mixture, Question
from pybridge.engines.mixture.outline import failing_values
from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.summaries import Assumed
from pybridge.language.analysis import conjunction, quantities
from pybridge.language.syntax import Comparison, Formula, Not, Number
from pybridge.models.prompted.witness import Group, Label, Prompt, PromptedWitness
from pybridge.solver.smt import Solution
from pybridge.solver.solving import IRRATIONAL, OUT_OF_TIME
from pybridge.solver.translate import parameters

#: The most time for one try at a smaller witness, where a larger one will do.
_SMALLER_SECONDS = 0.5


def decide(question: Question, seconds: float) -> Answer[PromptedWitness]:
    deadline = time.monotonic() + seconds
    plausible = Assumed.PLAUSIBLE in question.assumptions
    kinds = list(all_kinds(question.valid, question.errors, plausible))
    every = Mixture(question, kinds)
    if not every.is_linear() and (answer := _by_outline(question, every, seconds)):
        return answer
    relaxed = every.refute(deadline - time.monotonic())
    if relaxed.status == "unsat":
        return Answer(Verdict.HOLDS)

    one, left = Mixture(question, kinds, alone=True), deadline - time.monotonic()
    if Assumed.ONE_PROMPT in question.assumptions:
        solution = one.refute(left)
        return Answer(Verdict.HOLDS) if solution.status == "unsat" else _answer(question, one, solution)
    if _is_rational(solution := one.refute(min(left / 2, _SMALLER_SECONDS))):
        return _answer(question, one, solution)
    if relaxed.status == "unknown":
        return Answer(Verdict.UNKNOWN, reason=OUT_OF_TIME)
    exact = [kind for part in every.used(relaxed) for kind in part.nearby(relaxed)]
    return _answer(question, *_fewest_prompts(question, list(dict.fromkeys(exact)), deadline))


def _by_outline(question: Question, every: Mixture, seconds: float) -> Answer[PromptedWitness] | None:
    """Finds the values at which the claim fails, and then a setting that has them, which is linear."""
    deadline = time.monotonic() + seconds
    found = failing_values(question, every, deadline - seconds / 3)
    if found.verdict is Verdict.HOLDS:
        return Answer(Verdict.HOLDS)
    if found.witness is None:
        return None
    used = quantities(question.claim)
    equations: list[Formula] = [
        Comparison("=", name, Number(x)) for name, x in found.witness.items() if name in used
    ]
    answer = decide(replace(question, claim=Not(conjunction(equations))), deadline - time.monotonic())
    return answer if answer.witness else None


def _is_rational(solution: Solution) -> bool:
    return solution.status == "sat" and not solution.irrational


def _fewest_prompts(question: Question, kinds: list[Kind], deadline: float) -> tuple[Mixture, Solution]:
    """A mixture of these exact kinds, without those that it can spare."""
    mixture = Mixture(question, kinds)
    solution = mixture.refute(deadline - time.monotonic())
    for spare in sorted(kinds, key=lambda kind: kind.errors == question.errors):
        used = [part.kind for part in mixture.used(solution)]
        if _is_rational(solution) and spare in used:
            fewer = Mixture(question, [kind for kind in used if kind != spare])
            attempt = fewer.refute(min(deadline - time.monotonic(), _SMALLER_SECONDS))
            if _is_rational(attempt):
                mixture, solution = fewer, attempt
    return mixture, solution


def _answer(question: Question, mixture: Mixture, solution: Solution) -> Answer[PromptedWitness]:
    if not _is_rational(solution):
        reason = {"sat": IRRATIONAL, "unknown": OUT_OF_TIME}.get(solution.status, "")
        return Answer(Verdict.UNKNOWN, reason=reason)
    params = {x.name: solution[unknown] for x, unknown in parameters(question.claim).items()}
    witness = PromptedWitness(tuple(part.prompt(solution) for part in mixture.used(solution)), params=params)
    if witness.fewest_errors > question.errors:
        witness = replace(witness, prompts=(*witness.prompts, _never_asked(question)))
    return Answer(Verdict.REFUTED, witness)


def _never_asked(question: Question) -> Prompt:
    """A prompt of probability 0, which only sets minE."""
    zero = Fraction(0)
    groups = [Group(question.valid, Label.VALID, zero, zero), Group(question.errors, Label.ERROR, zero, zero)]
    first, *rest = (group for group in groups if group.count)
    return Prompt(zero, (replace(first, p=Fraction(1, first.count), q=Fraction(1, first.count)), *rest))
