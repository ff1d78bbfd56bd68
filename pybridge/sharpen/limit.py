"""Claims without `c`: at one value of it, or at every value on the safe side of one."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from pybridge.language.analysis import conclusion, implication, names, premises, substitute
from pybridge.language.signature import PARAMETERS, UNKNOWN
from pybridge.language.syntax import Comparison, Formula, Negative, Node, Number, Term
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


def at(claim: Claim, c: Fraction | Term) -> Claim:
    """The claim with a number or a term in place of c."""
    term = constant(c) if isinstance(c, Fraction) else c
    return _changed(claim, lambda formula: substitute(formula, {UNKNOWN: term}))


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
