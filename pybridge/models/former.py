"""The meaning of a claim in a certificate of format 1 or 2.

Those assumed every divisor, logarithm and base to be defined, whatever guarded it.
Here those assumptions are written out.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, rewrite
from pybridge.models.claim import Claim


def as_formerly_read(claim: Claim) -> Claim:
    assumptions = tuple(
        replace(x, formula=rewrite(x.formula, _former)) if x.own and x.formula else x
        for x in claim.assumptions
    )
    formula = rewrite(claim.formula, _former)
    written = [*(x.formula for x in assumptions if x.own and x.formula), formula]
    provisos = dict.fromkeys(asserted(each) for node in written for each in _provisos(node))
    return replace(claim, formula=formula, assumptions=assumptions, written_out=tuple(provisos))


def _former(node: s.Node) -> s.Node:
    match node:
        case s.Raised(_, base, exponent):
            body = s.Elementary("exp", s.Binary("*", exponent, s.Elementary("ln", base)))
            return s.DefinedTerm("^", body, (base, exponent))
        case s.DefinedTerm(name="Pr[|]" | "Pr_X[|]", body=s.Binary("/", joint, given)):
            event = s.Connective("and", *cast(tuple[s.Formula, s.Formula], node.arguments))
            return replace(node, body=s.Binary("/", type(joint)(event), given))  # type: ignore[call-arg,arg-type]
        case s.Defined(own=True):
            return replace(node, body=rewrite(node.body, _former))  # type: ignore[arg-type]
    return node


def _provisos(node: s.Node) -> Iterator[s.Formula]:
    match node:
        case s.Defined():
            yield from () if node.total else _provisos(node.body)
            return
        case s.Binary("/", _, divisor) if not (isinstance(divisor, s.Number) and divisor.value):
            yield s.Comparison("!=", divisor, s.ZERO)
        case s.Elementary("ln" | "sqrt", operand) if not (
            isinstance(operand, s.Number) and operand.value > 0
        ):
            yield s.Comparison(">" if node.function == "ln" else ">=", operand, s.ZERO)
        case s.Aggregate() | s.Quantified() | s.Filter():
            yield from _provisos(node.domain)
            yield from (s.Quantified("forall", node.variable, node.domain, x) for x in _provisos(node.body))
            return
    for each in (x for child in node.children for x in _provisos(child)):
        if isinstance(node, s.CorpusAverage) and each.level:
            yield s.Comparison("=", s.CorpusAverage(each), s.ONE)
        else:
            yield asserted(each) if isinstance(node, s.Probability | s.Expectation) else each
