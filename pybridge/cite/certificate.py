"""Reading a certificate, and wording it. Its header is only a comment: `backing` has Lean confirm it."""

import contextlib
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pybridge.catalogue import load
from pybridge.catalogue.papers import PAPERS, owed_to
from pybridge.cite.citation import SETTING, Citation
from pybridge.cite.parts import read_text
from pybridge.cite.proofs import cited_proof
from pybridge.errors import BadInput
from pybridge.lean.check import require_name
from pybridge.lean.header import Header, read_header
from pybridge.lean.store import certificate_folder
from pybridge.models.claim import Claim
from pybridge.proof.outline import Outline
from pybridge.proof.reading import outline_from_json
from pybridge.typeset import wording
from pybridge.typeset.example import explained

#: A rewritten certificate ends with its former text, each line behind this mark, and is cited as that.
FORMER = "--| "
_FRACTION = r"-?[0-9]+(/[0-9]+)?"
#: A user may name a function `label`, and its values are fractions.
_WORD = rf"[A-Za-z0-9_]+|{_FRACTION}"


@dataclass(frozen=True)
class Certificate:
    file: Path
    source: str
    header: Header
    claim: Claim
    witness: Any
    """None for a proof."""
    outline: Outline = field(default_factory=Outline)
    own_text: str = ""
    """What this machine wrote for the same header, once Lean has accepted that."""
    has_run: bool = False
    """Whether Lean has accepted the file's own text."""

    def citation(self, sketch: bool = False, setting: str = "") -> Citation:
        """With the fingerprint of a `setting`, it refers to that for its names and assumptions."""
        claim, header, refuted = self.claim, self.header, self.witness is not None
        opening = f"Work in {SETTING}." if setting else wording.setting([claim])
        text = f"{opening} {wording.conditional(claim, header.sizes)}"
        paper = PAPERS[claim.model.prose.paper]  # type: ignore[index]
        # Anyone can edit the steps in the file.
        own = read_header(self.own_text) if self.own_text else None
        is_shown = not refuted and (sketch or self.outline.steps)
        used = filter(None, map(load().get, own.uses if own else ()))
        owed = dict.fromkeys(key for result in used for key in owed_to(result) if key != paper.key)
        credits = [f"In the setting and notation of [@{paper.key}]."] * (not setting)
        credits += [f"The proof uses a result of [@{key}]." for key in owed]
        cited = Citation(
            what="certificate",
            name=self.file.name,
            kind="Proposition",
            title="Proved in Lean",
            statement=text,
            credit=" ".join(credits),
            lean=header.theorem,
            fingerprint=fingerprint(self.source),
            setting=setting,
            proof=cited_proof(claim, own, is_in_appendix=bool(setting)) if own and is_shown else (),
            proof_title="Proof" if self.outline.steps else "Proof sketch",
        )
        if not refuted:
            return cited
        example, tables = explained(claim, self.witness)
        return replace(
            cited,
            kind="Example",
            title="A counterexample checked in Lean",
            statement=f"The following claim is false. {text} Here is a counterexample. {example}",
            tables=tables,
        )


def read_certificate(file: Path) -> Certificate:
    source = read_text(file)
    try:
        header = read_header(original(source))
        require_name(header.theorem)
        claim = header.read_claim()
        if foreign := set(header.sizes) - {axis.symbol for axis in claim.model.axes}:
            raise BadInput(f"its model has no size {min(foreign)[:40]}")
        if header.verdict != "refuted":
            return Certificate(file, source, header, claim, None, outline_from_json(claim, header.outline))
        if header.sizes:
            raise BadInput("a counterexample has its sizes in its witness")
        if not re.fullmatch(r"Counterexample_[0-9a-f]{12}\.refuted", header.theorem):
            raise BadInput("its theorem does not have the name of a counterexample")
        stored = _numbers_only(header.witness, {each.name for each in claim.names if each.own})
        return Certificate(file, source, header, claim, replace(header, witness=stored).read_witness(claim))
    except (BadInput, RecursionError) as error:
        raise refusal(file, error) from error


def _numbers_only(part: Any, own: set[str], key: str = "") -> Any:
    """A stored witness, less the names that the claim lacks, whose values Lean would not check.

    Its parts are written into Lean, so its only texts are fractions, and single words as keys and labels.
    """
    if isinstance(part, dict):
        kept = {
            k: x for k, x in part.items() if k in own or key not in ("own", "params", "sets", "functions")
        }
        return {_numbers_only(k, own, "label"): _numbers_only(x, own, k) for k, x in kept.items()}
    if isinstance(part, list):
        return [_numbers_only(each, own, key) for each in part]
    if isinstance(part, str) and not re.fullmatch(_WORD if key == "label" else _FRACTION, part):
        raise BadInput("the witness in its header is damaged")
    return part


def setting_of(certificates: Sequence[Certificate], name: str) -> Citation:
    """What certificates of one model have in common, to be said once."""
    text = wording.setting([each.claim for each in certificates])
    paper = PAPERS[certificates[0].claim.model.prose.paper]  # type: ignore[index]
    credit = f"The model and notation are those of [@{paper.key}]."
    return Citation("setting", name, "Definition", "Setting", text, credit, "", fingerprint(text))


def refusal(file: Path, reason: object) -> BadInput:
    return BadInput(f"{file} cannot be cited: {reason}")


def certificates_near(folder: Path) -> dict[str, Path]:
    """By their fingerprints, since the author may have renamed them."""
    places = [folder, folder / "certificates", certificate_folder()]
    files = (file for place in places for file in sorted(place.glob("*.lean")) if file.is_file())
    found: dict[str, Path] = {}
    for file in files:
        with contextlib.suppress(BadInput):
            found.setdefault(fingerprint(read_text(file)), file)
    return found


def original(source: str) -> str:
    former = [line[len(FORMER) :] for line in source.split("\n") if f"{line} ".startswith(FORMER)]
    return "\n".join(former) if "-- innovation-certificate: " in "".join(former) else source


def fingerprint(source: str) -> str:
    return hashlib.sha256(original(source).strip().encode()).hexdigest()[:12]
