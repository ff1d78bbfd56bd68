"""The search for a proof of a claim. Nothing here is trusted: Lean checks what it finds.

To the algebra, each `Pr[...]` and `E[...]` is one more unknown. Whenever all that is known of the unknowns
can hold at once, a guess that rules that point out is tried in a single world. If it is proved there, it
joins the hypotheses.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, product

from pybridge.engines.catalogued.facts import Cited, Fact, in_summaries, is_own_number
from pybridge.engines.catalogued.guesses import Guess, Guesses, lower_bound
from pybridge.engines.catalogued.means import Mean, is_bounded
from pybridge.engines.catalogued.steps import Linearity, Proof, Range
from pybridge.engines.catalogued.thresholds import Thresholds
from pybridge.engines.catalogued.worlds import Cover, prove_surely
from pybridge.engines.inequality.clearing import ZERO, number, unknowns
from pybridge.engines.inequality.engine import Engine, Stuck
from pybridge.engines.inequality.models import Point
from pybridge.engines.inequality.proof import Given, Hypothesis, Supposed, alternatives, oriented, support
from pybridge.engines.inequality.scope import Scope
from pybridge.engines.registered import LEVEL_WORDS, PARTITION_WORDS, PEAK_WORDS, word
from pybridge.engines.summaries import CORPUS_QUANTITIES, P_QUANTITIES, Summary
from pybridge.language.analysis import depends_on_world, quantities, rewrite, walk
from pybridge.language.syntax import (
    Comparison,
    Expectation,
    Formula,
    Not,
    Power,
    Probability,
    Quantity,
    Surely,
    Term,
)
from pybridge.lean.statement import Statement

#: The first attempt ignores facts about any quantity that is neither one of these nor in the statement.
_LINKS = frozenset(
    {
        Summary.SPARSITY,
        Summary.SEEN,
        Summary.UNSEEN,
        Summary.INNOVATION,
        Summary.HALLUCINATION,
        Summary.R,
    }
)
_MOST_TO_ORDER = 6


@dataclass(frozen=True)
class Knowledge:
    """What a proof may use: facts about `Pr` and `E`, and hypotheses that do not and do mention the world."""

    facts: Sequence[Fact]
    general: Sequence[Hypothesis]
    sure: Sequence[Hypothesis]
    hypotheses: frozenset[str] = frozenset()
    """The names of the statement's."""
    links: frozenset[Quantity] = _LINKS
    finer: "Callable[[], Knowledge] | None" = None
    """The same with the fine facts too."""

    @staticmethod
    def of(statement: Statement, facts: Sequence[Fact], fine: bool = False) -> "Knowledge":
        usable = [fact for fact in facts if fact.applies_to(statement) and (fine or not fact.is_fine)]
        plain = [
            fact
            for fact in usable
            if not fact.averages and ("δ" in statement.variables or not fact.has_level)
        ]
        known = [fact.cite() for fact in plain]
        for name, stated in statement.formulas.items():
            if formula := in_summaries(stated.event if isinstance(stated, Surely) else stated):
                known.append(Hypothesis(formula, Given(name)))
        if "r_ge" in statement.hypotheses:
            known.append(Hypothesis(Comparison("<=", number(1), Summary.R), Given("r_ge")))
        return Knowledge(
            [fact for fact in usable if fact.averages],
            [hypothesis for hypothesis in known if not depends_on_world(hypothesis.formula)],
            [hypothesis for hypothesis in known if depends_on_world(hypothesis.formula)],
            frozenset(statement.hypotheses),
            _LINKS.union(*(quantities(x.formula) for x in known if isinstance(x.reason, Given))),
            None if fine else partial(Knowledge.of, statement, facts, fine=True),
        )


def find_proof(claim: Formula, knowledge: Knowledge, deadline: float, quick: bool = False) -> Proof:
    """Raises `Stuck`, `OutOfTime` or `TooLarge`."""
    try:
        return _Attempt(claim, knowledge, deadline, to_order=not quick).run()
    except Stuck:
        if quick:
            raise
    with suppress(Stuck):
        return _Attempt(claim, knowledge, deadline, thorough=True).run()
    try:
        return _Attempt(claim, knowledge, deadline, wide=True).run()
    except Stuck:
        if knowledge.finer and (words := _finer_words(knowledge.links | quantities(claim))):
            with suppress(Stuck):
                finer = replace(knowledge.finer(), links=knowledge.links | words)
                return _Attempt(claim, finer, deadline, to_order=True).run()
        raise


