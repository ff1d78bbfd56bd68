"""Claims without `c` that hold just when a claim holds at every `c` on the safe side of a value."""

from collections.abc import Iterator
from fractions import Fraction

from pybridge.engines.summaries import Summary
from pybridge.language.analysis import (
    children,
    conclusion,
    free_quantities,
    implication,
    premises,
    quantities,
    rewrite,
    substitute,
    walk,
)
from pybridge.language.syntax import (
    Binary,
    Comparison,
    Connective,
    Expectation,
    Formula,
    Negative,
    Node,
    Number,
    Term,
)

_C = Summary.UNKNOWN


def constant(value: Fraction) -> Term:
    """As the parser would read it."""
    return Negative(Number(-value)) if value < 0 else Number(value)


def at(claim: Formula, c: Fraction) -> Formula:
    return substitute(claim, {_C: constant(c)})


def _is_simple(node: Node) -> bool:
    """Whether the node is (a + b*c)/(d + e*c), which between its poles is constant or strictly monotone."""
    if isinstance(node, Binary) and node.operator in ("min", "max"):
        return False
    holders = [child for child in children(node) if _C in free_quantities(child)]
    through = isinstance(node, Binary | Negative | Comparison) and len(holders) == 1
    return node == _C or (through and _is_simple(holders[0]))


def just_past(claim: Formula, edge: Fraction, safe: Fraction) -> Iterator[Formula]:
    """Each holds if and only if `claim`, which is monotone, holds at every c between `edge` and `safe`."""
    if Summary.DELTA not in quantities(claim):
        low, high = map(constant, sorted((edge, safe)))
        between: list[Formula] = [Comparison("<", low, Summary.DELTA), Comparison("<", Summary.DELTA, high)]
        free = substitute(claim, {_C: Summary.DELTA})
        yield implication([*between, *premises(free)], conclusion(free))

    def near_edge(node: Node) -> Node:
        # The sides compare as they do at the edge, unless they are equal there.
        if not isinstance(node, Comparison) or _C not in free_quantities(node):
            return node
        left, right = (substitute(side, {_C: constant(edge)}) for side in (node.left, node.right))
        apart = Connective("and", Comparison("!=", left, right), Comparison(node.operator, left, right))
        return Connective("or", apart, Connective("and", Comparison("=", left, right), at(node, safe)))

    nodes = list(walk(claim))
    in_expectation = any(isinstance(node, Expectation) and _C in free_quantities(node.term) for node in nodes)
    holders = [node for node in nodes if isinstance(node, Comparison) and _C in free_quantities(node)]
    if not in_expectation and all(map(_is_simple, holders)):
        yield rewrite(claim, near_edge)
