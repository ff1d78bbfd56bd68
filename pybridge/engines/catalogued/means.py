"""A term taken apart by the linearity of expectation: it reads as a value in one world, or as its mean."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from pybridge.engines.inequality.clearing import arithmetic, number
from pybridge.language.analysis import depends_on_world
from pybridge.language.syntax import Aggregate, Binary, Expectation, Formula, Negative, Probability, Term


@dataclass(frozen=True)
class Mean:
    """`rule` is the lemma of Lean's `Mean` that joins `parts`, and `term` is the mean."""

    rule: str
    term: Term
    parts: tuple[Mean, ...] = ()

    @staticmethod
    def of_world(term: Term) -> Mean:
        """The mean of a term about the world."""
        if not depends_on_world(term):
            return Mean("const", term)
        return _linear(term, of_world=True) or Mean("expect", Expectation(term))

    @staticmethod
    def of_averages(term: Term) -> Mean:
        """A sum of multiples of `Pr` and `E`, as one mean."""
        if isinstance(term, Probability):
            return Mean("chance", term)
        if isinstance(term, Expectation) and is_bounded(term.term):
            return Mean.of_world(term.term)
        return (_linear(term, of_world=False) if _has_averages(term) else None) or Mean("const", term)

    def leaves(self) -> Iterator[Mean]:
        if self.rule in ("chance", "expect"):
            yield self
        for part in self.parts:
            yield from part.leaves()

    def in_world(self, happens: Mapping[Formula, bool]) -> Term:
        """The value in a world, given which events happen there."""
        match self.rule, self.term:
            case "chance", Probability(event):
                return number(happens[event])
            case "expect", Expectation(term):
                return term
        return _with_operands(self.rule, self.term, [part.in_world(happens) for part in self.parts])


def is_bounded(term: Term) -> bool:
    """Whether its shape shows that it is. An expectation obeys no law on an unbounded function."""
    quotients = (part for part in arithmetic(term) if isinstance(part, Binary) and part.operator == "/")
    summed = any(isinstance(part, Aggregate) for part in arithmetic(term))
    return not summed and not any(depends_on_world(quotient.right) for quotient in quotients)


def _has_averages(term: Term) -> bool:
    return any(isinstance(part, Probability | Expectation) for part in arithmetic(term))


def _linear(term: Term, of_world: bool) -> Mean | None:
    varies, mean = (depends_on_world, Mean.of_world) if of_world else (_has_averages, Mean.of_averages)
    match term:
        case Negative(operand):
            rule, operands = "neg", [operand]
        case Binary("+" | "-" as operator, left, right):
            rule, operands = "add" if operator == "+" else "sub", [left, right]
        case Binary("*", left, right) if not varies(left):
            rule, operands = "mul_left", [right]
        case Binary("*" | "/" as operator, left, right) if not varies(right):
            rule, operands = "mul_right" if operator == "*" else "div", [left]
        case _:
            return None
    parts = tuple(map(mean, operands))
    return Mean(rule, _with_operands(rule, term, [part.term for part in parts]), parts)


def _with_operands(rule: str, term: Term, operands: list[Term]) -> Term:
    if isinstance(term, Binary) and operands:
        left = term.left if rule == "mul_left" else operands[0]
        return replace(term, left=left, right=term.right if rule in ("mul_right", "div") else operands[-1])
    return Negative(operands[0]) if rule == "neg" else term