def _finer_words(used: frozenset[Quantity]) -> frozenset[Quantity]:
    """Those of the fine facts that bear on these quantities; none if they depend on the facts alone."""
    if used.isdisjoint(P_QUANTITIES):
        return frozenset()
    texts = ["p(U)", "|Omega|", *PEAK_WORDS, *LEVEL_WORDS * (Summary.MISCALIBRATION in used)]
    texts += ["pPi(U)", *PARTITION_WORDS] * (Summary.TOTAL_VARIATION in used)
    return frozenset().union(*(quantities(word(text)) for text in texts))


class _Attempt:
    """A `thorough` one makes more guesses and solves larger programs. Only a `wide` one uses every fact.

    `to_order` allows facts whose numbers are chosen for the claim.
    """

    def __init__(
        self,
        claim: Formula,
        knowledge: Knowledge,
        deadline: float,
        thorough: bool = False,
        wide: bool = False,
        to_order: bool = False,
    ) -> None:
        self.hypotheses, self.to_order = knowledge.hypotheses, to_order
        self.claim, self.facts, self.sure, self.thorough = claim, knowledge.facts, knowledge.sure, thorough
        self.vocabulary = frozenset(CORPUS_QUANTITIES) if wide else knowledge.links | quantities(claim)
        self.averages = [part for part in walk(claim) if isinstance(part, Probability | Expectation)]
        self.nested = {inner for outer in self.averages for inner in list(walk(outer))[1:]}
        # For each set of inherited hypotheses: each guess that failed, and a world where it does.
        self.failed: defaultdict[frozenset[Hypothesis], dict[Formula, Point | None]] = defaultdict(dict)
        squares = [known for known in knowledge.general if _is_square(known) and not wide]
        self.general = [known for known in knowledge.general if known not in squares]
        effort = (20_000, 6, 4) if thorough else (4000, 3, 1)
        self.engine = Engine(deadline, *effort, squares, self.relevant)

    def relevant(self, term: Term) -> bool:
        return not isinstance(term, Quantity) or term in self.vocabulary or is_own_number(term)

    def run(self) -> Proof:
        engine = replace(self.engine, extend=self.extend) if self.averages else self.engine
        general = [*self.general, *_laws(self.averages)]
        if depends_on_world(self.claim):
            return prove_surely(engine, [self.claim], general, self.sure)
        return engine.prove(self.claim, general)

    def extend(self, scope: Scope, point: Point) -> list[Hypothesis]:
        guesses = Guesses(self.claim, self.facts, self.sure, self.relevant, self.thorough, scope, point)
        batches = chain(
            ([cited] for (event, _), cited in guesses.known_events if Probability(event) in self.averages),
            self._about_means(guesses),
            self._proved(guesses, chain(guesses.covers(), guesses.whole_claim(), guesses.nonlinear_means())),
            self._proved(guesses, self._thresholds(guesses)) if self.to_order else [],
            [self._consequences(guesses)] if self.thorough else [],
        )
        for batch in batches:
            if new := [hypothesis for hypothesis in batch if hypothesis.formula not in scope.assumed]:
                return new
        return []

    def _about_means(self, guesses: Guesses) -> Iterator[list[Hypothesis]]:
        if not any(isinstance(average, Expectation) for average in self.averages):
            return
        yield [
            guess.prove(self.engine, self._inherited(guesses.scope), [sure])
            for guess, sure in guesses.sure_facts()
            if _rules_out(guess.formula, (), guesses.scope, guesses.point)
        ]
        for fact in self.facts:
            means = [average for average in fact.averages if isinstance(average, Expectation)]
            if means and not fact.has_level and all(map(self.relevant, quantities(fact.formula))):
                yield [fact.cite(), *_laws(fact.averages)]

    def _proved(self, guesses: Guesses, candidates: Iterator[Guess]) -> Iterator[list[Hypothesis]]:
        scope, inherited = guesses.scope, self._inherited(guesses.scope)
        failed = self.failed[frozenset(inherited)]
        for guess, cited in candidates:
            if guess.formula in failed or not _rules_out(guess.formula, cited, scope, guesses.point):
                continue
            if any(map(guess.fails_at, filter(None, failed.values()))):
                continue
            try:
                bridge = guess.prove(self.engine, inherited, self.sure)
            except Stuck as stuck:
                failed[guess.formula] = stuck.point
                continue
            averages = [
                term for term in unknowns(bridge.formula) if isinstance(term, Probability | Expectation)
            ]
            yield [bridge, *cited, *_laws(averages)]

    def _thresholds(self, guesses: Guesses) -> Iterator[Guess]:
        scope, point = guesses.scope, guesses.point
        if (
            sum(isinstance(x.reason, Cited) and x.reason.fact.is_to_order for x in support(scope.hypotheses))
            > _MOST_TO_ORDER
        ):
            return
        sizes = Scope(scope.clearing).assume(self._inherited(scope), self.relevant)
        thresholds = Thresholds(self.engine, self.hypotheses, sizes, point)
        for event, happens in guesses.wanted:
            chance, rare = point.value(Probability(event)), Not(event) if happens else event
            known = [*self.sure, Hypothesis(rare, Supposed())]
            for fact in thresholds.facts(known, 1 - chance if happens else chance):
                (light,) = (x.event for x in fact.averages if isinstance(x, Probability))
                yield Cover(((light, False), (event, happens))), (fact.cite(),)

    def _inherited(self, scope: Scope) -> list[Hypothesis]:
        """What can matter inside a world of its own."""
        return [
            hypothesis
            for hypothesis in scope.hypotheses
            if not depends_on_world(hypothesis.formula)
            and all(
                isinstance(term, Quantity) or term in self.nested for term in unknowns(hypothesis.formula)
            )
        ]

    def _consequences(self, guesses: Guesses) -> list[Hypothesis]:
        """What the hypotheses that a world does not inherit say about the quantities that it does."""
        goals: list[Formula] = [Comparison(">", Summary.INNOVATION, ZERO)]
        for demand, extreme in product(guesses.demands, (0, 1)):
            goals.append(_with_chances(oriented(demand.formula), number(extreme)))
        fresh = [goal for goal in goals if goal not in guesses.scope.assumed and not alternatives(Not(goal))]
        return [lemma for goal in fresh if (lemma := self.engine.glance(goal, guesses.scope))]


