"""The whole search: once at each reach, with more lemmas and a larger budget each time."""

import time
from collections.abc import Iterable, Mapping

from functools import cache, partial

from pybridge.engines.proof import Goal, Proof
from pybridge.engines.sums import trees
from pybridge.engines.sums.bounds import bound_inverses
from pybridge.engines.sums.samples import Samples
from pybridge.engines.sums.search import OutOfTime
from pybridge.engines.sums.setting import Setting
from pybridge.engines.sums.sources import ABOUT_CLAIMS, Lemma, Reach
from pybridge.engines.sums.strategy import Depth, Prover
from pybridge.engines.sums.writer import Block
from pybridge.language import syntax as s
from pybridge.language.analysis import walk_unfolded
from pybridge.models.claim import Claim
from pybridge.solver.linear import Simplex

#: The most columns in one search: for the claim, for a cell of worlds, and for one of statements.
_BUDGETS = {
    Reach.PLAIN: (600, 300, 100),
    Reach.WITNESSES: (600, 300, 100),
    Reach.CASES: (1500, 600, 200),
    Reach.ALL: (3000, 1000, 300),
}


def attempt(goal: Goal, seconds: float) -> Proof | None:
    return find_proof(goal.claim, seconds, goal.sizes, furthest=Reach.PLAIN if goal.quick else Reach.ALL)


def find_proof(
    claim: Claim,
    seconds: float,
    sizes: Mapping[str, int] | None = None,
    lemmas: Iterable[Lemma] = (),
    furthest: Reach = Reach.ALL,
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
    for reach in (each for each in Reach if each <= furthest):
        for fixed_world in ways:
            prover, scope = Prover(reach, _BUDGETS[reach], simplex, deadline, samples), setting.scope(fixed_world)
            try:
                if not fixed_world:
                    prover.survey(scope)
                    bound_inverses(prover, scope, formulas)
                opening = setting.deny(scope)
                if prover.is_hopeless(scope):
                    continue
                for lemma in offered:
                    if lemma.reach <= reach:
                        scope.cite(lemma)
                if block := prover.refute(scope, Depth.CLAIM):
                    return setting.proof(Block([*opening, *block.lines], block.story))
            except OutOfTime:
                return None
    return None
