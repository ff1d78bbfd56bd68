"""From a claim at one size to a `Goal`. Every step is an equivalence.

Sizes are replaced by their values, `min` and `max` become cases, and denominators are cleared.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import product as choices
from typing import assert_never

from pybridge.engines.fast import unknowns as x
from pybridge.engines.fast.cases import Case, leaves_of, sign, together
from pybridge.engines.fast.conditions import (
    Atom,
    Condition,
    Relation,
    atom,
    every,
    negation,
    required,
    separate,
    some,
)
from pybridge.engines.fast.goal import Goal, Mean, probability
from pybridge.engines.fast.unknowns import Form, form, of_world
from pybridge.engines.summaries import Summary
from pybridge.engines.summary_problem import Problem
from pybridge.language import syntax as s
from pybridge.language.analysis import denominators
from pybridge.solver.clearing import Ratio, cleared
from pybridge.solver.polynomial import ONE, ZERO, Polynomial
from pybridge.solver.terms import Symbol, Unknown
from pybridge.solver.translate import Untranslatable

_RELATIONS: dict[str, Relation] = {"<": ">", "<=": ">=", ">": ">", ">=": ">=", "=": "=", "!=": "!="}


def _may_occur(event: Condition, bottom: Form) -> Condition:
    """A case's denominator can be zero only if its event has probability 0, and it then adds nothing."""
    return event is True or atom(bottom, "!=")


def _known(problem: Problem, fixed: Mapping[Unknown, Fraction]) -> dict[Unknown, Fraction | int]:
    """The unknowns that have only one value."""
    known: dict[Unknown, Fraction | int] = dict(fixed)
    if not problem.seen:
        known |= {x.GU: 1, x.PU: 1, x.HU: 1, x.N: 0}
    if not problem.most_unseen_facts:
        known |= {x.GS: 0, x.PU: 0}
    if not problem.unseen:
        known |= {x.GU: 0, x.HU: 0}
    return known


