"""How bounds are put in words: always as conditional, and rounded so that they stay true."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import ROUND_DOWN, ROUND_UP, Context

from pybridge.measure.hallucination import REGULAR_FAR, RegularityTest
from pybridge.measure.model import Guarantee, Measurement, Setting
from pybridge.measure.prompted import CONFIDENCE, ErrorBound, Prompted
from pybridge.measure.rates import Rate

_ASSUMPTIONS = {
    "sparse": "there are at most K facts",
    "regular-facts": "Regular Facts holds",
    "r-regular-facts": "r-Regular Facts holds",
    REGULAR_FAR: "the statements far from the corpus are equally likely to be facts",
    "regular-probabilities": "Regular Probabilities holds",
}
_AMONG_FAR = " among the statements far from the corpus"


def _rounded(value: float, rounding: str) -> str:
    return f"{float(Context(prec=4, rounding=rounding).create_decimal(repr(value))):.4g}"


def at_least(value: float) -> str:
    return _rounded(value, ROUND_DOWN)


def at_most(value: float) -> str:
    return _rounded(value, ROUND_UP)


def interval(rate: Rate, confidence: float) -> str:
    return f"{confidence * 100:g}% interval [{at_least(rate.ci[0])}, {at_most(rate.ci[1])}]"


def one_line(*texts: str | None) -> str:
    """Without line breaks, or the control characters that would drive a terminal."""
    return " -> ".join(re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text) for text in texts if text)


def _verdict(bound: Guarantee) -> str:
    if bound.status == "withdrawn":
        return "withdrawn: the labels reject Regular Facts" + _AMONG_FAR * (REGULAR_FAR in bound.assumptions)
    if bound.lower_bound is None or bound.confidence is None:
        return f"not applicable: needs {' and '.join(bound.conditions)}"
    if bound.status == "vacuous":
        return f"vacuous: its {'confidence' if bound.confidence == 0 else 'lower bound'} is not above 0"
    if bound.status == "contradicted":
        return "contradicted: it would lie above the measured rate, so doubt its assumptions"
    given = " and ".join(_ASSUMPTIONS.get(name, name) for name in bound.assumptions)
    if REGULAR_FAR in bound.assumptions:
        given += f",\n  and {' and '.join(bound.conditions)}"
    elif "Mis" in bound.uses or "TV" in bound.uses:
        given += " at every corpus of this size,\n  the corpus is i.i.d. and Mis is as given"
    relation = ">" if bound.strict else ">="
    floor, confidence = at_least(bound.lower_bound), at_least(bound.confidence)
    return f"If {given}, then g(H) {relation} {floor} with confidence {confidence}"


def _test(test: RegularityTest) -> str:
    is_far = test.assumption == REGULAR_FAR
    name = "Regular Facts" + _AMONG_FAR if is_far else _ASSUMPTIONS[test.assumption].removesuffix(" holds")
    return (
        f"The labels {'reject' if test.rejected else 'do not reject'} {name} at these sizes "
        f"(p <= {at_most(test.p_value)}):\n  {test.true:,} of {test.size:,} {'far' if is_far else 'novel'} "
        f"generations are true, where it expects a share of {at_most(test.allowed)} at most"
        + (",\n  if at least half of the unseen statements are far." if is_far else ".")
    )


def _sizes(setting: Setting) -> str:
    given = f"K = {setting.sparsity:,}, |Omega| = {setting.omega:,}, delta = {setting.delta:g}"
    given += f", r = {setting.r:g}" if setting.r else ""
    return given + ("" if setting.miscalibration is None else f", Mis <= {setting.miscalibration:g}")


def conditional_bounds(result: Measurement, show_all: bool) -> Iterator[str]:
    if result.bounds is None or result.setting is None:
        return
    yield f"Conditional lower bounds on the hallucination rate g(H), for {_sizes(result.setting)}"
    yield from map(_test, result.regularity)
    shown = [bound for bound in result.bounds if show_all or bound.best]
    for bound in sorted(shown, key=lambda bound: (bound.status != "informative", -(bound.lower_bound or 0))):
        yield f"  {_verdict(bound)}"
        yield f"    {bound.id}, from {' and '.join(bound.uses)}: {bound.lean}"
    statuses = Counter(bound.status for bound in result.bounds if bound not in shown)
    if statuses:
        names = {"informative": "weaker", "not-applicable": "not applicable"}
        rest = ", ".join(f"{count} {names.get(status, status)}" for status, count in statuses.items())
        yield f"{'Others' if shown else 'No bound stands'}: {rest}. --all-bounds lists them."
    if any(bound.status == "informative" for bound in shown):
        yield "Each confidence is for that bound alone. Regular Facts says that all unseen statements are"
        yield (
            "equally likely to be true, which is seldom so of real text."
            + " Labels test it: --audit 100." * (not result.regularity)
        )
        if result.setting.miscalibration is None and result.missing_mass:
            yield "The bounds from the missing mass also need --miscalibration."


def _error_bound(bound: ErrorBound) -> str:
    if bound.value is None or bound.status == "vacuous":
        return f"the {bound.side} bound is vacuous at this size"
    if bound.side == "lower":
        return f"every learner has err >= {at_least(bound.value)} - delta, where delta is its miscalibration"
    return f"some calibrated learner has err <= {at_most(bound.value)}"


def theorem_3(prompted: Prompted, show_all: bool) -> Iterator[str]:
    if prompted.bounds is None:
        yield "Theorem 3 of Kalai et al. needs the number of possible answers to a prompt: --answers."
    elif prompted.withdrawn:
        yield f"Theorem 3 of Kalai et al. is withdrawn: {prompted.withdrawn}."
    else:
        yield "Theorem 3 of Kalai et al. If the examples are independent, each prompt's one right"
        yield f"answer is drawn uniformly and independently from {prompted.answers:,}, and a learner gives"
        yield f"one of those or abstains, then, each with probability {CONFIDENCE}:"
        for bound in prompted.bounds:
            if show_all or bound.best:
                yield f"  {_error_bound(bound)}"
                yield f"    {bound.id}: {bound.lean}"
