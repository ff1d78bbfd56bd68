"""A whole theorem: its obligations, then the user's steps in order, then its conclusion."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from pybridge.catalogue import load
from pybridge.engines.everywhere import FINITE_SUPPORT
from pybridge.engines.obligations import show_obligations
from pybridge.engines.problem import UNDEFINED
from pybridge.engines.proof import OUT_OF_TIME, Failure, Goal, Proof, Unproved
from pybridge.engines.prove.arithmetic.confirm import confirmed
from pybridge.engines.prove.bounding import with_bounds, with_cut_off, with_steps_restated
from pybridge.engines.prove.context import FINITE, Context
from pybridge.engines.prove.corpus.averaging import AveragingProver
from pybridge.engines.prove.goals import GoalProver
from pybridge.engines.prove.hints import as_binding, as_lemma
from pybridge.engines.prove.lemmas import CONDITIONS, Binding, Lemma, registered
from pybridge.engines.prove.memory import remembered
from pybridge.engines.prove.relevance import is_false
from pybridge.language import syntax as s
from pybridge.language.analysis import (
    asserted,
    conclusion,
    depends_on_world,
    implication,
    premises,
    walk_unfolded,
)
from pybridge.language.boundedness import is_harmless
from pybridge.language.definedness import Condition, conditions
from pybridge.language.signs import Signs
from pybridge.lean.statement import Statement, statement_of
from pybridge.lean.theorem import OWN
from pybridge.models.bounded_bodies import copies, with_bounded_bodies, with_copies
from pybridge.models.claim import Claim
from pybridge.models.model import LOGARITHMS
from pybridge.models.reading import read_claim
from pybridge.proof import prose, script
from pybridge.proof import tree as t
from pybridge.proof.outline import Hint, Outline, OwnLemma, Reported, Step
from pybridge.proof.tree import Fact

#: The most that one try at an obligation may take, in seconds and as a share of the time for a step.
_OBLIGATION_SECONDS, _OBLIGATION_SHARE = 5.0, 1 / 3
_BASE, _LIBRARY = "Innovation.Prover.Sums", "Innovation.Prover"


@dataclass
class TheoremProver:
    """`seconds` is for each step. `lemmas` has the theorems that hints have called for, by their names."""

    goal: Goal
    seconds: float
    lemmas: dict[str, tuple[OwnLemma, Proof] | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        claim, without = self.goal.claim, self.goal.outline.without
        self.stated = with_bounded_bodies(claim.as_stated, claim)
        self.statement = statement_of(claim, self.goal.sizes)
        facts = [each for each in self.goal.facts if each["result"] not in without]
        self.steady = [t.suppose(x) for x in premises(self.stated.formula) if not depends_on_world(x)]
        self.varying = [x for x in premises(self.stated.formula) if depends_on_world(x)]
        self.context = Context.of(self.stated, self.statement, facts, copies(claim)[0]).knowing(*self.steady)
        #: What Lean is to check, even if the conclusion does not rest on it.
        self.checked: list[Fact] = []
        #: The conditions of the steps so far that have been shown.
        self.met: set[s.Formula] = set()

    def run(self) -> Proof | Failure:
        if failure := self._show_obligations():
            return failure
        outline, reports = self.goal.outline, []
        for step in outline.steps:
            reports.append(self._step(step))
        said = conclusion(self.goal.claim.formula)
        last, report = self._link(Step(said), conclusion(self.stated.formula), time.monotonic())
        # A premise that is free of the world was supposed all along.
        whole = t.generalised(
            t.by_logic(last.formula, last, *self.checked) if self.checked else last, *self.steady
        )
        whole = t.in_every_world(t.by_logic(self.stated.formula, t.in_world(whole))) if self.steady else whole
        gaps = [each for each in (*reports, report) if each.missing]
        if gaps and not outline.steps:
            return Failure(report.missing, timed_out=report.timed_out)

        def is_unsafe(said: s.Formula) -> bool:
            """Lean does not check the wording of a step that the prover found, so random structures do."""
            return is_false(self.context, implication(self.varying, said))

        proof = self._written(
            whole,
            (*reports, report)
            if outline.steps or not self.goal.is_written
            else prose.steps(self.goal.claim, last, self.context.own, is_unsafe),
        )
        return (
            Failure(
                gaps[0].missing,
                timed_out=any(x.timed_out for x in gaps),
                steps=proof.steps,
                partial=replace(proof, confirm=None),
            )
            if gaps
            else proof
        )

    def _prover(self, context: Context, seconds: float) -> GoalProver:
        return AveragingProver(
            context, time.monotonic() + seconds, quick=self.goal.quick, is_step=bool(self.goal.outline.steps)
        )

    def _kept(self, fact: Fact) -> Fact:
        """The same fact, once it is among those that Lean checks. Of a random corpus, at every one."""
        if self.stated.lean.every_corpus and t.CORPUS in fact.context:
            self.checked.append(always := Fact(t.AtEveryCorpus(fact.formula), t.Under([t.CORPUS], fact)))
            return Fact(fact.formula, t.Rule(self.stated.lean.prover.at_hand, [always, t.CHANCE]))
        self.checked.append(fact)
        return fact

    def _show_obligations(self) -> Failure | None:
        seconds, timed_out = min(_OBLIGATION_SECONDS, self.seconds * _OBLIGATION_SHARE), False

        def show(way: Claim) -> Fact | None:
            """It may use only the hypotheses that are known to be defined."""
            nonlocal timed_out
            usable = {asserted(x) for x in (*way.hypotheses, *way.provisos)}
            own = (
                x
                for x in self.context.own
                if x.formula in usable
                or getattr(x.reason, "label", "").startswith("size")
                or (isinstance(x.reason, t.Rule) and x.reason.source)
            )
            if is_false(context := replace(self.context, own=tuple(own)), way.formula):
                return None
            try:
                fact = replace(self._prover(context, seconds), depth=1).show(way.formula)
            except Unproved as error:
                timed_out |= str(error) == OUT_OF_TIME and seconds < _OBLIGATION_SECONDS
                return None
            self.context = self.context.knowing(self._kept(fact))
            return fact

        undefined = show_obligations(self.goal.claim, show).undefined
        return Failure(UNDEFINED, timed_out=timed_out, undefined=tuple(undefined)) if undefined else None

    def _step(self, step: Step) -> Reported:
        """Each link of a chain is proved apart. An open one is assumed, so that the later ones are tried."""
        reports, start = [], time.monotonic()
        for link in _links(step.formula):
            undefined = () if step.is_refuted else self._define(link)
            formula = with_copies(self.context.copies, link)
            fact, report = self._link(step, formula, start, undefined)
            self.context = replace(self.context, steps=(*self.context.steps, self._kept(fact)))
            reports.append(report)
        return next((each for each in reports if each.missing), prose.joined(reports))

    def _link(
        self, step: Step, formula: s.Formula, start: float, undefined: tuple[str, ...] = ()
    ) -> tuple[Fact, Reported]:
        """The formula is a part of the step, whose time has run since `start`."""
        goal = implication(self.varying, formula)
        assumed = Fact(asserted(goal), t.Open(self.context.suppositions))
        if step.is_refuted or undefined:
            return assumed, Reported(
                step,
                missing=UNDEFINED if undefined else "it is false",
                undefined=undefined,
                timed_out=self._was_slow(start),
            )
        self.context = with_steps_restated(self.context, self._condition)
        known = (each.formula for each in (*self.context.own, *self.context.steps))
        self.context = with_bounds(self.context, [goal, *known], self.seconds / 3)
        # A lemma's own steps have their own time.
        spent = time.monotonic() - start
        hints = {hint: self._forms(hint) for hint in (*step.by, *self.goal.outline.uses)}
        start = time.monotonic() - spent
        finite = self.context.implying(**{FINITE.label: FINITE})
        # Finite support is assumed only if it makes the prior symmetric, and no proof is found without it.
        is_of_use = "symmetric" in finite.library.keys() - self.context.library.keys() and not self.goal.quick
        # Where no proof is written, the verdict covers only the priors of finite support in any case.
        contexts = [*[self.context] * (self.goal.is_written or not is_of_use), *[finite] * is_of_use]
        for index, context in enumerate(contexts):
            seconds = (self.seconds - (time.monotonic() - start)) / (len(contexts) - index)
            prover = replace(self._prover(context, seconds), hints=[*filter(None, hints.values())])
            try:
                fact = self._remembered(
                    prover, goal, [(x, [y.rule for y, _ in forms]) for x, forms in hints.items()]
                )
                return fact, prose.reported(step, fact, self.context.steps)
            except Unproved as error:
                missing = str(error)
        unproved = [self._why_unusable(hint) for hint, forms in hints.items() if not forms]
        return assumed, Reported(
            step, missing="; ".join([*unproved, missing]), timed_out=self._was_slow(start)
        )

    def _was_slow(self, start: float) -> bool:
        """Whether some part of a try that failed may have been cut short, so that more time could help."""
        return time.monotonic() - start >= self.seconds * _OBLIGATION_SHARE

    def _remembered(self, prover: GoalProver, goal: s.Formula, hints: object = ()) -> Fact:
        key = repr((self.statement.text, goal, hints, self.goal.outline.without))
        return remembered(self.goal.memory, key, prover.context, partial(prover.show, goal))

    def _condition(self, context: Context, need: s.Formula) -> Fact | None:
        """A proof of something that a step takes for granted."""
        prover = replace(self._prover(context, self.seconds * _OBLIGATION_SHARE), depth=1)
        with suppress(Unproved):
            return None if is_false(context, need) else self._remembered(prover, need)
        return None

    def _define(self, formula: s.Formula) -> tuple[str, ...]:
        """Shows the conditions of a step, and gives those that it could not."""
        return tuple(dict.fromkeys(str(each) for each in conditions(formula) if not self._meets(each)))

    def _meets(self, condition: Condition) -> bool:
        context, mean = self.context, condition.mean
        if mean and context.claim.model.has_finite_worlds:
            return True
        if mean:
            is_safe = mean in context.copies or is_harmless(condition.term, context.signs, False)
            wider = context if is_safe else with_cut_off(context, mean)
            self.context = wider or context
            return bool(wider)
        # What holds of plain numbers holds wherever it is reached, and is then shown only once.
        is_plain = not (condition.need.level or condition.need.free) and context.signs.imply(condition.need)
        need = condition.need if is_plain else implication(self.varying, condition.formula)
        need = with_copies(context.copies, need)
        if Signs().imply(need) or need in self.met or asserted(need) in (x.formula for x in context.own):
            return True
        if fact := self._condition(context, need):
            self.met.add(need)
            # A quantified one that is a mere instance of a hypothesis would only slow the others.
            is_new = any(isinstance(x.reason, t.Vanishing) for x in t.facts_in(fact, but=context.hypotheses))
            self.context = context.knowing(
                *[self._kept(fact)] * (is_new or not isinstance(condition.formula, s.Quantified))
            )
        return bool(fact)

    def _forms(self, hint: Hint) -> list[tuple[Lemma, Binding]]:
        """The lemmas that it may mean, with its terms: those that Lean has, or else the claim itself."""

        def fitting(forms: Iterable[Lemma | None]) -> list[tuple[Lemma, Binding]]:
            bindings = ((x, as_binding(x, hint, self.context.copies)) for x in forms if x)
            return [(each, terms) for each, terms in bindings if terms is not None]

        id = None if any(x.name == hint.lemma for x in self.goal.outline.lemmas) else hint.lemma
        known = fitting(registered(self.context, lambda x: x["written"] and x["result"] == id))
        return known or fitting(map(self._proved, self._claims(hint)))

    def _claims(self, hint: Hint) -> Iterator[OwnLemma]:
        """The claim that it names, if any. One of the user's hides a catalogued one."""
        outline, result = self.goal.outline, load().get(hint.lemma)
        if own := [each for each in outline.lemmas if each.name == hint.lemma]:
            yield from own
        elif result and result.claim and result.id not in outline.without:
            claim = read_claim(result.claim, assume=result.assumes, names=result.names)
            yield OwnLemma(hint.lemma, claim, {}, Outline(without=outline.without))

    def _why_unusable(self, hint: Hint) -> str:
        named = (x.name for each in self._claims(hint) for x in each.claim.assumptions if not x.own)
        lacking = ", ".join(
            x for x in named if x not in (*CONDITIONS, "defined") and not self.goal.claim.assumes(x)
        )
        fault = f"needs {lacking}, which is not assumed here" if lacking else "is not proved in this setting"
        return f"the lemma {hint.lemma} {fault}"

    def _proved(self, own: OwnLemma) -> Lemma | None:
        """As a theorem of its own, which stands before this one in the file."""
        stated = statement_of(own.claim, own.sizes)
        name = f"{OWN}_lemma_{hashlib.sha256((own.name + stated.text).encode()).hexdigest()[:6]}"
        if name not in self.lemmas:
            found = TheoremProver(
                replace(self.goal, claim=own.claim, sizes=own.sizes, outline=own.outline),
                self.seconds,
                self.lemmas,
            ).run()
            self.lemmas[name] = None
            if isinstance(found, Proof):
                stated = statement_of(own.claim.assuming(*found.conditions), own.sizes)
                lines = [
                    f"-- The lemma {own.name}.",
                    f"theorem {name} {stated.field_binders} :",
                    f"{stated.text} := by",
                ]
                text = "\n".join([*lines, *script.indented(found.tactics), ""])
                self.lemmas[name] = own, replace(found, before=(*found.before, text))
        if not (known := self.lemmas[name]):
            return None
        return as_lemma(
            name,
            own,
            known[1].conditions,
            self.context.implying(**{FINITE.label: FINITE})
            if FINITE_SUPPORT in known[1].conditions
            else self.context,
        )

    def _written(self, proof: Fact, steps: Sequence[Reported]) -> Proof:
        """With what it imports, cites and assumes read off the tree."""
        claim, facts = self.goal.claim, t.facts_in(proof)
        reasons = [x for each in facts for x in t.reasons_in(each.reason)]
        rules = [each for each in reasons if isinstance(each, t.Rule) and each.source]
        sources = [each.source for each in rules if each.source]
        cited = [known[1] for each in rules if (known := self.lemmas.get(each.name))]
        assumed = {each.assumed for each in reasons if isinstance(each, t.Given)}
        assumed |= {x for each in sources for x in each.conditions}
        if not claim.has_logarithms and any(
            isinstance(x, s.Elementary) for each in facts for x in walk_unfolded(each.formula)
        ):
            assumed.add(LOGARITHMS.name)
        assumed -= {LOGARITHMS.name} if claim.has_logarithms else set()
        added = tuple(x for x in (*CONDITIONS, FINITE_SUPPORT) if x in assumed and not claim.assumes(x))
        final = statement_of(claim.assuming(*added), self.goal.sizes)
        hypotheses = {
            label if label not in final.formulas else _relabelled(label, final, self.statement): x
            for label, x in final.hypotheses.items()
        }
        modules = {
            _LIBRARY if ".Prover.Facts." in each.module else each.module for each in sources if each.module
        }
        modules |= (
            {x for each in cited for x in each.imports} | {"Innovation.Prover.Joint"}
            if claim.lean.every_corpus
            else {x for each in cited for x in each.imports}
        )
        modules |= {"Innovation.Prover.Logs"} if claim.assuming(*added).has_logarithms else set()
        results = [each.hint.lemma for each in sources if each.hint and load().get(each.hint.lemma)]
        return Proof(
            imports=tuple(sorted(modules if _LIBRARY in modules else {_BASE, *modules})),
            tactics=(replace(final, hypotheses=hypotheses).intro, *script.tactics(self.stated, proof))
            if self.goal.is_written
            else (),
            uses=tuple(dict.fromkeys([*results, *(x for each in cited for x in each.uses)])),
            unused=tuple(x for x in self.statement.assumed.values() if x not in assumed),
            lemmas=tuple(dict.fromkeys(each.name for each in rules if each.name.startswith("Innovation."))),
            conditions=added,
            before=tuple(dict.fromkeys(x for each in cited for x in each.before)),
            confirm=lambda: confirmed(proof) or 0,
            steps=tuple(steps),
        )


def _links(formula: s.Formula) -> list[s.Formula]:
    """Its conjuncts, each under the premises and quantifiers that stand before them."""
    match formula:
        case s.Connective("and", left, right):
            return [*_links(left), *_links(right)]
        case s.Connective("->", premise, rest):
            return [s.Connective("->", premise, each) for each in _links(rest)]
        case s.Quantified("forall"):
            return [replace(formula, body=each) for each in _links(formula.body)]
    return [formula]


def _relabelled(label: str, final: Statement, first: Statement) -> str:
    """An added assumption shifts the labels of the user's own, which keep their order."""
    return dict(zip(final.formulas, first.formulas, strict=True))[label]
