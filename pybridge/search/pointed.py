"""The sizes that a claim points at: by its numbers, and by the conditions that it puts on sizes."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice
from typing import Any

from pybridge.claims.analysis import conjunction, denominators, quantities, walk
from pybridge.claims.syntax import (
    ZERO,
    Binary,
    Comparison,
    Expectation,
    Formula,
    Negative,
    Node,
    Not,
    Number,
    Power,
    Probability,
    Quantity,
)
from pybridge.claims.valuation import Valuation
from pybridge.solver.terms import Script, compare, total

MAX_SIZE = 10**9

#: One value for each of a model's size parameters.
Size = tuple[int, ...]

#: Every sweep has the sizes up to here, and their neighbours.
_COVERED = 4
_MOST_STATED, _MOST_DERIVED = 24, 4
_MOST_CASES = 64
_SECONDS_EACH = 1.0


def _constants(claim: Formula) -> Iterator[Fraction]:
    """The value of each part that has no quantity in it."""
    for node in walk(claim):
        if isinstance(node, Number | Negative | Binary | Power) and not quantities(node):
            with suppress(ZeroDivisionError):
                yield abs(Valuation({}).value(node))


def numbers_of(claim: Formula) -> list[int]:
    """Whole numbers at and beside those that the claim's numbers, or two of them together, stand for.

    A fraction may stand for 1/size, or for 1 - 1/size.
    """

    def wholes(values: Iterator[Fraction]) -> list[int]:
        rounded = {end(value) for value in values for end in (math.floor, math.ceil)}
        return sorted(whole for whole in rounded if _COVERED < whole <= MAX_SIZE)

    constants = {value for value in _constants(claim) if value not in (0, 1)}
    scales = {x for value in constants for x in ((value,) if value > 1 else (1 / value, 1 / (1 - value)))}
    stated = wholes(iter(scales))[-_MOST_STATED:]
    pairs = list(combinations(sorted(scales)[-_MOST_STATED:], 2)) if stated else []
    derived = wholes(x for a, b in pairs if a > _COVERED for x in (a * b, b / a))[-_MOST_DERIVED:]
    near = {whole + step for whole in (*stated, *derived) for step in (-1, 0, 1)}
    # Well past the largest, for a claim that fails only once a size is a multiple of it.
    return sorted(whole for whole in near | {10 * whole for whole in stated[-1:]} if whole <= MAX_SIZE)


@dataclass(frozen=True)
class Space:
    """A model's sizes. `values` gives the quantities that a size fixes, from numbers or from unknowns.

    `rule` holds of the sizes that exist. A size is sought in each of the `regimes`, so that a condition is
    not met only where the model is degenerate.
    """

    values: Callable[..., Mapping[Quantity, Any]]
    ranges: Sequence[range | None]
    rule: Formula
    regimes: Sequence[Formula]

    def conditions(self, claim: Formula) -> list[Formula]:
        """The comparisons of sizes alone that the claim makes, also by `min`, `max` and division."""
        names = self.values(*[0] * len(self.ranges)).keys()

        def of_sizes(node: Node) -> bool:
            averaged = any(isinstance(part, Probability | Expectation) for part in walk(node))
            return not averaged and bool(used := quantities(node)) and used <= names

        nodes = list(walk(claim))
        found: list[Formula] = [node for node in nodes if isinstance(node, Comparison)]
        extrema = (node for node in nodes if isinstance(node, Binary) and node.operator in ("min", "max"))
        found += [Comparison(">", node.left, node.right) for node in extrema]
        differences = (term for term in denominators(claim) if any(map(_subtracts, walk(term))))
        found += [Comparison(">", term, ZERO) for term in differences]
        return list(dict.fromkeys(filter(of_sizes, found)))


def _subtracts(node: Node) -> bool:
    return isinstance(node, Negative) or (isinstance(node, Binary) and node.operator == "-")


def sizes_for_cases(claim: Formula, space: Space, known: Sequence[Size], seconds: float) -> Iterator[Size]:
    """For each way in which the claim's conditions can turn out, the least size, unless a known one has it.

    This runs in the worker process.
    """
    deadline, conditions = time.monotonic() + seconds, space.conditions(claim)

    def case(size: Size) -> Formula:
        values = Valuation({name: Fraction(x) for name, x in space.values(*size).items()})
        return conjunction([part if values.truth(part) else Not(part) for part in conditions])

    def cases_in(regime: Formula) -> Iterator[Size]:
        required = conjunction([space.rule, regime])
        met: dict[Formula, None] = {}
        for size in known:
            with suppress(ZeroDivisionError):
                if Valuation({name: Fraction(x) for name, x in space.values(*size).items()}).truth(required):
                    met[case(size)] = None
        defined = [Comparison("!=", term, ZERO) for part in conditions for term in denominators(part)]
        while least := _least(conjunction([required, *defined, *map(Not, met)]), space, deadline):
            met[case(least)] = None
            yield least

    for regime in (space.rule, *space.regimes):
        yield from islice(cases_in(regime), _MOST_CASES)


def _least(condition: Formula, space: Space, deadline: float) -> Size | None:
    """A size that meets the condition, with as small a sum as there is time to find."""
    from pybridge.solver.solving import find
    from pybridge.solver.translate import Translation

    script = Script()
    unknowns = [script.integer() for _ in space.ranges]
    for unknown, given in zip(unknowns, space.ranges, strict=True):
        low, high = (given[0], given[-1]) if given else (0, MAX_SIZE)
        script.require(compare(low, "<=", unknown), compare(unknown, "<=", high))
    script.require(Translation(script, space.values(*unknowns)).truth(condition))
    best, low, limit = None, 0, MAX_SIZE * len(unknowns)
    while low <= limit:
        bounded = script.copy()
        bounded.require(compare(total(unknowns), "<=", limit))
        solution = find(bounded, min(deadline - time.monotonic(), _SECONDS_EACH))
        if solution.status == "sat" and not solution.irrational:
            best = tuple(int(solution[unknown]) for unknown in unknowns)
        elif best and solution.status == "unsat":
            low = limit + 1
        else:
            break
        limit = (low + sum(best) - 1) // 2
    return best
