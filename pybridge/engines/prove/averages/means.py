"""The linearity of expectation: a term reads as a value in one world, or as its mean."""

from collections.abc import Callable

from pybridge.engines.prove.arithmetic.clearing import arithmetic
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, map_children


def averages_in(node: s.Node) -> list[s.Probability | s.Expectation]:
    """The chances and means that are unknowns to the arithmetic."""
    return [x for x in arithmetic(node) if isinstance(x, s.Probability | s.Expectation)]


def mean_of(term: s.Term) -> s.Term:
    """With `E` as far inside as it goes."""

    def leaf(part: s.Term) -> s.Term:
        return s.Probability(part.event) if isinstance(part, s.Indicator) else s.Expectation(part)

    return linear(term, depends_on_world, leaf)


def in_one_world(term: s.Term) -> s.Term:
    """What a sum of multiples of `Pr` and `E` is the mean of."""

    def leaf(part: s.Term) -> s.Term:
        if isinstance(part, s.Probability):
            return s.Indicator(part.event)
        return part.term if isinstance(part, s.Expectation) else part

    return linear(term, averages_in, leaf)


def linear(term: s.Term, varies: Callable[[s.Term], object], leaf: Callable[[s.Term], s.Term]) -> s.Term:
    """With `leaf` applied to the largest parts that vary, and in which the term is linear."""
    match term:
        case _ if not varies(term):
            return term
        case s.Binary("*" | "/" as operator, left, right) if varies(right) and (
            operator == "/" or varies(left)
        ):
            return leaf(term)
        case s.Negative() | s.Binary("+" | "-" | "*" | "/"):
            return map_children(term, lambda child: linear(child, varies, leaf))  # type: ignore[arg-type]
    return leaf(term)
