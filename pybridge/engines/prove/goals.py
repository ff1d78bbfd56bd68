"""Proving one formula in a context: taking it apart, and giving each strategy its turn at each piece."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, product

from pybridge.engines.proof import OUT_OF_TIME, Unproved
from pybridge.engines.prove.arithmetic.clearing import divisors, unknowns
from pybridge.engines.prove.arithmetic.engine import Stuck
from pybridge.engines.prove.arithmetic.formulas import algebraic, is_test
from pybridge.engines.prove.arithmetic.models import is_identity
from pybridge.engines.prove.averages.refinement import Candidate
from pybridge.engines.prove.averages.strategy import (
    NO_LIBRARY,
    Breadth,
    MeansSearch,
    as_algebra,
    breadths,
    mentioned,
)
from pybridge.engines.prove.chains import remainder
from pybridge.engines.prove.context import Context
from pybridge.engines.prove.equations import linking
from pybridge.engines.prove.lemmas import Binding, Lemma
from pybridge.engines.prove.matching import as_binder, triggers
from pybridge.engines.prove.relevance import is_false
from pybridge.engines.prove.respelling import by_indicator
from pybridge.engines.prove.selection import Selection
from pybridge.engines.prove.sums.turns import by_sums
from pybridge.engines.prove.termwise import in_each_world, termwise
from pybridge.engines.summaries import CORPUS_QUANTITIES
from pybridge.language import syntax as s
from pybridge.language.analysis import (
    conclusion,
    conjuncts,
    corpus_averages,
    depends_on_world,
    implication,
    premises,
    walk,
)
from pybridge.language.normal import meaning
from pybridge.language.printing import to_text
from pybridge.proof import tree as t
from pybridge.proof.logic import follows
from pybridge.proof.lowering import has_laws, has_mean, implies, lowered, renamed, variable
from pybridge.proof.tree import Fact
from pybridge.solver.polynomial import TooLarge

#: The outcomes of one strategy's tries.
Tries = Iterator[Fact | None]

#: For a premise of a lemma that the user names, and for one that was expected to go without saying.
_PREMISE_SECONDS, _PROMISE_SECONDS = 2.0, 3.0
#: For a first try, which is repeated with more time if nothing else succeeds.
_BRIEF_SECONDS = 1.5
_DEEPEST, _MOST_RETRIES, _MOST_LEADS, ALL = 4, 5, 4, sys.maxsize


@dataclass(frozen=True)
class GoalProver:
    """Each hint has the forms of one lemma. If `quick`, only an easy proof is of interest."""

    context: Context
    deadline: float
    hints: Sequence[Sequence[tuple[Lemma, Binding]]] = ()
    quick: bool = False
    depth: int = 0
    """How many goals are waiting for this one."""
    is_step: bool = False
    """The user gives the proof, so the gap is likely to be small."""
    is_led: bool = False
    """Its last step is a guess of the prover's own, on which it builds no other."""
    _aside: dict[s.Formula, Fact | None] = field(default_factory=dict, init=False)

    def show(self, goal: s.Formula) -> Fact:
        """A proof of the goal as it is asserted. Raises `Unproved`."""
        # An equivalence falls into pieces that a result which states it would no longer match.
        is_iff = any(getattr(x, "operator", "") == "<->" for x in conjuncts(goal))
        cited = self._by_leads(goal, self._selection(goal), is_apt=True) if is_iff else ()
        proof = next(filter(None, cited), None) or t.in_every_world(self._by_pieces(goal, ()))
        if (
            not (goal.level or proof.is_local)
            and t.CORPUS in proof.context
            and self.context.claim.lean.every_corpus
        ):
            is_free = all(
                t.CORPUS not in t.context_of(x.formula) for x in proof.context if isinstance(x, Fact)
            )
            proof = Fact(proof.formula, t.Under([t.CORPUS], proof)) if is_free else proof
        return t.restated(t.in_world(proof) if self.context.is_local else proof, self.context.asserted(goal))

    def within(self, seconds: float, quick: bool) -> GoalProver:
        """For a part of the goal in hand."""
        return replace(
            self, deadline=min(self.deadline, time.monotonic() + seconds), quick=quick or self.quick
        )

    def aside(self, goal: s.Formula, seconds: float = _PREMISE_SECONDS, is_minor: bool = True) -> Fact | None:
        """A short try at something that the goal in hand needs. Of a minor one, no step is guessed."""
        if goal not in self._aside:
            self._aside[goal], deadline = None, min(self.deadline, time.monotonic() + seconds)
            # A mean is over all the worlds, so what is supposed of this one does not help.
            is_mean = has_mean(goal) and not depends_on_world(goal)
            context = self.context.in_any_world if is_mean else self.context
            with suppress(Unproved):
                if self.depth < _DEEPEST and not is_false(self.context, goal):
                    self._aside[goal] = type(self)(context, deadline, depth=self.depth + is_minor).show(goal)
        return self._aside[goal]

    def promise(self, goal: s.Formula) -> Fact | None:
        """A fact whose proof is put off until it is needed; `None` if that has been tried and has failed."""
        if goal in self._aside or self.depth >= _DEEPEST or is_false(self.context, goal):
            return self._aside.get(goal)
        return Fact(
            self.context.asserted(goal),
            t.Deferred(self.context.suppositions, partial(self.aside, goal, _PROMISE_SECONDS)),
        )

    def _by_pieces(self, goal: s.Formula, binders: tuple[Fact | s.Variable, ...]) -> Fact:
        """A proof in the world at hand, under these binders. Each conjunct is easier alone."""
        match goal:
            case s.DefinedFormula():
                return t.restated(self._by_pieces(goal.body, binders), goal)
            case s.Surely(event) if not (binders or self.context.is_local):
                return t.restated(self.show(event), goal)
            case s.Connective("and", left, right):
                return Fact(goal, t.Rule("And.intro", [self._by_pieces(x, binders) for x in (left, right)]))
            case s.Connective("<->", left, right):
                ways = (implies(left, right), implies(right, left))
                return Fact(goal, t.Rule("Iff.intro", [self._by_pieces(x, binders) for x in ways]))
            case s.Connective("->", premise, rest):
                held = t.suppose(premise)
                return Fact(goal, t.Under([held], self._by_pieces(rest, (*binders, held))))
            case s.Quantified("forall", y, members, body) if same := _singled_out(y, body):
                rest = implication([s.Member(y, members)] * (lowered(members) != s.OMEGA), body)
                here = renamed(implies(same, rest), {y: same.right})
                elsewhere = s.Quantified("forall", y, s.OMEGA, implies(s.Not(same), rest))
                cases = [self._by_pieces(x, binders) for x in (here, elsewhere)]
                return Fact(goal, t.Rule("Facts.here_and_elsewhere", cases))
            case s.Quantified("forall", y, members, body):
                a = variable(
                    "a", len(self.context.named) + sum(isinstance(x, s.Variable) for x in binders) + 1
                )
                rest = implication(
                    [s.Member(a, members)] * (lowered(members) != s.OMEGA), renamed(body, {y: a})
                )
                return Fact(goal, t.Under([a], self._by_pieces(rest, (*binders, a))))
        if not binders:
            return t.in_world(self._piece(goal))
        named = [each for each in binders if isinstance(each, s.Variable)]
        given = [each for each in binders if isinstance(each, Fact)]
        supposed = [t.suppose(x) for each in given for x in conjuncts(each.formula)]

        def knowing(facts: Sequence[Fact]) -> Fact:
            context = replace(self.context.knowing(*facts), named=(*self.context.named, *named))
            rest = implication([x.formula for x in supposed if x not in facts], goal)
            shown = replace(self, context=context)._piece(rest)
            if local := [each for each in facts if each.is_local]:
                shown = t.in_every_world(t.generalised(t.in_world(shown), *local))
            shown = t.in_world(shown) if self.context.is_local else shown
            return t.by_logic(goal, t.in_world(t.generalised(shown, *named, *steady)), *given, at=named)

        # A step is first tried in one world that meets its premises. Only a law of means could need others.
        steady = [each for each in supposed if not each.is_local]
        is_guarded = not has_mean(goal) and any(premises(t.in_world(x).formula) for x in self.context.own)
        if steady != supposed and (self.is_step or self.depth or is_guarded) and not corpus_averages(goal):
            try:
                return knowing(supposed)
            except Unproved:
                if not has_mean(goal):
                    raise
        return knowing(steady)

    def _piece(self, goal: s.Formula) -> Fact:
        if proof := self._at_once(goal):
            return proof
        selection = self._selection(goal)
        for _ in range(_MOST_RETRIES):
            apt, led = (self._by_leads(goal, selection, is_apt) for is_apt in (True, False))
            turns = self._turns(goal, selection, apt, led)
            attempts = (each for tries, count in turns for each in islice(tries, count))
            if not (proof := next((x for x in attempts if x or time.monotonic() > self.deadline), None)):
                break
            if _keep_promises(proof):
                return proof
            selection = selection.afresh(self.context)
        if time.monotonic() > self.deadline and not selection.unmet:
            raise Unproved(OUT_OF_TIME)
        subjects = ", ".join(map(to_text, dict.fromkeys(triggers(conclusion(goal), deep=False)))) or "numbers"
        raise Unproved("; ".join(selection.unmet) or f"what is known of {subjects} was not enough")

    def _selection(self, goal: s.Formula) -> Selection:
        is_small = self.is_step or self.depth > 0
        return Selection(
            self.context, goal, self.promise, self.aside, self.deadline, self.hints, is_small, self.depth > 0
        )

    def _at_once(self, goal: s.Formula) -> Fact | None:
        """By logic from one hypothesis, perhaps after those of its premises that are free of the world."""
        named, known = self.context.named, [*map(t.in_world, self.context.hypotheses)]
        held = [x for x in self.context.own if isinstance(x.reason, t.Supposed) and x.is_local]
        steady = [(x, [y for y in premises(x.formula) if not depends_on_world(y)], held) for x in known]
        for fact, needs, more in (*((x, [], []) for x in known), *(x for x in steady if x[1] or held)):
            supposed = [(each, "h") for each in (*needs, *(x.formula for x in more))]
            is_trite = needs and follows(goal, supposed, named)
            fits = not is_trite and follows(goal, [(fact.formula, "h"), *supposed], named)
            if fits and len(shown := [*filter(None, map(self.aside, needs))]) == len(needs):
                return t.in_every_world(t.by_logic(goal, fact, *shown, *more, at=named))
        return None

    def _turns(
        self, goal: s.Formula, selection: Selection, apt: Tries, led: Tries
    ) -> list[tuple[Tries, int]]:
        """The strategies take turns, the cheap ones first. A turn has so many tries, or all the rest.

        A goal in the library's own quantities goes to its facts before any sum.
        """
        terms = (x for each in selection.formulas for x in mentioned(each))
        is_plain = all(
            x in CORPUS_QUANTITIES or isinstance(x, s.Scalar | s.Probability | s.Expectation) for x in terms
        )
        ways = [] if is_test(conclusion(algebraic(goal))) else list(breadths(selection.formulas))
        matched: list[tuple[Breadth, int | None]] = [(x, 1 + x.thorough) for x in ways]
        tries = [*((x, None) for x in ways if is_plain), *matched[is_plain:]]
        algebra, sums = (self.by_algebra(goal, selection, *x) for x in tries), by_sums(selection)
        if is_plain and not selection.is_small:
            rest = [(sums, 1)] if self.quick else [(each, ALL) for each in (apt, algebra, led, sums)]
            return [(algebra, 1), *rest]
        # Most steps need no lemma but those that they name, and matching the others takes time.
        briefly = [(NO_LIBRARY, None), (ways[0], 0), *matched[:2]] if ways else []
        said = triggers(conclusion(algebraic(goal)))
        of_numbers = all(isinstance(x, s.Scalar | s.Value | s.Elementary | s.Indicator) for x in said)
        # Algebra is all that a goal about mere numbers has, so it gets more time there.
        share = (self.deadline - time.monotonic()) / 3 * of_numbers
        brief = (
            self.within(max(share, _BRIEF_SECONDS), False).by_algebra(goal, selection, *x) for x in briefly
        )
        by_terms, step = self._by_terms(goal), self.is_step
        # A step about each statement is likely to be summed next.
        follows_terms = not of_numbers and any(is_test(x) for x in selection.formulas[1 : 1 + step])
        chained = iter(()) if of_numbers else self._by_chain(goal, selection)
        turns = [
            (sums, _is_linear_identity(goal)),
            # Sums within sums are slow to take apart.
            (apt, any(isinstance(x, s.Filter) and x.free for x in walk(algebraic(goal))) and not self.hints),
            (brief, 1),
            (sums, bool(self.hints) or follows_terms),
            (chained, bool(self.hints)),
            (by_terms, ALL if _has_laws_under_sum(goal) and not self.hints else 0),
            (brief, 1 + (of_numbers or (bool(self.hints) and has_laws(goal)))),
            (self._by_cases(goal), 1),
            (brief, of_numbers and has_laws(goal)),
            (sums, 1),
            (apt, 0 if step else ALL),
            (self.within(2 * _BRIEF_SECONDS, False)._by_terms(goal), not self.quick),
            (chained, not step),
            *((brief, 1), (sums, 1), (by_terms, ALL if step else 0), (apt, ALL), (chained, step)),
        ]
        if self.quick or (self.depth and of_numbers):
            return turns
        turns += [(brief, ALL), (chained, ALL), (sums, 4), (by_terms, 2)]
        return [*turns, (algebra, 1), (led, ALL), (by_terms, ALL), (algebra, 1), (sums, ALL), (algebra, ALL)]

    def _by_leads(self, goal: s.Formula, selection: Selection, is_apt: bool) -> Iterator[Fact | None]:
        """With a named result as a step, as an author would cite one. After an apt one, algebra will do."""
        if self.is_led or self.quick or self.depth:
            return
        for lead, _ in (each for each in selection.leads[:_MOST_LEADS] if is_apt <= each[1]):
            prover, found = self._led(lead), None
            with suppress(Unproved):
                near = selection.afresh(prover.context)
                found = prover.by_algebra(goal, near, Breadth(), 0) if is_apt else prover._piece(goal)
            yield found if found and _keep_promises(found) else None

    def _by_cases(self, goal: s.Formula) -> Tries:
        """The laws of a logarithm or its kin may apply only once an indicator inside it has a value."""
        said = algebraic(goal)
        inside = (
            x for each in unknowns(said) if isinstance(each, s.Elementary) for x in unknowns(each.operand)
        )
        if indicator := next((x for x in inside if isinstance(x, s.Indicator) and not has_mean(said)), None):
            with suppress(Unproved):
                found = by_indicator(said, indicator, partial(self._by_pieces, binders=()))
                yield t.in_every_world(t.restated(found, goal))

    def _by_terms(self, goal: s.Formula) -> Iterator[Fact | None]:
        """With a step that compares the goal's means in each world, or its sums at each statement."""
        if self.depth or self.is_led:
            return
        parts = (x for y in (*self.context.own, *self.context.steps) for x in walk(y.formula) if not x.free)
        with_means = next((x.domain for x in parts if isinstance(x, s.Quantified) and has_mean(x)), None)
        said = algebraic(conclusion(goal))
        starts = [
            (remainder(said, t.in_world(x).formula, self.context.signs), (x,))
            for x in self.context.steps[-1:]
        ]
        rests = [*((rest, steps) for rest, steps in starts if rest), (said, ())]
        ways = product(dict.fromkeys([with_means, None]), rests)
        guesses = {x: steps for members, (rest, steps) in ways for x in termwise(rest, members)}
        pointwise = {x: steps for rest, steps in rests for x in in_each_world(rest)}
        for guess, steps in (pointwise | guesses).items():
            seconds = max((self.deadline - time.monotonic()) / (2 if self.is_step else 4), _BRIEF_SECONDS)
            if not is_false(self.context, wanted := implication(premises(goal), guess)):
                yield self._through(goal, self.aside(wanted, seconds, guess not in pointwise), steps)

    def _by_chain(self, goal: s.Formula, selection: Selection) -> Iterator[Fact | None]:
        """With a named result that bounds the goal's largest term, and a step from that bound to the goal."""
        if self.depth or self.is_led or self.quick:
            return
        for lead in selection.hinted or (lead for lead, _ in selection.leads):
            # An equation would only respell the goal.
            bounds = (x for x in conjuncts(t.in_world(lead).formula) if getattr(x, "operator", "") != "=")
            rests = (remainder(conclusion(goal), each, self.context.signs) for each in bounds)
            for rest in (implication(premises(goal), each) for each in rests if each):
                if not is_false(self.context, rest):
                    yield self._through(goal, self.aside(rest), (t.in_every_world(lead),))

    def _through(self, goal: s.Formula, step: Fact | None, steps: tuple[Fact, ...]) -> Fact | None:
        """With a guessed step, if that was shown. It only remains to add it to the other `steps`."""
        if not step:
            return None
        step.is_step = not is_identity(conclusion(t.in_world(step).formula))
        prover = replace(self, context=replace(self.context, steps=steps), hints=())._led(step)
        no_lemmas = replace(prover._selection(goal), most_effort=-1)
        added = prover.by_algebra(goal, no_lemmas, Breadth(), None) if steps or has_mean(goal) else None
        return added or next(filter(None, islice(by_sums(no_lemmas), 2)), None)

    def _led(self, step: Fact) -> GoalProver:
        """It may use a part of the time that is left."""
        context = replace(self.context, steps=(*self.context.steps, t.in_every_world(step)))
        return replace(
            self.within((self.deadline - time.monotonic()) / 4, False), context=context, is_led=True
        )

    def by_algebra(
        self, goal: s.Formula, selection: Selection, breadth: Breadth, effort: int | None, *more: Fact
    ) -> Fact | None:
        """With lemmas up to that `effort`, if any. It may use most of the time that is left."""
        now = time.monotonic()
        offered = [Candidate(each, 0) for each in (*more, *selection.hinted, *self.context.steps)]
        # A divisor is cleared only by its sign, which for a power or its kin is a law.
        effort = effort or 0 if any(map(has_laws, divisors(algebraic(goal)))) else effort
        offered += selection.unasked(effort) if effort is not None and now < self.deadline else []
        candidates = [
            Candidate(x, each.effort)
            for each in offered
            for x in as_algebra(each.fact, self.context)
            if not is_test(x.formula)
        ]
        formulas = [*selection.formulas, *(x.fact.formula for x in candidates)]
        may_link = self.depth < _DEEPEST - 1 and not _is_linear_identity(goal)
        links = linking(self.context, formulas, goal, self.promise) if may_link else ()
        candidates += [Candidate(each, 0) for each in links if each.formula not in formulas]
        with suppress(Stuck, TimeoutError, TooLarge):
            deadline = time.monotonic() + (self.deadline - now) * 0.6
            is_narrow = self.context.steps and not (breadth.thorough or (self.depth and effort == 0))
            own = [x for x in self.context.own if not is_narrow or selection.relevance.is_for_algebra(x)]
            return MeansSearch(
                replace(self.context, own=tuple(own)), goal, candidates, breadth, deadline
            ).run(self.context.is_local)
        return None


def _singled_out(y: s.Variable, body: s.Formula) -> s.Same | None:
    """Its test whether y is a fixed statement, unless that is settled. Arithmetic would not identify them."""
    tests = (x for x in walk(conclusion(body)) if isinstance(x, s.Same) and x.children[0] == y)
    return next((x for x in tests if {y} < x.free <= body.free and s.Not(x) not in premises(body)), None)


def _is_linear_identity(goal: s.Formula) -> bool:
    """Whether it is an equation of means or sums that linearity alone gives."""
    return (
        isinstance(goal, s.Comparison)
        and goal.operator == "="
        and any(as_binder(x) or isinstance(x, s.Expectation) for x in walk(algebraic(goal)))
        and meaning(goal.left) == meaning(goal.right)
    )


def _has_laws_under_sum(goal: s.Formula) -> bool:
    """Whether it has a sum of logarithms or their kin, which adding up facts seldom settles."""
    return any(isinstance(x, s.Aggregate) and has_laws(x) for x in walk(goal))


def _keep_promises(proof: Fact) -> bool:
    for reason in (each.reason for each in t.facts_in(proof)):
        if isinstance(reason, t.Deferred) and not reason.found:
            reason.found = reason.find()
            if not reason.found:
                return False
    return True
