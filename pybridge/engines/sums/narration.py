"""A certificate as the few steps that a paper would give."""

from collections.abc import Sequence

from pybridge.engines.sums.certificate import Summand
from pybridge.engines.sums.stock import Stock


def told(stock: Stock, summands: Sequence[Summand]) -> list[str]:
    facts = [part for x in summands for part in x.instance.fact.parts or [x.instance.fact]]
    said = [(x.origin.reason, stock.scope.wording.text(x.says)) for x in facts if x.says and x.origin.reason]
    return [f"By {reason}, {text}." for reason, text in said]
