"""The one writer of Lean: a proof tree as tactics.

Each fact is stated once, by `have`, as far out as what it supposes allows.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world
from pybridge.lean.printing import Printer
from pybridge.models.claim import Claim
from pybridge.proof import tree as t
from pybridge.proof.logic import follows
from pybridge.proof.lowering import Coarsened, Z, indexed, renamed, variable

#: The lines of a tactic block, with no indentation common to all.
Lines = list[str]
#: What has been stated, supposed or fixed on the way to one line, with its name.
Scope = dict[t.Binder | t.Reason, str]

_CHANCE = t.CHANCE.label
#: A number that a rule binds, to say where an equation is to be used.
BLANK = s.Scalar("blank₀", True, s.Spelling(lean="blank₀"))


def tactics(claim: Claim, proof: t.Fact) -> Lines:
    """They follow the statement's `intro`."""
    plain = Printer.of(claim.model, claim.names)
    # Equal nodes may be spelled differently in another claim, whose copy a cache may hand out.
    spelled = (
        *claim.names,
        *filter(None, (claim.model.vocabulary.find(x.name) for x in claim.model.signature.definitions)),
    )
    names = {
        x: plain.argument(x) for x in spelled if isinstance(x, s.Scalar | s.DefinedTerm) and x.spelling.lean
    }
    printer = _Printer(plain.model, plain.lean, plain.names, plain.taken, names)
    # Reading formulas is most of Lean's work, so a first draft finds the tests that are worth a name.
    for is_draft in (True, False):
        writer = _Writer(printer)
        scope: Scope = {} if claim.lean.every_corpus else {t.CORPUS: ""}
        lines = [f"show {printer.text(proof.formula)}", *writer.block(proof, scope)]
        printer.repeated.update(x for x, count in printer.counts.items() if count > 1 and is_draft)
    opening = [] if claim.lean.every_corpus else [writer.chance]
    return [*opening, *(line for _, line in printer.abbreviations.values()), *lines]


def indented(lines: Sequence[str], first: str = "  ") -> Lines:
    return [first + lines[0], *(f"  {line}" for line in lines[1:])]


@dataclass(frozen=True)
class _Printer(Printer):
    """It writes every chance and mean by the model's `Chance`, to which the prover's lemmas apply."""

    spelled: Mapping[s.Scalar | s.DefinedTerm, str] = field(default_factory=dict)
    counts: Counter[s.Formula] = field(default_factory=Counter)
    repeated: set[s.Formula] = field(default_factory=set)
    abbreviations: dict[s.Formula, tuple[str, str]] = field(default_factory=dict)

    def layout(self, node: s.Node) -> tuple[str, int]:
        lean, tight = self.lean, super().layout(s.ONE)[1]
        match node:
            case Coarsened(averaged=s.Function() as f, labels=labels) if labels:
                cells = f"(Partition.ofLabels fun {Z.name} => {self.number(labels)})"
                return f"(coarsen {self.argument(f)} {cells})", tight
            case s.Scalar() | s.DefinedTerm() if node in self.spelled:
                return self.spelled[node], tight
            case t.Absurd():
                return "False", tight
            case t.IsBounded(s.Comparison(_, term)):
                text = f"{self.number(term.right)}⁻¹" if isinstance(term, s.Binary) else self.number(term)
                return f"(Bounded fun {self.any_world} => {text})", tight
            case t.AtEveryCorpus(formula):
                return lean.every_corpus.format(body=self.plain.text(formula)), tight
            case s.CorpusAverage():
                return self.plain.layout(node)
            case s.Probability(body) | s.Expectation(body) | s.Surely(body):
                head = {s.Probability: "Pr", s.Expectation: "law.expect", s.Surely: "Surely"}[type(node)]
                return f"({_CHANCE}.{head} fun {lean.world} => {self.text(body)})", tight
            case s.Power(s.Number() as base, exponent):
                return f"({self.number(base)} ^ {exponent})", tight
            case s.DefinedTerm(own=False) if not node.spelling.lean and isinstance(node.body, _SUMS):
                return f"(id {self.number(node.body)})", tight
            case s.Comparison() if name := self._abbreviation(node):
                return name, tight
        return super().layout(node)

    @property
    def plain(self) -> Printer:
        """For where the corpus is not at hand, and so neither is its `Chance`."""
        return Printer(self.model, self.lean, self.names, self.taken)

    @property
    def any_world(self) -> str:
        return f"({self.lean.world} : {self.lean.prover.worlds})"

    def number(self, term: s.Term) -> str:
        return f"({self.text(term)} : R)"

    def _abbreviation(self, test: s.Comparison) -> str | None:
        statements = sorted(test.free, key=str)
        own = [variable("z", index) for index, _ in enumerate(statements, 1)]
        shape, lean = renamed(test, dict(zip(statements, own, strict=True))), self.lean
        self.counts[shape] += 1
        if shape not in self.repeated or BLANK in shape.names or (lean.every_corpus and shape.level):
            return None
        if shape not in self.abbreviations:
            binders = [self.any_world] * depends_on_world(shape) + [
                f"({y.name} : {lean.types[-1]})" for y in own
            ]
            text = super().layout(shape)[0]
            name = indexed("B", len(self.abbreviations) + 1)
            self.abbreviations[shape] = name, " ".join(["let", name, *binders, ": Prop :=", text])
        return _applied(
            self.abbreviations[shape][0], *[lean.world] * depends_on_world(shape), *map(self.text, statements)
        )


