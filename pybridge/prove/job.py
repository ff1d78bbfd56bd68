"""The part of `prove` that runs in the solver's process, under its hard limits on time and memory."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pybridge.claims.analysis import premises
from pybridge.claims.assumptions import Assumption
from pybridge.claims.syntax import Formula
from pybridge.lean.statement import provisos, statement
from pybridge.prove.facts import Cited, Fact
from pybridge.search.task import vacuity

#: The reason that the engine and the worker both give.
OUT_OF_TIME = "out of time"


@dataclass(frozen=True)
class Draft:
    """A proof that Lean has yet to check."""

    tactics: tuple[str, ...]
    argument: tuple[str, ...]
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Review:
    """Whether sympy confirms the draft's identities, and any proof that the claim is vacuous."""

    identities: int
    confirmed: bool
    vacuous: Draft | None


@dataclass(frozen=True)
class Failure:
    missing: str
    established: tuple[str, ...] = ()


def attempt(
    claim: Formula,
    assumptions: frozenset[Assumption],
    facts: Sequence[Fact],
    titles: Mapping[str, str],
    seconds: float,
) -> Iterator[Draft | Review | Failure]:
    """A `Failure`; or a `Draft`, and then its `Review`, so that Lean can run meanwhile."""
    # The caller imports this module too, and should not wait for the solvers to load.
    from pybridge.engines.inequality.engine import OutOfTime, Stuck
    from pybridge.engines.inequality.polynomial import TooLarge
    from pybridge.engines.inequality.proof import in_order
    from pybridge.prove import narration, script, steps, strategy
    from pybridge.prove.diagnosis import missing_step

    deadline = time.monotonic() + seconds

    def draft(goal: Formula, quick: bool = False) -> tuple[Draft, steps.Proof]:
        stated = statement(goal, assumptions)
        proof = strategy.find_proof(goal, strategy.Knowledge.of(goal, stated, facts), deadline, quick)
        cited = [used.reason.fact for used in in_order(proof.needs) if isinstance(used.reason, Cited)]
        tactics = script.tactics(proof, [*stated.variables, *stated.hypotheses])
        argument = narration.Narrator(goal, titles).narrate(proof)
        return Draft(tuple(tactics), argument, tuple(dict.fromkeys(cited))), proof

    try:
        found, proof = draft(claim)
    except Stuck as stuck:
        established = narration.Narrator(claim, titles).established(stuck.scope.hypotheses)
        yield Failure(missing_step(claim, stuck), tuple(established))
        return
    except (OutOfTime, TooLarge) as error:
        yield Failure(str(error))
        return
    yield found

    from pybridge.engines.inequality.confirm import confirmed

    identities, vacuous = list(steps.contradictions(proof)), None
    if premises(claim) or provisos(claim):
        with suppress(Stuck, OutOfTime, TooLarge):
            vacuous, _ = draft(vacuity(claim), quick=True)
    yield Review(len(identities), confirmed(identities), vacuous)
