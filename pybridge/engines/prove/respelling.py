"""An instance of a lemma in the goal's own words, so that the two have the same unknowns and events."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeGuard

from pybridge.engines.prove.arithmetic.clearing import cancelled
from pybridge.language import syntax as s
from pybridge.language.analysis import map_children, rewrite, walk
from pybridge.language.normal import meaning
from pybridge.proof import tree as t
from pybridge.proof.lowering import equal, lowered
from pybridge.proof.script import BLANK
from pybridge.proof.tree import Fact


def respelled(fact: Fact, terms: Sequence[s.Term], promise: Callable[[s.Formula], Fact | None]) -> Fact:
    """With each of these `terms` where it has another that is the same by definition or by cancelling."""
    named = {lowered(x): x for x in terms if isinstance(x, s.DefinedTerm)}

    def folded(node: s.Node) -> s.Node:
        is_open = isinstance(node, s.Binary) and not node.free and node.level
        return (is_open and named.get(lowered(node))) or map_children(node, folded)

    fact = t.restated(fact, map_children(fact.formula, folded)) if named else fact
    numbers = {_value(x): x for x in terms if _is_number(x)}
    # The innermost go first, as the outer ones may then agree.
    for old in reversed([x for x in walk(fact.formula) if _is_number(x) and x not in terms]):
        new = numbers.get(_value(old))
        if new and old in walk(fact.formula) and (same := promise(equal(old.operand, new.operand))):
            blank, said = (_with_operand(fact.formula, old, x) for x in (BLANK, new.operand))
            rule = t.Rule(f"@Eq.subst R (fun {BLANK.name} => {{0}}) _ _ {{1}} {{2}}", [blank, same, fact])
            return respelled(Fact(said, rule), terms, promise)
    return fact


def _is_number(node: s.Node) -> TypeGuard[s.Elementary]:
    """Whether it is a logarithm, root or exponential of what is the same at every corpus."""
    return type(node) is s.Elementary and not (node.level or node.free)


def _value(term: s.Elementary) -> object:
    return term.function, meaning(cancelled(term.operand))


def _with_operand(formula: s.Formula, term: s.Elementary, operand: s.Term) -> s.Formula:
    return rewrite(formula, lambda part: replace(term, operand=operand) if part == term else part)