#: The bodies of `KL` and `entropy`, which stay whole under `id`.
_SUMS = (s.Aggregate, s.Negative)


def _applied(*words: str) -> str:
    return f"({' '.join(words)})" if len(words) > 1 else words[0]


@dataclass
class _Writer:
    printer: _Printer
    numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))

    @property
    def chance(self) -> str:
        return f"let {_CHANCE} := {self.printer.lean.prover.chance}"

    def fresh(self, stem: str = "h") -> str:
        return indexed(stem, next(self.numbers))

    def state(self, fact: t.Fact, scope: Scope) -> Lines:
        if fact in scope:
            return []
        if isinstance(fact.reason, t.InWorld):
            # It rests on what was fixed after the world was, so it is shown in that world itself.
            lines = self.state(here := _opened(fact.reason.sure), scope)
            scope[fact] = scope[here]
            return lines
        lines = self.hoist(fact.reason, scope)
        first, *rest = self.closing(fact, scope)
        scope[fact] = self.fresh()
        head = f"have {scope[fact]} : {self.printer.text(fact.formula)} :="
        if first.startswith("exact ") and not rest:
            return [*lines, f"{head} {first.removeprefix('exact ')}"]
        return [*lines, f"{head} by", *indented([first, *rest])]

    def block(self, fact: t.Fact, scope: Scope) -> Lines:
        if fact in scope or isinstance(fact.reason, t.InWorld):
            return [*self.state(fact, scope), f"exact {scope[fact]}"]
        return [*self.hoist(fact.reason, scope), *self.closing(fact, scope)]

    def hoist(self, reason: t.Reason, scope: Scope) -> Lines:
        """States what the reason rests on, as far as that can be done here."""
        lines: Lines = []
        for fact, rebound in _needs(reason, scope, frozenset(), set()):
            if fact.context <= scope.keys() and rebound.isdisjoint(t.context_of(fact.formula)):
                lines += self.state(fact, scope)
        return lines

    def closing(self, fact: t.Fact, scope: Scope) -> Lines:
        """Tactics that prove the fact, once what it rests on is stated."""
        match reason := fact.reason:
            case t.Under():
                return self.under(reason, scope, fact.formula)
            case t.Logic(facts, at):
                proof = follows(fact.formula, [(each.formula, scope[each]) for each in facts], at)
                return [f"exact {proof or 'by fail'}"]
            case t.Vanishing(total, settled, opens):
                known = ", ".join(scope[each] for each in settled)
                terms = (
                    total.operands if isinstance(total, t.Combination) and total.operator == "+" else [total]
                )
                text = " +\n".join(self.term(each, scope, []) for each in terms)
                return [f"sum{'s' * opens}_to_zero [{known}]", *indented(text.splitlines())]
        holes: list[t.Under] = []
        first, *rest = self.term(reason, scope, holes).splitlines()
        blocks = [self.under(each, scope) for each in holes]
        lines = (x for each in blocks for x in (indented(each, "· ") if len(blocks) > 1 else each))
        return [f"{'refine' if holes else 'exact'} {first}", *(f"  {x}" for x in rest), *lines]

    def under(self, reason: t.Under, outer: Scope, goal: s.Formula | None = None) -> Lines:
        """With no `goal`, it is an argument of a rule, and a world is any world."""
        assert isinstance(reason.body, t.Fact)
        lean, binders = self.printer.lean, set(reason.binders)
        # What was supposed of another world stays, as the numbers that were drawn from it rest on it.
        scope = {
            x: name
            for x, name in outer.items()
            if not isinstance(x, t.Fact) or x in x.context or binders.isdisjoint(t.context_of(x.formula))
        }
        for each in reason.binders:
            scope[each] = self.fresh() if isinstance(each, t.Fact) else getattr(each, "name", "")
        if t.CORPUS in binders:
            some = [] if isinstance(goal, t.AtEveryCorpus) else [f"refine {lean.prover.some_corpus} ?_"]
            lines = [*some, *lean.prover.entering_corpus, self.chance]
            lines.append(f"show {self.printer.text(reason.body.formula)}")
        elif t.WORLD in binders and goal:
            inside = (x for x, _ in _needs(reason.body.reason, scope, frozenset(), set()))
            known = [x for x in (*inside, reason.body) if isinstance(x.reason, t.InWorld)]
            sure = {
                x: x.reason.sure for x in known if isinstance(x.reason, t.InWorld) and x.reason.sure in outer
            }
            typical, certainty, proofs = self.all_sure(list(dict.fromkeys(sure.values())), outer)
            scope |= {x: proofs[each] for x, each in sure.items()}
            rule = "mono" if isinstance(goal, s.Surely) else "in_some_world"
            lines = [f"refine {_CHANCE}.{rule} {certainty} fun {lean.world} {typical} => ?_"]
        else:
            lines = [" ".join(["intro", *(lean.world if x is t.WORLD else scope[x] for x in reason.binders)])]
        return [*lines, *self.block(reason.body, scope)]

    def all_sure(self, facts: Sequence[t.Fact], scope: Mapping[Any, str]) -> tuple[str, str, Scope]:
        """A name for their conjunction in a world; the proof that it is sure; and each as a part of it."""
        typical, certainty = self.fresh("typical"), f"({_CHANCE}.always fun _ => trivial)"
        for each in reversed(facts):
            certainty = f"({_CHANCE}.both {scope[each]} {certainty})"
        return typical, certainty, {each: f"{typical}{'.2' * index}.1" for index, each in enumerate(facts)}

    def term(self, part: t.Part | str | int, scope: Scope, holes: list[t.Under]) -> str:
        """A proof under binders is left as a hole, and added to `holes`."""
        printer, lean = self.printer, self.printer.lean

        def term(inner: t.Part | str | int) -> str:
            return self.term(inner, scope, holes)

        match part:
            case t.Fact():
                return scope[part]
            case t.Given(label):
                return label
            case t.Deferred(found=t.Fact() as found):
                return scope[found]
            case t.Open():
                return "sorry"
            case t.Automatic(tactic):
                return f"(by {tactic})"
            case t.Rule(name, arguments, named):
                words = [*(f"({key} := {term(x)})" for key, x in named.items()), *map(term, arguments)]
                return f"({name.format(*words)})" if "{0}" in name else _applied(name, *words)
            case t.Slack(fact, at, guards):
                names = [indexed("if", index) for index, _ in enumerate(guards)]
                text = _applied(scope[fact], *(y.name for y in at), *names)
                for name, guard in reversed(list(zip(names, guards, strict=True))):
                    text = f"(given fun {name} : {printer.text(guard)} => {text})"
                return text
            case t.Signed(s.Indicator(event)):
                return f"holds {printer.argument(event)}"
            case t.Signed(s.Power(base, 2)):
                return f"{printer.number(base)} ^ 2"
            case t.Signed(s.Number(value)) if value > 0 and value.denominator == 1:
                return str(value)
            case t.Signed(number):
                return f"number {printer.number(number)}"
            case t.Combination("+" | "*", [only]):
                return term(only)
            case t.Combination(operator, operands):
                text = f" {operator} ".join(map(term, operands))
                return f"(-({text}))" if operator == "-" else f"({text})" if operator == "+" else text
            case t.Summed([s.Variable(y)], body, but):
                return (
                    f"({f'others {but.name}' if but else 'sum'} fun {y} : {lean.types[-1]} => {term(body)})"
                )
            case t.Summed(_, t.Reason() as body):
                slacks = (x.fact for x in t.reasons_in(body) if isinstance(x, t.Slack))
                sure = [x for x in dict.fromkeys(slacks) if isinstance(x.formula, s.Surely)]
                # Inside a mean a sure fact is about that world, so a mean within it needs the outer name.
                outer = {each: scope.get(each.reason, scope[each]) for each in sure}
                typical, certainty, proofs = self.all_sure(sure, outer)
                inside = self.term(
                    body, scope | proofs | {x.reason: name for x, name in outer.items()}, holes
                )
                return f"(mean {certainty} fun {lean.world} {typical} => {inside})"
            case t.Under(_, t.Fact()):
                holes.append(part)
                return "?_"
            case t.Under(binders, body):
                names = [
                    y.name if isinstance(y, s.Variable) else printer.any_world if y is t.WORLD else "X"
                    for y in binders
                ]
                return f"(fun {' '.join(names)} => {term(body)})"
            case str() | int():
                return str(part)
        assert not isinstance(part, t.Reason), part
        return printer.number(part) if isinstance(part, s.Term) else printer.argument(part)


def _opened(sure: t.Fact) -> t.Fact:
    """What it was generalised from."""
    inner = next(x for x in reversed(sure.reason.parts) if isinstance(x, t.Fact))
    return inner if isinstance(sure.reason, t.Under) else _opened(inner)


def _needs(
    reason: t.Reason,
    scope: Scope,
    rebound: frozenset[t.Binder],
    seen: set[tuple[t.Fact, frozenset[t.Binder]]],
) -> Iterator[tuple[t.Fact, frozenset[t.Binder]]]:
    """The facts under it that are not yet stated, outermost first, each with what is fixed anew around it."""
    if isinstance(reason, t.Under):
        rebound |= {x for x in reason.binders if not isinstance(x, t.Fact)}
    for part in [reason.body] if isinstance(reason, t.Under) else reason.parts:
        if isinstance(part, t.Reason):
            yield from _needs(part, scope, rebound, seen)
        elif isinstance(part, t.Fact) and part not in scope and (part, rebound) not in seen:
            seen.add((part, rebound))
            yield part, rebound
            yield from () if part in scope else _needs(part.reason, scope, rebound, seen)
