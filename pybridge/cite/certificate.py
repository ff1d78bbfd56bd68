"""Citing a certificate. Its header is only a comment, so nothing that it says is taken on trust."""

import contextlib
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pybridge.catalogue.papers import PAPERS, Paper
from pybridge.cite import wording
from pybridge.cite.citation import REFERENCE, Citation, Table
from pybridge.cite.parts import read_text
from pybridge.errors import BadInput
from pybridge.language.syntax import Formula
from pybridge.lean.certificate import Counterexample, lean_objections
from pybridge.lean.check import require_name
from pybridge.lean.checkout import working_library
from pybridge.lean.header import Header, read_header
from pybridge.lean.judge import Submission, objections
from pybridge.lean.statement import OPEN, ORDERED_FIELD, statement_of
from pybridge.lean.store import certificate_folder
from pybridge.models.claim import Claim
from pybridge.models.explanation import Explanation


class _Content(NamedTuple):
    """What a header says: the claim in Lean and in prose, and any counterexample."""

    paper: Paper
    lean: str
    prose: str
    explanation: Explanation | None
    module: str


def of_certificates(files: Sequence[Path]) -> list[Citation | BadInput]:
    """For each file its citation, or why it cannot be cited."""
    read = {file: _read(file) for file in files}
    readable = {file: each for file, each in read.items() if not isinstance(each, BadInput)}
    found = objections([each.submission for each in readable.values()], working_library())
    refused = {
        file: _refusal(file, f"Lean does not accept it as a certificate of the claim in its header:\n{fault}")
        for file, fault in zip(readable, found, strict=True)
        if fault
    }
    cited = {file: each if isinstance(each, BadInput) else each.citation for file, each in read.items()}
    return [refused.get(file, cited[file]) for file in files]


class _Read(NamedTuple):
    citation: Citation
    submission: Submission


def _refusal(file: Path, reason: object) -> BadInput:
    return BadInput(f"{file} cannot be cited: {reason}")


def _read(file: Path) -> _Read | BadInput:
    try:
        source = read_text(file)
    except BadInput as error:
        return error
    try:
        header = read_header(source)
        require_name(header.theorem)
        claim = header.read_claim()
        content = _content(header, claim, source)
    except BadInput as error:
        return _refusal(file, error)
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, ZeroDivisionError):
        return _refusal(file, "the witness in its header is damaged")
    negation = "¬" if header.verdict == "refuted" else ""
    stated = f"∀ {ORDERED_FIELD}, {negation} {content.lean}"
    submission = Submission(source, header.theorem, stated, f"import {content.module}\n{OPEN}")
    return _Read(_citation(file, source, header, claim.formula, content), submission)


def _citation(file: Path, source: str, header: Header, claim: Formula, content: _Content) -> Citation:
    kind, title, text = "Proposition", "Proved in Lean", content.prose
    tables: tuple[Table, ...] = ()
    if content.explanation:
        example, tables = wording.explained(claim, content.explanation)
        kind, title = "Example", "A counterexample checked in Lean"
        text = f"The following claim is false. {content.prose} Here is a counterexample. {example}"
    return Citation(
        what="certificate",
        name=file.name,
        kind=kind,
        title=title,
        statement=text,
        credit=f"In the setting and notation of {content.paper.short}{REFERENCE}.",
        lean=header.theorem,
        fingerprint=_fingerprint(source),
        paper=content.paper,
        tables=tables,
    )


def certificates_near(folder: Path) -> dict[str, Path]:
    """By their fingerprints, since the author may have renamed them."""
    places = [folder, folder / "certificates", certificate_folder()]
    files = (file for place in places for file in sorted(place.glob("*.lean")) if file.is_file())
    found: dict[str, Path] = {}
    for file in files:
        with contextlib.suppress(BadInput):
            found.setdefault(_fingerprint(read_text(file)), file)
    return found


def _fingerprint(source: str) -> str:
    return hashlib.sha256(source.strip().encode()).hexdigest()[:12]


def _content(header: Header, claim: Claim, source: str) -> _Content:
    explanation, module = None, "Innovation.Prover"
    if header.verdict == "refuted":
        refutation = Counterexample(claim, header.read_witness(claim))
        _require_checked(refutation, header, source)
        explanation, module = claim.model.explain(refutation.witness, claim), refutation.module
    if header.sizes or any(each.own or each.name == "symmetric" for each in claim.assumptions):
        raise BadInput("its assumptions cannot be put in words")
    lean = statement_of(claim).text
    if claim.model.has_readings:
        prose = wording.stated(claim.formula, header.assumes, claim.reading)
        return _Content(PAPERS["dasSrivastava"], lean, prose, explanation, module)
    return _Content(
        PAPERS["kalaiEtAl"], lean, wording.stated_prompted(claim.formula, header.assumes), explanation, module
    )


def _require_checked(refutation: Counterexample, header: Header, source: str) -> None:
    """The witness that is printed must be one that Lean has checked, and not only the claim."""
    if fault := refutation.objection():
        raise BadInput(f"the witness in its header does not refute its claim: {fault}")
    # The theorem is named after the claim and the witness.
    if header.format > 1 and refutation.theorem != header.theorem:
        raise BadInput("its header was edited: Lean checked another claim or witness")
    if refutation.source != source and (fault := lean_objections([refutation])[0]):
        raise BadInput(f"Lean does not accept the witness in its header: {fault}")
