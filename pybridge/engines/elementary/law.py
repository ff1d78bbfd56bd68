"""A law at particular terms, with its proof in Lean."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from pybridge.engines.elementary.estimates import holds_outright
from pybridge.engines.elementary.hiding import is_nonnegative
from pybridge.engines.sums.trees import implies
from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, depends_on_world
from pybridge.lean.printing import Printer

#: The one statement that a law may be about.
Y = s.Variable("y")


@dataclass(frozen=True)
class Step:
    """A Lean term with a `{}` for each part. A formula stands for a proof of it, which makes it a premise."""

    template: str
    parts: tuple[Step | s.Node, ...] = ()

    def premises(self) -> Iterator[s.Formula]:
        for part in self.parts:
            if isinstance(part, Step):
                yield from part.premises()
            elif isinstance(part, s.Formula):
                yield part

    def text(self, printer: Printer, proofs: Mapping[s.Formula, str]) -> str:
        def written(part: Step | s.Node) -> str:
            if isinstance(part, Step):
                return part.text(printer, proofs)
            if isinstance(part, s.Formula):
                return proofs[part]
            return f"({printer.text(part)} : R)" if isinstance(part, s.Term) else printer.argument(part)

        return self.template.format(*map(written, self.parts))


def by(lemma: str, *arguments: Step | s.Node) -> Step:
    """A lemma of `Innovation.Prover.Logs`, applied."""
    return Step(f"(Logs.{lemma}{' {}' * len(arguments)})", arguments)


def rearranged(*steps: Step) -> Step:
    """For a conclusion that follows from these by linear algebra."""
    return Step(f"(by {'have := {}; ' * len(steps)}grind only)", steps)


@dataclass(frozen=True)
class Law:
    reason: str
    """What follows "by" in the argument."""
    conclusion: s.Formula
    proof: Step
    archimedean: bool = False
    lemma: Law | None = None
    """A law with no guards, whose conclusion is a premise of this one."""


@dataclass(frozen=True)
class Instance:
    """A law where the formulas in `known` have these proofs. Its other premises stay in its statement."""

    law: Law
    known: Mapping[s.Formula, str]

    @cached_property
    def guards(self) -> list[s.Formula]:
        premises = dict.fromkeys(self.law.proof.premises())
        given = {*self.known, self.law.lemma and asserted(self.law.lemma.conclusion)}
        return [x for x in premises if asserted(x) not in given and not _outright(x)]

    @property
    def is_idle(self) -> bool:
        return any(holds_outright(x) is False for x in self.guards)

    @cached_property
    def formula(self) -> s.Formula:
        formula = self.law.conclusion
        for guard in reversed(self.guards):
            formula = implies(guard, formula)
        return s.Quantified("forall", Y, s.OMEGA, formula) if formula.free else formula

    def proof(self, printer: Printer) -> str:
        lean, premises = printer.lean, list(dict.fromkeys(self.law.proof.premises()))
        sure = [
            x for x in premises if x not in self.guards and depends_on_world(x) and asserted(x) in self.known
        ]
        proofs = {x: self.known.get(x) or _outright(x) or "" for x in premises}
        proofs |= {x: f"known₀{'.2' * index}.1" for index, x in enumerate(sure)}
        proofs |= {x: f"guard₀{index}" for index, x in enumerate(self.guards)}
        if lemma := self.law.lemma:
            stated, proof = asserted(lemma.conclusion), Instance(lemma, self.known).proof(printer)
            proofs[stated] = f"(show {printer.text(stated)} from {proof})"
        binders = [proofs[x] for x in self.guards]
        if any(x.free for x in (self.law.conclusion, *self.guards)):
            printer = printer.binding(Y)
            binders.insert(0, printer.text(Y))
        text = self.law.proof.text(printer, proofs)
        text = f"fun {' '.join(binders)} => {text}" if binders else text
        if not sure and not depends_on_world(self.formula):
            return text
        chance = f"({lean.prover.chance})"
        certainty = f"{chance}.always fun _ => trivial"
        for each in reversed(sure):
            certainty = f"{chance}.both {self.known[asserted(each)]} ({certainty})"
        rule = "mono" if depends_on_world(self.formula) else "in_some_world"
        return f"{chance}.{rule} ({certainty}) fun {lean.world} known₀ => {text}"


def _outright(premise: s.Formula) -> str | None:
    """A proof that needs no hypothesis."""
    match premise:
        case s.Comparison("<=", a, b) if a == b:
            return "(Std.le_refl _)"
        case _ if holds_outright(premise):
            return "(by grind only)"
        case s.Comparison("<=", s.ZERO, x) | s.Comparison(">=", x, s.ZERO) if is_nonnegative(x):
            return "(by bounded)"
    return None
