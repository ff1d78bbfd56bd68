"""Proves a formula of ordered fields from hypotheses. `innovation algebra` and `prove` both use this.

It supposes the opposite, settles the signs of the denominators, splits into cases where it must, and closes
each case with a sum of products that is positive and identically zero.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product

from pybridge.engines.prove.arithmetic import splits
from pybridge.engines.prove.arithmetic.clearing import is_parameter
from pybridge.engines.prove.arithmetic.elimination import Multiple, factorised, vanishing_sum
from pybridge.engines.prove.arithmetic.formulas import alternatives
from pybridge.engines.prove.arithmetic.models import Oracle, Point
from pybridge.engines.prove.arithmetic.scope import Scope
from pybridge.grouping import irreducible
from pybridge.language.printing import to_text
from pybridge.language.syntax import ZERO, Comparison, Connective, Formula, Not, Term
from pybridge.proof.tree import (
    Fact,
    Rule,
    by_cases,
    by_contradiction,
    by_logic,
    facts_in,
    generalised,
    suppose,
)
from pybridge.solver.worker import OUT_OF_TIME

_SIGN_PRODUCTS = 500
_MOST_GAPS, _FEW_CONSTRAINTS, _FEW_LEMMAS = 8, 10, 6
_SHORT_PRODUCTS, _LARGE = 1500, 1000
_MOST_WITH_SQUARES = 4000
#: How much of the depth a split uses up if it is made on speculation.
_SPECULATION = 3
#: The least degree that is factored, and the degree from which that is tried before the many products.
_LEAST_TO_FACTOR, _HIGH_DEGREE = 3, 5
_MOST_ROUNDS, _MOST_MULTIPLIERS = 10, 2


class Stuck(Exception):
    """No contradiction was found in `scope`. At `point`, if there is one, all of its hypotheses hold."""

    def __init__(self, scope: Scope, point: Point | None) -> None:
        super().__init__("no contradiction was found")
        self.scope, self.point = scope, point

    def values(self, terms: Iterable[Term]) -> str:
        """Those of these unknowns at the point."""
        known = self.point.values if self.point else {}
        shown = {term: known[term].limit_denominator(10**6) for term in terms if term in known}
        return ", ".join(f"{to_text(term)} = {value}" for term, value in shown.items())


@dataclass(frozen=True)
class Engine:
    """`most_products` bounds each linear program, and `depth` the nesting of splits that no hypothesis asks
    for. Where all else fails, `breadth` splits are tried on speculation.

    Hypotheses about unknowns that are not `relevant` are ignored. `extend` is asked for more hypotheses when
    those in hand all hold at a point. Before that, `violated` is asked for those of the `offered` lemmas
    that fail there.
    """

    deadline: float
    most_products: int = 20_000
    depth: int = 6
    breadth: int = 4
    relevant: Callable[[Term], bool] = field(default=lambda _: True)
    extend: Callable[[Scope, Point], Scope | None] | None = None
    violated: Callable[[Scope, Point], list[Fact]] = field(default=lambda *_: [])
    offered: Sequence[Fact] = ()

    def prove(self, goal: Formula, hypotheses: Iterable[Fact], pressing: Sequence[Fact] = ()) -> Fact:
        """`pressing` hypotheses count as premises. Raises `Stuck`, `TimeoutError` or `TooLarge`."""
        premises = []
        while isinstance(goal, Connective) and goal.operator == "->":
            premises.append(suppose(goal.left))
            goal = goal.right
        negation = suppose(Not(goal), is_denial=True)
        urgent = {each.formula for each in pressing}
        scope = Scope().assume((each for each in hypotheses if each.formula not in urgent), self.relevant)
        scope = scope.assume([negation, *pressing, *premises], self.relevant, True)
        return generalised(by_contradiction(goal, negation, self._refute(scope, 0, self.depth)), *premises)

    def glance(self, goal: Formula, scope: Scope) -> Fact | None:
        """A comparison as a lemma, if it follows with no case split from a few short products."""
        negation = suppose(Not(goal), is_denial=True)
        of_parameters = [known for known in scope.comparisons if is_parameter(known.formula)]
        choices = [of_parameters] * is_parameter(goal) + [list(scope.comparisons)]
        for most, known in product((0, _SIGN_PRODUCTS), choices):
            supposed = replace(scope, comparisons=(negation, *known))
            # z3 finds a point far sooner than all the products fail.
            is_open = not (
                most and isinstance(Oracle(scope.clearing).solve(supposed.comparisons, self.seconds), Point)
            )
            if is_open and (found := supposed.contradiction(most, self.seconds)):
                return by_contradiction(goal, negation, found)
        return None

    @property
    def seconds(self) -> float:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise TimeoutError(OUT_OF_TIME)
        return left

    def _refute(self, scope: Scope, gaps: int, depth: int) -> Fact:
        if conflict := scope.conflict:
            return conflict
        scope = self.with_signs(scope)
        if cases := next(scope.cases_for_signs(), None):
            return self._split(scope, cases, gaps, depth)

        oracle = Oracle(scope.clearing)
        point = oracle.solve(scope.hypotheses, self.seconds)
        if isinstance(point, Point):
            lemmas, point = self._refined(scope, point)
            if lemmas:
                return self._refute(scope.assume(lemmas, self.relevant), gaps, depth)
            pressing = [other for other in scope.disjunctions if other in scope.pressing]
            if self.extend and pressing:
                return self._split(scope, pressing[0], gaps, depth)
            if self.extend and (wider := self.extend(scope, point)):
                return self._refute(wider, gaps, depth)
            if gaps < _MOST_GAPS and (gap := next(splits.gaps(scope, point), None)):
                return self._refute(scope.assume([gap], self.relevant), gaps + 1, depth)
            raise Stuck(scope, point)

        usable = [other for other in scope.disjunctions if scope.clearing.can_clear(other.formula)]
        point = oracle.solve(scope.units, self.seconds) if usable else point
        if isinstance(point, Point):
            return self._split(scope, self._needed(scope, usable, point), gaps, depth)
        pressing = [other for other in usable if other in scope.pressing]
        with suppress(Stuck):
            return self._by_factoring(scope, gaps, depth, is_early=True)
        # Products of large numbers need the slow, exact simplex, and a proof can mostly do without them.
        small = scope.only(lambda each: all(-_LARGE < x < _LARGE for x in each.primitive()[1].terms.values()))
        is_enough = len(small.constraints) < len(scope.constraints) and oracle.refutes(
            small.comparisons, self.seconds
        )
        if is_enough and (found := self._by_products(small, _SHORT_PRODUCTS)):
            return found
        if (point is False or not pressing) and (found := self._by_products(scope, _SHORT_PRODUCTS)):
            return found
        is_crowded = point is False and len(scope.constraints) > _FEW_CONSTRAINTS
        if is_crowded and (found := self._by_products(self._core(scope), _SHORT_PRODUCTS)):
            return found
        if pressing:
            return self._split(scope, pressing[0], gaps, depth)
        for term in splits.multipliers(scope)[:_MOST_MULTIPLIERS] if point is False and depth else ():
            positive = scope.assume([suppose(Comparison(">", term, ZERO))], self.relevant)
            if positive.contradiction(_SIGN_PRODUCTS, self.seconds):
                with suppress(Stuck):
                    return self._split(scope, splits.by_zero(term), gaps, depth - 1)
        with suppress(Stuck):
            return self._by_elimination(scope, gaps, depth)
        with suppress(Stuck):
            return self._by_factoring(scope, gaps, depth, is_early=False)
        if found := self._by_products(scope, self.most_products):
            return found
        if depth >= _SPECULATION:
            for disjunction in [*splits.boundaries(scope), *usable][: self.breadth]:
                with suppress(Stuck):
                    return self._split(scope, disjunction, gaps, depth - _SPECULATION)
        raise Stuck(scope, None)

    def _refined(self, scope: Scope, point: Point) -> tuple[list[Fact], Point]:
        """A few lemmas that leave no point at all; or else none, and a point that no lemma rules out."""

        def solved(lemmas: Sequence[Fact]) -> tuple[Scope, Point | bool]:
            wider = self.with_signs(replace(scope, clearing=signed.clearing).assume(lemmas, self.relevant))
            return wider, Oracle(wider.clearing).solve(wider.hypotheses, self.seconds)

        def is_enough(answer: bool, lemmas: Sequence[Fact]) -> bool:
            return bool(lemmas) and solved(lemmas)[1] in (False, answer)

        lemmas, signed = list[Fact](), scope
        for _ in range(_MOST_ROUNDS):
            if not (more := [x for x in self.violated(signed, point) if x.formula not in signed.assumed]):
                break
            signed, answer = solved(lemmas := [*lemmas, *more])
            if not isinstance(answer, Point):
                # Where z3 gives up, or would have to leave out many in turn, a linear program may pick them.
                pool = signed.assume(self.offered, self.relevant) if answer else signed
                if (answer or len(lemmas) > _FEW_LEMMAS) and (found := pool.by_adding(self.seconds)):
                    return [x for x in facts_in(found, but=scope.comparisons) if x in pool.comparisons], point
                # Those that came last are the most far-fetched, so they are the first to go.
                return irreducible(lemmas, partial(is_enough, answer)), point
            point = answer
        return [], point

    def _core(self, scope: Scope) -> Scope:
        """With only as many comparisons as z3 needs for the contradiction."""
        needed = irreducible(scope.comparisons, lambda x: Oracle(scope.clearing).refutes(x, self.seconds))
        return replace(scope, comparisons=tuple(needed))

    def _by_products(self, scope: Scope, most: int) -> Fact | None:
        plain = scope.contradiction(most, self.seconds) or scope.by_equations(_SIGN_PRODUCTS, self.seconds)
        return plain or scope.contradiction(min(most, _MOST_WITH_SQUARES), self.seconds, with_squares=True)

    def _by_elimination(self, scope: Scope, gaps: int, depth: int) -> Fact:
        linear = scope.linear_variables(scope.constraints)
        reduced = scope.only(lambda each: linear.isdisjoint(each.variables))
        worthwhile = len(reduced.constraints) < len(scope.constraints)
        sample = Oracle(scope.clearing).interior(reduced.constraints, self.seconds) if worthwhile else None
        summands = vanishing_sum(scope.constraints, linear, sample.numbered, self.seconds) if sample else None
        return self._by_signs(scope, reduced, summands, gaps, depth)

    def _by_factoring(self, scope: Scope, gaps: int, depth: int, is_early: bool) -> Fact:
        """The strict inequality of the highest degree may be a product whose factors have the wrong signs."""
        degree = max((x.polynomial.degree for x in scope.constraints if x.strict), default=0)
        if degree < _LEAST_TO_FACTOR or is_early != (degree >= _HIGH_DEGREE):
            raise Stuck(scope, None)
        strict = max((x for x in scope.solved if x.strict), key=lambda x: x.polynomial.degree)
        reduced = scope.only(lambda each: each.degree < degree)
        sample = Oracle(scope.clearing).interior(reduced.constraints, self.seconds)
        return self._by_signs(
            scope, reduced, factorised(strict, sample.numbered) if sample else None, gaps, depth
        )

    def _by_signs(
        self, scope: Scope, reduced: Scope, summands: list[Multiple] | None, gaps: int, depth: int
    ) -> Fact:
        """From a vanishing sum, once the `reduced` scope gives the signs of its factors."""
        if not summands:
            raise Stuck(scope, None)
        signs = {known.polynomial: known for known in reduced.constraints}
        factors = list(dict.fromkeys(factor for summand in summands for factor in summand.factors))
        for factor in factors:
            if factor not in signs and (lemma := self._sign(scope.clearing.variables.term(factor), reduced)):
                (signs[factor],) = scope.clearing.constraints(lemma)
        if signs.keys() >= set(factors):
            products = [
                (
                    x.weight,
                    [
                        *filter(None, [x.constraint, *map(signs.get, x.factors)]),
                        *map(scope.square, x.squared),
                    ],
                )
                for x in summands
            ]
            if any(all(factor.strict for factor in each) for _, each in products):
                return scope.summed(products)
        doubtful = [factor for factor in factors if factor not in signs]
        doubtful += [f for f in factors if f in signs and not signs[f].strict and f.scaled(-1) not in signs]
        if not (depth and doubtful):
            raise Stuck(scope, None)
        return self._split(scope, splits.by_sign(scope.clearing.variables.term(doubtful[0])), gaps, depth - 1)

    def _sign(self, term: Term, scope: Scope) -> Fact | None:
        """That the term is positive, or failing that nonnegative."""
        for goal in (Comparison(">", term, ZERO), Comparison(">=", term, ZERO)):
            negation = suppose(Not(goal), is_denial=True)
            with suppress(Stuck):
                refutation = replace(self, extend=None, violated=lambda *_: [])._refute(
                    scope.assume([negation], self.relevant, True), 0, 1
                )
                return by_contradiction(goal, negation, refutation)
        return None

    def with_signs(self, scope: Scope) -> Scope:
        for divisor in scope.unsigned():
            signs = Comparison(">", divisor, ZERO), Comparison("<", divisor, ZERO)
            known = next((other for other in scope.comparisons if other.formula in signs), None)
            if sign := known or self.glance(signs[0], scope) or self.glance(signs[1], scope):
                return self.with_signs(scope.with_sign(divisor, sign))
        return scope

    def _needed(self, scope: Scope, disjunctions: list[Fact], point: Point) -> Fact:
        """One that fails at the point, from a set that is contradictory and has none to spare."""
        oracle = Oracle(scope.clearing)
        failing = [other for other in disjunctions if not point.satisfies(other.formula)]
        for candidate in failing:
            if oracle.solve([*scope.units, candidate], self.seconds) is False:
                return candidate
        needed = irreducible(
            disjunctions, lambda x: x and oracle.solve([*scope.units, *x], self.seconds) is False
        )
        return min(needed, key=lambda other: other not in failing)

    def _split(self, scope: Scope, disjunction: Fact, gaps: int, depth: int) -> Fact:
        first, second = alternatives(disjunction.formula)
        either, rest = disjunction, scope.without(disjunction)
        if isinstance(getattr(either.formula, "operand", either.formula), Comparison):
            either = Fact(Connective("or", first, second), Rule("lt_or_gt", [disjunction]))
        holds, fails = suppose(first), suppose(Not(first))
        branches = []
        for case, known in ((holds, holds), (fails, by_logic(second, either, fails))):
            branches.append(self._refute(rest.assume([known], self.relevant, True), gaps, depth))
            if case not in branches[-1].context:
                return branches[-1]
        return by_cases(holds, branches[0], fails, branches[1])
