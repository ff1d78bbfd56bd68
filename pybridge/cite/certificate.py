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
from pybridge.claims import prompted
from pybridge.claims.analysis import is_prompted
from pybridge.claims.assumptions import Assumption, Reading, parse_names
from pybridge.claims.listing import classes_from_json
from pybridge.claims.parser import parse
from pybridge.claims.syntax import Formula
from pybridge.errors import BadInput
from pybridge.lean.certificate import Counterexample, Refutation, lean_objections
from pybridge.lean.check import require_name
from pybridge.lean.checkout import working_library
from pybridge.lean.header import Header, read_header
from pybridge.lean.judge import Submission, objections
from pybridge.lean.prompted import PromptedCounterexample, prompted_statement
from pybridge.lean.statement import OPEN, ORDERED_FIELD, statement
from pybridge.lean.store import certificate_folder
from pybridge.search.corpus_explanation import explain
from pybridge.search.explanation import Explanation
from pybridge.search.prompted.explanation import explain as explain_prompted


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
        claim = parse(header.claim)
        content = (_second_paper if is_prompted(claim) else _first_paper)(header, claim, source)
    except BadInput as error:
        return _refusal(file, error)
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, ZeroDivisionError):
        return _refusal(file, "the witness in its header is damaged")
    negation = "¬" if header.verdict == "refuted" else ""
    stated = f"∀ {ORDERED_FIELD}, {negation} {content.lean}"
    submission = Submission(source, header.theorem, stated, f"import {content.module}\n{OPEN}")
    return _Read(_citation(file, source, header, claim, content), submission)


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


def _first_paper(header: Header, claim: Formula, source: str) -> _Content:
    assumptions, reading = parse_names(Assumption, header.assumes), Reading(header.regular)
    explanation = None
    if header.verdict == "refuted":
        witness = classes_from_json(header.witness)
        _require_checked(Counterexample(claim, frozenset(assumptions), witness, reading), header, source)
        explanation = explain(claim, witness)
    lean = statement(claim, assumptions, reading).text
    return _Content(
        PAPERS["dasSrivastava"],
        lean,
        wording.stated(claim, assumptions, reading),
        explanation,
        Counterexample.module,
    )


def _second_paper(header: Header, claim: Formula, source: str) -> _Content:
    assumptions = parse_names(prompted.PromptedAssumption, header.assumes)
    explanation = None
    if header.verdict == "refuted":
        witness = prompted.from_json(header.witness)
        _require_checked(PromptedCounterexample(claim, frozenset(assumptions), witness), header, source)
        explanation = explain_prompted(claim, witness)
    lean = prompted_statement(claim, assumptions).text
    return _Content(
        PAPERS["kalaiEtAl"],
        lean,
        wording.stated_prompted(claim, assumptions),
        explanation,
        PromptedCounterexample.module,
    )


def _require_checked(refutation: Refutation, header: Header, source: str) -> None:
    """The witness that is printed must be one that Lean has checked, and not only the claim."""
    if fault := refutation.objection():
        raise BadInput(f"the witness in its header does not refute its claim: {fault}")
    # The theorem is named after the claim and the witness.
    if refutation.theorem != header.theorem:
        raise BadInput("its header was edited: Lean checked another claim or witness")
    if refutation.source != source and (fault := lean_objections([refutation])[0]):
        raise BadInput(f"Lean does not accept the witness in its header: {fault}")
