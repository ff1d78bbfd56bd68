"""What a counterexample at one size must satisfy."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from pybridge.engines.fast.conditions import Condition, atoms, truth, variables
from pybridge.engines.fast.unknowns import (
    HU,
    MIS,
    PU,
    TV,
    Form,
    N,
    R,
    chance_of,
    form,
    free_parameters,
    mean_of,
    value,
)
from pybridge.engines.summaries import Assumed
from pybridge.engines.summary_problem import Problem
from pybridge.solver.polynomial import ONE, Polynomial
from pybridge.solver.terms import Symbol, Truth, Unknown, Value, either, equal


class Mean(NamedTuple):
    """The expectation of `top / bottom` on one side of an event, or on all worlds if `event` is `None`."""

    event: int | None
    side: bool
    top: Form
    bottom: Form

    @property
    def summary(self) -> Unknown | None:
        """The unknown whose expectation this is, if it is that simple."""
        simple = (x for x in self.top.variables if self.top == Polynomial.variable(x))
        return next(map(Unknown, simple), None) if self.bottom == ONE else None

    def defines(self, quotient: Value) -> Truth:
        """That this is the quotient in one world. Its case may not occur, and `bottom` can then be 0."""
        bottom = value(self.bottom)
        return either(equal(bottom, 0), equal(quotient * bottom, value(self.top)))


def probability(event: int, side: bool) -> Form:
    """That of an event, or of its complement."""
    return form(chance_of(event)) if side else ONE - form(chance_of(event))


@dataclass(frozen=True)
class Goal:
    """`condition` holds, and `surely` holds in every world.

    `chance_of(i)` is the probability of `events[i]`, and `mean_of(i)` the value of `means[i]`. `condition`
    speaks of the worlds only through these. `fixed` gives the unknowns that have been replaced by numbers.
    """

    problem: Problem
    condition: Condition
    surely: Condition
    events: tuple[Condition, ...]
    means: tuple[Mean, ...]
    fixed: Mapping[Unknown, Fraction]

    @cached_property
    def nested(self) -> frozenset[Symbol]:
        """What is used inside a world."""
        inside = (mean.top.variables | mean.bottom.variables for mean in self.means)
        return variables(self.surely).union(*map(variables, self.events), *inside)

    @cached_property
    def variables(self) -> frozenset[Symbol]:
        return variables(self.condition) | self.nested

    @cached_property
    def averages(self) -> frozenset[Symbol]:
        unknowns = [*map(chance_of, range(len(self.events))), *map(mean_of, range(len(self.means)))]
        return frozenset(unknown.symbol for unknown in unknowns)

    @cached_property
    def parameters(self) -> list[Unknown]:
        """Those that are still open."""
        return [x for x in (*free_parameters(self.problem.claim).values(), R, N) if self.uses(x)]

    def uses(self, *unknowns: Unknown) -> bool:
        return any(unknown.symbol in self.variables for unknown in unknowns)

    @cached_property
    def uses_p(self) -> bool:
        return self.uses(PU, HU, TV, MIS)

    @cached_property
    def uses_partition(self) -> bool:
        return self.uses(HU, TV)

    def multiplies(self, unknown: Unknown) -> bool:
        """Whether it is multiplied by an unknown."""
        conditions = (self.condition, self.surely, *self.events)
        polynomials = [part.polynomial for condition in conditions for part in atoms(condition)]
        polynomials += [polynomial for mean in self.means for polynomial in (mean.top, mean.bottom)]
        return any(len(m) > 1 and unknown.symbol in m for p in polynomials for m in p.terms)

    def assumes(self, assumption: Assumed) -> bool:
        return assumption in self.problem.assumptions

    @cached_property
    def irregularity(self) -> Form | None:
        """By what factor a statement's chance of being a fact may exceed the mean, if there is a limit."""
        if self.assumes(Assumed.REGULAR_FACTS):
            return ONE
        if not self.assumes(Assumed.R_REGULAR_FACTS):
            return None
        if R in self.fixed:
            return Polynomial.constant(self.fixed[R])
        return form(R) if self.uses(R) else None

    @cached_property
    def chance(self) -> Form:
        """q, a bound on each unseen statement's chance of being a fact."""
        if self.irregularity is None or not self.problem.unseen:
            return ONE
        return self.irregularity.scaled(Fraction(self.problem.most_unseen_facts, self.problem.unseen))

    @cached_property
    def formulas(self) -> list[Truth]:
        """The condition, and the ranges of the parameters."""
        seen, formulas = self.problem.seen, [truth(self.condition)]
        if self.uses(R) or R in self.fixed:
            formulas.append(R >= 1)
        if self.uses(N) or N in self.fixed:
            formulas.append(either(equal(N, seen), seen + 1 <= N))
        return formulas + [equal(unknown, number) for unknown, number in self.fixed.items()]
