"""Following a plan: what is left of a bound is shown at each corpus, and averaged."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations, product

from pybridge.engines.proof import Unproved
from pybridge.engines.prove.arithmetic.clearing import unknowns
from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.averages.strategy import NO_LIBRARY
from pybridge.engines.prove.context import joint_rule
from pybridge.engines.prove.corpus import linear
from pybridge.engines.prove.corpus.plans import Plan, plans
from pybridge.engines.prove.goals import ALL, GoalProver, Tries
from pybridge.engines.prove.lemmas import instance, registered
from pybridge.engines.prove.relevance import is_false
from pybridge.engines.prove.selection import Selection
from pybridge.language import syntax as s
from pybridge.language.analysis import N, conclusion, corpus_averages, map_children, premises, walk
from pybridge.proof import tree as t
from pybridge.proof.tree import Fact

_FIRST_SECONDS = 1.5


class AveragingProver(GoalProver):
    """The prover of goals, with turns of their own for those that have `Pr_X` or `E_X`."""

    def _turns(
        self, goal: s.Formula, selection: Selection, apt: Tries, led: Tries
    ) -> list[tuple[Tries, int]]:
        if not (means := corpus_averages(goal)):
            return super()._turns(goal, selection, apt, led)
        # The lemmas about means are tried by the averaging itself.
        leads_first = not self.context.steps and all(isinstance(x.body, s.Formula) for x in means)
        averaging = Averaging(self, selection).attempts(goal)
        return [(averaging, 1), (apt, ALL), (led, leads_first), (averaging, ALL), (led, ALL)]


@dataclass
class Averaging:
    """The tries at one such goal. The `prover` shows what they need at one corpus."""

    prover: GoalProver
    selection: Selection

    def attempts(self, goal: s.Formula) -> Iterator[Fact | None]:
        shown: dict[s.Formula, Fact] = {}
        targets = list(dict.fromkeys(linear.bounds(conclusion(algebraic(goal)))))
        efforts = [None, 0] if self.prover.depth else [None, 1, 2]
        by_lemmas = (self._derive(goal, effort=each) for each in efforts)
        is_curved = any(isinstance(x, s.Elementary) for x in unknowns(algebraic(goal)))
        yield from islice(by_lemmas, 1 if self.prover.context.steps and not is_curved else 2)
        for is_quick in (True, False)[: 2 - self.prover.quick]:
            for target in (
                x for x in (*targets, *(self._ranges(goal) if is_quick else ())) if x not in shown
            ):
                ways = (
                    plans(target, self._own, self._lemmas, self._cite)
                    if target in targets
                    else [Plan(target)]
                )
                for way in ways:
                    fact = self._follow(target, way, is_quick)
                    yield fact and self._derive(goal, *shown.values(), shown.setdefault(target, fact))
                    if fact:
                        break
            yield from by_lemmas

    @cached_property
    def _own(self) -> list[Fact]:
        """The steps, hypotheses and hints that compare means, each without its premises."""
        context = self.prover.context
        return self._concluded([*self.selection.hinted, *reversed(context.steps), *context.own])

    @cached_property
    def _lemmas(self) -> list[Fact]:
        found = [] if self.prover.depth else [each.fact for each in self.selection.unasked(1)]
        found.sort(key=lambda fact: sum(1 for _ in walk(fact.formula)))
        return self._concluded([x for x in found if not corpus_averages(*premises(x.formula))])

    def _concluded(self, facts: Sequence[Fact]) -> list[Fact]:
        found = []
        for fact in (t.restated(x, algebraic(x.formula)) for x in facts if not x.formula.level):
            said = conclusion(fact.formula)
            is_sure = isinstance(said, s.Comparison) and (
                said.operator == "!=" or (said.operator, said.right) == ("=", s.ONE)
            )
            if (
                corpus_averages(said)
                and not is_sure
                and all(shown := [self.prover.aside(x) for x in premises(fact.formula)])
            ):
                found.append(t.by_logic(said, fact, *filter(None, shown)) if shown else fact)
        return found

    def _cite(self, name: str, terms: dict[str, s.Term]) -> Fact | None:
        context = self.prover.context
        for lemma in registered(context, lambda entry: entry["lean"].endswith(name)):
            if fact := instance(
                lemma, {each: terms[each.name] for each in lemma.names}, context, self.prover.aside
            ):
                return next(iter(self._concluded([fact])), None)
        return None

    def _ranges(self, goal: s.Formula) -> Iterator[s.Comparison]:
        """How its chances compare with the steps'. If it is not linear, each mean's range and order too."""
        means, last = corpus_averages(algebraic(goal)), conclusion(algebraic(goal))
        known = [x for x in corpus_averages(*(x.formula for x in self._own)) if x not in means]
        chances = (x for x in product(means, known) if all(isinstance(y.body, s.Formula) for y in x))
        orders = (x for a, b in chances for x in ((a, b), (b, a), (s.Binary("+", a, b), s.ONE)))
        yield from (s.Comparison(">=", *each) for each in orders)
        is_linear = isinstance(last, s.Comparison) and linear.average_rule(
            s.Binary("-", last.left, last.right)
        )
        if not is_linear or any(corpus_averages(each.formula) for each in self.prover.context.own):
            ends = [pair for x in means if isinstance(x.body, s.Term) for pair in ((x, s.ZERO), (s.ONE, x))]
            yield from (s.Comparison(">=", *pair) for pair in (*ends, *permutations([*means, *known][:4], 2)))

    def _derive(self, goal: s.Formula, *facts: Fact, effort: int | None = 0) -> Fact | None:
        means = corpus_averages(algebraic(goal), *(each.formula for each in facts))
        ranges = [
            Fact(_in_unit_interval(x), t.Rule(joint_rule("Joint.chance_range", self.prover.context.claim)))
            for x in means
            if isinstance(x.body, s.Formula)
        ]
        return self.prover.by_algebra(goal, self.selection, NO_LIBRARY, effort, *facts, *ranges)

    def _mean_rule(self, mean: s.CorpusAverage) -> t.Rule:
        context = self.prover.context
        if isinstance(mean.body, s.Formula):
            return t.Rule(joint_rule("Average.chance", context.claim))
        is_bounded = t.Automatic("is_bounded", [*context.bounded.values()])
        return t.Rule(joint_rule("Average.expect", context.claim), [is_bounded])

    def _follow(self, target: s.Comparison, plan: Plan, is_quick: bool) -> Fact | None:
        if plan.cited and (direct := self._derive(target, *plan.cited, effort=None)):
            return direct
        rules = [linear.average_rule(side, self._mean_rule) for side in (plan.rest.right, plan.rest.left)]
        is_hopeless = not all(rules) or is_false(self.prover.context, _given_the_corpus(plan.rest))
        if is_hopeless or not self._derive(target, *plan.cited, t.suppose(plan.rest), effort=None):
            return None
        with suppress(Unproved):
            longer = max(6 * _FIRST_SECONDS, (self.prover.deadline - time.monotonic()) / 2)
            prover = self.prover.within(_FIRST_SECONDS if is_quick else longer, is_quick)
            inner = prover.show(_given_the_corpus(plan.rest))
            inner.is_step = True
            everywhere = Fact(t.AtEveryCorpus(inner.formula), t.Under([t.CORPUS], inner))
            rule = t.Rule(
                "Average.lt" if plan.rest.operator == ">" else "Average.le",
                [*filter(None, rules), everywhere],
                {"D": t.Given(self.prover.context.claim.lean.spelled("D")), "n": t.Given("n")},
            )
            return self._derive(target, *plan.cited, Fact(plan.rest, rule, True), effort=None)
        return None


def _in_unit_interval(term: s.Term) -> s.Formula:
    return s.Connective("and", s.Comparison("<=", s.ZERO, term), s.Comparison("<=", term, s.ONE))


def _given_the_corpus(node: N) -> N:
    def change(part: s.Node) -> s.Node:
        if isinstance(part, s.CorpusAverage):
            return s.Probability(part.body) if isinstance(part.body, s.Formula) else s.Expectation(part.body)
        return map_children(part, change)

    return map_children(node, change)
