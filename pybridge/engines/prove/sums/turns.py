"""Several searches for one goal, which take turns: with few hypotheses and with all, and so on."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from pybridge.engines.prove.selection import Selection
from pybridge.engines.prove.sums.prover import SumsSearch
from pybridge.engines.prove.sums.search import Effort
from pybridge.engines.prove.sums.sources import Kind, Offer
from pybridge.language import syntax as s
from pybridge.language.analysis import walk
from pybridge.proof import tree as t
from pybridge.proof.lowering import is_whole_quantity
from pybridge.proof.tree import Fact

_FEWEST_COLUMNS, _COLUMNS_A_SECOND = 9000, 2500
_MOST_OFFERS, _SEARCHES_A_TURN = 30, 2


def by_sums(selection: Selection) -> Iterator[Fact | None]:
    """A proof of the selection's goal, or `None` after each turn."""
    deadline = selection.deadline
    effort = Effort(deadline, max(_FEWEST_COLUMNS, _COLUMNS_A_SECOND * (deadline - time.monotonic())))
    searches = list(_searches(selection, effort))
    # The first is the likeliest, and has twice the turns.
    searches += searches[: len(searches) > _SEARCHES_A_TURN]
    with suppress(TimeoutError):
        while searches:
            turn, searches = searches[:_SEARCHES_A_TURN], searches[_SEARCHES_A_TURN:]
            for each in turn:
                effort.turn_ends = (time.monotonic() * 2 + deadline) / 3
                outcomes = list(islice(each, 1))
                searches += [each] * len(outcomes)
                yield from filter(None, outcomes)
            yield None


def _searches(selection: Selection, effort: Effort) -> Iterator[Iterator[Fact | None]]:
    """With the hypotheses that the goal needs, and with all; with `KL` and its kin whole, and opened."""
    hinted, context, relevance = tuple(selection.hinted), selection.context, selection.relevance
    parts = [x for each in (*selection.formulas, *(x.formula for x in hinted)) for x in walk(each)]
    wholes = frozenset(x.name for x in parts if isinstance(x, s.DefinedTerm) and is_whole_quantity(x))
    # Only a lemma or a step can say anything of a quantity that is left whole.
    is_whole_first = selection.most_effort >= 0 and (wholes & {"KL", "entropy"} or context.steps or hinted)
    is_crowded = context.steps or hinted or selection.is_aside or context.own
    few = (relevance.needed, relevance.needed + relevance.near) if is_crowded else ()
    choices = dict.fromkeys([*((frozenset(x), hinted) for x in few), (relevance.everything, ())])
    for kept, hints in choices:
        for whole in dict.fromkeys([*[wholes] * bool(is_whole_first), wholes & {"sr"}]):
            search, offers = (
                SumsSearch(relevance.narrowed(kept), whole, effort),
                partial(_offers, selection, whole),
            )
            yield search.rounds(selection.goal, [*map(Offer, hints)], offers, selection.most_effort < 0)


def _offers(selection: Selection, whole: frozenset[str], effort: int) -> Iterator[Offer]:
    """The search has its own ways to come by the basic laws, unless a quantity hides its sum."""

    def is_new(fact: Fact) -> bool:
        sources = (getattr(x.reason, "source", None) for x in t.facts_in(fact))
        is_hidden = any(getattr(x, "name", "") in (*whole, "count") for x in walk(fact.formula))
        return is_hidden or not any(x and x.module.endswith("Basic") for x in sources)

    found = (x.fact for x in selection.unasked(effort, True) if x.effort == effort and is_new(x.fact))
    return (Offer(x, Kind.MATCHED if effort else Kind.PLAIN) for x in islice(found, _MOST_OFFERS))
