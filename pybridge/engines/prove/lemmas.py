"""The one kind of lemma: a claim, with names to be filled in.

It may be registered in Lean by `@[prover_fact]`, be a catalogued result's claim, or be an earlier claim of
the user's. To add one, see docs/contributing.md.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, cast

from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.context import STATED, Context
from pybridge.errors import BadInput
from pybridge.language import syntax as s
from pybridge.language.analysis import (
    N,
    corpus_averages,
    is_random,
    map_children,
    rewrite,
    walk,
    walk_unfolded,
)
from pybridge.language.signature import Names
from pybridge.lean.printing import is_everything
from pybridge.models.model import Model
from pybridge.proof import tree as t
from pybridge.proof.lowering import at_most, equal, for_all, lowered, renamed, risks, unused, variable
from pybridge.proof.outline import Hint
from pybridge.proof.tree import Fact

#: A term for each name. A function that is no mere name is given as its sum over `HOLE`.
Binding = Mapping[s.Name, s.Node]
HOLE = variable("v", 1)
#: The assumptions about the numbers alone, which a proof may add to its theorem.
CONDITIONS = ("archimedean", "logarithms")


@dataclass(frozen=True, eq=False)
class Lemma:
    """`arguments` are those of its Lean `rule`: its names, formulas to be shown, or labels of hypotheses."""

    rule: str
    formula: s.Formula
    names: Mapping[s.Name, str]
    """Its own, each with the keyword by which Lean takes it, if it is not among the `arguments`."""
    arguments: Sequence[s.Name | s.Formula | t.Reason | str]
    source: t.Reference
    effort: int = 1
    """How late it is tried: from 0, at once, to 3, only if the user asks."""
    is_general: bool = False
    """It holds for any probability, and so over the corpus too."""
    is_over_corpus: bool = False
    infers_prior: bool = False
    """It is about a random corpus, and Lean has only its conclusion from which to tell the prior."""

    @property
    def assumed(self) -> list[s.Formula]:
        return [each for each in self.arguments if isinstance(each, s.Formula)]

    def follows_corpus(self, name: s.Name) -> bool:
        """Whether Lean takes it as a function of the corpus."""
        is_model = getattr(name, "distribution", False) and not is_random(name)
        return is_model and (not name.own or bool(corpus_averages(self.formula)))

    @cached_property
    def takes_any_terms(self) -> bool:
        """Whether it is about numbers alone, so that its names may stand for what varies with the world."""
        parts = (x for each in (self.formula, *self.assumed) for x in walk_unfolded(each))
        return not any(x.level is t.WORLD or isinstance(x, s.CorpusAverage) for x in parts)


def registered(context: Context, wanted: Callable[[Mapping[str, Any]], bool]) -> Iterator[Lemma]:
    """Those of the library's lemmas whose hypotheses are at hand. Only the `wanted` entries are read."""
    claim = context.claim
    prior = "D" if claim.random else "(JointPrior.plain D)"
    lacking = {"π"} if claim.random else set()
    at_hand = [{*x, "δ", "chance", *CONDITIONS} - lacking for x in (context.library, context.stated)]
    for entry in context.registered:
        is_usable = at_hand[_is_for_every_corpus(entry)].issuperset(entry["binds"]) and wanted(entry)
        if is_usable and (lemma := _read(json.dumps(entry), claim.model)):
            yield lemma
            yield from [_over_corpus(lemma, prior)] if lemma.is_general and claim.lean.every_corpus else []


def _is_for_every_corpus(entry: Mapping[str, Any]) -> bool:
    """Whether the corpus is random in it, so that it takes its hypotheses as the theorem states them."""
    return "n" in entry["binds"] and "X" not in entry["binds"]


