"""A verdict for a notebook: its formulas and tables, above all that the command prints."""

from collections.abc import Mapping, Sequence
from typing import Any

from pybridge.digits import any_length
from pybridge.models.claim import Claim
from pybridge.shown import fenced
from pybridge.typeset.example import explained
from pybridge.typeset.formulas import Typesetter
from pybridge.typeset.markdown import STYLE, escape, table
from pybridge.typeset.wording import conditional, own_setting


@any_length()
def verdict_markdown(
    text: str,
    claim: Claim,
    *,
    sizes: Mapping[str, int] | None = None,
    argument: Sequence[str] = (),
    witness: Any = None,
) -> str:
    """`text` is what the command prints, and its first line is the verdict."""
    headline = text.partition("\n")[0]
    parts = [
        f"**{escape(headline)}**",
        STYLE.prose(" ".join([*own_setting([claim]), conditional(claim, sizes)])),
    ]
    if argument:
        typeset = Typesetter(claim)
        parts.append("\n".join(f"{n}. {STYLE.prose(typeset(line))}" for n, line in enumerate(argument, 1)))
    if witness is not None:
        example, tables = explained(claim, witness)
        parts += [STYLE.prose(f"A counterexample: {example}"), *map(table, tables)]
    # Without a proof or a witness, the verdict means little apart from its scope.
    shown = "" if argument or witness is not None else " open"
    return "\n\n".join([*parts, f"<details{shown}><summary>In full</summary>", fenced(text), "</details>"])
