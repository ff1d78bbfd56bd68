"""For the examples in these modules' docstrings: the prover on one claim, without Lean's check."""

from pybridge.catalogue import load
from pybridge.engines.proof import Goal
from pybridge.engines.prove.theorems import TheoremProver
from pybridge.models.reading import read_claim


def print_steps(text: str, assume: str | None = None) -> None:
    """Prints each step of the proof that is found."""
    for each in TheoremProver(Goal(read_claim(text, assume=assume), {}, load().facts), 60).run().steps:
        print(each.step)