@cache
def _over_corpus(lemma: Lemma, prior: str) -> Lemma:
    """With `Pr_X` and `E_X` for `Pr` and `E`."""

    def swapped(node: s.Node) -> s.Node:
        return s.CorpusAverage(node.children[0]) if isinstance(node, s.Probability | s.Expectation) else node  # type: ignore[arg-type]

    def slot(each: s.Name | s.Formula | t.Reason | str) -> s.Name | s.Formula | t.Reason | str:
        if isinstance(each, s.Formula):
            return (
                equal(s.CorpusAverage(rewrite(each, swapped)), s.ONE)
                if each.level is t.WORLD
                else rewrite(each, swapped)
            )
        if isinstance(each, str) and each.startswith("bounded"):
            return t.Rule("Joint.bounded", [t.Automatic("is_bounded")])
        return t.Rule("Joint.chance", [prior, "n"]) if each == "chance" else each

    arguments = list(map(slot, lemma.arguments))
    return replace(lemma, formula=rewrite(lemma.formula, swapped), arguments=arguments, is_over_corpus=True)


@cache
def _read(exported: str, model: Model) -> Lemma | None:
    """`None` if the model lacks one of its words."""
    entry = json.loads(exported)
    with suppress(BadInput):
        declared = Names.from_json(entry)
        vocabulary = model.vocabulary.with_names(declared) if declared != Names() else model.vocabulary
        formula, *given = (algebraic(vocabulary.read(text)) for text in (entry["claim"], *entry["given"]))
        own = (x for each in (formula, *given) for x in each.names if x.own and x.name != "r")
        names = {x: x.spelling.lean or x.name for x in own}
        arguments = [given.pop(0) if x.startswith("given") else x for x in entry["arguments"] if x != "δ"]
        if _is_for_every_corpus(entry):
            arguments = [f"{STATED}{x}" if x in entry["binds"] else x for x in arguments]
        conditions = tuple(x for x in CONDITIONS if x in entry["binds"])
        hint = Hint(entry["result"]) if entry["result"] else None
        source = t.Reference(entry["title"], hint, entry["module"], conditions)
        lemma = Lemma(entry["lean"], formula, names, arguments, source, entry["effort"])
        infers_prior = _is_for_every_corpus(entry) and "D" in {*entry["binds"]} - {*entry["arguments"]}
        return replace(lemma, is_general="chance" in entry["binds"], infers_prior=infers_prior)
    return None


def as_function(term: s.Term, y: s.Variable) -> s.Aggregate:
    return s.Aggregate("sum", HOLE, s.OMEGA, renamed(term, {y: HOLE}))


def substituted(node: N, binding: Binding) -> N:
    """With terms for names, all at once, in words that Lean unfolds to what the lemma's own become."""
    if binding.keys().isdisjoint(node.names):
        return node
    match node:
        case s.SetName() if is_everything(cast(s.Set, binding[node])):
            # Lean's lemma tests for membership even of Ω.
            return cast(N, s.Filter(HOLE, s.OMEGA, s.Member(HOLE, s.OMEGA)))
        case s.Scalar() | s.SetName() | s.Function():
            return cast(N, binding[node])
        case s.Value(f, y) if isinstance(function := binding.get(f), s.Aggregate):
            return cast(N, renamed(function.body, {HOLE: y}))
        case s.Mass(f, members) if isinstance(function := binding.get(f), s.Aggregate):
            y, members = unused("x", node.free | function.free), substituted(members, binding)
            members = (
                s.Filter(y, members, s.Member(y, members))
                if f.distribution and is_everything(members)
                else members
            )
            return cast(N, s.Aggregate("sum", y, members, renamed(function.body, {HOLE: y})))
        case s.Defined() if not (
            node.arguments and all(isinstance(binding.get(x, x), s.Function) for x in node.names)
        ):
            return cast(N, substituted(node.body, binding))
    return map_children(node, lambda child: substituted(child, binding))


def closure(formula: s.Formula, variables: Sequence[s.Variable]) -> s.Formula:
    """That it holds for all values of those of these statements that it speaks of."""
    for y in reversed(variables):
        formula = s.Quantified("forall", y, s.OMEGA, formula) if y in formula.free else formula
    return formula


