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
class Guess:
    """A comparison of chances and means that holds if `in_world` holds in every world.

    That is a comparison too, or else says that one of the `outcomes` comes about. The `cited` facts would
    make the guess useful.
    """

    formula: Comparison
    in_world: Formula
    outcomes: Sequence[Outcome] = ()
    cited: Sequence[Fact] = ()

    def slack(self, shown: Fact) -> list[t.Reason]:
        """Of outcomes, by inclusion and exclusion: their overlaps, less the case that none comes about."""
        if not self.outcomes:
            return [t.Slack(t.in_every_world(shown, is_other_world=True))]
        none = [t.suppose(_stated((event, not happens))) for event, happens in self.outcomes]
        never = t.in_every_world(t.generalised(t.by_logic(t.FALSE, shown, *none), *none), is_other_world=True)
        overlaps = (
            t.Signed(s.Indicator(Connective("and", _stated(each), _any(self.outcomes[:index]))))
            for index, each in enumerate(self.outcomes)
            if index
        )
        return [t.Combination("-", [t.Slack(never, guards=[each.formula for each in none])]), *overlaps]


def cover(outcomes: Sequence[Outcome], cited: Sequence[Fact]) -> Guess:
    """The guess that one of these outcomes always comes about. Those that fail come first."""
    match outcomes:
        case (cause, False), (effect, True):
            formula = Comparison("<=", Probability(cause), Probability(effect))
            return Guess(formula, Connective("->", cause, effect), outcomes, cited)
    chances: list[Term] = [
        Probability(event) if happens else Binary("-", s.ONE, Probability(event))
        for event, happens in outcomes
    ]
    total = reduce(lambda a, b: Binary("+", a, b), chances)
    return Guess(Comparison("<=", s.ONE, total), _any(outcomes), outcomes, cited)


def dominance(smaller: Term, larger: Term) -> Guess:
    """The guess that one mean is at most another because that is so world by world."""
    return Guess(Comparison("<=", mean_of(smaller), mean_of(larger)), Comparison("<=", smaller, larger))
