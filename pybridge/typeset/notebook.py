"""A verdict for a notebook: its formulas and tables, above all that the command prints."""

from collections.abc import Mapping, Sequence
from typing import Any

from pybridge.digits import any_length
from pybridge.models.claim import Claim
from pybridge.models.sizes import Size
from pybridge.shown import fenced
from pybridge.typeset.example import explained
from pybridge.typeset.markdown import STYLE, escape, table
from pybridge.typeset.wording import conditional, formula, own_setting


@any_length()
def verdict_markdown(
    text: str,
    claim: Claim,
    *,
    sizes: Mapping[str, int] | None = None,
    proof: Sequence[str] = (),
    witness: Any = None,
) -> str:
    """`text` is what the command prints, and its first line is the verdict."""
    headline = text.partition("\n")[0]
    parts = [
        f"**{escape(headline)}**",
        STYLE.prose(" ".join([*own_setting([claim]), conditional(claim, sizes)])),
    ]
    if proof:
        opening, *steps = map(STYLE.prose, proof)
        parts += [opening, "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))]
    if witness is not None:
        example, tables = explained(claim, witness)
        parts += [STYLE.prose(f"A counterexample: {example}"), *map(table, tables)]
    # Without a proof or a witness, the verdict means little apart from its scope.
    return _above(text, parts, folded=bool(proof) or witness is not None)


def sizes_markdown(text: str, claim: Claim, heading: str, values: Mapping[Size, str]) -> str:
    """With a table of one value, in prose, for each size."""
    axes = [f"${formula(claim, claim.model.term(axis.symbol))}$" for axis in claim.model.axes]
    rows = [[*map(str, size), value] for size, value in values.items()]
    return _above(text, [STYLE.prose(conditional(claim)), table([[*axes, heading], *rows])], folded=False)


def _above(text: str, parts: Sequence[str], folded: bool) -> str:
    opening = f"<details{'' if folded else ' open'}><summary>In full</summary>"
    return "\n\n".join([*filter(None, parts), opening, fenced(text), "</details>"])
