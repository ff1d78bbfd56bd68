"""What a goal may use: the hypotheses of the theorem, what has been supposed, and the earlier steps."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any

from pybridge.engines.prove.samples import Samples
from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, names
from pybridge.language.signs import Signs
from pybridge.lean.statement import Statement
from pybridge.models.claim import Claim, Reading
from pybridge.proof import tree as t
from pybridge.proof.logic import without_premises
from pybridge.proof.tree import Fact, Given, Rule

#: Before a label, this asks for the hypothesis as the theorem states it, and not at the corpus in hand.
STATED = "!"
FINITE = Given("finiteSupport", "finite-support")


@dataclass(frozen=True)
class Context:
    """A fact here that speaks of the world is under `Surely`, unless it is local."""

    claim: Claim
    stated: Mapping[str, Given]
    """The theorem's variables and hypotheses, by their labels."""
    library: Mapping[str, t.Reason]
    """The same as the library's lemmas take them, at the corpus in hand; and what they imply."""
    copies: dict[s.Node, s.Node]
    """What stands for each mean whose body is cut off. The samples share it, so it is added to in place."""
    samples: Callable[[bool, int], Samples]
    """Random structures, given whether the prior matters, and the number of statements."""
    background: tuple[Fact, ...] = ()
    """What is true in the model, and the bodies of its named assumptions."""
    own: tuple[Fact, ...] = ()
    """The user's assumptions and premises, with the conditions under which their terms are defined."""
    steps: tuple[Fact, ...] = ()
    named: tuple[s.Variable, ...] = ()
    """The statements that have been fixed."""
    bounded: Mapping[s.Term, Fact] = field(default_factory=dict)
    """The terms that might have been unbounded functions of the world, and are not."""
    registered: Sequence[Mapping[str, Any]] = ()
    """The library's lemmas, as the catalogue exports them."""

    @staticmethod
    def of(
        claim: Claim,
        statement: Statement,
        registered: Sequence[Mapping[str, Any]],
        copies: dict[s.Node, s.Node],
    ) -> Context:
        stated = {
            x: Given(x, statement.assumed.get(x, "")) for x in (*statement.variables, *statement.hypotheses)
        }
        library, lean = dict[str, t.Reason](stated), claim.lean
        opening = lean.every_corpus.partition("{body}")[0]
        everywhere = {
            lean.spelled(x.everywhere) for x in claim.assumptions if claim.reading is Reading.EVERY_CORPUS
        }
        for label, text in statement.hypotheses.items():
            if text in everywhere or (opening and text.startswith(opening)):
                library[label] = Rule(lean.prover.at_hand, [stated[label], t.CHANCE])
        library |= {label: Given(label, level=t.CORPUS) for label in ("X", "possible") if opening}
        own = tuple(Fact(formula, library[label]) for label, formula in statement.formulas.items())
        samples = cache(partial(Samples, claim.model.signature.primitives, copies))
        context = Context(
            claim,
            stated,
            library,
            copies,
            samples,
            own=(*own, *_at_each_corpus(own, claim)),
            registered=registered,
        )
        return context.implying()

    def implying(self, **more: Given) -> Context:
        """With these hypotheses of the library's, and all that the model derives from those at hand."""
        library, prover = {**self.library, **more}, self.claim.lean.prover
        for label, rule, needs in prover.implied:
            sources = [self.stated.get(x[1:]) if x[0] == STATED else library.get(x) for x in needs]
            is_everywhere = self.claim.reading is Reading.EVERY_CORPUS or STATED not in "".join(needs)
            if label not in library and is_everywhere and all(sources):
                library[label] = Rule(
                    rule, [*filter(None, sources)], source=t.Reference("symmetry", module="Innovation.Prover")
                )
        wider = replace(self, library=library)
        return replace(wider, background=tuple(wider._background()))

    def _background(self) -> Iterator[Fact]:
        claim, lemmas = self.claim, self.claim.lean.prover.lemmas
        model, mentioned = (
            claim.model,
            {*claim.names, *(x for y in claim.standing if y.formula for x in y.formula.names)},
        )
        for each in (*claim.standing, *(model.assumption(x.name) for x in model.assumptions)):
            if each.formula and each.name in lemmas and (reason := self.library.get(label_of(each.name))):
                yield Fact(asserted(each.formula), Rule(lemmas[each.name], [reason]))
        for text in (each for each in lemmas if " " in each):
            if mentioned.issuperset(x for x in names(model.formula(text)) if isinstance(x, s.Scalar)):
                yield Fact(asserted(model.formula(text)), Rule(lemmas[text]))

    @property
    def hypotheses(self) -> tuple[Fact, ...]:
        return (*self.background, *self.own, *self.steps)

    def labelled(self, label: str) -> t.Reason:
        """The hypothesis that a lemma takes by this label."""
        if label == "chance":
            return t.CHANCE
        return self.stated[label[1:]] if label[0] == STATED else self.library[label]

    def knowing(self, *facts: Fact) -> Context:
        """A fact that has some of them as premises is then rid of those."""
        own, steps = (
            tuple(t.in_every_world(without_premises(t.in_world(x), facts)) for x in each)
            for each in (self.own, self.steps)
        )
        return replace(self, own=(*own, *facts, *_at_each_corpus(facts, self.claim)), steps=steps)

    @cached_property
    def is_local(self) -> bool:
        """Whether something is supposed of the world at hand. Then a goal is about that world alone."""
        return any(each.is_local for each in self.own)

    @cached_property
    def in_any_world(self) -> Context:
        own, steps = (tuple(x for x in each if not x.is_local) for each in (self.own, self.steps))
        return replace(self, own=own, steps=steps)

    def asserted(self, goal: s.Formula) -> s.Formula:
        return goal if self.is_local else asserted(goal)

    @cached_property
    def signs(self) -> Signs:
        """What goes without saying here."""
        implied = (self.claim.model.formula(text) for each in self.claim.assumptions for text in each.implies)
        return Signs([*implied, *(t.in_world(each).formula for each in self.hypotheses)])

    @cached_property
    def suppositions(self) -> list[t.Binder]:
        """All that a proof in this context may depend on."""
        found = frozenset().union(self.named, *(each.context for each in self.hypotheses))
        return [each for each in found if not isinstance(each, s.Level)]


def label_of(assumption: str) -> str:
    """As a Lean statement calls it: `regular-facts` is `regularFacts`."""
    first, *rest = assumption.split("-")
    return first + "".join(map(str.capitalize, rest))


def joint_rule(name: str, claim: Claim) -> str:
    """Lean's rule of this name about `Pr_X` and `E_X`. It has a twin for worlds that hold random names."""
    return f"JointPrior.{name}" if claim.random else name


def _at_each_corpus(facts: Sequence[Fact], claim: Claim) -> Iterator[Fact]:
    """What has probability 1 over the corpus holds at each possible one."""
    for each in facts:
        match each.formula:
            case s.Comparison("=", s.CorpusAverage(event), s.ONE) if isinstance(event, s.Formula):
                rule = "surely_given_of_PrJoint" if event.level is t.WORLD else "holds_of_PrJoint"
                source = t.Reference(module="Innovation.Framework.JointMean")
                yield Fact(
                    asserted(event),
                    Rule(
                        joint_rule(rule, claim),
                        [each, Given("X", level=t.CORPUS), "rfl", "possible"],
                        source=source,
                    ),
                )
