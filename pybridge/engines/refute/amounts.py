"""Numbers for the solver that stay linear when they are multiplied by a size or a count.

The size of a set whose members the solver chooses is a sum of known steps, each taken under a condition.
Its product with an unknown is the same sum of multiples of that unknown.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial, reduce
from typing import Literal, TypeGuard, cast

from pybridge.solver.terms import (
    Script,
    Truth,
    Value,
    all_of,
    any_of,
    choose,
    compare,
    iff,
    implies,
    negate,
    times,
    total,
)

Known = Fraction | int

_MOST_STEPS = 64


@dataclass(frozen=True)
class Steps:
    """`rest`, plus each of the `steps` whose condition holds."""

    steps: Mapping[Truth, Known] = field(default_factory=dict)
    rest: Value = 0

    @cached_property
    def value(self) -> Value:
        return total([self.rest, *(choose(condition, step, 0) for condition, step in self.steps.items())])


Amount = Value | Steps


def plain(amount: Amount) -> Value:
    return amount.value if isinstance(amount, Steps) else amount


def _is_stepwise(amount: Amount) -> TypeGuard[Steps]:
    return isinstance(amount, Steps) and isinstance(amount.rest, Known)


def add(amounts: Iterable[Amount]) -> Amount:
    steps: dict[Truth, Known] = {}
    rests = []
    for amount in amounts:
        if isinstance(amount, Steps):
            for condition, step in amount.steps.items():
                steps[condition] = steps[condition] + step if condition in steps else step
        rests.append(amount.rest if isinstance(amount, Steps) else amount)
    steps = {condition: step for condition, step in steps.items() if step}
    return Steps(steps, total(rests)) if steps else total(rests)


def scale(factor: Known, amount: Amount) -> Amount:
    if factor == 1:
        return amount
    if not isinstance(amount, Steps) or not factor:
        return times(factor, plain(amount))
    return Steps({each: factor * step for each, step in amount.steps.items()}, times(factor, amount.rest))


def subtract(left: Amount, right: Amount) -> Amount:
    return add([left, scale(-1, right)])


def where(condition: Truth, amount: Amount) -> Amount:
    """The amount where the condition holds, and else 0."""
    if isinstance(condition, bool):
        return amount if condition else 0
    if isinstance(amount, Known):
        return Steps({condition: amount}) if amount else 0
    if not isinstance(amount, Steps):
        return choose(condition, amount, 0)
    steps = (where(all_of(dict.fromkeys([condition, x])), step) for x, step in amount.steps.items())
    return add([*steps, where(condition, amount.rest)])


def multiply(script: Script, left: Amount, right: Amount) -> Amount:
    if isinstance(left, Known):
        return scale(left, right)
    if isinstance(right, Known):
        return scale(right, left)
    if not _is_stepwise(left):
        left, right = right, left
    if not (isinstance(left, Steps) and isinstance(left.rest, Known)):
        return times(script.share(plain(left)), script.share(plain(right)))
    if not (_is_stepwise(right) and len(left.steps) * len(right.steps) <= _MOST_STEPS):
        right = script.share(plain(right))
    return add([scale(left.rest, right), *(where(x, scale(step, right)) for x, step in left.steps.items())])


def power(script: Script, base: Amount, exponent: int) -> Amount:
    """The base to a whole exponent, multiplied out."""
    whole = reduce(partial(multiply, script), [base] * abs(exponent), cast(Amount, 1))
    return whole if exponent >= 0 else divide(script, 1, whole)


def divide(script: Script, left: Amount, right: Amount) -> Amount:
    """Any value will do where `right` is zero: the claim's provisos rule that out."""
    if isinstance(right, Known):
        return scale(1 / Fraction(right), left) if right else 0
    if isinstance(left, Known) and not left:
        return 0
    quotient = script.real()
    product = plain(multiply(script, right, quotient))
    script.require(implies(compare(plain(right), "!=", 0), compare(product, "=", plain(left))))
    return quotient


def compare_ratios(
    script: Script, left: tuple[Amount, Amount], relation: str, right: tuple[Amount, Amount]
) -> Truth:
    """Multiplied out, which keeps a conditional probability linear. A denominator that is known is 1."""
    if isinstance(left[1], Known) and isinstance(right[1], Known):
        return compare(plain(left[0]), relation, plain(right[0]))
    first, second = (
        script.share(plain(multiply(script, a[0], b[1]))) for a, b in ((left, right), (right, left))
    )
    if relation in ("=", "!="):
        return compare(first, relation, second)
    same_sign = iff(compare(plain(left[1]), ">", 0), compare(plain(right[1]), ">", 0))
    flipped = implies(negate(same_sign), compare(second, relation, first))
    return all_of([implies(same_sign, compare(first, relation, second)), flipped])


def extreme(script: Script, operator: Literal["max", "min"], cases: Iterable[tuple[Truth, Amount]]) -> Value:
    """Of the amounts whose conditions hold; 0 if none does."""
    best: Value = 0
    some: Truth = False
    for condition, amount in cases:
        value = script.share(plain(amount))
        better = any_of([negate(some), compare(value, ">" if operator == "max" else "<", best)])
        best = script.share(choose(all_of([condition, better]), value, best))
        some = any_of([some, condition])
    return best
