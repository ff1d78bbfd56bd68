"""The whole search: once at each reach, with more lemmas and a larger budget each time."""

import time
from collections.abc import Iterable, Mapping
from functools import cache, partial

from pybridge.engines.proof import Goal, Proof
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
_MOST_COLUMNS = 30_000
_SAMPLE_SIZES = (5, 3, 4, 7)


def attempt(goal: Goal, seconds: float) -> Proof | None:
    return find_proof(goal.claim, seconds, goal.sizes, rounds=1 if goal.quick else len(_ROUNDS))


def find_proof(
    claim: Claim,
    seconds: float,
    sizes: Mapping[str, int] | None = None,
    lemmas: Iterable[Lemma] = (),
    rounds: int = len(_ROUNDS),
) -> Proof | None:
    """A script for `statement_of(claim, sizes)`. It may cite the `lemmas` too."""
    if any(
        isinstance(x, s.CorpusAverage)
        for each in (claim.formula, *claim.hypotheses)
        for x in walk_unfolded(each)
    ):
        return None
    deadline, setting, simplex = time.monotonic() + seconds, Setting(claim, sizes or {}), Simplex(seconds)
    samples = cache(partial(Samples, setting.writer.atoms, claim.model.signature.primitives))
    formulas = [setting.goal, *setting.own]
    offered = [*lemmas, *(lemma for source in ABOUT_CLAIMS for lemma in source(formulas))]
    # A claim about one world is first tried there, where no mean has to be taken apart.
    ways = [True] * (trees.in_world(setting.goal) or not trees.has_mean(setting.goal))
    ways += [False] * any(map(trees.has_mean, formulas))
    prover = Prover(Reach.PLAIN, (), simplex, Effort(deadline, _MOST_COLUMNS), samples)
    for reach, budgets in _ROUNDS[:rounds]:
        if budgets == prover.budgets and not reach & (prover.offered | Reach.PRODUCTS):
            continue
        prover.reach, prover.budgets = reach, budgets
        prover.sample_sizes = _SAMPLE_SIZES[: 1 if budgets == _SMALL else None]
        for fixed_world in ways:
            try:
                if proof := _prove(prover, setting, offered, fixed_world):
                    return proof
            except Exhausted:
                return None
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
