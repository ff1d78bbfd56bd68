from pybridge.language.structure import Structure
from pybridge.language.syntax import Formula
from pybridge.models.reading import Chosen, read_claim


def objection(
    witness: Structure, claim: str | Formula, assumptions: Chosen, reading: str | None = None
) -> str | None:
    """Why the witness does not refute the claim, by exact evaluation; `None` if it does."""
    read = read_claim(claim, assume=assumptions, regular=reading)
    return read.model.objection(witness, read)
