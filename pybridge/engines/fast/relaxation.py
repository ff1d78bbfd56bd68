"""A few representative worlds stand for the whole posterior. Only `unsat` is final.

Every formula here says: if a set of worlds has so much probability, then one of its worlds has such a
property. Each is true of every posterior that meets the assumptions, so a counterexample would satisfy all.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import count

from pybridge.engines.fast.conditions import Condition, text
from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.polynomial import ONE, Polynomial
from pybridge.engines.fast.regions import Region, regions
from pybridge.engines.fast.script import conjunction
from pybridge.engines.fast.world_facts import Detail, model_facts, world_facts
from pybridge.engines.summaries import Assumed

_INNOVATION = Polynomial.variable("gU")
_FACT_MASS = Polynomial.variable("gS@")
#: p(U) - Mis - g(H), whose positive part Kalai and Vempala bound in expectation.
_SHORTFALL = Polynomial.variable("pU@") - Polynomial.variable("Mis@") - _INNOVATION + _FACT_MASS


class Relaxation:
    def __init__(self, goal: Goal, detail: Detail = Detail.USUAL) -> None:
        self.goal = goal
        self.regions = regions(goal)
        self._facts = conjunction([*world_facts(goal, detail), text(goal.surely)])
        self._names = (f"_{i}" for i in count())

    def some_world(self, premise: str, condition: Condition, *properties: str, name: str = "") -> str:
        """If the premise holds, there is a world that meets the condition and has the properties."""
        world = conjunction([self._facts, text(condition), *properties])
        return f"(=> {premise} {world})".replace("@", name or next(self._names))

    @cached_property
    def first_moments(self) -> list[tuple[Polynomial, Polynomial]]:
        """Terms, each with a bound on the expectation of its positive part."""
        goal, problem = self.goal, self.goal.problem
        spread = goal.assumes(Assumed.REGULAR_PROBABILITIES) and problem.unseen > 0
        bounds = [(_FACT_MASS, goal.chance * _INNOVATION)]
        if "Mis@" in goal.variables:
            # It bounds E[p(y)] for each unseen y.
            most = Polynomial.constant(Fraction(1, problem.unseen)) if spread else goal.chance
            bounds.append((_SHORTFALL, goal.chance * _INNOVATION + most.scaled(problem.seen)))
            if spread and goal.assumes(Assumed.SPARSE) and goal.irregularity is not ONE:
                bounds.append((_SHORTFALL, most.scaled(problem.sparsity)))
        return bounds

    def markov(self, region: Region, level: Polynomial) -> Iterator[str]:
        """Markov's inequality: a likely region has a world in which a term is not far above its mean."""
        for term, mean in self.first_moments:
            yield self.some_world(
                f"(and (>= {region.mass} {level}) (> {level} 0))",
                region.condition,
                f"(<= {level * term} {mean})",
                f"(or (= {region.mass} {level}) (<= {term} 0) (< {level * term} {mean}))",
            )

    def _region_lemmas(self, region: Region) -> Iterator[str]:
        chance = self.goal.chance
        # Regular Facts does not restrict a set that may have less probability than q.
        excesses = {level: (level - chance).value for level in region.levels if level.terms}
        for level, excess in excesses.items():
            binds = excess is None or excess > 0 or self.goal.assumes(Assumed.REGULAR_PROBABILITIES)
            # The level is the mass itself where the goal states none. That is nonlinear, so it waits for a
            # later step unless the goal multiplies this probability anyway.
            if binds and (level is not region.mass or f"P{region.event}" in self.goal.factors):
                yield from self.markov(region, level)
        if chance is not ONE and any(excess is None or excess >= 0 for excess in excesses.values()):
            # The heaviest unseen statement is a fact with probability at most q.
            yield self.some_world(f"(> {region.mass} {chance})", region.condition, "(<= (+ gS@ top) gU)")
        yield self.some_world(f"(> {region.mass} 0)", region.condition)

    @cached_property
    def basis(self) -> list[str]:
        """The formulas that speak of no world."""
        one_world = self.goal.problem.seen == 1 and not self.goal.problem.most_unseen_facts
        names = (f"P{i}" for i in range(len(self.goal.events)))
        chances = (f"(or (= {name} 0) (= {name} 1))" if one_world else f"(<= 0 {name} 1)" for name in names)
        return [*self.goal.formulas, *model_facts(self.goal), *chances]

    @cached_property
    def lemmas(self) -> list[str]:
        """The formulas that speak of one world each."""
        possible = [] if self.goal.surely is True else [self.some_world("true", True)]
        return possible + [lemma for region in self.regions for lemma in self._region_lemmas(region)]

    @property
    def formulas(self) -> list[str]:
        return self.basis + self.lemmas
