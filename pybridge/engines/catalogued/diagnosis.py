"""Says which step the search for a proof could not take."""

from pybridge.engines.catalogued.facts import Cited
from pybridge.engines.catalogued.steps import Bridge
from pybridge.engines.inequality.clearing import unknowns
from pybridge.engines.inequality.engine import Stuck
from pybridge.engines.inequality.proof import Hypothesis, in_order
from pybridge.engines.summaries import Summary
from pybridge.language.analysis import quantities, walk
from pybridge.language.printing import to_text
from pybridge.language.syntax import Expectation, Formula, Probability

_MOST_BOUNDS = 2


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
    # The point at which the search stuck is not a model: its values may well be impossible.
    subjects = ", ".join(map(to_text, [*averages] or dict.fromkeys(unknowns(claim))))
    return f"what the library knows of {subjects or 'numbers'} was not enough"


def nearest_bounds(claim: Formula, stuck: Stuck) -> list[Hypothesis]:
    """The library's bounds that were tried, and that have no quantity but sizes and the claim's own."""
    shared = quantities(claim) | {Summary.SPARSITY, Summary.SEEN, Summary.UNSEEN, Summary.R}
    cited = (
        x for x in in_order(stuck.scope.hypotheses) if isinstance(x.reason, Cited) and x.reason.fact.averages
    )
    return [x for x in cited if quantities(x.formula) <= shared][:_MOST_BOUNDS]
