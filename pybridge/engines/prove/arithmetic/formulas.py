"""A formula as the arithmetic sees it: comparisons of polynomials in unknowns, joined by connectives."""

from functools import lru_cache
from typing import cast

from pybridge.language import syntax as s
from pybridge.language.analysis import N, map_children
from pybridge.language.syntax import Comparison, Connective, Formula, Not
from pybridge.proof.lowering import is_whole_quantity, membership, renamed


def algebraic(node: N) -> N:
    """With abbreviations, `abs`, `Var` and the like written out. `Mis`, `KL` and their kin stay whole."""
    return cast(N, renamed(_written_out(node), {}))


@lru_cache(maxsize=50_000)
def _written_out(node: s.Node) -> s.Node:
    if isinstance(node, s.Member) and (test := membership(node.statement, node.members)) != node:
        return _written_out(test)
    if isinstance(node, s.Defined):
        is_kept = isinstance(node, s.DefinedSet) and not (node.own or node.arguments)
        return node if is_kept or is_whole_quantity(node) else _written_out(node.body)
    match map_children(node, _written_out):
        case s.Aggregate("sum", y, members, s.Value(f, z)) if y == z and not (
            f.distribution and members == s.OMEGA
        ):
            return s.Mass(f, members)
        case written:
            return written


def is_test(formula: Formula) -> bool:
    """Whether it is, or denies, something that is no comparison: to the arithmetic, just true or false."""
    inner = formula.operand if isinstance(formula, Not) else formula
    return not isinstance(inner, Comparison | Connective | Not)


def parts(formula: Formula) -> list[Formula]:
    """What a conjunction says; nothing for any other formula."""
    match formula:
        case Connective("and", left, right):
            return [left, right]
        case Connective("<->", left, right):
            return [Connective("->", left, right), Connective("->", right, left)]
        case Not(Connective("or", left, right)):
            return [Not(left), Not(right)]
        case Not(Connective("->", left, right)):
            return [left, Not(right)]
        case Not(Not(inner)):
            return [inner]
        case Not(Comparison("!=", left, right)):
            return [Comparison("=", left, right)]
    return []


def alternatives(formula: Formula) -> list[Formula]:
    """The cases of a disjunction; nothing for any other formula."""
    match formula:
        case Connective("or", left, right):
            return [left, right]
        case Connective("->", left, right):
            return [Not(left), right]
        case Not(Connective("and", left, right)):
            return [Not(left), Not(right)]
        case Not(Connective("<->") as same):
            return [Not(each) for each in parts(same)]
        case Comparison("!=", left, right) | Not(Comparison("=", left, right)):
            return [Comparison("<", left, right), Comparison(">", left, right)]
    return []


def oriented(formula: Formula) -> Comparison:
    """A formula with no parts or alternatives, as `<`, `<=` or `=`."""
    match formula:
        case Comparison("<" | "<=" | "="):
            return formula
        case Comparison(">", large, small) | Not(Comparison("<=", large, small)):
            return Comparison("<", small, large)
        case Comparison(">=", large, small) | Not(Comparison("<", large, small)):
            return Comparison("<=", small, large)
        case Not(Comparison(">=", small, large)):
            return Comparison("<", small, large)
        case Not(Comparison(">", small, large)):
            return Comparison("<=", small, large)
    raise ValueError(f"not a single comparison: {formula}")
