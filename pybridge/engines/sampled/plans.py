"""Which facts about each world to subtract from a bound, so that the rest may hold at each corpus."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from pybridge.engines.sampled import facts, linear
from pybridge.engines.sampled.algebra import Algebra, atoms
from pybridge.engines.sampled.facts import Step
from pybridge.engines.sampled.parts import at_each_corpus, is_nonzero
from pybridge.language import syntax as s
from pybridge.language.analysis import conjuncts, corpus_averages, names, quantities, unfold, walk
from pybridge.language.evaluation import Undecided, Valuation


@dataclass(frozen=True)
class Plan:
    """The bound follows from the `cited` facts and the `rest`."""

    rest: s.Comparison
    cited: tuple[Step, ...] = ()

    def citing(self, step: Step, known: s.Comparison, factor: s.Term) -> "Plan":
        return Plan(linear.less(self.rest, factor, known), (*self.cited, step))


def plans(target: s.Comparison, algebra: Algebra, is_sparse: bool) -> Iterator[Plan]:
    """The likelier come first."""
    plain, parts, demands = Plan(target), set(walk(target)), list(_demands(target))
    # Nothing is gained from the size of the corpus where nothing is said of it.
    said = (target, *(each.formula for each in algebra.known if each != facts.SIZES.at()))
    shrinks = is_sparse and facts.DRAWS in names(*said)
    yield from _with_events(plain, algebra, ((x, each) for each in demands for x in _tails(target, each)))
    lemmas = facts.of_means(shrinks) if {facts.SINGLETON_RATE, facts.MISSING_MASS} & parts else ()
    assumed = [
        each
        for each in algebra.known
        if corpus_averages(each.formula) and not (at_each_corpus(each.formula) or is_nonzero(each.formula))
    ]
    means = [*filter(None, map(algebra.discharge, lemmas)), *assumed]
    once = list(_with_means(plain, means))
    yield from (plan for plan in once if algebra.derive(target, *plan.cited))
    rare = (
        (x, each)
        for each in demands
        if shrinks and each.is_spoilt(facts.MISSING_MASS)
        for x in facts.markov(each.event, each.allowed)
    )
    yield from _with_events(plain, algebra, rare)
    estimates = facts.SINGLETON_RATE in parts and any(x.level is s.Level.WORLD for x in parts)
    yield from [*once, plain] if estimates else [plain, *once]
    yield from (twice for plan in once for twice in _with_means(plan, means))


@dataclass(frozen=True)
class _Demand:
    """The bound needs the event to be likely, or if `weight` is negative unlikely, but for the `allowed`."""

    event: s.Formula
    weight: Fraction
    allowed: s.Term

    def is_spoilt(self, quantity: s.Term, sign: int = 1) -> bool:
        """Whether a comparison in the event goes wrong when the quantity is very large, or very small."""
        event = unfold(
            self.event, lambda part: isinstance(part, s.Defined) and not part.own and not part.arguments
        )
        for bound in linear.bounds(event, self.weight > 0):
            values = Valuation.of(
                {x: Fraction(sign * 10**6 if x == quantity else 2, 3) for x in quantities(bound)}
            )
            with suppress(ZeroDivisionError, Undecided, LookupError):
                if quantity not in quantities(bound) or values.truth(bound):
                    continue
            return True
        return False


def _demands(target: s.Comparison) -> Iterator[_Demand]:
    slack = linear.slack(target)
    for chance, weight in slack.items():
        if isinstance(chance, s.CorpusAverage) and isinstance(chance.body, s.Formula):
            best = linear.combined((1, slack), (weight, {chance: Fraction(-1), s.ONE: Fraction(weight > 0)}))
            yield _Demand(chance.body, weight, linear.written(linear.combined((1 / abs(weight), best))))


def _tails(target: s.Comparison, demand: _Demand) -> Iterator[list[Step]]:
    sides = [sign for sign in (1, -1) if demand.is_spoilt(facts.SINGLETON_RATE, sign)]
    return facts.good_turing(target, demand.event, demand.allowed, sides) if sides else iter(())


def _with_events(
    plain: Plan, algebra: Algebra, groups: Iterator[tuple[list[Step], _Demand]]
) -> Iterator[Plan]:
    shown: dict[Step, Step | None] = {}
    for steps, demand in groups:
        plan = plain
        for step in steps:
            if step not in shown:
                shown[step] = algebra.discharge(step)
            if not (fact := shown[step]):
                break
            plan = plan.citing(fact, next(linear.bounds(fact.formula)), s.Number(abs(demand.weight)))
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
                found += [(known, factor) for factor in facts.USUAL_FACTORS]
        yield from (plan.citing(step, *each) for each in dict.fromkeys(found))
