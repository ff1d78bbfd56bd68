"""The steps of one round of the search.

A relaxation's `unsat` and a restriction's `sat` are final. Any other result only guides the later steps.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain

from pybridge.engines.fast.covers import Undecided
from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.heads import Head, count_groups
from pybridge.engines.fast.normal_form import normalise
from pybridge.engines.fast.patterns import (
    MOST_EVENTS,
    expectation_facts,
    extreme_facts,
    first_formulas,
    pattern_facts,
)
from pybridge.engines.fast.regions import Bound, least_mass
from pybridge.engines.fast.relaxation import Relaxation
from pybridge.engines.fast.restriction import Shape, find_witness
from pybridge.engines.fast.shapes import Hints, needed_shapes, plain_shapes, rich_shapes, simplest, with_tail
from pybridge.engines.fast.thresholds import Threshold
from pybridge.engines.fast.unknowns import GS, GU, R, chance_of, free_parameters
from pybridge.engines.fast.world_facts import Detail
from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.summaries import Assumed
from pybridge.models.corpus.witness import Witness
from pybridge.solver.smt import Solution
from pybridge.solver.solving import Solver
from pybridge.solver.terms import Truth

#: A step yields `None` to say that it has settled nothing.
Steps = Iterator[Answer[Witness] | None]

_HOLDS: Answer[Witness] = Answer(Verdict.HOLDS)
_FIRST_SHAPES = 2
_HEAD_PER_FACT = 12
_FIRST_GROUPS, _MOST_GROUPS = 100, 4000
#: A group costs this many times more when its world has a distribution p.
_COST_OF_P = 5


class Round:
    def __init__(self, goal: Goal, solver: Solver) -> None:
        self.goal, self.solver = goal, solver
        self.relaxation = Relaxation(goal)
        self.has_patterns = len(goal.events) <= MOST_EVENTS
        #: For other claims the exact answer about covers is a long shot, and is left for later.
        self.turns_on_covers = goal.variables <= {x.symbol for x in (GU, GS, chance_of(0))}
        #: The last solution of a relaxation: a guess at what a counterexample looks like.
        self.guess = Solution("unknown")

    def relax(self, formulas: Iterable[Truth]) -> Answer[Witness] | None:
        solution = self.solver.solve(formulas)
        if solution.status == "sat":
            self.guess = solution
        return _HOLDS if solution.status == "unsat" else None

    def pinned(self) -> Iterator[Goal]:
        """The goal with the guessed values of its parameters, and then of g(U) too. It tends to be linear."""
        goal = self.goal
        guessed = {unknown: self.guess[unknown] for unknown in goal.parameters}
        if guessed:
            goal = normalise(goal.problem, {**goal.fixed, **guessed})
            yield goal
        if goal.multiplies(GU):
            yield normalise(goal.problem, {**goal.fixed, GU: self.guess[GU]})

    def restrict(self, shapes: Iterable[Shape]) -> Steps:
        goals = [*self.pinned(), self.goal] if self.guess.status == "sat" else [self.goal]
        for shape in shapes:
            for goal in goals:
                witness = find_witness(goal, shape, self.solver)
                yield Answer(Verdict.REFUTED, witness) if witness else None

    def focused(self, shape: Shape) -> Shape:
        """If the goal only wants one region to be likely, most classes need not be modelled."""
        goal, regions = self.goal, self.relaxation.regions
        sees_others = goal.means or goal.surely is not True or goal.assumes(Assumed.REGULAR_PROBABILITIES)
        if sees_others or not goal.uses_p or not len(regions) == len(goal.events) == 1:
            return shape
        return replace(shape, filler=not regions[0].side)

    def thresholds(self) -> list[Threshold]:
        goal, guess = self.goal, self.guess
        if goal.irregularity is None or not goal.problem.most_unseen_facts or guess.status != "sat":
            return []
        r = Fraction(goal.irregularity.at(guess.values))
        masses = ((region, least_mass(goal, region, guess)) for region in self.relaxation.regions)
        return [Threshold(self.relaxation, region, mass, r) for region, mass in masses if mass.value > 0]

    def hints(self) -> Hints:
        q = Fraction(self.goal.chance.at({R.symbol: self.guess[R] or Fraction(1)}))
        return Hints(q, [threshold.need for threshold in self.thresholds()])

    def descend(self, threshold: Threshold) -> Steps:
        """Look for families with ever smaller covers, as long as their absence would settle the claim."""

        def would_settle(limit: Bound) -> bool:
            return self.solver.solve([*self.relaxation.formulas, threshold.fact(limit)]).status == "unsat"

        limits = threshold.limits()
        if not (would_settle(limits[0]) or would_settle(limits[-1])):
            return
        limit = next(filter(would_settle, limits), None)
        while limit:
            smaller = None
            for search in threshold.searches(limit, self.solver):
                try:
                    family = search()
                except Undecided:
                    yield None
                    continue
                if family is None:
                    yield _HOLDS
                    return
                yield from self.restrict([with_tail(self.goal, family.blocks, family.counts)])
                smaller = Bound(family.cover, True)
            limit = smaller if smaller and would_settle(smaller) else None

    @cached_property
    def bare(self) -> Relaxation:
        """The nonlinear solver does far better with few unknowns: one world, and few summaries of it."""
        return Relaxation(self.goal, Detail.BARE)

    def first_relaxation(self) -> Steps:
        goal, relaxation = self.goal, self.relaxation
        if any(map(goal.multiplies, free_parameters(goal.problem.claim).values())):
            yield from (self.relax([*self.bare.basis, lemma]) for lemma in self.bare.lemmas[:1])
        rough_guess = self.guess
        yield self.relax(first_formulas(relaxation))
        if self.guess is rough_guess:
            for few in (self.bare, relaxation):
                yield from (self.relax([*few.basis, lemma]) for lemma in few.lemmas)

    def quick_steps(self) -> Steps:
        goal = self.goal
        if goal.condition is False:
            yield _HOLDS
        if not goal.events and not goal.means:
            yield from self.restrict([simplest(goal)])
        yield from self.first_relaxation()
        hints, thresholds = self.hints(), self.thresholds()
        yield from self.restrict(map(self.focused, needed_shapes(goal, hints)))
        for threshold in thresholds if self.turns_on_covers else ():
            yield from self.descend(threshold)
        yield from self.restrict(map(self.focused, plain_shapes(goal, hints)[:_FIRST_SHAPES]))

    @cached_property
    def detailed(self) -> Relaxation:
        return Relaxation(self.goal, Detail.FULL)

    def linear_refinements(self) -> Steps:
        """Ever tighter relaxations, linear if the claim is. Those with a head also suggest a shape."""
        goal, detailed = self.goal, self.detailed
        if not self.has_patterns:
            yield self.relax(detailed.formulas)
            return
        formulas = [*detailed.formulas, *pattern_facts(detailed)]
        formulas += expectation_facts(detailed) if goal.means else ()
        yield self.relax(formulas)
        largest = min(goal.problem.unseen, _HEAD_PER_FACT * goal.problem.most_unseen_facts)
        # A head constrains only which events are likely.
        for size in range(1, largest + 1) if goal.events or goal.surely is not True else ():
            groups = count_groups(goal, size) * (_COST_OF_P if goal.uses_p else 1)
            if groups > min(_MOST_GROUPS, _FIRST_GROUPS * self.solver.patience):
                self.solver.gave_up |= groups <= _MOST_GROUPS
                return
            head = Head(detailed, size)
            yield self.relax([*formulas, *head.formulas()])
            yield from self.restrict([head.shape(self.guess)])

    def nonlinear_refinements(self) -> Steps:
        relaxation = self.relaxation
        for region in relaxation.regions:
            if region.mass in region.levels:
                yield self.relax([*relaxation.formulas, *relaxation.markov(region, region.mass)])
        if self.has_patterns and (self.goal.means or len(self.goal.events) > 1):
            yield self.relax([*relaxation.basis, *expectation_facts(relaxation), *extreme_facts(relaxation)])

    def thorough_sequences(self) -> Iterator[Steps]:
        """They are independent, and can take turns."""
        goal, hints, thresholds = self.goal, self.hints(), self.thresholds()
        yield self.restrict(chain(plain_shapes(goal, hints), rich_shapes(goal, hints)))
        yield self.linear_refinements()
        yield from map(self.descend, () if self.turns_on_covers else thresholds)
        yield self.nonlinear_refinements()