def instance(
    lemma: Lemma, binding: Binding, context: Context, show: Callable[[s.Formula], Fact | None]
) -> Fact | None:
    """What the lemma says of these terms, in the world at hand; `None` unless all that it assumes is shown.

    It is for all values of the statements that are free in the terms and that the context has not fixed.
    """
    free = sorted({y for each in binding.values() for y in each.free}.difference(context.named), key=str)

    def shown(formula: s.Formula) -> Fact:
        """`show` gives a formula as it is asserted, and knows no free statement."""
        if not (fact := show(closed := closure(formula, free))):
            raise LookupError
        return fact if closed == formula else t.in_every_world(t.by_logic(formula, t.in_world(fact), at=free))

    def argument(name: s.Name) -> t.Part:
        term = binding[name]
        value: t.Reason | s.Node = (
            t.Under([HOLE], term.body)
            if isinstance(term, s.Aggregate) and isinstance(name, s.Function)
            else term
        )
        if isinstance(name, s.Function) and name.distribution and isinstance(term, s.Aggregate):
            signs = for_all(term, lambda y: at_most(s.ZERO, renamed(term.body, {HOLE: y})))
            value = t.Rule(
                "Distribution.mk", [value, *(t.in_world(shown(x)) for x in (signs, equal(term, s.ONE)))]
            )
        if lemma.is_over_corpus and is_random(name):
            return t.Rule("Joint.of", [t.Under([t.WORLD, t.CORPUS], value)])
        if name == term and name.name == "g":
            return t.Given("A")
        if lemma.follows_corpus(name):
            return t.Under([t.CORPUS], value)
        return t.Under([t.WORLD], value) if is_random(name) else value

    def hypothesis(slot: s.Name | s.Formula | t.Reason | str) -> t.Part | str:
        if isinstance(slot, s.Name):
            return argument(slot)
        if isinstance(slot, s.Formula):
            if isinstance(slot, t.AtEveryCorpus):
                inner = hypothesis(slot.event)
                assert isinstance(inner, Fact)
                return Fact(t.AtEveryCorpus(inner.formula), t.Under([t.CORPUS], inner))
            fact = shown(
                algebraic(
                    substituted(getattr(slot, "event", slot) if isinstance(slot, s.Surely) else slot, binding)
                )
            )
            is_sure = slot.level is t.WORLD or isinstance(slot, s.Surely)
            if fact.is_local and (is_sure or lemma.formula.level is t.WORLD):
                raise LookupError
            return (
                Fact(s.Surely(fact.formula), t.Rule("Chance.always", [t.CHANCE, t.Under([t.WORLD], fact)]))
                if is_sure and not isinstance(fact.formula, s.Surely)
                else fact
            )
        if isinstance(slot, str) and slot.startswith("bounded"):
            return t.Automatic("is_bounded", [*context.bounded.values(), t.CHANCE])
        return slot if isinstance(slot, t.Reason) else context.labelled(slot)

    formula = algebraic(substituted(lemma.formula, binding))
    varying = [term for name, term in binding.items() if is_random(name)]
    varying += [x.term for x in walk(formula) if isinstance(x, s.Expectation) and varying]
    known = {*map(lowered, context.bounded)}
    if any(not (x.free or renamed(x, {}) in known) for each in varying for x in risks(lowered(each))):
        return None
    try:
        named = {keyword: argument(name) for name, keyword in lemma.names.items() if keyword}
        arguments = list(map(hypothesis, lemma.arguments))
    except LookupError:
        return None
    if lemma.infers_prior and context.claim.random:
        # Such a lemma's worlds hold nothing but p.
        if any(map(is_random, lemma.names)):
            return None
        named["D"] = t.Given("D.marginal")
    changed = tuple((name.name, term) for name, term in binding.items() if name != term)
    hint = lemma.source.hint and replace(lemma.source.hint, terms=changed)
    reason = t.Rule(lemma.rule, arguments, named, replace(lemma.source, hint=hint))
    fact = Fact(
        s.Surely(formula) if lemma.formula.level is t.WORLD else formula,
        reason,
        bool(hint or lemma.source.title),
    )
    fact = t.in_world(t.generalised(fact, *free))
    return fact if fact.formula.level is t.WORLD else t.in_every_world(fact)
