"""Proves comparisons of probabilities and expectations by algebra in a single world."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product

from pybridge.engines.catalogued.means import Mean
from pybridge.engines.catalogued.steps import Averaged, Covered, EveryWorld, Implied, InWorld
from pybridge.engines.inequality.clearing import number
from pybridge.engines.inequality.engine import Engine
from pybridge.engines.inequality.models import Point
from pybridge.engines.inequality.proof import Hypothesis
from pybridge.language.syntax import Binary, Comparison, Connective, Formula, Not, Probability, Term

#: An event, and whether it happens.
Outcome = tuple[Formula, bool]


def prove_surely(
    engine: Engine,
    goals: Iterable[Formula],
    general: Sequence[Hypothesis],
    sure: Sequence[Hypothesis],
    events: tuple[Formula, ...] = (),
) -> EveryWorld:
    """`general` are hypotheses that do not mention the world, and `sure` those that do."""
    known = tuple(Hypothesis(hypothesis.formula, InWorld(hypothesis)) for hypothesis in sure)
    return EveryWorld(known, tuple(engine.prove(goal, [*general, *known]) for goal in goals), events)


def _stated(outcome: Outcome) -> Formula:
    return outcome[0] if outcome[1] else Not(outcome[0])


@dataclass(frozen=True)
class Cover:
    """The guess that one of these outcomes always comes about. Those that fail come first."""

    outcomes: tuple[Outcome, ...]

    @property
    def is_implication(self) -> bool:
        return [happens for _, happens in self.outcomes] == [False, True]

    @property
    def formula(self) -> Formula:
        if self.is_implication:
            return Comparison("<=", *(Probability(event) for event, _ in self.outcomes))
        chances: list[Term] = [
            Probability(event) if happens else Binary("-", number(1), Probability(event))
            for event, happens in self.outcomes
        ]
        return Comparison("<=", number(1), reduce(lambda a, b: Binary("+", a, b), chances))

    def fails_at(self, world: Point) -> bool:
        return all(world.satisfies(Not(_stated(outcome))) for outcome in self.outcomes)

    def prove(self, engine: Engine, general: Sequence[Hypothesis], sure: Sequence[Hypothesis]) -> Hypothesis:
        if self.is_implication:
            goal = Connective("->", *(event for event, _ in self.outcomes))
            return Hypothesis(self.formula, Implied(prove_surely(engine, [goal], general, sure)))
        either = reduce(lambda a, b: Connective("or", a, b), map(_stated, self.outcomes))
        return Hypothesis(self.formula, Covered(prove_surely(engine, [either], general, sure), self.outcomes))


@dataclass(frozen=True)
class Dominance:
    """The guess that one mean is at most another because that is so world by world."""

    smaller: Mean
    larger: Mean

    @staticmethod
    def of_world(smaller: Term, larger: Term) -> "Dominance":
        return Dominance(Mean.of_world(smaller), Mean.of_world(larger))

    @property
    def formula(self) -> Formula:
        return Comparison("<=", self.smaller.term, self.larger.term)

    @property
    def events(self) -> tuple[Formula, ...]:
        leaves = [leaf.term for leaf in (*self.smaller.leaves(), *self.larger.leaves())]
        return tuple(dict.fromkeys(leaf.event for leaf in leaves if isinstance(leaf, Probability)))

    def goals(self) -> Iterator[Formula]:
        """One for each way in which the events can turn out."""
        for pattern in product((True, False), repeat=len(self.events)):
            happens = dict(zip(self.events, pattern, strict=True))
            goal: Formula = Comparison("<=", self.smaller.in_world(happens), self.larger.in_world(happens))
            for outcome in happens.items():
                goal = Connective("->", _stated(outcome), goal)
            yield goal

    def fails_at(self, world: Point) -> bool:
        return any(world.satisfies(Not(goal)) for goal in self.goals())

    def prove(self, engine: Engine, general: Sequence[Hypothesis], sure: Sequence[Hypothesis]) -> Hypothesis:
        world = prove_surely(engine, self.goals(), general, sure, self.events)
        return Hypothesis(self.formula, Averaged(world, self.smaller, self.larger))
