"""An instance of a lemma in the goal's own words, so that the two have the same unknowns and events."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeGuard

from pybridge.engines.prove.arithmetic.clearing import cancelled
from pybridge.engines.prove.matching import triggers
from pybridge.language import syntax as s
from pybridge.language.analysis import corpus_averages, map_children, rewrite, walk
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
            change = partial(_with_operand, fact.formula, old)
            return respelled(_rewritten(fact, change, same), terms, promise)
    return fact


def linked(fact: Fact, equations: Iterable[Fact], terms: Sequence[s.Term]) -> Fact:
    """With each term that is not among these replaced, if an equation gives it by those that are."""
    for each in () if has_mean(fact.formula) or corpus_averages(fact.formula) else equations:
        old, new = each.formula.children
        if old not in terms and old in walk(fact.formula) and all(x in terms for x in triggers(new)):
            fact = _rewritten(fact, partial(_with_term, fact.formula, old), each)
    return fact


def by_indicator(goal: s.Formula, indicator: s.Indicator, show: Callable[[s.Formula], Fact]) -> Fact:
    """By the two cases of its event, with 1 or 0 in its place."""
    cases = (indicator.event, s.ONE), (s.Not(indicator.event), s.ZERO)
    shown = (show(implies(event, _with_term(goal, indicator, value))) for event, value in cases)
    rule = f"Facts.by_indicator (R := R) (fun {BLANK.name} => {{0}}) {{1}} {{2}} {{3}}"
    return Fact(goal, t.Rule(rule, [_with_term(goal, indicator, BLANK), indicator.event, *shown]))


def _rewritten(fact: Fact, change: Callable[[s.Term], s.Formula], equation: Fact) -> Fact:
    """`change` puts a term where the fact has the equation's left side."""
    assert isinstance(equation.formula, s.Comparison)
    rule = t.Rule(f"@Eq.subst R (fun {BLANK.name} => {{0}}) _ _ {{1}} {{2}}", [change(BLANK), equation, fact])
    return Fact(change(equation.formula.right), rule)


def _with_term(formula: s.Formula, old: s.Node, new: s.Term) -> s.Formula:
    return rewrite(formula, lambda part: new if part == old else part)


def _is_number(node: s.Node, most: s.Level) -> TypeGuard[s.Elementary]:
    """Whether it is a logarithm, root or exponential of no statement, up to this level."""
    return type(node) is s.Elementary and not node.free and node.level <= most


def _value(term: s.Elementary) -> object:
    return term.function, meaning(cancelled(term.operand))


def _with_operand(formula: s.Formula, term: s.Elementary, operand: s.Term) -> s.Formula:
    return _with_term(formula, term, replace(term, operand=operand))
