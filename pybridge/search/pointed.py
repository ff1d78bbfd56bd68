"""The sizes that a claim points at: by its numbers, and by the conditions that it puts on sizes."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import combinations, islice

from pybridge.language.analysis import (
    denominators,
    quantities,
    rewrite,
    substitute,
    unfold,
    walk,
)
from pybridge.language.evaluation import Valuation
from pybridge.language.normal import Form, TooManyTerms, normal
from pybridge.language.syntax import (
    ZERO,
    Aggregate,
    Binary,
    Comparison,
    Defined,
    DefinedSet,
    Expectation,
    Formula,
    Function,
    Negative,
    Node,
    Number,
    Power,
    Probability,
    Quantity,
    Scalar,
    Term,
    Variable,
)
from pybridge.language.syntax import Size as SetSize
from pybridge.models.claim import Claim
from pybridge.models.model import Model
from pybridge.models.sizes import MAX_SIZE

#: Every sweep has the sizes up to here, and their neighbours.
_COVERED = 4
_MOST_STATED, _MOST_DERIVED = 24, 4
#: How many parameters are replaced by their values, and the most nodes of one value.
_MOST_PARAMETERS, _SHORT = 4, 9


def _parts(claim: Claim) -> list[Node]:
    """The nodes of the user's assumptions and then of the formula, with abbreviations written out.

    An expectation stands for what it is of. In a second copy, eps or n stands for what it is equated to.
    """

    def is_opaque(node: Node) -> bool:
        return isinstance(node, Defined) and not node.own and (node.total or isinstance(node, DefinedSet))

    def plain(formula: Formula) -> Formula:
        return rewrite(unfold(formula, is_opaque), lambda x: x.term if isinstance(x, Expectation) else x)

    given = [each.formula for each in claim.assumptions if each.own and each.formula]
    written = filled = list(map(plain, [*given, claim.formula]))
    for _ in range(_MOST_PARAMETERS):
        if not (value := _pinned(filled, claim.model.axis_terms)):
            break
        filled = [substitute(each, value) for each in filled]
    return [part for formula in dict.fromkeys([*written, *filled]) for part in walk(formula)]


def _pinned(formulas: list[Formula], axes: list[Quantity]) -> dict[Quantity, Term]:
    """The first number, other than an axis, that is equated to a short term of numbers and sizes."""
    for each in (x for formula in formulas for x in walk(formula) if isinstance(x, Comparison)):
        for name, term in ((each.left, each.right), (each.right, each.left)):
            if each.operator in ("=", "!=") and isinstance(name, Scalar) and name not in axes:
                parts = list(islice(walk(term), _SHORT + 1))
                is_plain = not any(isinstance(x, Function | Variable) or x == name for x in parts)
                if is_plain and len(parts) <= _SHORT:
                    return {name: term}
    return {}


def _is_arithmetic(node: Node) -> bool:
    return not any(isinstance(part, Probability) for part in walk(node))


def _constants(parts: list[Node]) -> Iterator[Fraction]:
    """The value of each part that has no quantity in it."""
    for node in parts:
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

    parts = _parts(claim)
    constants = {value for value in _constants(parts) if value not in (0, 1)}
    scales = {x for value in constants for x in ((value,) if value > 1 else (1 / value, 1 / (1 - value)))}
    stated = wholes(iter(scales))[-_MOST_STATED:]
    pairs = combinations(sorted(scales)[-_MOST_STATED:], 2)
    least = 0 if _scales_a_parameter(claim, parts) else _COVERED
    derived = wholes(x for a, b in pairs if a > least for x in (a * b, b / a))[-_MOST_DERIVED:]
    near = {whole + step for whole in (*stated, *derived) for step in (-1, 0, 1)}
    # Well past the largest, for a claim that fails only once a size is a multiple of it.
    return sorted(whole for whole in near | {10 * whole for whole in stated[-1:]} if whole <= MAX_SIZE)


def _scales_a_parameter(claim: Claim, parts: list[Node]) -> bool:
    """As in `K = 3*r and 4 < r < 5`, where even small numbers multiply to a size."""
    axes = set(claim.model.axis_terms)
    equations = (x for x in parts if isinstance(x, Comparison) and x.operator == "=")
    used = (quantities(in_axes(claim, x)) for x in equations if _is_arithmetic(x))
    return any(each & axes and any(isinstance(x, Scalar) for x in each - axes) for each in used)


@cache
def _other_sizes(model: Model) -> dict[Form, Term]:
    sizes = {x.symbol: x.symbol for x in model.axes} | {**model.derived_sizes, **model.typical_sizes}
    return {normal(model.term(size)): model.term(value) for size, value in sizes.items()}


def in_axes(claim: Claim, formula: Formula) -> Formula:
    """A size is known by its normal form, so `|supp(p)|` is `|F|`."""
    values: dict[Quantity, Term] = {}
    for each in quantities(formula):
        with suppress(TooManyTerms):
            if isinstance(each, Scalar | SetSize | Aggregate) and not each.free:
                values[each] = _other_sizes(claim.model).get(normal(each), each)
    return substitute(formula, values)


def conditions(claim: Claim) -> list[Formula]:
    """The comparisons of sizes alone that the claim makes, also by `min`, `max` and division."""
    nodes, axes = _parts(claim), set(claim.model.axis_terms)
    found: list[Formula] = [node for node in nodes if isinstance(node, Comparison)]
    extrema = (node for node in nodes if isinstance(node, Binary) and node.operator in ("min", "max"))
    found += [Comparison(">", node.left, node.right) for node in extrema]
    divisors = (node.right for node in nodes if isinstance(node, Binary) and node.operator == "/")
    found += [Comparison(">", term, ZERO) for term in divisors if any(map(_subtracts, walk(term)))]
    stated = (in_axes(claim, each) for each in dict.fromkeys(found) if _is_arithmetic(each))
    return [x for x in stated if (used := quantities(x)) and used <= axes and _can_go_either_way(x)]


def _can_go_either_way(comparison: Formula) -> bool:
    """Not if its sides are the same, or if it divides by zero at every size."""
    try:
        return len(set(comparison.children)) > 1 and all(map(normal, denominators(comparison)))
    except TooManyTerms:
        return True


def _subtracts(node: Node) -> bool:
    return isinstance(node, Negative) or (isinstance(node, Binary) and node.operator == "-")
