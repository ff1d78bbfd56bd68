"""Comparisons of probabilities and expectations, from algebra in a single world."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from pybridge.engines.prove.averages.means import mean_of
from pybridge.language import syntax as s
from pybridge.language.syntax import Binary, Comparison, Connective, Formula, Not, Probability, Term
from pybridge.proof import tree as t
from pybridge.proof.tree import Fact

#: An event, and whether it happens.
Outcome = tuple[Formula, bool]


def _stated(outcome: Outcome) -> Formula:
    return outcome[0] if outcome[1] else Not(outcome[0])


def _any(outcomes: Sequence[Outcome]) -> Formula:
    return reduce(lambda a, b: Connective("or", a, b), map(_stated, outcomes))


def averaged(formula: Comparison, slack: Sequence[t.Reason], bounded: Sequence[Fact]) -> Fact:
    """An inequality whose slack is the mean of the sum of these."""
    denial = t.suppose(Not(formula), is_denial=True)
    total = t.add_up([t.Slack(denial), *([t.Summed([t.WORLD], t.add_up(slack))] if slack else [])])
    fact = t.by_contradiction(formula, denial, Fact(t.FALSE, t.Vanishing(total, bounded)))
    fact.is_step = bool(slack)
    return fact


@dataclass(frozen=True)
class Cover:
    """The guess that one of these outcomes always comes about. Those that fail come first."""

    outcomes: tuple[Outcome, ...]

    @property
    def is_implication(self) -> bool:
        return [happens for _, happens in self.outcomes] == [False, True]

    @property
    def formula(self) -> Comparison:
        if self.is_implication:
            return Comparison("<=", *(Probability(event) for event, _ in self.outcomes))
        chances: list[Term] = [
            Probability(event) if happens else Binary("-", s.ONE, Probability(event))
            for event, happens in self.outcomes
        ]
        return Comparison("<=", s.ONE, reduce(lambda a, b: Binary("+", a, b), chances))

    @property
    def in_world(self) -> Formula:
        return (
            Connective("->", *(x for x, _ in self.outcomes)) if self.is_implication else _any(self.outcomes)
        )

    def slack(self, shown: Fact) -> list[t.Reason]:
        """By inclusion and exclusion: the overlaps of the outcomes, less the case that none comes about."""
        none = [t.suppose(_stated((event, not happens))) for event, happens in self.outcomes]
        never = t.in_every_world(t.generalised(t.by_logic(t.FALSE, shown, *none), *none), is_other_world=True)
        overlaps = (
            t.Signed(s.Indicator(Connective("and", _stated(each), _any(self.outcomes[:index]))))
            for index, each in enumerate(self.outcomes)
            if index
        )
        return [t.Combination("-", [t.Slack(never, guards=[each.formula for each in none])]), *overlaps]


@dataclass(frozen=True)
class Dominance:
    """The guess that one mean is at most another because that is so world by world."""

    formula: Comparison
    in_world: Comparison

    @staticmethod
    def of_world(smaller: Term, larger: Term) -> "Dominance":
        return Dominance(
            Comparison("<=", mean_of(smaller), mean_of(larger)), Comparison("<=", smaller, larger)
        )

    def slack(self, shown: Fact) -> list[t.Reason]:
        return [t.Slack(t.in_every_world(shown, is_other_world=True))]
