"""What a counterexample at one size must satisfy, in a normal form.

Sizes are replaced by their values, denominators are cleared, and `min` and `max` become cases. The
hallucination rate is written `gU - gS@`, where S is the set of unseen facts. Every step is an equivalence.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from pybridge.engines.fast.conditions import (
    Atom,
    Condition,
    Relation,
    all_of,
    any_of,
    atom,
    atoms,
    negation,
    required,
    text,
    variables,
    varies,
)
from pybridge.engines.fast.polynomial import ONE, ZERO, Polynomial, TooLarge, of_world
from pybridge.engines.fast.script import product, rational
from pybridge.engines.problem import Problem
from pybridge.engines.summaries import Assumed, Summary
from pybridge.language import syntax
from pybridge.language.syntax import Quantity

PARAMETERS = ("delta", "r", "n")
_MOST_CASES = 256
_HIGHEST_DEGREE = 64
_RELATIONS: dict[str, Relation] = {"<": ">", "<=": ">=", ">": ">", ">=": ">=", "=": "=", "!=": "distinct"}


class Mean(NamedTuple):
    """The expectation of `top / bottom` on one side of an event, or on all worlds if `event` is `None`."""

    event: int | None
    side: bool
    top: Polynomial
    bottom: Polynomial

    @property
    def summary(self) -> str | None:
        """The variable whose expectation this is, if it is that simple."""
        name = min(self.top.variables, default="")
        return name if self.bottom is ONE and self.top == Polynomial.variable(name) else None

    def defines(self, name: str) -> str:
        """That `name` is the quotient in one world. Its case may not occur, and `bottom` can then be 0."""
        if self.bottom is ONE:
            return f"(= {name} {self.top})"
        return f"(or (= {self.bottom} 0) (= {product(name, str(self.bottom))} {self.top}))"


@dataclass(frozen=True)
class Goal:
    """`condition` holds, and `surely` holds in every world.

    `Pi` is the probability of `events[i]`, and `Ei` the value of `means[i]`. `condition` speaks of the
    worlds only through these. `fixed` gives the variables that have been replaced by numbers.
    """

    problem: Problem
    condition: Condition
    surely: Condition
    events: tuple[Condition, ...]
    means: tuple[Mean, ...]
    fixed: Mapping[str, Fraction]

    @cached_property
    def variables(self) -> frozenset[str]:
        names = variables(self.condition).union(*map(variables, (self.surely, *self.events)))
        return frozenset(names.union(*(mean.top.variables | mean.bottom.variables for mean in self.means)))

    def assumes(self, assumption: Assumed) -> bool:
        return assumption in self.problem.assumptions

    @cached_property
    def factors(self) -> frozenset[str]:
        """The variables that are multiplied by a variable."""
        conditions = (self.condition, self.surely, *self.events)
        polynomials = [part.polynomial for condition in conditions for part in atoms(condition)]
        polynomials += [polynomial for mean in self.means for polynomial in (mean.top, mean.bottom)]
        return frozenset(name for p in polynomials for m in p.terms if len(m) > 1 for name in m)

    @cached_property
    def irregularity(self) -> Polynomial | None:
        """By what factor a statement's chance of being a fact may exceed the mean, if there is a limit."""
        if self.assumes(Assumed.REGULAR_FACTS):
            return ONE
        if not self.assumes(Assumed.R_REGULAR_FACTS):
            return None
        if "r" in self.fixed:
            return Polynomial.constant(self.fixed["r"])
        return Polynomial.variable("r") if "r" in self.variables else None

    def largest_chance(self, mean: str) -> str:
        """What r-Regular Facts allows one statement, given the mean chance of being a fact."""
        return f"(* {self.irregularity} {mean})" if "r" in self.fixed else product("r", mean)

    @cached_property
    def chance(self) -> Polynomial:
        """q, a bound on each unseen statement's chance of being a fact."""
        if self.irregularity is None or not self.problem.unseen:
            return ONE
        return self.irregularity.scaled(Fraction(self.problem.most_unseen_facts, self.problem.unseen))

    @cached_property
    def formulas(self) -> list[str]:
        """The condition, and the ranges of the parameters."""
        seen = self.problem.seen
        ranges = {"r": "(>= r 1)", "n": f"(or (= n {seen}) (>= n {seen + 1}))"}
        return [
            text(self.condition),
            *(ranges[name] for name in ranges if name in self.variables or name in self.fixed),
            *(f"(= {name} {rational(value)})" for name, value in self.fixed.items()),
        ]


class _Case(NamedTuple):
    """Where `guard` holds, a term equals `top / bottom`. A term's guards exclude each other and cover all."""

    guard: Condition
    top: Polynomial
    bottom: Polynomial = ONE


