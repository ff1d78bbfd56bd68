"""A size for each way in which a claim's conditions on sizes can turn out."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from pybridge.language.analysis import (
    conjunction,
    denominators,
)
from pybridge.language.syntax import (
    ZERO,
    Comparison,
    Formula,
    Not,
    Quantity,
)
from pybridge.models.claim import Claim
from pybridge.models.sizes import MAX_SIZE, Given, Size
from pybridge.search.pointed import conditions, in_axes

_MOST_CASES = 64
_SECONDS_EACH = 1.0


def sizes_for_cases(
    claim: Claim, given: Sequence[Given], known: Sequence[Size], seconds: float
) -> Iterator[Size]:
    """For each way in which the claim's conditions can turn out, the least size, unless a known one has it.

    This runs in the worker process.
    """
    deadline, stated, axes = time.monotonic() + seconds, conditions(claim), claim.model.axis_terms
    rule, *regimes = (in_axes(claim, claim.model.formula(text)) for text in claim.model.regimes(claim))

    def case(size: Size) -> Formula:
        return conjunction([part if claim.model.at_size(size).truth(part) else Not(part) for part in stated])

    def cases_in(regime: Formula) -> Iterator[Size]:
        required = conjunction([rule, regime])
        met: dict[Formula, None] = {}
        for size in known:
            with suppress(ZeroDivisionError):
                if claim.model.at_size(size).truth(required):
                    met[case(size)] = None
        defined = [Comparison("!=", term, ZERO) for part in stated for term in denominators(part)]
        while least := _least(conjunction([required, *defined, *map(Not, met)]), axes, given, deadline):
            met[case(least)] = None
            yield least

    for regime in (rule, *regimes):
        for size in islice(cases_in(regime), _MOST_CASES):
            if all(values is None or x in values for x, values in zip(size, given, strict=True)):
                yield size


def _least(condition: Formula, axes: list[Quantity], given: Sequence[Given], deadline: float) -> Size | None:
    """A size that meets the condition, with as small a sum as there is time to find."""
    from pybridge.engines.refute.numbers import unknown_sizes
    from pybridge.solver.solving import find
    from pybridge.solver.terms import all_of, compare, total

    script, numbers = unknown_sizes(axes, (), [condition])
    unknowns = list(numbers.known.values())
    for unknown, values in zip(unknowns, given, strict=True):
        if values:
            script.require(compare(values[0], "<=", unknown), compare(unknown, "<=", values[-1]))
    best, low, limit = None, 0, MAX_SIZE * len(unknowns)
    while low <= limit:
        bounded = all_of([script.formula, compare(total(unknowns), "<=", limit)])
        solution = find(bounded, min(deadline - time.monotonic(), _SECONDS_EACH))
        if solution.status == "sat" and not solution.irrational:
            best = tuple(int(solution[unknown]) for unknown in unknowns)
        elif best and solution.status == "unsat":
            low = limit + 1
        else:
            break
        limit = (low + sum(best) - 1) // 2
    return best
