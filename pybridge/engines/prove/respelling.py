"""An instance of a lemma in the goal's own words, so that the two have the same unknowns and events."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeGuard

from pybridge.engines.prove.arithmetic.clearing import cancelled
from pybridge.engines.prove.matching import triggers
from pybridge.language import syntax as s
from pybridge.language.analysis import corpus_averages, map_children, substitute, walk
from pybridge.language.normal import meaning
from pybridge.proof import tree as t
from pybridge.proof.lowering import equal, has_mean, implies, lowered
from pybridge.proof.script import BLANK
from pybridge.proof.tree import Fact

_OF_EVENT = s.Indicator | s.Probability


def respelled(fact: Fact, terms: Sequence[s.Term], promise: Callable[[s.Formula], Fact | None]) -> Fact:
    """With each of these `terms` where it has another that is the same by definition or by cancelling."""
    named = {lowered(x): x for x in terms if isinstance(x, s.DefinedTerm | _OF_EVENT)}

    def folded(node: s.Node) -> s.Node:
        is_open = (
            isinstance(node, s.Binary | s.Aggregate | s.DefinedTerm | _OF_EVENT)
            and not node.free
            and node.level
        )
        return (is_open and named.get(lowered(node))) or map_children(node, folded)

    fact = t.restated(fact, map_children(fact.formula, folded)) if named else fact
    # What a mean ranges over cannot be rewritten from outside it.
    most = s.Level.FIXED if corpus_averages(fact.formula) else t.CORPUS
    numbers = {_value(x): x for x in terms if _is_number(x, most)}
    # The innermost go first, as the outer ones may then agree.
    for old in reversed([x for x in walk(fact.formula) if _is_number(x, most) and x not in terms]):
        new = numbers.get(_value(old))
        if new and old in walk(fact.formula) and (same := promise(equal(old.operand, new.operand))):
            return respelled(_rewritten(fact, old, same, partial(s.Elementary, old.function)), terms, promise)
    return fact


def linked(fact: Fact, equations: Iterable[Fact], terms: Sequence[s.Term]) -> Fact:
    """With each term that is not among these replaced, if an equation gives it by those that are."""
    for each in () if has_mean(fact.formula) or corpus_averages(fact.formula) else equations:
        old, new = each.formula.children
        if old not in terms and old in walk(fact.formula) and all(x in terms for x in triggers(new)):
            fact = _rewritten(fact, old, each, lambda term: term)
    return fact


def by_indicator(goal: s.Formula, indicator: s.Indicator, show: Callable[[s.Formula], Fact]) -> Fact:
    """By the two cases of its event, with 1 or 0 in its place."""
    cases = (indicator.event, s.ONE), (s.Not(indicator.event), s.ZERO)
    shown = (show(implies(event, substitute(goal, {indicator: value}))) for event, value in cases)
    rule = f"Facts.by_indicator (R := R) (fun {BLANK.name} => {{0}}) {{1}} {{2}} {{3}}"
    return Fact(goal, t.Rule(rule, [substitute(goal, {indicator: BLANK}), indicator.event, *shown]))


def _rewritten(fact: Fact, old: s.Node, equation: Fact, around: Callable[[s.Term], s.Term]) -> Fact:
    """With the equation's right side for its left in the term `old`, which is what `around` makes of that."""
    assert isinstance(equation.formula, s.Comparison)
    motive, new = (substitute(fact.formula, {old: around(x)}) for x in (BLANK, equation.formula.right))
    return Fact(
        new, t.Rule(f"@Eq.subst R (fun {BLANK.name} => {{0}}) _ _ {{1}} {{2}}", [motive, equation, fact])
    )


def _is_number(node: s.Node, most: s.Level) -> TypeGuard[s.Elementary]:
    """Whether it is a logarithm, root or exponential of no statement, up to this level."""
    return type(node) is s.Elementary and not node.free and node.level <= most


def _value(term: s.Elementary) -> object:
    return term.function, meaning(cancelled(term.operand))