def _quotient(guard: Condition, top: Polynomial, bottom: Polynomial) -> _Case:
    if bottom is ONE or not bottom.terms:
        return _Case(guard, top)
    for name in max(bottom.terms):
        if all(name in monomial for monomial in (*top.terms, *bottom.terms)):
            top, bottom = top.without(name), bottom.without(name)
    scale = 1 / bottom.leading
    return _Case(guard, top.scaled(scale), bottom.scaled(scale) if bottom.value is None else ONE)


def _sum(guard: Condition, left: _Case, right: _Case) -> _Case:
    if left.bottom == right.bottom:
        return _Case(guard, left.top + right.top, left.bottom)
    return _quotient(guard, left.top * right.bottom + right.top * left.bottom, left.bottom * right.bottom)


def _negative(case: _Case) -> _Case:
    return _Case(case.guard, -case.top, case.bottom)


def _sign(case: _Case, relation: Relation) -> Condition:
    """`top / bottom relation 0`, where `bottom` is not zero."""
    never_negative = all(
        value > 0 and all(monomial.count(name) % 2 == 0 for name in monomial if name[0] in "dE")
        for monomial, value in case.bottom.terms.items()
    )
    if never_negative or relation in ("=", "distinct"):
        return atom(case.top, relation)
    positive = atom(case.bottom, ">")
    return any_of(
        all_of(positive, atom(case.top, relation)), all_of(negation(positive), atom(-case.top, relation))
    )


def _quantities(problem: Problem, fixed: Mapping[str, Fraction]) -> dict[Quantity, Polynomial]:
    known: dict[str, Fraction | int] = dict(fixed)
    if not problem.seen:
        known |= {"gU": 1, "pU@": 1, "hU@": 1, "n": 0}
    if not problem.most_unseen_facts:
        known |= {"gS@": 0, "pU@": 0}
    if not problem.unseen:
        known |= {"gU": 0, "hU@": 0}

    def named(name: str) -> Polynomial:
        return Polynomial.constant(known[name]) if name in known else Polynomial.variable(name)

    return {
        Summary.HALLUCINATION: named("gU") - named("gS@"),
        Summary.INNOVATION: named("gU"),
        Summary.MISSING_MASS: named("pU@"),
        Summary.COARSE_MISSING_MASS: named("hU@"),
        Summary.MISCALIBRATION: named("Mis@"),
        Summary.TOTAL_VARIATION: named("TV@"),
        Summary.CORPUS_SIZE: named("n"),
        Summary.DELTA: named("delta"),
        Summary.R: named("r"),
        Summary.SPARSITY: Polynomial.constant(problem.sparsity),
        Summary.SEEN: Polynomial.constant(problem.seen),
        Summary.UNSEEN: Polynomial.constant(problem.unseen),
        Summary.OMEGA: Polynomial.constant(problem.omega),
    }


