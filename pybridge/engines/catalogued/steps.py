"""The steps from single worlds to `Pr` and `E`. Each is a lemma of `Innovation/Prover/Glue.lean`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pybridge.engines.catalogued.means import Mean
from pybridge.engines.inequality.proof import (
    Argument,
    Contradiction,
    Hypothesis,
    Reason,
    Supposed,
    in_order,
    steps,
    support,
)
from pybridge.language.syntax import Formula


@dataclass(frozen=True)
class InWorld(Supposed):
    """What is sure holds of the world at hand."""

    sure: Hypothesis


@dataclass(frozen=True, eq=False)
class EveryWorld(Reason):
    """Something holds surely, by an argument about one world of which `known` hold.

    There is one argument for each way in which `events` can turn out, from all happening to none.
    """

    known: tuple[Hypothesis, ...]
    arguments: tuple[Argument, ...]
    events: tuple[Formula, ...] = ()

    @property
    def used(self) -> list[Hypothesis]:
        rested_on = support(need for argument in self.arguments for need in argument.needs)
        return [hypothesis for hypothesis in self.known if hypothesis in rested_on]

    @property
    def needs(self) -> Iterable[Hypothesis]:
        sure = [known.reason.sure for known in self.used if isinstance(known.reason, InWorld)]
        return [*sure, *(need for argument in self.arguments for need in argument.needs)]

    @property
    def discharged(self) -> Iterable[Hypothesis]:
        return [*self.known, *(supposed for argument in self.arguments for supposed in argument.discharged)]


@dataclass(frozen=True, eq=False)
class Bridge(Reason):
    """A comparison of probabilities or expectations, from what holds surely."""

    world: EveryWorld

    @property
    def needs(self) -> Iterable[Hypothesis]:
        return self.world.needs

    @property
    def discharged(self) -> Iterable[Hypothesis]:
        return self.world.discharged


class Implied(Bridge):
    """One event implies another."""


@dataclass(frozen=True, eq=False)
class Covered(Bridge):
    """The union bound: of these events, one surely turns out as it is marked."""

    outcomes: tuple[tuple[Formula, bool], ...]


@dataclass(frozen=True, eq=False)
class Averaged(Bridge):
    smaller: Mean
    larger: Mean


@dataclass(frozen=True)
class Linearity(Reason):
    mean: Mean


@dataclass(frozen=True)
class Range(Reason):
    """A probability is at most 1 if `upper`, else at least 0."""

    upper: bool


Proof = Argument | EveryWorld


def arguments_of(reason: Reason) -> tuple[Argument, ...]:
    match reason:
        case Argument():
            return (reason,)
        case EveryWorld():
            return reason.arguments
        case Bridge(world):
            return world.arguments
    return ()


def contradictions(proof: Proof) -> Iterator[Contradiction]:
    """Every identity that the proof rests on."""
    for reason in [*(hypothesis.reason for hypothesis in in_order(proof.needs)), proof]:
        for argument in arguments_of(reason):
            yield from (step for step in steps(argument.refutation) if isinstance(step, Contradiction))
