"""Asks z3 whether hypotheses can hold together over the reals.

The answers only steer the search: they stop it early, and say which case split matters.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pybridge.engines.prove.arithmetic.clearing import Clearing, unknowns
from pybridge.engines.prove.arithmetic.formulas import alternatives, is_test, oriented, parts
from pybridge.engines.prove.arithmetic.products import Form, Inequality
from pybridge.engines.summaries import Summary
from pybridge.language.evaluation import Bound, Valuation
from pybridge.language.normal import meaning
from pybridge.language.structure import Structure
from pybridge.language.syntax import (
    Comparison,
    Expectation,
    Formula,
    Indicator,
    Not,
    Probability,
    Quantity,
    Term,
)
from pybridge.proof.tree import Fact
from pybridge.solver import smt, terms

#: z3's own count of steps, which unlike a time limit does not depend on the machine or its load.
_EFFORT = 60_000
_MOST_SECONDS = 1.0
#: With K and |O| fixed at one of these, z3 finds at once most points that it cannot find otherwise.
_SAMPLES: list[dict[Any, int]] = [
    *({Summary.SPARSITY: K, Summary.SEEN: seen} for K, seen in ((53, 12), (3, 1), (1, 0), (2, 2))),
    # Some points exist only where K/|U| is small and |O|·K/|U| is not.
    {Summary.SPARSITY: 1000, Summary.SEEN: 400, Summary.UNSEEN: 10**5, Summary.CORPUS_SIZE: 10**4},
]


class Point(Valuation):
    """A value for each unknown. `value` and `truth` raise `KeyError` for any other."""

    def __init__(self, values: Mapping[Term, Fraction]) -> None:
        super().__init__(Structure({}, (), ()))
        self.values = values

    @property
    def numbered(self) -> dict[int, Fraction]:
        """As `Variables` numbers them."""
        return dict(enumerate(self.values.values()))

    def value(self, term: Term, world: int = 0, bound: Bound | None = None) -> Fraction:
        known = term in self.values or isinstance(term, Quantity | Probability | Expectation)
        return self.values[term] if known else super().value(term)

    def truth(self, formula: Formula, world: int = 0, bound: Bound | None = None) -> bool:
        is_plain_test = is_test(formula) and not isinstance(formula, Not)
        return self.values[Indicator(formula)] > 0 if is_plain_test else super().truth(formula)

    def satisfies(self, formula: Formula) -> bool:
        """False also where the formula has no value."""
        try:
            return self.truth(formula)
        except (KeyError, ZeroDivisionError):
            return False


def is_identity(formula: Formula) -> bool:
    """Whether it weakly compares two terms that are equal as rational functions. One random point tells."""
    if not (isinstance(formula, Comparison) and formula.operator in ("<=", "=", ">=")):
        return False
    values: dict[object, Fraction] = {}
    draw, terms = random.Random(0), unknowns(formula)
    point = Point({x: values.setdefault(meaning(x), Fraction(draw.getrandbits(40) + 1)) for x in terms})
    with suppress(ZeroDivisionError):
        return any(view(formula.left) == view(formula.right) for view in (point.value, meaning))
    return False


class Oracle:
    def __init__(self, clearing: Clearing) -> None:
        self.clearing = clearing

    def solve(self, hypotheses: Iterable[Fact], seconds: float) -> Point | bool:
        """A point where they hold; else False if there is none, and True if there may be."""
        truths = [self._truth(hypothesis.formula) for hypothesis in hypotheses]
        queries: list[tuple[list[terms.Truth], smt.Method]] = [
            ([], "nlsat"),
            *((sizes, "nlsat") for sizes in self._samples()),
            ([], "smt"),
        ]
        for narrowing, method in queries:
            answer = self._ask([*truths, *narrowing], seconds, method)
            if isinstance(answer, Point) or not (answer or narrowing):
                return answer
        return True

    def refutes(self, hypotheses: Iterable[Fact], seconds: float) -> bool:
        return self._ask([self._truth(each.formula) for each in hypotheses], seconds, "nlsat") is False

    def interior(self, inequalities: Sequence[Inequality], seconds: float) -> Point | None:
        """A point where they hold; if possible, one where none is tight but those that make up equations."""
        opposites = {one.polynomial.scaled(-1) for one in inequalities}
        holds = [
            terms.compare(0, "<" if one.strict else "<=", _value(one.polynomial)) for one in inequalities
        ]
        loose = [
            terms.compare(0, "<", _value(one.polynomial))
            for one in inequalities
            if one.polynomial not in opposites
        ]
        # z3 prefers small values, at which unrelated terms tend to coincide.
        for narrowing in [*(loose + sizes for sizes in self._samples()[:1]), loose, []]:
            if isinstance(point := self._ask(holds + narrowing, seconds, "nlsat"), Point):
                return point
        return None

    def _samples(self) -> list[list[terms.Truth]]:
        present = list(enumerate(self.clearing.variables.terms))
        fixed = ([terms.equal(_unknown(i), each[x]) for i, x in present if x in each] for each in _SAMPLES)
        return [equations for equations in fixed if equations]

    def _ask(self, truths: list[terms.Truth], seconds: float, method: smt.Method) -> Point | bool:
        solution = smt.solve(terms.all_of(truths), min(seconds, _MOST_SECONDS), _EFFORT, method)
        if solution.status == "sat":
            return Point({x: solution[_unknown(i)] for i, x in enumerate(self.clearing.variables.terms)})
        return solution.status == "unknown"

    def _truth(self, formula: Formula) -> terms.Truth:
        if not self.clearing.can_clear(formula):
            return True
        if is_test(formula):
            test = formula.operand if isinstance(formula, Not) else formula
            value = _unknown(self.clearing.variables.index(Indicator(test)))
            return terms.compare(value, "=", int(test is formula))
        if pieces := parts(formula):
            return terms.all_of(map(self._truth, pieces))
        if cases := alternatives(formula):
            return terms.any_of(map(self._truth, cases))
        return terms.compare(
            0, oriented(formula).operator, _value(self.clearing.difference(formula).numerator)
        )


def _unknown(variable: int) -> terms.Real:
    return terms.unknown(f"x{variable}")


@lru_cache(maxsize=4096)
def _value(polynomial: Form) -> terms.Value:
    return terms.expanded(polynomial, _unknown)