@dataclass
class _Normaliser:
    quantities: dict[Quantity, Polynomial]
    defined: list[Condition] = field(default_factory=list)
    events: list[Condition] = field(default_factory=list)
    means: list[Mean] = field(default_factory=list)

    def formula(self, node: syntax.Formula) -> Condition:
        if isinstance(node, syntax.Not):
            return negation(self.formula(node.operand))
        if isinstance(node, syntax.Connective):
            left, right = self.formula(node.left), self.formula(node.right)
            if node.operator == "and":
                return all_of(left, right)
            return any_of(left if node.operator == "or" else negation(left), right)
        assert isinstance(node, syntax.Comparison)
        larger, smaller = (node.right, node.left) if node.operator[0] == "<" else (node.left, node.right)
        cases = self.combine("-", self.term(larger), self.term(smaller))
        return any_of(*(all_of(case.guard, _sign(case, _RELATIONS[node.operator])) for case in cases))

    def term(self, node: syntax.Term) -> list[_Case]:
        match node:
            case _ if isinstance(node, Quantity):
                return [_Case(True, self.quantities[node])]
            case syntax.Number(value):
                return [_Case(True, Polynomial.constant(value))]
            case syntax.Negative(operand):
                return [_negative(case) for case in self.term(operand)]
            case syntax.Binary(operator, left, right):
                return self.combine(operator, self.term(left), self.term(right))
            case syntax.Power(base, exponent):
                return [self.power(case, exponent) for case in self.term(base)]
            case syntax.Probability(event):
                return self.expectation([_Case(self.formula(event), ONE)])
            case syntax.Expectation(term):
                return self.expectation(self.term(term))

    @staticmethod
    def power(case: _Case, exponent: int) -> _Case:
        if (value := case.top.value) is not None and case.bottom is ONE:
            return _Case(case.guard, Polynomial.constant(value**exponent))
        if exponent * max(map(len, (*case.top.terms, *case.bottom.terms))) > _HIGHEST_DEGREE:
            raise TooLarge
        top = bottom = ONE
        for _ in range(exponent):
            top, bottom = top * case.top, bottom * case.bottom
        return _Case(case.guard, top, bottom)

    def combine(self, operator: str, lefts: list[_Case], rights: list[_Case]) -> list[_Case]:
        if len(lefts) * len(rights) > _MOST_CASES:
            raise TooLarge
        if operator == "/":
            self.defined.append(any_of(*(all_of(c.guard, atom(c.top, "distinct")) for c in rights)))
        pairs = ((left, right) for left in lefts for right in rights)
        return [case for pair in pairs for case in self.apply(operator, *pair) if case.guard is not False]

    @staticmethod
    def apply(operator: str, left: _Case, right: _Case) -> Iterator[_Case]:
        guard = all_of(left.guard, right.guard)
        if operator == "+":
            yield _sum(guard, left, right)
        elif operator == "-":
            yield _sum(guard, left, _negative(right))
        elif operator == "*":
            yield _quotient(guard, left.top * right.top, left.bottom * right.bottom)
        elif operator == "/":
            yield _quotient(guard, left.top * right.bottom, left.bottom * right.top)
        else:
            left_larger = _sign(_sum(guard, left, _negative(right)), ">")
            first, second = (left, right) if operator == "max" else (right, left)
            yield first._replace(guard=all_of(guard, left_larger))
            yield second._replace(guard=all_of(guard, negation(left_larger)))

    def expectation(self, cases: list[_Case]) -> list[_Case]:
        """The sum of the cases' contributions, with all that is the same in every world taken outside."""
        result = [_Case(True, ZERO)]
        for case in cases:
            if case.guard is False or not case.top.terms:
                continue
            shared, event = _separate(case.guard)
            top, bottom = self.contribution(event, case)
            shared = all_of(shared, _may_occur(event, bottom))
            contribution = [_Case(shared, top, bottom), _Case(negation(shared), ZERO)]
            result = self.combine("+", result, [part for part in contribution if part.guard is not False])
        return result

    def contribution(self, event: Condition, case: _Case) -> tuple[Polynomial, Polynomial]:
        index, side = (None, True) if event is True else self.register(event)
        if any(map(of_world, case.bottom.variables)):
            return self.mean(Mean(index, side, case.top, case.bottom)), ONE
        # On an event, g(U) is better kept inside: outside it would multiply the event's probability.
        parts = case.top.split(lambda name: of_world(name) or (name == "gU" and index is not None))
        if any(len(monomial) > 1 for monomial in parts):
            parts = case.top.split(of_world)
        if any(len(monomial) > 1 for monomial in parts):
            return self.mean(Mean(index, side, case.top, ONE)), case.bottom
        top = parts.pop((), ZERO) * (ONE if index is None else probability(index, side))
        for monomial, coefficient in parts.items():
            top += coefficient * self.mean(Mean(index, side, Polynomial.variable(*monomial), ONE))
        return top, case.bottom

    def register(self, event: Condition) -> tuple[int, bool]:
        if self.events and (complement := negation(event)) in self.events:
            return self.events.index(complement), False
        if event not in self.events:
            self.events.append(event)
        return self.events.index(event), True

    def mean(self, mean: Mean) -> Polynomial:
        if mean not in self.means:
            self.means.append(mean)
        return Polynomial.variable(f"E{self.means.index(mean)}")


def _may_occur(event: Condition, bottom: Polynomial) -> Condition:
    """A case's denominator can be zero only if its event has probability 0, and it then adds nothing."""
    return event is True or atom(bottom, "distinct")


def probability(event: int, side: bool) -> Polynomial:
    """That of an event, or of its complement."""
    variable = Polynomial.variable(f"P{event}")
    return variable if side else ONE - variable


def _separate(condition: Condition) -> tuple[Condition, Condition]:
    """The conjuncts that are the same in every world, and the others."""
    parts = [(varies(part), part) for part in required(condition)]
    return all_of(*(p for varying, p in parts if not varying)), all_of(
        *(p for varying, p in parts if varying)
    )


def _equations(condition: Condition) -> dict[str, Fraction]:
    """The parameters whose value the condition states."""
    found: dict[str, Fraction] = {}
    for part in required(condition):
        if isinstance(part, Atom) and part.relation == "=":
            terms = part.polynomial.terms
            found |= {
                name: -terms.get((), Fraction(0)) for name in PARAMETERS if {*terms} - {()} == {(name,)}
            }
    return found


def normalise(problem: Problem, fixed: Mapping[str, Fraction] | None = None) -> Goal:
    """The goal of refuting the problem's claim, with these values for some variables. May be `TooLarge`."""
    fixed = fixed or {}
    normaliser = _Normaliser(_quantities(problem, fixed))
    shared, failure = _separate(negation(normaliser.formula(problem.claim)))
    if failure is not True:
        shared = all_of(shared, atom(probability(*normaliser.register(failure)), ">"))
    defined, surely = _separate(all_of(*normaliser.defined))
    condition = all_of(shared, defined)
    if stated := _equations(condition):
        return normalise(problem, {**fixed, **stated})
    return Goal(problem, condition, surely, tuple(normaliser.events), tuple(normaliser.means), fixed)