@dataclass
class _Normaliser:
    problem: Problem
    numbers: Mapping[Unknown, Fraction | int]
    events: list[Condition] = field(default_factory=list)
    means: list[Mean] = field(default_factory=list)
    known: dict[s.Term, list[Case]] = field(default_factory=dict)

    def formula(self, node: s.Formula) -> Condition:
        match node:
            case s.Not(operand):
                return negation(self.formula(operand))
            case s.Connective(operator, left, right):
                first, second = self.formula(left), self.formula(right)
                if operator == "<->":
                    return some(every(first, second), every(negation(first), negation(second)))
                if operator == "and":
                    return every(first, second)
                return some(first if operator == "or" else negation(first), second)
            case s.Comparison(operator, left, right):
                difference = s.Binary("-", right, left) if operator[0] == "<" else s.Binary("-", left, right)
                cases = self.cases(difference)
                return some(*(every(guard, sign(value, _RELATIONS[operator])) for guard, value in cases))
            case s.Member() | s.Same() | s.Quantified() | s.Surely() | s.DefinedFormula():
                raise Untranslatable(node)
        assert_never(node)

    def cases(self, term: s.Term) -> list[Case]:
        leaves = leaves_of(term)
        return [
            Case(guard, cleared(term, dict(zip(leaves, values, strict=True)).__getitem__).cancelled())
            for guard, values in together(list(map(self.leaf, leaves)))
        ]

    def leaf(self, term: s.Term) -> list[Case]:
        if term not in self.known:
            self.known[term] = [case for case in self._leaf(term) if case.guard is not False]
        return self.known[term]

    def _leaf(self, term: s.Term) -> list[Case]:
        if isinstance(term, s.Probability):
            return self.expectation([Case(self.formula(term.event), Ratio(ONE))])
        if isinstance(term, s.Expectation):
            return self.expectation(self.cases(term.term))
        if isinstance(term, s.Binary):
            found = []
            for guard, (left, right) in together([self.cases(term.left), self.cases(term.right)]):
                larger = sign((left - right).cancelled(), ">")
                first, second = (left, right) if term.operator == "max" else (right, left)
                found += [Case(every(guard, larger), first), Case(every(guard, negation(larger)), second)]
            return found
        return [Case(True, Ratio(self.quantity(term)))]

    def quantity(self, term: s.Term) -> Form:
        def named(unknown: Unknown) -> Form:
            return Polynomial.constant(self.numbers[unknown]) if unknown in self.numbers else form(unknown)

        if term == Summary.HALLUCINATION:
            return named(x.GU) - named(x.GS)
        if term in self.problem.sizes:
            return Polynomial.constant(self.problem.sizes[term])
        if term in x.OF_QUANTITY:
            return named(x.OF_QUANTITY[term])
        if isinstance(term, s.Scalar) and term.own:
            return named(x.free_parameters(self.problem.claim)[term])
        raise Untranslatable(term)

    def expectation(self, cases: list[Case]) -> list[Case]:
        """The sum of the cases' contributions, with all that is the same in every world taken outside."""
        addends = []
        for guard, value in cases:
            if guard is not False and value.numerator.terms:
                shared, event = separate(guard)
                part = self.contribution(event, value)
                shared = every(shared, _may_occur(event, part.bottom))
                both = Case(shared, part), Case(negation(shared), Ratio(ZERO))
                addends.append([case for case in both if case.guard is not False])
        return [Case(guard, sum(values, Ratio(ZERO))) for guard, values in together(addends)]

    def contribution(self, event: Condition, value: Ratio[Symbol]) -> Ratio[Symbol]:
        index, side = (None, True) if event is True else self.register(event)
        top, bottom = value.numerator, value.bottom
        if any(map(of_world, bottom.variables)):
            return Ratio(self.mean(Mean(index, side, top, bottom)))
        # On an event, g(U) is better kept inside: outside it would multiply the event's probability.
        parts = top.split(lambda y: y.varies or (y == x.GU.symbol and index is not None))
        if any(len(monomial) > 1 for monomial in parts):
            parts = top.split(of_world)
        if any(len(monomial) > 1 for monomial in parts):
            return Ratio(self.mean(Mean(index, side, top, ONE)), value.denominator)
        total = parts.pop((), ZERO) * (ONE if index is None else probability(index, side))
        for monomial, coefficient in parts.items():
            total += coefficient * self.mean(Mean(index, side, Polynomial.variable(*monomial), ONE))
        return Ratio(total, value.denominator)

    def register(self, event: Condition) -> tuple[int, bool]:
        if self.events and (complement := negation(event)) in self.events:
            return self.events.index(complement), False
        if event not in self.events:
            self.events.append(event)
        return self.events.index(event), True

    def mean(self, mean: Mean) -> Form:
        if mean not in self.means:
            self.means.append(mean)
        return form(x.mean_of(self.means.index(mean)))


def _equations(goal: Goal) -> dict[Unknown, Fraction]:
    """The parameters whose value the condition states."""
    equations = [
        p.polynomial.terms for p in required(goal.condition) if isinstance(p, Atom) and p.relation == "="
    ]
    return {
        unknown: Fraction(-terms.get((), 0), terms[unknown.symbol,])
        for terms, unknown in choices(equations, goal.parameters if equations else ())
        if terms.keys() - {()} == {(unknown.symbol,)}
    }


_divisors = lru_cache(maxsize=64)(denominators)


def normalise(problem: Problem, fixed: Mapping[Unknown, Fraction] | None = None) -> Goal:
    """The goal of refuting the problem's claim, with these values for some unknowns. May be `TooLarge`."""
    fixed = fixed or {}
    normaliser = _Normaliser(problem, _known(problem, fixed))
    shared, failure = separate(negation(normaliser.formula(problem.claim)))
    if failure is not True:
        shared = every(shared, atom(probability(*normaliser.register(failure)), ">"))
    nonzero = (normaliser.formula(s.Comparison("!=", term, s.ZERO)) for term in _divisors(problem.claim))
    defined, surely = separate(every(*nonzero))
    goal = Goal(problem, every(shared, defined), surely, (*normaliser.events,), (*normaliser.means,), fixed)
    return normalise(problem, {**fixed, **stated}) if (stated := _equations(goal)) else goal
