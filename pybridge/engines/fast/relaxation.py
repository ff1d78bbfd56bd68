"""A few representative worlds stand for the whole posterior. Only `unsat` is final.

Every formula here says: if a set of worlds has so much probability, then one of its worlds has such a
property. Each is true of every posterior that meets the assumptions, so a counterexample would satisfy all.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import count

from pybridge.engines.fast.conditions import truth
from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.moments import first_moments
from pybridge.engines.fast.regions import Region, regions
from pybridge.engines.fast.unknowns import GS, GU, TOP, Form, chance_of, value
from pybridge.engines.fast.world_facts import Detail, model_facts, world_facts
from pybridge.engines.summaries import Assumed
from pybridge.solver.polynomial import ONE
from pybridge.solver.terms import Truth, all_of, ascending, either, equal, implies, in_world


class Relaxation:
    def __init__(self, goal: Goal, detail: Detail = Detail.USUAL) -> None:
        self.goal = goal
        self.regions = regions(goal)
        self._facts = all_of([*world_facts(goal, detail), truth(goal.surely)])
        self._names = (f"_{i}" for i in count())

    def some_world(self, premise: Truth, *properties: Truth, name: str = "") -> Truth:
        """If the premise holds, there is a world with these properties."""
        return implies(premise, in_world(all_of([self._facts, *properties]), name or next(self._names)))

    @cached_property
    def first_moments(self) -> list[tuple[Form, Form]]:
        """Terms, each with a bound on the expectation of its positive part."""
        return first_moments(self.goal)

    def markov(self, region: Region, level: Form) -> Iterator[Truth]:
        """Markov's inequality: a likely region has a world in which a term is not far above its mean."""
        mass, least = value(region.mass), value(level)
        for term, bound in self.first_moments:
            scaled, mean = value(level * term), value(bound)
            yield self.some_world(
                all_of([mass >= least, least > 0]),
                region.truth,
                scaled <= mean,
                either(equal(mass, least), value(term) <= 0, scaled < mean),
            )

    def _region_lemmas(self, region: Region) -> Iterator[Truth]:
        goal, chance, mass = self.goal, self.goal.chance, value(region.mass)
        # Regular Facts does not restrict a set that may have less probability than q.
        excesses = {level: (level - chance).value for level in region.levels if level.terms}
        for level, excess in excesses.items():
            binds = excess is None or excess > 0 or goal.assumes(Assumed.REGULAR_PROBABILITIES)
            # The level is the mass itself where the goal states none. That is nonlinear, so it waits for a
            # later step unless the goal multiplies this probability anyway.
            if binds and (level != region.mass or goal.multiplies(chance_of(region.event))):
                yield from self.markov(region, level)
        if chance != ONE and any(excess is None or excess >= 0 for excess in excesses.values()):
            # The heaviest unseen statement is a fact with probability at most q.
            yield self.some_world(mass > value(chance), region.truth, GS + TOP <= GU)
        yield self.some_world(mass > 0, region.truth)

    @cached_property
    def basis(self) -> list[Truth]:
        """The formulas that speak of no world."""
        one_world = self.goal.problem.seen == 1 and not self.goal.problem.most_unseen_facts
        chances = map(chance_of, range(len(self.goal.events)))
        ranges = (either(equal(p, 0), equal(p, 1)) if one_world else ascending(0, p, 1) for p in chances)
        return [*self.goal.formulas, *model_facts(self.goal), *ranges]

    @cached_property
    def lemmas(self) -> list[Truth]:
        """The formulas that speak of one world each."""
        possible = [] if self.goal.surely is True else [self.some_world(True)]
        found = possible + [lemma for region in self.regions for lemma in self._region_lemmas(region)]
        return [lemma for lemma in found if lemma is not True]

    @property
    def formulas(self) -> list[Truth]:
        return self.basis + self.lemmas
