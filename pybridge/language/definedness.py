"""Where a term is defined: the condition of each quotient, logarithm, root, power and mean, with its guards.

A term needs to be defined only where it is reached, reading from the left. A condition about one number is a
*proviso*, which is assumed as papers do. One about a term that varies under a binder or a mean is an
*obligation*, which has to be shown.

>>> from pybridge.claims.parser import parse
>>> for each in conditions(parse("forall y in U: g(y) = 0 or p(y)/g(y) <= 1/delta")):
...     print(each.is_obligation, each)
True forall y in U: not (g(y) = 0) -> g(y) != 0
False forall y in U: not (g(y) = 0) -> delta != 0
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, depends_on_world, walk
from pybridge.language.boundedness import risks
from pybridge.language.enclosure import FUNCTIONS
from pybridge.language.printing import to_text


@dataclass(frozen=True)
class Guard:
    formula: s.Formula


@dataclass(frozen=True)
class Condition:
    """`term` is defined where `need` holds. `path` has what stands around it, from the inside out."""

    term: s.Term
    need: s.Formula
    is_obligation: bool = False
    path: tuple[Guard | s.Node, ...] = ()
    mean: s.Expectation | s.CorpusAverage | None = None
    """If set, the condition is instead that the body of this mean is bounded, which `term` could spoil."""

    def __str__(self) -> str:
        return f"{to_text(self.mean.children[0])} is bounded" if self.mean else to_text(self.formula)

    @cached_property
    def formula(self) -> s.Formula:
        """That the need is met wherever the term is reached. It may be about the world in hand."""
        return self.wherever_reached(self.need)

    def wherever_reached(self, need: s.Formula) -> s.Formula:
        # `Surely` is put outermost, as far as what it passes is free of the world.
        is_sure = False
        for around in self.path:
            outer = around.formula if isinstance(around, Guard) else getattr(around, "domain", s.OMEGA)
            if is_sure and depends_on_world(outer):
                need, is_sure = asserted(need), False
            match around:
                case Guard(guard) if not any(_is_support(guard, each) for each in self.path):
                    need = s.Connective("->", guard, need)
                case s.Aggregate() | s.Quantified() | s.Filter():
                    if around.domain != s.OMEGA or around.variable in need.free:
                        need = s.Quantified("forall", around.variable, around.domain, need)
                case s.CorpusAverage() if need.level:
                    need, is_sure = s.Comparison("=", s.CorpusAverage(need), s.ONE), False
                case s.Probability() | s.Expectation() | s.Surely():
                    is_sure = True
        return asserted(need) if is_sure else need

    def within(self, around: Guard | s.Node) -> Condition:
        match around:
            case s.Aggregate() | s.Quantified() | s.Filter():
                varies = around.variable in self.need.free
            case s.CorpusAverage():
                varies = self.need.level > s.Level.FIXED
            case _:
                varies = not isinstance(around, Guard) and depends_on_world(self.need)
        return replace(self, is_obligation=self.is_obligation or varies, path=(*self.path, around))


def _is_support(guard: s.Formula, around: Guard | s.Node) -> bool:
    """Whether the guard only repeats that the statement is in the support that is summed over."""
    match guard, around:
        case s.Comparison("!=", s.Value(f, y), s.ZERO), s.Aggregate(_, z, s.Defined("supp", _, (h,))):
            return (f, y) == (h, z)
    return False


_Seen = dict[tuple[s.Node, bool], list[Condition]]


def conditions(node: s.Node) -> list[Condition]:
    """In the order of reading, so that those before a condition make its own terms defined."""
    return list(dict.fromkeys(_conditions(node, False, {})))


def _conditions(node: s.Node, under_binder: bool, seen: _Seen) -> Iterator[Condition]:
    def of(part: s.Node, *path: Guard | s.Node) -> Iterator[Condition]:
        # Forms share their arguments, so without `seen` nested ones would take exponential time.
        key = part, under_binder or any(isinstance(x, s.Binder) for x in path)
        if key not in seen:
            seen[key] = list(dict.fromkeys(_conditions(*key, seen)))
        return (reduce(Condition.within, path, each) for each in seen[key])

    def averaged(mean: s.Node, body: s.Node, *guards: Guard) -> Iterator[Condition]:
        yield from (inner := list(of(body, *guards, mean)))
        if inner and isinstance(mean, s.Expectation | s.CorpusAverage):
            risky = set(risks(body))
            found = (x for x in inner if x.term in risky and not x.mean)
            yield from (replace(x, is_obligation=True, mean=mean) for x in found)

    match node:
        case s.Defined(name="E[|]" | "E_X[|]", body=s.Binary("/", mean, chance) as quotient):
            body, given = node.arguments
            yield from (*of(chance), *_needs(quotient), *averaged(mean, body, Guard(given)))  # type: ignore[arg-type]
        case s.Defined(name="Var[|]"):
            # It is defined just where the conditional mean inside it is.
            means = (x for x in walk(node.body) if isinstance(x, s.Defined) and x.arguments == node.arguments)
            yield from of(next(means))
        case s.Defined():
            yield from () if node.total else of(node.body)
        case s.Connective("and" | "->" | "or" as link, left, right):
            yield from (*of(left), *of(right, Guard(s.Not(left) if link == "or" else left)))
        case s.Binary("*", factor, s.Elementary("ln") as logarithm) if under_binder:
            yield from (*of(factor), *of(logarithm, Guard(s.Comparison("!=", factor, s.ZERO))))
        case s.Aggregate() | s.Quantified() | s.Filter():
            yield from (*of(node.domain), *of(node.body, node))
        case s.Probability(body) | s.Expectation(body) | s.Surely(body) | s.CorpusAverage(body):
            yield from averaged(node, body)
        case _:
            for child in node.children:
                yield from of(child)
            yield from _needs(node)


def _needs(node: s.Node) -> Iterator[Condition]:
    match node:
        case s.Binary("/", _, divisor):
            yield Condition(node, s.Comparison("!=", divisor, s.ZERO))
        case s.Elementary(function, operand) if function in FUNCTIONS and (
            domain := FUNCTIONS[function].domain
        ):
            yield Condition(node, s.Comparison(domain, operand, s.ZERO))
        case s.Raised(_, base, exponent):
            if not is_whole(exponent):
                yield Condition(node, s.Comparison(">=", base, s.ZERO), is_obligation=True)
            either = s.Comparison("!=", base, s.ZERO), s.Comparison(">=", exponent, s.ZERO)
            yield Condition(node, s.Connective("or", *either))


def is_whole(term: s.Node) -> bool:
    """Whether its form makes it an integer."""
    match term:
        case s.Number(value):
            return value.denominator == 1
        case s.Size() | s.Indicator() | s.Scalar(own=False):
            return True
        case s.Value(function) | s.Mass(function):
            return not (function.own or function.distribution)
        case s.DefinedTerm() | s.Aggregate():
            return is_whole(term.body)
        case s.Negative() | s.Power() | s.Binary("+" | "-" | "*" | "min" | "max"):
            return all(map(is_whole, term.children))
    return False
