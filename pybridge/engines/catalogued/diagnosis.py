"""Says which step the search for a proof could not take."""

from pybridge.engines.catalogued.steps import Bridge
from pybridge.engines.inequality.clearing import unknowns
from pybridge.engines.inequality.engine import Stuck
from pybridge.language.analysis import walk
from pybridge.language.printing import to_text
from pybridge.language.syntax import Expectation, Formula, Probability


def missing_step(claim: Formula, stuck: Stuck) -> str:
    if stuck.point is None:
        return "no sum of products of the facts was found that gives the claim, though one may exist"
    averages = dict.fromkeys(part for part in walk(claim) if isinstance(part, Probability | Expectation))
    bridges = [known for known in stuck.scope.hypotheses if isinstance(known.reason, Bridge)]
    for average in averages:
        if isinstance(average, Probability) and not any(
            average in unknowns(known.formula) for known in bridges
        ):
            event = to_text(average.event)
            return f"no event whose probability the library bounds was shown to settle whether {event}"
    lacking = (
        "the bounds that were found are too weak"
        if averages
        else "the library's facts do not imply the claim"
    )
    return f"{lacking}: they allow {stuck.values(unknowns(claim))}"
