"""Which facts about each world to subtract from a bound, so that the rest may hold at each corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from pybridge.engines.sampled import facts, linear
from pybridge.engines.sampled.algebra import Algebra, atoms
from pybridge.engines.sampled.facts import Step
from pybridge.language import syntax as s
from pybridge.language.analysis import conjuncts, corpus_averages, walk


@dataclass(frozen=True)
class Plan:
    """The bound follows from the `cited` facts and the `rest`."""

    rest: s.Comparison
    cited: tuple[Step, ...] = ()

    def citing(self, step: Step, known: s.Comparison, factor: s.Term) -> "Plan":
        return Plan(linear.less(self.rest, factor, known), (*self.cited, step))


def plans(target: s.Comparison, algebra: Algebra, is_sparse: bool) -> Iterator[Plan]:
    """The likelier come first."""
    plain = Plan(target)
    yield from _with_events(plain, algebra, _tails(target))
    mentions = [each in walk(target) for each in (facts.SINGLETON_RATE, facts.MISSING_MASS)]
    lemmas = filter(None, map(algebra.discharge, facts.of_means(is_sparse) if any(mentions) else ()))
    means = [*lemmas, *(each for each in algebra.known if corpus_averages(each.formula))]
    once = list(_with_means(plain, means))
    yield from (plan for plan in once if algebra.derive(target, *plan.cited))
    yield plain
    yield from _with_events(plain, algebra, _markov(target) if is_sparse else iter(()))
    yield from chain(once, (twice for plan in once for twice in _with_means(plan, means)))


def _demands(target: s.Comparison) -> Iterator[tuple[s.Formula, s.Term, Fraction]]:
    """Each event, with the chance that the bound allows it to go the wrong way, and its weight."""
    slack = linear.slack(target)
    for chance, weight in slack.items():
        if isinstance(chance, s.CorpusAverage) and isinstance(chance.body, s.Formula):
            best = linear.combined(
                (1, slack), (-weight, {chance: Fraction(1)}), (max(weight, Fraction(0)), {s.ONE: Fraction(1)})
            )
            yield chance.body, linear.written(linear.combined((1 / abs(weight), best))), abs(weight)


def _tails(target: s.Comparison) -> Iterator[tuple[list[Step], Fraction]]:
    for event, allowed, weight in _demands(target):
        yield from ((steps, weight) for steps in facts.good_turing(target, event, allowed))


def _markov(target: s.Comparison) -> Iterator[tuple[list[Step], Fraction]]:
    for event, allowed, weight in _demands(target):
        yield from ((steps, weight) for steps in facts.markov(event, allowed))


def _with_events(
    plain: Plan, algebra: Algebra, groups: Iterator[tuple[list[Step], Fraction]]
) -> Iterator[Plan]:
    shown: dict[Step, Step | None] = {}
    for steps, weight in groups:
        plan = plain
        for step in steps:
            if step not in shown:
                shown[step] = algebra.discharge(step)
            if not (fact := shown[step]):
                break
            plan = plan.citing(fact, next(linear.bounds(fact.formula)), s.Number(weight))
        else:
            yield plan


def _with_means(plan: Plan, means: Sequence[Step]) -> Iterator[Plan]:
    """Each fact, with a factor that cancels one of its quantities."""
    wanted = linear.written(linear.slack(plan.rest))
    for step in (each for each in means if each not in plan.cited):
        found = []
        for known in (bound for part in conjuncts(step.formula) for bound in linear.bounds(part)):
            has = linear.written(linear.slack(known))
            means_in = [x for x in atoms(known) if isinstance(x, s.CorpusAverage)]
            pivots = [x.body if isinstance(x.body, s.Term) else x for x in means_in]
            pivots += [x for x in walk(known) if isinstance(x, s.Scalar) and x.own]
            for pivot in dict.fromkeys(pivots):
                ours, theirs = linear.slope(wanted, pivot), linear.slope(has, pivot)
                if ours and isinstance(theirs, s.Number) and theirs.value:
                    factor = linear.written(linear.combined((1 / theirs.value, linear.summands(ours))))
                    if factor != s.ZERO and any(x > 0 for x in linear.summands(factor).values()):
                        found.append((known, factor))
            if not step.words:
                found.append((known, s.ONE))
        yield from (plan.citing(step, *each) for each in dict.fromkeys(found))
