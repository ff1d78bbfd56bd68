"""Which facts about each world to subtract from a bound, so that the rest may hold at each corpus."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations

from pybridge.engines.prove.arithmetic.clearing import cancelled, unknowns
from pybridge.engines.prove.chains import less, slack, slope
from pybridge.engines.prove.corpus import linear
from pybridge.language import syntax as s
from pybridge.language.analysis import conjuncts, corpus_averages, names, quantities, walk
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.language.normal import meaning
from pybridge.language.signs import Signs, summands
from pybridge.models.sampled import SAMPLED
from pybridge.proof.lowering import scaled, written
from pybridge.proof.tree import Fact

SINGLETON_RATE, MISSING_MASS, _DRAWS, _FALSE_SHARE = map(SAMPLED.term, ("sr", "p(U)", "n", "1 - K/|Omega|"))
#: In the Good-Turing bounds.
_FACTOR = Fraction(121, 50)

#: The conclusion of a registered lemma, by the end of its Lean name, if its premises hold at these terms.
Cite = Callable[[str, dict[str, s.Term]], Fact | None]


@dataclass(frozen=True)
class Plan:
    """The bound follows from the `cited` facts and the `rest`."""

    rest: s.Comparison
    cited: tuple[Fact, ...] = ()

    def citing(self, fact: Fact, known: s.Comparison, factor: s.Term) -> "Plan":
        return Plan(less(self.rest, factor, known), (*self.cited, fact))


def plans(target: s.Comparison, own: Sequence[Fact], lemmas: Sequence[Fact], cite: Cite) -> Iterator[Plan]:
    """The likelier come first. The facts, the user's `own` and the library's, are about `Pr_X` and `E_X`."""
    plain, parts, demands = Plan(target), set(walk(target)), list(_demands(target))
    yield from [plain] if meaning(target.left) == meaning(target.right) else []
    chances = [
        x for x in (*own, *lemmas) if all(isinstance(y.body, s.Formula) for y in corpus_averages(x.formula))
    ]
    means = [x for x in (*own, *lemmas) if x not in chances]
    groups = [x for size in (1, 2) for x in combinations(chances, size)]
    yield from (_with_events(plain, x, demand) for x in groups if set(x) <= set(own) for demand in demands)
    for demand in demands:
        tails = ([cite(*each) for each in group] for group in _tails(target, demand))
        yield from (_with_events(plain, [*filter(None, facts)], demand) for facts in tails if all(facts))
    once = list(_with_means(plain, means, own))
    levels = ((x, y) for x in demands if x.is_spoilt(MISSING_MASS) for y in _levels(x))
    facts = ((demand, cite("missing_mass_small", {"t": level})) for demand, level in levels)
    by_markov = (_with_events(plain, [fact], demand) for demand, fact in facts if fact)
    yield from by_markov if _DRAWS in names(target) else ()
    # What rests on the corpus is likely to need a fact of the user's that speaks of the same mean.
    estimates = (
        own and any(x.level is s.Level.CORPUS for x in parts) and any(_cancels(x, plain) for x in once)
    )
    estimates = estimates or (SINGLETON_RATE in parts and any(x.level is s.Level.WORLD for x in parts))
    yield from chain([*once, plain] if estimates else [plain, *once], by_markov)
    yield from (
        _with_events(plain, x, demand) for x in groups if not set(x) <= set(own) for demand in demands
    )
    yield from (twice for plan in once for twice in _with_means(plan, means, own))


@dataclass(frozen=True)
class _Demand:
    """The bound needs the event to be likely, or if `weight` is negative unlikely, but for the `allowed`."""

    event: s.Formula
    weight: Fraction
    allowed: s.Term

    def is_spoilt(self, quantity: s.Term, sign: int = 1) -> bool:
        """Whether a comparison in the event goes wrong when the quantity is very large, or very small."""
        for bound in linear.bounds(self.event if self.weight > 0 else s.Not(self.event)):
            values = Valuation.of(
                {x: Fraction(sign * 10**6 if x == quantity else 2, 3) for x in quantities(bound)}
            )
            with suppress(ZeroDivisionError, Undecided, LookupError):
                if quantity not in quantities(bound) or values.truth(bound):
                    continue
            return True
        return False


def _demands(target: s.Comparison) -> Iterator[_Demand]:
    room = slack(target)
    for chance, weight in room.items():
        if isinstance(chance, s.CorpusAverage) and isinstance(chance.body, s.Formula):
            others = ((x / abs(weight), term) for term, x in room.items() if term != chance)
            allowed = summands((int(weight > 0), s.ONE), *others)
            yield _Demand(chance.body, weight, written(allowed))


def _tails(target: s.Comparison, demand: _Demand) -> Iterator[list[tuple[str, dict[str, s.Term]]]]:
    """The Good-Turing bounds, at each deviation and level that the target suggests."""

    def functions(node: s.Node, name: str) -> list[s.Elementary]:
        return list(
            dict.fromkeys(
                x for x in walk(node) if isinstance(x, s.Elementary) and x.function == name and not x.level
            )
        )

    sides = [
        name
        for name, sign in (("estimate_not_high", 1), ("estimate_not_low", -1))
        if demand.is_spoilt(SINGLETON_RATE, sign)
    ]
    parameters = [x for x in dict.fromkeys(walk(demand.event)) if isinstance(x, s.Scalar) and x.own]
    levels = [_twice_over(x.operand) for x in functions(target, "ln")]
    levels += [scaled(s.Number(Fraction(2)), x) for x in functions(demand.allowed, "exp")]
    for factor in (Fraction(1), 1 / _FACTOR) if sides else ():
        for deviation in (scaled(s.Number(factor), x) for x in functions(demand.event, "sqrt") or parameters):
            yield from ([(name, {"s": deviation, "gamma": level}) for name in sides] for level in levels)


def _twice_over(term: s.Term) -> s.Term:
    match term:
        case s.Binary("/", s.Number(top), bottom) if top:
            return scaled(s.Number(2 / top), bottom)
        case s.Number(value) if value:
            return s.Number(2 / value)
    return s.Binary("/", s.Number(Fraction(2)), term)


def _levels(demand: _Demand) -> list[s.Term]:
    """For Markov's inequality: the whole chance of failure that is allowed, and each summand of it."""
    parts = [written({term: x}) for term, x in summands((1, demand.allowed)).items() if x > 0]
    levels = sorted(
        dict.fromkeys([demand.allowed, *parts]), key=lambda level: level not in walk(demand.event)
    )
    return [level for level in levels if not corpus_averages(level)]


