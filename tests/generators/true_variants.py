"""Seeded variants of the catalogued bounds, each true by construction.

Each starts as "`left >= right` with probability at least `confidence`", and every change keeps that true.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

_REGULAR = "sparse,regular-facts"
_k = "(K-|O|)"


@dataclass(frozen=True)
class Bound:
    """With no `confidence` it holds surely, or if `mean`, of the expectations of its sides."""

    left: str
    right: str
    confidence: str = ""
    premises: tuple[str, ...] = ()
    assume: str = _REGULAR
    mean: bool = False


@dataclass(frozen=True)
class Variant:
    kind: str
    claim: str
    assume: str


def _bound(random: Random) -> Bound:
    relaxed = random.random() < 0.2
    r, assume = ("r*", "sparse,r-regular-facts") if relaxed else ("", _REGULAR)
    k, gap = random.choice(["K", _k]), random.choice(["Mis", "TV"])
    delta = random.choice(["delta", "delta", "(1/2)", "0.1", "0.05", "(3/4)"])
    positive = (
        (random.choice(["0 < delta", "0 < delta < 1", f"{r}K/|U| < delta"]),) if delta == "delta" else ()
    )
    high, level = f"1 - {r}{k}/|U|", f"1 - {delta}"
    probable = [
        Bound("g(H)", f"g(U)/({k}+1)", high),
        Bound("g(H)", f"p(U)/(K+1)^2 - {gap}/(K+1)", high),
        Bound("g(H)", "(p(U) - Mis)/(K+1)", high),
        Bound("g(H)", "(p(U) - (|O|+1)*TV)/(K+1)", high),
        Bound("g(H)", f"g(U)*(1 - {r}{k}/({delta}*|U|))", level, positive),
        Bound("g(H)", f"p(U)/(K+1) - {r}1/({delta}*|U|) - {gap}", level, positive),
        Bound(
            "g(H)", f"p(U) - Mis - {r}{k}*({random.choice(['n', '|O|'])}+1)/({delta}*|U|)", level, positive
        ),
        Bound("g(H)", f"g(U)*(1 - {r}{k}/|U|)", mean=True),
    ]
    both = f"{_REGULAR},regular-probabilities"
    others = [
        Bound("g(H)", f"p(U) - Mis - K/({delta}*|U|)", level, ("0 < delta",) if positive else (), both),
        Bound("g(H)", "p(U) - Mis - K/|U|", assume=both, mean=True),
        Bound("g(U)", f"p(U)/(K+1) - {gap}", assume="sparse"),
        Bound("g(U)", "(p(U) - Mis)/(|O|+1)", assume="none"),
        Bound("pPi(U)", f"p(U)/({random.choice(['K', 'K+1', '|O|+1', 'n+1'])})", assume="sparse"),
    ]
    return random.choice([replace(bound, assume=assume) for bound in probable] + others)


def _weakened(bound: Bound, random: Random) -> Bound:
    share = random.choice(["1/2", "0.9", "1/(K+1)", "g(U)", "1/(n+1)", "K/(K+1)"])
    loss = random.choice(["1/|Omega|", "0.01", "Mis", "TV/2", "K/|Omega|", "p(U)^2", "1/(n+1)"])
    choices = [
        replace(bound, right=f"({share})*({bound.right})"),
        replace(bound, right=f"{bound.right} - {loss}"),
        replace(bound, right=f"min({bound.right}, {random.choice(['1/2', 'g(U)', '1/K'])})"),
        replace(bound, right=f"max(0, {bound.right})"),
        replace(bound, left=f"{bound.left} + {loss}"),
    ]
    if bound.confidence:
        lower = random.choice(["{} - 1/|Omega|", "({})/2", "min({}, 0.99)", "max(0, {})", "2*({}) - 1"])
        choices += [replace(bound, confidence=lower.format(bound.confidence))] * 2
    # The mean of a maximum can exceed the maximum of the means.
    return random.choice([choice for choice in choices if not (bound.mean and "max(0" in choice.right)])


def _rescaled(bound: Bound, random: Random) -> Bound:
    factor = random.choice(["2", "100", "(K+1)", "|Omega|", "(1/3)", "(K+1)^2"])
    return replace(bound, left=f"{factor}*({bound.left})", right=f"{factor}*({bound.right})")


def _rearranged(bound: Bound, random: Random) -> Bound:
    moved = [
        replace(bound, left=f"{bound.left} - ({bound.right})", right="0"),
        replace(bound, left=f"1 - ({bound.right})", right=f"1 - ({bound.left})"),
        replace(bound, left=f"g(U) - ({bound.right})", right=f"g(U) - ({bound.left})"),
    ]
    return random.choice(moved)


def _given_premises(bound: Bound, random: Random) -> Bound:
    """Fix a quantity by a premise and write its value for it, or add a premise that is not needed."""
    name, value = random.choice([("K", "3"), ("K", "10"), ("|O|", "1"), ("|U|", "1000"), ("g(U)", "(1/2)")])
    if random.random() < 0.3:
        extra = random.choice(["n >= 1", "g(U) > 0", "K < |U|", "K > |O|", "g(U) >= 1/2 or K = 1"])
        return replace(bound, premises=(*bound.premises, f"({extra})"))
    left, right, confidence = (
        text.replace(name, value) for text in (bound.left, bound.right, bound.confidence)
    )
    return Bound(left, right, confidence, (*bound.premises, f"{name} = {value}"), bound.assume, bound.mean)


def _written(bound: Bound, random: Random, other: Bound | None) -> str:
    event = random.choice([f"{bound.left} >= {bound.right}", f"{bound.right} <= {bound.left}"])
    if bound.mean:
        text = random.choice(
            [f"E[{bound.left}] >= E[{bound.right}]", f"E[{bound.right} - ({bound.left})] <= 0"]
        )
    elif not bound.confidence:
        text = random.choice([event, event, f"Pr[{event}] = 1", f"not ({bound.left} < {bound.right})"])
    elif other:
        second, total = f"{other.left} >= {other.right}", f"({bound.confidence}) + ({other.confidence})"
        text = random.choice(
            [
                f"Pr[{event} and {second}] >= {total} - 1",
                f"Pr[{event}] + Pr[{second}] >= {total}",
                f"Pr[{event} or {second}] >= max({bound.confidence}, {other.confidence})",
                f"Pr[{event}] >= {bound.confidence} and Pr[{second}] >= {other.confidence}",
            ]
        )
    else:
        text = random.choice(
            [
                *[f"Pr[{event}] >= {bound.confidence}"] * 3,
                f"Pr[{bound.left} < {bound.right}] <= 1 - ({bound.confidence})",
                f"Pr[{bound.left} > {bound.right} - 0.001] > {bound.confidence} - 0.001",
            ]
        )
    premises = dict.fromkeys(bound.premises + (other.premises if other else ()))
    return f"{' and '.join(premises)} -> {text}" if premises else text


_CHANGES: dict[str, Callable[[Bound, Random], Bound]] = {
    "weakened": _weakened,
    "rescaled": _rescaled,
    "rearranged": _rearranged,
    "given premises": _given_premises,
}
KINDS = (*_CHANGES, "combined")


def variants(seed: int) -> Iterator[Variant]:
    """Distinct ones without end, of each kind in turn. Half have been weakened first."""
    random, seen = Random(seed), set[str]()
    while True:
        kind, bound, other = KINDS[len(seen) % len(KINDS)], _bound(random), None
        if random.random() < 0.5:
            bound = _weakened(bound, random)
        if kind in _CHANGES:
            bound = _CHANGES[kind](bound, random)
        else:
            other = _bound(random)
            if not (bound.confidence and other.confidence and other.assume == bound.assume):
                continue
        if (claim := _written(bound, random, other)) not in seen:
            seen.add(claim)
            yield Variant(kind, claim, bound.assume)
