"""The refinement loop: which facts are in play at each attempt, and which guess is tried next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, product

from pybridge.engines.prove.arithmetic.clearing import unknowns
from pybridge.engines.prove.arithmetic.engine import Engine, Stuck
from pybridge.engines.prove.arithmetic.formulas import algebraic, alternatives, oriented
from pybridge.engines.prove.arithmetic.models import Point
from pybridge.engines.prove.arithmetic.scope import Scope
from pybridge.engines.prove.arithmetic.splits import by_sign
from pybridge.engines.prove.averages.facts import (
    LEVEL_WORDS,
    PARTITION_WORDS,
    PEAK_WORDS,
    cite,
    library_facts,
)
from pybridge.engines.prove.averages.guesses import Bridges
from pybridge.engines.prove.averages.means import averages_in, mean_of
from pybridge.engines.prove.averages.refinement import Candidate, Refinement
from pybridge.engines.prove.averages.thresholds import Thresholds
from pybridge.engines.prove.averages.worlds import Guess, averaged, cover
from pybridge.engines.prove.context import Context
from pybridge.engines.summaries import CORPUS_QUANTITIES, P_QUANTITIES, Summary
from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, depends_on_world, implication, quantities, substitute, walk
from pybridge.language.syntax import ZERO, Comparison, Expectation, Formula, Not, Power, Probability, Term
from pybridge.models.corpus import CORPUS
from pybridge.proof import tree as t
from pybridge.proof.logic import without_premises
from pybridge.proof.lowering import lowered, renamed, risks
from pybridge.proof.tree import Fact

#: The first attempt ignores facts about any quantity that is neither one of these nor in the goal's context.
_LINKS = frozenset(
    {Summary.SPARSITY, Summary.SEEN, Summary.UNSEEN, Summary.INNOVATION, Summary.HALLUCINATION, Summary.R}
)
_MOST_TO_ORDER = 6


@dataclass(frozen=True)
class Breadth:
    """How hard one attempt tries."""

    thorough: bool = False
    """It makes more guesses, and solves larger programs."""
    to_order: bool = False
    """It may use facts whose numbers are chosen for the goal."""
    words: frozenset[Term] = _LINKS
    """The quantities whose facts it uses, besides those that the goal and the hypotheses have."""
    fine: bool = False


NO_LIBRARY = Breadth(words=frozenset())


def breadths(formulas: Sequence[Formula]) -> Iterator[Breadth]:
    """The attempts, in order, at a goal whose context has these formulas."""
    yield Breadth(to_order=True)
    yield Breadth(thorough=True)
    yield Breadth(words=frozenset(CORPUS_QUANTITIES))
    # The fine facts have no bearing on what depends on the set of facts alone.
    if not (used := frozenset().union(*map(quantities, formulas))).isdisjoint(P_QUANTITIES):
        texts = ["p(U)", "|Omega|", *PEAK_WORDS, *LEVEL_WORDS * (Summary.MISCALIBRATION in used)]
        texts += ["pPi(U)", *PARTITION_WORDS] * (Summary.TOTAL_VARIATION in used)
        yield Breadth(to_order=True, words=_LINKS.union(algebraic(CORPUS.term(x)) for x in texts), fine=True)


def mentioned(node: s.Node) -> Iterator[Term]:
    """Its unknowns, and those inside its chances and means."""
    for each in unknowns(node):
        yield each
        # A test that is no comparison is its own only unknown.
        if isinstance(each, Probability | Expectation | s.Indicator) and unknowns(each.children[0]) != [each]:
            yield from mentioned(each.children[0])


def as_algebra(fact: Fact, context: Context) -> Iterator[Fact]:
    """In the world at hand, and also at each statement that has been fixed."""
    waiting, named = [t.in_world(t.restated(fact, algebraic(fact.formula)))], context.named
    supposed = [x for x in context.own if isinstance(x.reason, t.Supposed)]
    for each in waiting:
        each = without_premises(each, supposed)
        yield each if each.formula.level is t.WORLD else t.in_every_world(each)
        if isinstance(low := each.formula, s.Quantified) and low.quantifier == "forall":
            bodies = (
                algebraic(
                    implication(
                        [s.Member(a, low.domain)] * (low.domain != s.OMEGA),
                        renamed(low.body, {low.variable: a}),
                    )
                )
                for a in named
            )
            waiting += [t.by_logic(body, each, at=named) for body in bodies]


class MeansSearch:
    """One try at a goal. `run` raises `Stuck`, `TimeoutError` or `TooLarge`."""

    def __init__(
        self,
        context: Context,
        goal: Formula,
        candidates: Sequence[Candidate],
        breadth: Breadth,
        deadline: float,
    ) -> None:
        self.context, self.goal, self.breadth, self.candidates = context, goal, breadth, candidates
        own = [x for each in context.own for x in as_algebra(each, context)]
        self.premises = [
            x
            for each in context.own
            if isinstance(each.reason, t.Supposed)
            for x in as_algebra(each, replace(context, named=(), own=()))
        ]
        self.claim = implication([each.formula for each in self.premises], algebraic(goal))
        formulas = [self.claim, *(each.formula for each in own), *(each.fact.formula for each in candidates)]
        self.vocabulary = breadth.words.union(*map(mentioned, formulas))
        # It is by way of K that |Omega| is known to be positive.
        self.vocabulary |= {Summary.SPARSITY} if Summary.OMEGA in self.vocabulary else set()
        facts = list(library_facts(context, breadth.fine)) if breadth.words else []
        # A fact with a square crowds the products, so it waits for a wider attempt.
        facts = [x for x in facts if breadth.words > _LINKS or Power not in map(type, walk(x.formula))]
        self.facts = [each for each in facts if averages_in(each.formula)]
        known = [
            cite(x, context) for x in facts if x not in self.facts and (not x.names or "δ" in context.stated)
        ]
        known += [*(x for each in context.background for x in as_algebra(each, context)), *own]
        counts = sorted(
            (x for x in self.vocabulary if t.is_whole(x) and x.free <= {*context.named}), key=repr
        )
        known += [
            Fact(Comparison("<=", ZERO, x), t.Rule("natCast_nonneg"))
            for x in counts
            if not (facts and x in _LINKS)
        ]
        self.sure = [each for each in known if depends_on_world(each.formula)]
        self.general = [each for each in known if not depends_on_world(each.formula)]
        self.averages = [
            part
            for part in walk(self.claim)
            if isinstance(part, Probability | Expectation) and not part.free.difference(context.named)
        ]
        self.vocabulary |= {s.Indicator(x.event) for x in self.averages if isinstance(x, Probability)}
        self.nested = {inner for outer in self.averages for inner in list(walk(outer))[1:]}
        # For each set of inherited hypotheses: each guess that failed, and a world where it does.
        self.failed: defaultdict[frozenset[Fact], dict[Formula, Point | None]] = defaultdict(dict)
        effort = (20_000, 6, 4) if breadth.thorough else (4000, 3, 1)
        self.engine = Engine(deadline, *effort, self.relevant, violated=Refinement(candidates))

    def relevant(self, term: Term) -> bool:
        return term in self.vocabulary or isinstance(term, Probability | Expectation)

    def is_bounded(self, term: Term) -> bool:
        """An expectation obeys no law on an unbounded function."""
        return self.context.claim.model.has_finite_worlds or all(
            each.free or each in self.context.bounded
            for each in risks(lowered(term, whole=frozenset({"KL", "entropy", "Mis"})))
        )

    def run(self, is_local: bool = False) -> Fact:
        """A proof of the goal as it is asserted; or if the context `is_local`, perhaps in its world."""
        goal, is_in_world = algebraic(self.goal), is_local or depends_on_world(self.goal)
        offered = [x for each in self.candidates for x in averages_in(each.fact.formula)]
        laws = [Candidate(each, 0) for each in self._laws(offered)]
        usable = [x for x in (*self.candidates, *laws) if is_in_world or x.fact.formula.level < t.WORLD]
        engine = replace(
            self.engine,
            violated=Refinement(usable),
            offered=[each.fact for each in usable],
            extend=self.extend if self.averages and not is_local else None,
        )
        known = [*self.general, *self._laws(self.averages), *self.sure * is_in_world]
        proof = t.in_every_world(engine.prove(goal, known, self.premises))
        return t.restated(proof, self.goal if proof.is_local else asserted(self.goal))

    def extend(self, scope: Scope, point: Point) -> Scope | None:
        """With the first guesses that are proved and rule the point out; or else with a case split."""
        steady = [
            each.fact for each in self.candidates if not (depends_on_world(each.fact.formula) or each.effort)
        ]
        sure = [
            *self.sure,
            *(x.fact for x in self.candidates if depends_on_world(x.fact.formula) and not x.effort),
        ]
        thorough, has_means = self.breadth.thorough, any(isinstance(x, Expectation) for x in self.averages)
        guesses = Bridges(
            self.claim,
            self.context,
            self.facts,
            steady,
            sure,
            self.is_bounded,
            self.relevant,
            thorough,
            scope,
            point,
        )
        batches = chain(
            (
                [cited]
                for (event, _), cited in guesses.known_events
                if Probability(event) in self.averages and cited not in steady
            ),
            self._about_means(guesses) if has_means else [],
            self._proved(
                guesses,
                chain(guesses.covers(), guesses.whole_claim(self.mean_bounds), guesses.nonlinear_means()),
            ),
            self._proved(guesses, self._thresholds(guesses)) if self.breadth.to_order else [],
            [self._consequences(guesses)] if thorough else [],
            self._about_means(guesses) if self.premises and not has_means else [],
        )
        for batch in batches:
            if new := [hypothesis for hypothesis in batch if hypothesis.formula not in scope.assumed]:
                return scope.assume(new, self.relevant)
        return self._by_cases(guesses) if self.facts and not thorough else None

    def _by_cases(self, guesses: Bridges) -> Scope | None:
        """Sets apart a case in which Markov's inequality says nothing, if that may be what is left.

        An unwanted outcome may occur where g(U) is 0; and several cannot share a chance where K - |O| is.
        """
        scope, values, room = (
            guesses.scope,
            guesses.point.values,
            s.Binary("-", Summary.SPARSITY, Summary.SEEN),
        )
        none = Point({**values, Summary.INNOVATION: Fraction(0), Summary.HALLUCINATION: Fraction(0)})
        suspects = {
            Summary.INNOVATION: any(
                none.satisfies(Not(x) if happens else x) for x, happens in guesses.wanted
            ),
            room: len(guesses.wanted) > 1 and none.satisfies(Comparison("=", room, ZERO)),
        }
        splits = (by_sign(term) for term, is_suspect in suspects.items() if is_suspect)
        fresh = (
            x
            for x in splits
            if x.formula not in scope.assumed
            and not any(self.engine.glance(y, scope) for y in alternatives(x.formula))
        )
        return next((scope.assume([each], self.relevant, pressing=True) for each in fresh), None)

    @cached_property
    def mean_bounds(self) -> list[Fact]:
        """The library's bounds on a mean."""
        means = (x for x in self.facts if any(isinstance(y, Expectation) for y in averages_in(x.formula)))
        return [
            cite(x, self.context)
            for x in means
            if not x.names and all(map(self.relevant, mentioned(x.formula)))
        ]

    def _about_means(self, guesses: Bridges) -> Iterator[list[Fact]]:
        yield [
            self._shown(guess, [*self._inherited(guesses.scope), sure])
            for guess, sure in guesses.sure_facts()
            if guesses.is_useful(guess)
        ]
        yield from ([each, *self._laws(averages_in(each.formula))] for each in self.mean_bounds)
        # A lemma is averaged only if that tells of a mean in hand, and brings one more at most.
        unasked = [x.fact for x in self.candidates if x.effort and depends_on_world(x.fact.formula)]
        for most in (0, 1):
            for guess, sure in replace(guesses, sure=unasked).sure_facts():
                its = set(averages_in(guess.formula))
                is_near = len(its - guesses.point.values.keys()) == most < len(its)
                if is_near and guesses.is_useful(guess):
                    yield [self._shown(guess, [*self._inherited(guesses.scope), sure]), *self._laws([*its])]

    def _proved(self, guesses: Bridges, candidates: Iterator[Guess]) -> Iterator[list[Fact]]:
        inherited = self._inherited(guesses.scope)
        failed = self.failed[frozenset(inherited)]
        for guess in candidates:
            if guess.formula in failed or not guesses.is_useful(guess):
                continue
            if any(world and world.satisfies(Not(guess.in_world)) for world in failed.values()):
                continue
            try:
                bridge = self._shown(guess, [*inherited, *self.sure])
            except Stuck as stuck:
                failed[guess.formula] = stuck.point
                continue
            yield [bridge, *guess.cited, *self._laws(averages_in(bridge.formula))]

    def _shown(self, guess: Guess, known: Sequence[Fact]) -> Fact:
        shown = self.engine.prove(guess.in_world, known)
        shown.is_step = bool(guess.outcomes)
        return averaged(guess.formula, guess.slack(shown), [*self.context.bounded.values()])

    def _laws(self, averages: Sequence[Probability | Expectation]) -> list[Fact]:
        """A probability lies between 0 and 1, and an expectation is linear."""
        laws = []
        for each in dict.fromkeys(averages):
            if isinstance(each, Probability):
                both = s.Connective("and", Comparison("<=", ZERO, each), Comparison("<=", each, s.ONE))
                laws.append(Fact(both, t.Rule("Chance.Pr_range", [t.CHANCE, "_"])))
            elif self.is_bounded(each.term) and (mean := mean_of(each.term)) != each:
                bounded = [*self.context.bounded.values()]
                laws += [
                    averaged(Comparison("<=", *sides), [], bounded) for sides in ((each, mean), (mean, each))
                ]
        return laws

    def _thresholds(self, guesses: Bridges) -> Iterator[Guess]:
        scope, point = guesses.scope, guesses.point
        sources = (getattr(x.reason, "source", None) for x in t.facts_in(*scope.hypotheses))
        if sum(bool(x and x.module.endswith("Thresholds")) for x in sources) > _MOST_TO_ORDER:
            return
        sizes = Scope(scope.clearing).assume(self._inherited(scope), self.relevant)
        thresholds = Thresholds(self.engine, self.context.library, sizes, point)
        for event, happens in guesses.wanted:
            chance, rare = point.value(Probability(event)), Not(event) if happens else event
            known = [*self.sure, t.suppose(rare)]
            for fact in thresholds.facts(known, 1 - chance if happens else chance):
                (light,) = (x.event for x in unknowns(fact.formula) if isinstance(x, Probability))
                yield cover([(light, False), (event, happens)], [fact])

    def _inherited(self, scope: Scope) -> list[Fact]:
        """What can matter inside a world of its own."""
        return [
            hypothesis
            for hypothesis in scope.hypotheses
            if not depends_on_world(hypothesis.formula)
            and all(
                isinstance(term, s.Quantity) or term in self.nested for term in unknowns(hypothesis.formula)
            )
        ]

    def _consequences(self, guesses: Bridges) -> list[Fact]:
        """What the hypotheses that a world does not inherit say about the quantities that it does."""
        chances = [x for each in guesses.demands for x in walk(each.formula) if isinstance(x, Probability)]
        extremes = (
            substitute(oriented(demand.formula), dict.fromkeys(chances, end))
            for demand, end in product(guesses.demands, (ZERO, s.ONE))
        )
        goals = Comparison(">", Summary.INNOVATION, ZERO), *extremes
        fresh = [goal for goal in goals if goal not in guesses.scope.assumed and not alternatives(Not(goal))]
        return [lemma for goal in fresh if (lemma := self.engine.glance(goal, guesses.scope))]
