"""The whole search: once at each reach, with more lemmas and a larger budget each time."""

import math
import time
from collections.abc import Mapping, Sequence
from functools import cache, partial

from pybridge.engines.proof import OUT_OF_TIME, Failure, Goal, Proof
from pybridge.engines.sums import trees
from pybridge.engines.sums.bounds import bound_inverses
from pybridge.engines.sums.decisions import Depth
from pybridge.engines.sums.samples import Samples
from pybridge.engines.sums.search import Effort, Exhausted
from pybridge.engines.sums.setting import Setting, parts_of
from pybridge.engines.sums.sources import ABOUT_CLAIMS, Lemma, Reach
from pybridge.engines.sums.strategy import Prover
from pybridge.engines.sums.writer import Block
from pybridge.language import syntax as s
from pybridge.language.analysis import walk_unfolded
from pybridge.models.claim import Claim
from pybridge.solver.linear import Simplex

_Round = tuple[Reach, tuple[int, int, int]]

_SMALL, _MEDIUM, _LARGE = (600, 300, 100), (1500, 600, 200), (3000, 1000, 300)
#: The lemmas to admit; and the most columns for the claim, for a cell of worlds, and for one of statements.
_ROUNDS = (
    (Reach.PLAIN, _SMALL),
    (Reach.WITNESSES, _SMALL),
    (Reach.MAXIMA, _SMALL),
    (Reach.SPLITS, _SMALL),
    (Reach.SPLITS | Reach.CASES, _MEDIUM),
    (Reach.WITNESSES | Reach.PRODUCTS, _MEDIUM),
    (~Reach.MAXIMA, _LARGE),
)
_FEWEST_COLUMNS, _COLUMNS_A_SECOND = 9000, 2500
_SAMPLE_SIZES = (5, 3, 4, 7)


def attempt(goal: Goal, seconds: float) -> Proof | Failure | None:
    """A short turn gets few columns, so that a false claim soon goes on to be refuted."""
    columns = max(_FEWEST_COLUMNS, int(_COLUMNS_A_SECOND * seconds))
    effort = Effort(time.monotonic() + seconds, columns)
    try:
        return _by_rounds(goal.claim, goal.sizes, (), effort, _ROUNDS[: 1 if goal.quick else None])
    except Exhausted:
        return Failure(OUT_OF_TIME)


def find_proof(
    claim: Claim, seconds: float, sizes: Mapping[str, int] | None = None, lemmas: Sequence[Lemma] = ()
) -> Proof | None:
    """A script for `statement_of(claim, sizes)`. It may cite the `lemmas` too."""
    try:
        return _by_rounds(claim, sizes or {}, lemmas, Effort(time.monotonic() + seconds, math.inf), _ROUNDS)
    except Exhausted:
        return None


def _by_rounds(
    claim: Claim, sizes: Mapping[str, int], lemmas: Sequence[Lemma], effort: Effort, rounds: Sequence[_Round]
) -> Proof | None:
    if any(
        isinstance(x, s.CorpusAverage)
        for each in (claim.formula, *claim.hypotheses)
        for x in walk_unfolded(each)
    ):
        return None
    setting, simplex = Setting(claim, sizes), Simplex(max(0, effort.deadline - time.monotonic()))
    samples = cache(partial(Samples, setting.writer.atoms, claim.model.signature.primitives))
    parts = {}
    for goal in parts_of(setting.goal):
        block = _prove(Prover(Reach.PLAIN, (), simplex, effort, samples), setting, goal, lemmas, rounds)
        if not block:
            return None
        parts[goal] = block
    return setting.proof(parts)


def _prove(
    prover: Prover, setting: Setting, goal: s.Formula, lemmas: Sequence[Lemma], rounds: Sequence[_Round]
) -> Block | None:
    formulas = [goal, *setting.own]
    offered = [*lemmas, *(lemma for source in ABOUT_CLAIMS for lemma in source(formulas))]
    # A claim about one world is first tried there, where no mean has to be taken apart.
    ways = [True] * (trees.in_world(goal) or not trees.has_mean(goal))
    ways += [False] * any(map(trees.has_mean, formulas))
    for reach, budgets in rounds:
        if budgets == prover.budgets and not reach & (prover.offered | Reach.PRODUCTS):
            continue
        prover.reach, prover.budgets = reach, budgets
        prover.sample_sizes = _SAMPLE_SIZES[: 1 if budgets == _SMALL else None]
        for scope in map(setting.scope, ways):
            opening = setting.deny(scope, goal)
            if prover.is_hopeless(scope):
                continue
            if not scope.fixed_world:
                bound_inverses(prover, scope, formulas)
            for lemma in offered:
                prover.cite(scope, lemma)
            if block := prover.refute(scope, Depth.CLAIM):
                return Block([*opening, *block.lines], block.story)
    return None
