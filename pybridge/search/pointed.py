"""The sizes that a claim points at: by its numbers, and by the conditions that it puts on sizes."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice
from typing import cast

from pybridge.language.analysis import (
    conjunction,
    conjuncts,
    denominators,
    premises,
    quantities,
    rewrite,
    substitute,
    unfold,
    walk,
)
from pybridge.language.evaluation import Valuation
from pybridge.language.syntax import (
    ZERO,
    Binary,
    Comparison,
    Defined,
    DefinedSet,
    Expectation,
    Formula,
    Negative,
    Node,
    Not,
    Number,
    Power,
    Probability,
    Quantity,
    Scalar,
    Term,
)
from pybridge.models.claim import Claim
from pybridge.models.sizes import MAX_SIZE, Given, Size

#: Every sweep has the sizes up to here, and their neighbours.
_COVERED = 4
_MOST_STATED, _MOST_DERIVED = 24, 4
_MOST_CASES = 64
#: How many parameters are replaced by their values, and the most nodes of one value.
_MOST_PARAMETERS, _SHORT = 4, 9
_SECONDS_EACH = 1.0


def _written(claim: Claim) -> list[Formula]:
    """The user's assumptions and then the formula, with abbreviations written out.

    An expectation stands for what it is of, and a parameter for what an assumption or a premise says it is.
    """

    def is_opaque(node: Node) -> bool:
        return isinstance(node, Defined) and not node.own and (node.total or isinstance(node, DefinedSet))

    def plain(formula: Formula) -> Formula:
        return rewrite(unfold(formula, is_opaque), lambda x: x.term if isinstance(x, Expectation) else x)

    given = [each.formula for each in claim.assumptions if each.own and each.formula]
    written = list(map(plain, [*given, claim.formula]))
    for _ in range(_MOST_PARAMETERS):
        if not (value := _pinned([*(x for y in written[:-1] for x in conjuncts(y)), *premises(written[-1])])):
            break
        written = [substitute(each, value) for each in written]
    return written


def _pinned(assumed: list[Formula]) -> dict[Quantity, Term]:
    """A parameter that one of these equates to a short term, with that term."""
    for each in assumed:
        if isinstance(each, Comparison) and each.operator == "=":
            for name, term in ((each.left, each.right), (each.right, each.left)):
                parts = list(islice(walk(term), _SHORT + 1))
                if isinstance(name, Scalar) and name.own and name not in parts and len(parts) <= _SHORT:
                    return {name: term}
    return {}


def _parts(claim: Claim) -> list[Node]:
    return [part for formula in _written(claim) for part in walk(formula)]


def _is_arithmetic(node: Node) -> bool:
    return not any(isinstance(part, Probability) for part in walk(node))


def _constants(claim: Claim) -> Iterator[Fraction]:
    """The value of each part that has no quantity in it."""
    for node in _parts(claim):
        if (
            isinstance(node, Number | Negative | Binary | Power)
            and _is_arithmetic(node)
            and not quantities(node)
        ):
            with suppress(ZeroDivisionError):
                yield abs(Valuation.of({}).value(node))


def numbers_of(claim: Claim) -> list[int]:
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


def _axes(claim: Claim) -> list[Quantity]:
    return [cast(Quantity, claim.model.term(axis.symbol)) for axis in claim.model.axes]


def _in_axes(claim: Claim, formula: Formula) -> Formula:
    term, sizes = claim.model.term, {**claim.model.derived_sizes, **claim.model.typical_sizes}
    return substitute(formula, {cast(Quantity, term(a)): term(b) for a, b in sizes.items()})


def conditions(claim: Claim) -> list[Formula]:
    """The comparisons of sizes alone that the claim makes, also by `min`, `max` and division."""
    nodes, axes = _parts(claim), set(_axes(claim))
    found: list[Formula] = [node for node in nodes if isinstance(node, Comparison)]
    extrema = (node for node in nodes if isinstance(node, Binary) and node.operator in ("min", "max"))
    found += [Comparison(">", node.left, node.right) for node in extrema]
    divisors = (node.right for node in nodes if isinstance(node, Binary) and node.operator == "/")
    found += [Comparison(">", term, ZERO) for term in divisors if any(map(_subtracts, walk(term)))]
    stated = (_in_axes(claim, each) for each in dict.fromkeys(found) if _is_arithmetic(each))
    return [x for x in stated if (used := quantities(x)) and used <= axes and len(set(x.children)) > 1]


def _subtracts(node: Node) -> bool:
    return isinstance(node, Negative) or (isinstance(node, Binary) and node.operator == "-")


def sizes_for_cases(
    claim: Claim, given: Sequence[Given], known: Sequence[Size], seconds: float
) -> Iterator[Size]:
    """For each way in which the claim's conditions can turn out, the least size, unless a known one has it.

    This runs in the worker process.
    """
    deadline, stated, axes = time.monotonic() + seconds, conditions(claim), _axes(claim)
    rule, *regimes = (_in_axes(claim, claim.model.formula(text)) for text in claim.model.regimes(claim))

    def at(size: Size) -> Valuation:
        return Valuation.of(dict(zip(axes, map(Fraction, size), strict=True)))

    def case(size: Size) -> Formula:
        return conjunction([part if at(size).truth(part) else Not(part) for part in stated])

    def cases_in(regime: Formula) -> Iterator[Size]:
        required = conjunction([rule, regime])
        met: dict[Formula, None] = {}
        for size in known:
            with suppress(ZeroDivisionError):
                if at(size).truth(required):
                    met[case(size)] = None
        defined = [Comparison("!=", term, ZERO) for part in stated for term in denominators(part)]
        while least := _least(conjunction([required, *defined, *map(Not, met)]), axes, given, deadline):
            met[case(least)] = None
            yield least

    for regime in (rule, *regimes):
        yield from islice(cases_in(regime), _MOST_CASES)


def _least(condition: Formula, axes: list[Quantity], given: Sequence[Given], deadline: float) -> Size | None:
    """A size that meets the condition, with as small a sum as there is time to find."""
    from pybridge.solver.solving import find
    from pybridge.solver.terms import Script, compare, total
    from pybridge.solver.translate import Cleared

    script = Script()
    unknowns = [script.integer() for _ in axes]
    for unknown, values in zip(unknowns, given, strict=True):
        low, high = (values[0], values[-1]) if values else (0, MAX_SIZE)
        script.require(compare(low, "<=", unknown), compare(unknown, "<=", high))
    script.require(Cleared(script, dict(zip(axes, unknowns, strict=True))).truth(condition))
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
