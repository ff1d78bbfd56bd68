"""The comment line by which a certificate tells `cite` what it certifies."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from pybridge.errors import BadInput
from pybridge.version import VERSION

if TYPE_CHECKING:
    from pybridge.language.structure import Structure
    from pybridge.models.claim import Claim

FORMAT = 3
_MARK = "-- innovation-certificate: "
#: The keys of `Claim.to_json` that format 1 lacks, with their types.
_CONTEXT = {"model": str, "let": dict, "assumptions": dict}
_CONTEXT |= dict.fromkeys(("given", "sets", "functions", "distributions", "random", "params"), list)

Verdict = Literal["refuted", "proved"]


@dataclass(frozen=True)
class Header:
    verdict: Verdict
    theorem: str
    """The full Lean name of the theorem that states the claim, or its negation."""
    claim: str
    """In the claim language."""
    assumes: tuple[str, ...]
    regular: Literal["at-corpus", "every-corpus"] = "at-corpus"
    witness: dict[str, Any] = field(default_factory=dict)
    """For a refutation, the whole witness."""
    uses: tuple[str, ...] = ()
    """For a proof, the ids of the catalogued results that it rests on."""
    version: str = VERSION
    context: dict[str, Any] = field(default_factory=dict)
    """The claim's model, and the user's own names and assumptions."""
    sizes: dict[str, int] = field(default_factory=dict)
    """For a proof at given sizes, each by the symbol of its axis."""
    argument: tuple[str, ...] = ()
    """For a proof of an earlier release, its steps in words."""
    outline: dict[str, Any] = field(default_factory=dict)
    """The steps that the user gave, and the user's lemmas with theirs: enough to prove it again."""
    steps: tuple[dict[str, Any], ...] = ()
    """Each step of the proof, with the lemmas that it used."""
    format: int = FORMAT

    def read_claim(self) -> Claim:
        from pybridge.models.former import as_formerly_read
        from pybridge.models.reading import claim_from_json

        claim = claim_from_json(
            {"claim": self.claim, "assume": self.assumes, "regular": self.regular, **self.context}
        )
        return claim if self.format == FORMAT else as_formerly_read(claim)

    def read_witness(self, claim: Claim) -> Structure:
        """The witness of a refutation, as the claim's model has it."""
        try:
            return claim.model.from_stored(self.witness)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            raise BadInput("the witness in its header is damaged") from error


def header_line(verdict: Verdict, theorem: str, claim: Claim, **evidence: object) -> str:
    """The header as one line of ASCII, with no newline at its end. It may stand anywhere in the file.

    `evidence` has further keys, such as a refutation's `witness` or a proof's `sizes`.
    """
    # Only a claim of an earlier format comes here with its provisos written out. It keeps that meaning.
    start = {
        "format": FORMAT if claim.written_out is None else 2,
        "version": VERSION,
        "verdict": verdict,
        "theorem": theorem,
    }
    # A citation's key is a digest of the file, so the keys keep their order.
    said = claim.to_json()
    stated = {key: said[key] for key in ("claim", "assume", "regular", *_CONTEXT) if key in said}
    return _MARK + json.dumps(start | stated | {key: x for key, x in evidence.items() if x})


def read_header(source: str) -> Header:
    lines = [line.removeprefix(_MARK) for line in source.splitlines() if line.startswith(_MARK)]
    if len(lines) != 1:
        raise BadInput(
            f"expected one line that starts with `{_MARK.strip()}`, as `search` and `prove` write, "
            f"and found {len(lines)}"
        )
    try:
        data = json.loads(lines[0])
        written = data["format"]
        if written in range(1, FORMAT + 1):
            return _from_json(data | {"assume": data["assumes"]} if written == 1 else data)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise BadInput(f"the line `{_MARK.strip()}` is damaged: {error}") from error
    raise BadInput(f"the certificate has format {written}, and this release reads formats up to {FORMAT}")


def _from_json(data: dict[str, Any]) -> Header:
    def typed(key: str, kind: type, item: type = str) -> Any:
        value = data[key] if kind is str or key == "assume" else data.get(key, kind())
        items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        if not isinstance(value, kind) or not all(isinstance(each, item) for each in items):
            raise TypeError(f"{key} has the wrong type")
        return value

    if data["verdict"] not in ("refuted", "proved") or data["regular"] not in ("at-corpus", "every-corpus"):
        raise ValueError("unknown verdict or reading")
    return Header(
        verdict=data["verdict"],
        theorem=typed("theorem", str),
        claim=typed("claim", str),
        assumes=tuple(typed("assume", list)),
        regular=data["regular"],
        witness=typed("witness", dict, object),
        uses=tuple(typed("uses", list)),
        version=typed("version", str),
        context={key: typed(key, kind) for key, kind in _CONTEXT.items() if key in data},
        sizes=typed("sizes", dict, int),
        argument=tuple(typed("argument", list)),
        outline=typed("outline", dict, object),
        steps=tuple(typed("steps", list, dict)),
        format=data["format"],
    )