def _with_events(plan: Plan, facts: Sequence[Fact], demand: _Demand) -> Plan:
    """This is the union bound."""
    for fact in facts:
        for known in list(linear.bounds(fact.formula))[:1]:
            plan = plan.citing(fact, known, s.Number(abs(demand.weight)))
    return plan


def _cancels(after: Plan, before: Plan) -> bool:
    return not set(corpus_averages(after.cited[-1].formula)).isdisjoint(corpus_averages(before.rest))


def _constant(bound: s.Comparison) -> s.Term:
    return written({term: x for term, x in slack(bound).items() if not corpus_averages(term)})


def _with_means(plan: Plan, means: Sequence[Fact], own: Sequence[Fact]) -> Iterator[Plan]:
    """Each fact, with a factor that cancels one of its quantities."""
    wanted = written(slack(plan.rest))
    for fact in (each for each in means if each not in plan.cited):
        found = []
        for known in (bound for part in conjuncts(fact.formula) for bound in linear.bounds(part)):
            has = written(slack(known))
            pivots = [
                x.body if isinstance(x.body, s.Term) else x
                for x in unknowns(known)
                if isinstance(x, s.CorpusAverage)
            ]
            pivots += [x for x in walk(known) if isinstance(x, s.Scalar) and x.own]
            for pivot in dict.fromkeys(pivots):
                ours, theirs = slope(wanted, pivot), slope(has, pivot)
                if ours and isinstance(theirs, s.Number) and theirs.value:
                    factor = summands((1 / theirs.value, ours))
                    found += [(known, written(factor))] * any(x > 0 for x in factor.values())
            # Of a hypothesis, it may be the constant that cancels, or nothing.
            ratio = cancelled(s.Binary("/", _constant(plan.rest), _constant(known)))
            found += [(known, x) for x in (ratio, s.ONE, _FALSE_SHARE) if fact in own and 1 in Signs().of(x)]
        yield from (plan.citing(fact, *each) for each in dict.fromkeys(found))