def _is_square(hypothesis: Hypothesis) -> bool:
    formula = hypothesis.formula
    single = isinstance(formula, Comparison) and formula.operator != "!="
    return single and any(isinstance(part, Power) for part in walk(formula))


def _with_chances(formula: Formula, value: Term) -> Formula:
    return rewrite(formula, lambda part: value if isinstance(part, Probability) else part)


def _rules_out(formula: Formula, cited: Sequence[Hypothesis], scope: Scope, point: Point) -> bool:
    """Whether the formula would fail at the point, if each cited event had just the probability promised."""
    if scope.assumed.issuperset([formula, *(fact.formula for fact in cited)]):
        return False
    values = dict(point.values)
    for fact in cited:
        if fact.formula not in scope.assumed and (promise := lower_bound(fact.formula)):
            try:
                values[promise[0]] = point.value(promise[1])
            except (KeyError, ZeroDivisionError):
                return True
    return not Point(values).satisfies(formula)


def _laws(averages: Sequence[Probability | Expectation]) -> list[Hypothesis]:
    """A probability lies between 0 and 1, and an expectation is linear."""
    laws = []
    for average in dict.fromkeys(averages):
        if isinstance(average, Probability):
            laws.append(Hypothesis(Comparison("<=", ZERO, average), Range(upper=False)))
            laws.append(Hypothesis(Comparison("<=", average, number(1)), Range(upper=True)))
        elif is_bounded(average.term) and (mean := Mean.of_world(average.term)).term != average:
            laws.append(Hypothesis(Comparison("=", average, mean.term), Linearity(mean)))
    return laws
