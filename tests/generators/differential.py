"""Looks for a wrong answer from the reductions of the fast search.

Random claims at small sizes go to the direct encoding as well. Claims with a planted counterexample, at
sizes up to thousands, go to every relaxation, and none may say that they hold.
"""

from collections.abc import Iterator
from itertools import chain
from random import Random

from pybridge.engines import direct, fast
from pybridge.engines.fast.normal_form import normalise
from pybridge.engines.fast.steps import Round
from pybridge.engines.problem import Verdict
from pybridge.engines.summary_problem import Problem
from pybridge.models.corpus.orbits import tidy
from pybridge.solver.solving import Solver
from tests.generators.claims import boundary_problem, planted_problem, random_problem, tight_problems

FAULT = "FAULT"


def fast_verdict(problem: Problem, seconds: float) -> Verdict:
    """That of the reductions alone. A witness must refute the claim when it is evaluated exactly."""
    answer = fast.decide(problem, seconds, fall_back=False)
    if answer.witness and (why := problem.objection(tidy(answer.witness))):
        raise AssertionError(f"{why}: {problem}")
    return answer.verdict


def compare(problem: Problem, seconds: float) -> str:
    ours = fast_verdict(problem, seconds)
    if ours is Verdict.UNKNOWN:
        return "left to the direct encoding"
    theirs = direct.decide(problem, seconds).verdict
    if theirs is Verdict.UNKNOWN:
        return f"{ours}; the direct encoding gave up"
    return f"both say {ours}" if ours is theirs else FAULT


def relax_every_way(problem: Problem, seconds: float) -> str:
    """The search would stop at the first witness, and so never reach its later relaxations."""
    steps = Round(normalise(problem), Solver(seconds))
    steps.restrict = lambda shapes: iter(())
    answers = chain(steps.first_relaxation(), steps.nonlinear_refinements(), steps.linear_refinements())
    wrong = any(answer and answer.verdict is Verdict.HOLDS for answer in answers)
    return FAULT if wrong else "no relaxation excludes it"


def on_boundaries(seed: int) -> list[Problem]:
    random = Random(f"boundary {seed}")
    return [boundary_problem(random) for _ in range(2)]


def outcomes(seed: int, seconds: float = 2.0) -> Iterator[tuple[str, str, Problem]]:
    """The kind of each claim, what came of it, and the claim."""
    random = Random(seed)
    for problem in (random_problem(random) for _ in range(4)):
        yield "random", compare(problem, seconds), problem
    problem = planted_problem(random)
    yield "with a planted counterexample", relax_every_way(problem, seconds), problem
    for problem in on_boundaries(seed):
        yield "with one planted on a boundary", relax_every_way(problem, seconds), problem
    for problem in tight_problems(random, lambda problem: fast_verdict(problem, seconds)):
        yield "at or just past the tight constant", compare(problem, seconds), problem
