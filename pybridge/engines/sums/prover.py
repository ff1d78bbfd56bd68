"""The whole search: once at each reach, with more lemmas and a larger budget each time."""

import math
import time
from collections.abc import Iterable, Mapping
from functools import cache, partial

from pybridge.engines.proof import OUT_OF_TIME, Failure, Goal, Proof
from pybridge.engines.sums import trees
from pybridge.engines.sums.bounds import bound_inverses
from pybridge.engines.sums.decisions import Depth
from pybridge.engines.sums.samples import Samples
from pybridge.engines.sums.search import Effort, Exhausted
from pybridge.engines.sums.setting import Setting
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
    """A short turn gets few columns, so that a false claim soon goes on to the search for a counterexample."""
    columns = max(_FEWEST_COLUMNS, int(_COLUMNS_A_SECOND * seconds))
    effort = Effort(time.monotonic() + seconds, columns)
    try:
        return _by_rounds(goal.claim, goal.sizes, (), effort, _ROUNDS[: 1 if goal.quick else None])
    except Exhausted:
        return Failure(OUT_OF_TIME)


def find_proof(
    claim: Claim, seconds: float, sizes: Mapping[str, int] | None = None, lemmas: Iterable[Lemma] = ()
) -> Proof | None:
    """A script for `statement_of(claim, sizes)`. It may cite the `lemmas` too."""
    try:
        return _by_rounds(claim, sizes or {}, lemmas, Effort(time.monotonic() + seconds, math.inf), _ROUNDS)
    except Exhausted:
        return None


def _by_rounds(
    claim: Claim, sizes: Mapping[str, int], lemmas: Iterable[Lemma], effort: Effort, rounds: Iterable[_Round]
) -> Proof | None:
    if any(
        isinstance(x, s.CorpusAverage)
        for each in (claim.formula, *claim.hypotheses)
        for x in walk_unfolded(each)
    ):
        return None
    setting, simplex = Setting(claim, sizes), Simplex(max(0, effort.deadline - time.monotonic()))
    samples = cache(partial(Samples, setting.writer.atoms, claim.model.signature.primitives))
    formulas = [setting.goal, *setting.own]
    offered = [*lemmas, *(lemma for source in ABOUT_CLAIMS for lemma in source(formulas))]
    # A claim about one world is first tried there, where no mean has to be taken apart.
    ways = [True] * (trees.in_world(setting.goal) or not trees.has_mean(setting.goal))
    ways += [False] * any(map(trees.has_mean, formulas))
    prover = Prover(Reach.PLAIN, (), simplex, effort, samples)
    for reach, budgets in rounds:
        if budgets == prover.budgets and not reach & (prover.offered | Reach.PRODUCTS):
            continue
        prover.reach, prover.budgets = reach, budgets
        prover.sample_sizes = _SAMPLE_SIZES[: 1 if budgets == _SMALL else None]
        for fixed_world in ways:
            if proof := _prove(prover, setting, offered, fixed_world):
                return proof
    return None


def _prove(prover: Prover, setting: Setting, lemmas: Iterable[Lemma], fixed_world: bool) -> Proof | None:
    scope = setting.scope(fixed_world)
    opening = setting.deny(scope)
    if prover.is_hopeless(scope):
        return None
    if not fixed_world:
        scope.propagate()
        bound_inverses(prover, scope, [setting.goal, *setting.own])
    for lemma in lemmas:
        prover.cite(scope, lemma)
    block = prover.refute(scope, Depth.CLAIM)
    return setting.proof(Block([*opening, *block.lines], block.story)) if block else None
