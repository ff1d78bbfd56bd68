"""Proofs by contradiction, as data that Lean and sympy can each check.

A hypothesis carries the reason why it holds, so a proof mentions only what it uses.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from pybridge.language.syntax import Binary, Comparison, Connective, Formula, Not, Term


class Reason:
    @property
    def needs(self) -> Iterable[Hypothesis]:
        """The hypotheses from which this one is derived."""
        return ()

    @property
    def discharged(self) -> Iterable[Hypothesis]:
        """What is only supposed, for the sake of this derivation."""
        return ()


@dataclass(frozen=True, eq=False)
class Hypothesis:
    formula: Formula
    reason: Reason

    @cached_property
    def support(self) -> frozenset[Hypothesis]:
        """This hypothesis, and all that it rests on."""
        return support(self.reason.needs) | {self}

    @cached_property
    def suppositions(self) -> frozenset[Hypothesis]:
        """The premises and cases under which it holds."""
        if isinstance(self.reason, Supposed):
            return frozenset({self})
        return (
            frozenset()
            .union(*(need.suppositions for need in self.reason.needs))
            .difference(self.reason.discharged)
        )


def support(hypotheses: Iterable[Hypothesis]) -> frozenset[Hypothesis]:
    return frozenset().union(*(hypothesis.support for hypothesis in hypotheses))


@dataclass(frozen=True)
class Given(Reason):
    """It is in scope under this name."""

    name: str


class Supposed(Reason):
    """A premise, a case, or the negation of a goal."""


@dataclass(frozen=True)
class Part(Reason):
    """One of `parts(whole.formula)`."""

    whole: Hypothesis
    index: int

    @property
    def needs(self) -> Iterable[Hypothesis]:
        return [self.whole]


class Factor(Part):
    """One operand of a product, quotient, power or negative that is not zero is not zero."""


@dataclass(frozen=True)
class Extremum(Reason):
    """`min` or `max` is one of its operands."""

    term: Binary


class Gap(Reason):
    """No whole number lies strictly between two consecutive ones."""


class Totality(Reason):
    """`a <= b or a > b`."""


@dataclass(frozen=True)
class Slack:
    """The larger side of a comparison less the smaller. An equation has its right side as the larger."""

    hypothesis: Hypothesis
    backwards: bool = False


@dataclass(frozen=True)
class Square:
    base: Term


Multiplicand = Slack | Square


@dataclass(frozen=True, eq=False)
class Contradiction:
    """A weighted sum of products that is positive and identically zero. `signs` are its denominators'."""

    products: tuple[tuple[int, tuple[Multiplicand, ...]], ...]
    signs: tuple[Hypothesis, ...]

    @property
    def compared(self) -> list[Hypothesis]:
        factors = (factor for _, product in self.products for factor in product)
        return list(dict.fromkeys(factor.hypothesis for factor in factors if isinstance(factor, Slack)))

    @property
    def needs(self) -> list[Hypothesis]:
        return [*self.signs, *self.compared]


@dataclass(frozen=True, eq=False)
class Cases:
    """A contradiction from each of `alternatives(disjunction.formula)`."""

    disjunction: Hypothesis
    branches: tuple[tuple[Hypothesis, Refutation], ...]

    @property
    def needs(self) -> list[Hypothesis]:
        return [self.disjunction, *(need for _, branch in self.branches for need in branch.needs)]


Refutation = Contradiction | Cases


@dataclass(frozen=True, eq=False)
class Argument(Reason):
    """Suppose the left sides of the goal's outermost arrows and the negation of the rest, and refute them."""

    premises: tuple[Hypothesis, ...]
    negation: Hypothesis
    refutation: Refutation

    @property
    def needs(self) -> Iterable[Hypothesis]:
        return self.refutation.needs

    @property
    def discharged(self) -> Iterable[Hypothesis]:
        splits = (step for step in steps(self.refutation) if isinstance(step, Cases))
        return [*self.premises, self.negation, *(case for split in splits for case, _ in split.branches)]


def steps(refutation: Refutation) -> Iterator[Refutation]:
    yield refutation
    if isinstance(refutation, Cases):
        for _, branch in refutation.branches:
            yield from steps(branch)


def in_order(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    """These and all that they rest on, each after what it needs."""
    ordered: dict[Hypothesis, None] = {}

    def visit(hypothesis: Hypothesis) -> None:
        if hypothesis not in ordered:
            for need in hypothesis.reason.needs:
                visit(need)
            ordered[hypothesis] = None

    for hypothesis in hypotheses:
        visit(hypothesis)
    return list(ordered)


def parts(formula: Formula) -> list[Formula]:
    """What a conjunction says; nothing for any other formula."""
    match formula:
        case Connective("and", left, right):
            return [left, right]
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
