"""Decides a claim in the second paper's own quantities, as a mixture of a few kinds of prompt."""

from functools import lru_cache

from pybridge.engines import problem
from pybridge.engines.mixture.decide import decide as decide_mixture
from pybridge.engines.mixture.mixture import Question
from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.summaries import PROMPTED_SHAPES, Assumed
from pybridge.models.prompted.witness import PromptedWitness

_summarise = lru_cache(maxsize=64)(PROMPTED_SHAPES.summarise)


def answer(question: problem.Question, seconds: float) -> Answer[PromptedWitness] | None:
    claim = question.claim
    if question.direct or not (summarised := _summarise(claim)):
        return None
    valid, errors = question.size
    assumed = summarised.assumptions | ({Assumed.ONE_PROMPT} if claim.assumes("one-prompt") else set())
    if Assumed.VALID_DATA in assumed and not valid:
        return Answer(Verdict.HOLDS)
    found = decide_mixture(
        Question(summarised.formula, assumed, valid, errors), seconds if summarised.exact else seconds / 4
    )
    if summarised.exact or found.verdict is Verdict.HOLDS:
        return found
    return found if found.witness and not claim.model.objection(found.witness, claim) else None
