"""The reductions for claims in the first paper's own quantities, under either reading of regularity."""

import time
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

from pybridge.engines import direct, fast
from pybridge.engines.problem import Answer, Question, Verdict
from pybridge.engines.shapes import Summarised
from pybridge.engines.summaries import CORPUS_SHAPES, REGULARITY, Assumed
from pybridge.engines.summary_problem import Problem
from pybridge.engines.symmetric import priors as symmetric
from pybridge.language.syntax import Scalar
from pybridge.models.claim import Claim, Reading
from pybridge.models.corpus.orbits import tidy
from pybridge.models.corpus.witness import Witness


def _is_everywhere(claim: Claim) -> bool:
    return claim.assumes("symmetric") or (claim.reading is Reading.EVERY_CORPUS and claim.has_two_readings)


@lru_cache(maxsize=64)
def _summarise(claim: Claim) -> Summarised[Assumed] | None:
    # A user's formula is about the corpus in hand, whatever the reading of the named assumptions.
    found = CORPUS_SHAPES.summarise(claim, own_regularity=not _is_everywhere(claim))
    if found and claim.assumes("symmetric"):
        implied = {Assumed.REGULAR_FACTS, Assumed.REGULAR_PROBABILITIES}
        return replace(found, assumptions=found.assumptions | implied)
    return found


def decide(question: Question, seconds: float) -> Answer[Witness] | None:
    claim = question.claim
    if not (summarised := _summarise(claim)):
        return None
    omega, seen, sparsity = question.size
    if Assumed.SPARSE in summarised.assumptions and seen > sparsity:
        return Answer(Verdict.HOLDS)
    problem = Problem(summarised.formula, summarised.assumptions, omega, seen, sparsity)
    # What was left out may be the whole point, so another engine must get its turn.
    seconds = seconds if summarised.exact else seconds / 4
    if _is_everywhere(claim) and problem.assumptions & REGULARITY:
        answer = _everywhere(problem, seconds, question.direct, question.hint, question.brief)
    else:
        answer = _at_corpus(question.direct, problem, seconds)
    if answer.witness:
        witness, used = answer.witness, [x.name for x in claim.names if isinstance(x, Scalar) and x.own]
        witness = replace(witness, params={name: witness.params.get(name, Fraction(1)) for name in used})
        answer = replace(answer, witness=witness)
        if not summarised.exact and claim.model.objection(witness, claim):
            return None
    return None if answer.verdict is Verdict.UNKNOWN and not summarised.exact else answer


def _at_corpus(direct_only: bool, problem: Problem, seconds: float) -> Answer[Witness]:
    answer = direct.decide(problem, seconds) if direct_only else fast.decide(problem, seconds)
    return answer if answer.witness is None else replace(answer, witness=tidy(answer.witness))


def _everywhere(
    problem: Problem, seconds: float, direct_only: bool, hint: Witness | None, brief: bool
) -> Answer[Witness]:
    deadline, at_corpus = time.monotonic() + seconds, partial(_at_corpus, direct_only)
    answer = Answer(Verdict.REFUTED, hint) if hint else at_corpus(problem, seconds / 2)
    # Regularity at every corpus is the stronger assumption, so what holds at one corpus holds under it.
    if answer.verdict in (Verdict.HOLDS, Verdict.VACUOUS) or (answer.witness and answer.witness.symmetric):
        return answer
    problem = replace(problem, reading=Reading.EVERY_CORPUS)
    return symmetric.decide(problem, deadline - time.monotonic(), answer.witness, at_corpus, brief)
