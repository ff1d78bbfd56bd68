"""Showing a claim's obligations: that each term which varies is defined wherever it is reached.

An assumption may help only once its own obligations are shown. The prover and the search both go by this.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world
from pybridge.language.boundedness import sufficient
from pybridge.language.definedness import Guard, conditions
from pybridge.models.claim import Claim
from pybridge.models.model import DEFINED
from pybridge.models.side_conditions import SideCondition, is_independent

Evidence = TypeVar("Evidence")


@dataclass
class Discharged(Generic[Evidence]):
    """Each claim of `evidence` may have the conclusions of those before it among its hypotheses."""

    evidence: list[tuple[Claim, Evidence]] = field(default_factory=list)
    undefined: list[str] = field(default_factory=list)
    """The obligations that are not shown."""


def show_obligations(claim: Claim, show: Callable[[Claim], Evidence | None]) -> Discharged[Evidence]:
    """`show` gives evidence that a claim is true, if it finds any."""
    shown, waiting, tried = (
        Discharged[Evidence](),
        [] if claim.assumes_defined else claim.obligations,
        set[Claim](),
    )
    count = None
    while count != (count := len(waiting)):
        for each in list(waiting):
            # A second round tries only what has gained a hypothesis.
            for way in (x for x in _ways(claim, each, waiting) if x not in tried):
                if (evidence := show(way)) is not None:
                    shown.evidence.append((way, evidence))
                    waiting = [other for other in waiting if other != each]
                    break
                tried.add(way)
    shown.undefined = list(dict.fromkeys(str(each.condition) for each in waiting))
    return shown


def _has_risk(hypothesis: s.Formula) -> bool:
    """A statement may cut off the body of such a mean, and an obligation's own statement would not."""
    return any(each.mean for each in conditions(hypothesis))


def _ways(claim: Claim, obligation: SideCondition, waiting: Sequence[SideCondition]) -> Iterator[Claim]:
    """Claims of which any one shows the obligation."""
    every, unusable = claim.side_conditions, {each.owner for each in waiting}

    def is_usable(other: SideCondition) -> bool:
        if other in waiting or other.is_premise or other.condition.mean:
            return False
        if other.owner == obligation.owner:
            return every.index(other) < every.index(obligation)
        return other.owner not in unusable or (is_independent(other.condition) and not other.premises)

    steady = [each for each in obligation.premises if not depends_on_world(each)]
    usable = (each for each in claim.assumptions if each not in unusable and each != DEFINED)
    base = replace(
        claim,
        declared=claim.random,
        assumptions=tuple(
            each for each in usable if not (each.own and each.formula and _has_risk(each.formula))
        ),
        written_out=tuple(
            x for x in (*(x.hypothesis() for x in every if is_usable(x)), *steady) if not _has_risk(x)
        ),
    )
    needs: Sequence[s.Formula | None] = [None]
    if obligation.condition.mean:
        guards = (x.formula for x in obligation.condition.path if isinstance(x, Guard))
        needs = list(sufficient(obligation.condition.term, [*guards, *obligation.premises, *base.hypotheses]))
    for need in needs:
        wanted = obligation.hypothesis(need)
        yield base.with_formula(wanted.event if isinstance(wanted, s.Surely) else wanted)
