"""Claims without `c`: at one value of it, or at every value on the safe side of one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from pybridge.language.analysis import conclusion, implication, names, premises, rewrite, substitute, unfold
from pybridge.language.signature import PARAMETERS, UNKNOWN
from pybridge.language.syntax import Binary, Comparison, Connective, Formula, Negative, Node, Number, Term
from pybridge.models.claim import Claim


def mentions_c(node: Node) -> bool:
    return UNKNOWN in names(node)


def constant(value: Fraction) -> Term:
    """As the parser would read it."""
    return Negative(Number(-value)) if value < 0 else Number(value)


def _changed(claim: Claim, change: Callable[[Formula], Formula]) -> Claim:
    """An assumption that is changed is no longer the one that has its name."""
    moved = [x for x in claim.assumptions if x.formula and mentions_c(x.formula)]
    kept = replace(claim, assumptions=tuple(x for x in claim.assumptions if x not in moved))
    return kept.with_formula(change(claim.formula)).giving(*(change(x.formula) for x in moved if x.formula))


def at(claim: Claim, c: Fraction) -> Claim:
    return _changed(claim, lambda formula: substitute(formula, {UNKNOWN: constant(c)}))


def without_conditions_on_c(claim: Claim) -> Claim:
    """A premise or an assumption that mentions c may be met at some values of it and not at others."""
    kept = tuple(x for x in claim.assumptions if not (x.formula and mentions_c(x.formula)))
    fixed = [premise for premise in premises(claim.formula) if not mentions_c(premise)]
    return replace(claim, assumptions=kept).with_formula(implication(fixed, conclusion(claim.formula)))


def between(claim: Claim, low: Fraction | None, high: Fraction | None) -> Claim | None:
    """The claim at every c in an open interval, with a parameter that it does not use in place of c."""
    free = next((x for x in PARAMETERS if x not in claim.names), None)
    if free is None:
        return None
    ends: list[Formula] = [] if low is None else [Comparison("<", constant(low), free)]
    ends += [] if high is None else [Comparison("<", free, constant(high))]
    renamed = _changed(claim, lambda formula: substitute(formula, {UNKNOWN: free}))
    return renamed.with_formula(implication([*ends, *premises(renamed.formula)], conclusion(renamed.formula)))


def _is_simple(node: Node) -> bool:
    """Whether the node is (a + b*c)/(d + e*c), which between its poles is constant or strictly monotone."""
    if isinstance(node, Binary) and node.operator in ("min", "max"):
        return False
    holders = list(filter(mentions_c, node.children))
    through = isinstance(node, Binary | Negative | Comparison) and len(holders) == 1
    return node == UNKNOWN or (through and _is_simple(holders[0]))


def just_past(claim: Claim, edge: Fraction, safe: Fraction) -> Iterator[Claim]:
    """Each holds if and only if `claim`, which is monotone, holds at every c between `edge` and `safe`."""
    if free := between(claim, min(edge, safe), max(edge, safe)):
        yield free
    if limit := in_the_limit(claim, edge, safe):
        yield limit


def in_the_limit(claim: Claim, edge: Fraction, side: Fraction) -> Claim | None:
    """The claim as c tends to `edge` from that `side`, if c is only compared."""

    def near_edge(node: Node) -> Node:
        # The sides compare as they do at the edge, unless they are equal there.
        if not (isinstance(node, Comparison) and _is_simple(node)):
            return node
        there, further = (substitute(node, {UNKNOWN: constant(c)}) for c in (edge, side))
        apart = Connective("and", replace(there, operator="!="), there)
        return Connective("or", apart, Connective("and", replace(there, operator="="), further))

    limit = _changed(claim, lambda x: rewrite(unfold(x, keep=lambda part: not mentions_c(part)), near_edge))
    return None if UNKNOWN in limit.names else limit
