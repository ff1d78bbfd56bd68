"""The direct encoding: unknowns for every statement, and a few worlds for every set of facts.

It is the reference for the fast search, and the fallback where that does not apply.

Why a few worlds cover every prior. Fix g and a set of facts. All that the claim and the assumptions see of
the worlds with those facts is their total posterior and d further averages: one for each `Pr` or `E` whose
body depends on p; one for the chance that the claim fails, if that depends on p; and under Regular
Probabilities one for each unseen fact. By Carathéodory's theorem d + 1 of those same worlds give the same
averages. If a counterexample survives when one of the averages moves in some direction, push it as far as it
goes, and d worlds remain. Any posterior comes from a prior: divide by the likelihood.
"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import comb

from pybridge.engines.direct.encoding import Encoding
from pybridge.engines.direct.translated import refute
from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.summaries import P_QUANTITIES, Assumed
from pybridge.engines.summary_problem import Problem
from pybridge.language.analysis import children, free_quantities, quantities, walk
from pybridge.language.syntax import (
    Binary,
    Comparison,
    Connective,
    Expectation,
    Negative,
    Node,
    Not,
    Probability,
    Quantity,
)
from pybridge.models.corpus.witness import Witness
from pybridge.solver.terms import equal, total

TOO_LARGE = "no reduction applies, and the direct encoding is too large"
_MAX_TERMS = 2_000_000
#: Roughly how many terms are written in a second. An encoding that would use up its time is not begun.
_TERMS_A_SECOND = 50_000


def decide(problem: Problem, seconds: float, *, exchangeable: bool = False) -> Answer[Witness]:
    """With `exchangeable`, sets of facts of one size are taken to be equally likely."""
    deadline = time.monotonic() + seconds
    if Assumed.REGULAR_PROBABILITIES in problem.assumptions:
        # That assumption is nonlinear, and what holds without it holds with it.
        weaker = replace(problem, assumptions=problem.assumptions - {Assumed.REGULAR_PROBABILITIES})
        answer = decide(weaker, seconds / 3, exchangeable=exchangeable)
        if answer.verdict is Verdict.HOLDS:
            return answer
    enough = worlds_needed(problem, problem.most_unseen_facts)
    # One world for each set of facts finds most counterexamples, and simpler ones.
    for most in sorted({1, enough}):
        left = (deadline - time.monotonic()) / (1 if most == enough else 3)
        if not is_small(problem, most, left):
            return Answer(Verdict.UNKNOWN, reason=TOO_LARGE)
        answer = refute(_encode(problem, most, exchangeable), left)
        if answer.verdict is Verdict.REFUTED:
            break
    return answer


def worlds_needed(problem: Problem, unseen_facts: int, varying: frozenset[Quantity] = P_QUANTITIES) -> int:
    """How many worlds with one set of facts cover every prior: see the top of this file."""
    claim = problem.claim
    averages = Counter(
        node
        for node in walk(claim)
        if isinstance(node, Probability | Expectation) and free_quantities(children(node)[0]) & varying
    )
    pointwise = bool(free_quantities(claim) & varying)
    dimension = len(averages) + pointwise
    if Assumed.REGULAR_PROBABILITIES in problem.assumptions:
        dimension += unseen_facts
    can_push = pointwise or any(averages[node] == 1 for node in _monotone_places(claim))
    return dimension + (not can_push)


def _monotone_places(node: Node) -> Iterator[Probability | Expectation]:
    """The averages in which the claim, with all else fixed, is monotone one way or the other."""
    if isinstance(node, Probability | Expectation):
        yield node
    elif isinstance(node, Binary) and node.operator == "/":
        yield from _monotone_places(node.left)
    elif isinstance(node, Negative | Not) or (
        isinstance(node, Binary | Comparison | Connective) and node.operator not in ("=", "!=", "<->")
    ):
        for child in children(node):
            yield from _monotone_places(child)


def is_small(problem: Problem, worlds_each: int, seconds: float) -> bool:
    """Whether there is the time and the memory to list every set of facts."""
    room = min(_MAX_TERMS, _TERMS_A_SECOND * seconds) / (worlds_each * problem.omega)
    for size in range(problem.most_unseen_facts + 1):
        room -= comb(problem.unseen, size)
        if room < 0:
            return False
    return True


def _encode(problem: Problem, most_worlds: int, exchangeable: bool) -> Encoding:
    encoding, used = Encoding(problem, [1] * problem.seen, [1] * problem.unseen), quantities(problem.claim)
    sees_masses = used & P_QUANTITIES or Assumed.REGULAR_PROBABILITIES in problem.assumptions
    for size in range(0 if problem.seen else 1, problem.most_unseen_facts + 1):
        copies = range(min(most_worlds, worlds_needed(problem, size)))
        mass, chances = None if sees_masses else Fraction(1, problem.seen + size), []
        for chosen in combinations(encoding.unseen, size):
            facts = [int(y < problem.seen or y in chosen) for y in range(problem.omega)]
            worlds = [
                encoding.add_class(encoding.parts(facts, mass=mass), encoding.weight(), used) for _ in copies
            ]
            chances.append(total(world.posterior for world in worlds))
        if exchangeable:
            encoding.script.require(*(equal(chance, chances[0]) for chance in chances))
    return encoding
