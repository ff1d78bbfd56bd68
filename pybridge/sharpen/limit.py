"""Claims without `c`: at one value of it, or at every value on the safe side of one."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from pybridge.language.analysis import conclusion, implication, names, premises, substitute
from pybridge.language.signature import PARAMETERS, UNKNOWN
from pybridge.language.syntax import Comparison, Formula, Negative, Node, Number, Term
from pybridge.models.claim import Claim


def mentions_c(node: Node) -> bool:
    return UNKNOWN in names(node)


def constant(value: Fraction) -> Term:
    """As the parser would read it."""
    return Negative(Number(-value)) if value < 0 else Number(value)


def at(claim: Claim, c: Fraction | Term) -> Claim:
    """With a number or a term in place of c. An assumption that this changes loses its name."""
    filled = partial(substitute, terms={UNKNOWN: constant(c) if isinstance(c, Fraction) else c})
    moved = filter(mentions_c, claim.hypotheses)
    return _without_assumptions_on_c(claim).with_formula(filled(claim.formula)).giving(*map(filled, moved))


def _without_assumptions_on_c(claim: Claim) -> Claim:
    kept = (x for x in claim.assumptions if not (x.formula and mentions_c(x.formula)))
    return replace(claim, assumptions=tuple(kept))


def without_conditions_on_c(claim: Claim) -> Claim:
    """A premise, an assumption or a written proviso that mentions c may be met at only some values of it."""
    fixed = [premise for premise in premises(claim.formula) if not mentions_c(premise)]
    return replace(
        _without_assumptions_on_c(claim),
        formula=implication(fixed, conclusion(claim.formula)),
        written_out=tuple(x for x in claim.provisos if not mentions_c(x)),
    )


def between(claim: Claim, low: Fraction | None, high: Fraction | None) -> Claim | None:
    """The claim at every c in an open interval, with a parameter that it does not use in place of c."""
    free = next((x for x in PARAMETERS if x not in claim.names), None)
    if free is None:
        return None
    ends: list[Formula] = [] if low is None else [Comparison("<", constant(low), free)]
    ends += [] if high is None else [Comparison("<", free, constant(high))]
    renamed = at(claim, free)
    return renamed.with_formula(implication([*ends, *premises(renamed.formula)], conclusion(renamed.formula)))
