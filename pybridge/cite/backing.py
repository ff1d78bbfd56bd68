"""Whether Lean backs what a certificate's header says.

A file from an earlier release may no longer compile. It is then certified afresh, from its header.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pybridge.cite.certificate import FORMER, Certificate, original, read_certificate, refusal
from pybridge.digits import any_length
from pybridge.errors import BadInput
from pybridge.lean.certificate import Counterexample
from pybridge.lean.checkout import working_library
from pybridge.lean.header import FORMAT, Header
from pybridge.lean.judge import Objection, Submission, objections
from pybridge.lean.statement import OPEN, statement_of
from pybridge.version import VERSION

_NOT_ACCEPTED = "Lean does not accept it as a certificate of the claim in its header:\n{}"


def backed(files: Sequence[Path]) -> list[Certificate | BadInput]:
    """For each file the certificate, or why it cannot be cited."""
    return [each if isinstance(each, BadInput) else each[0] for each in _examine(files)]


def upgrade(files: Sequence[str | Path]) -> list[Path]:
    """Rewrites those of the files that no longer compile, and returns them. Their keys stay valid."""
    rewritten = []
    for each in _examine(list(dict.fromkeys(map(Path, files)))):
        if isinstance(each, BadInput):
            raise each
        if each[1]:
            rewritten.append((each[0], each[1]))
    for certificate, source in rewritten:
        former = "\n".join(FORMER + line for line in original(certificate.source).strip().split("\n"))
        note = "-- This file as it was first written. Papers cite it by this text, so keep it as it is."
        file = certificate.file.resolve()
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".") as scratch:
            draft = Path(scratch) / file.name
            draft.write_bytes(f"{source}\n{note}\n{former}\n".encode())
            shutil.copymode(file, draft)
            draft.replace(file)
    return [certificate.file for certificate, _ in rewritten]


@any_length()
def _examine(files: Sequence[Path]) -> list[tuple[Certificate, str | None] | BadInput]:
    """Each certificate that stands, with the text that must replace it if it is out of date."""
    refused: dict[Path, BadInput] = {}
    read: dict[Path, Certificate] = {}
    for file in files:
        try:
            read[file] = _consistent(read_certificate(file))
        except BadInput as error:
            refused[file] = error
    stale, fresh = set(), {}
    for file, fault in _judged(read, {file: each.source for file, each in read.items()}).items():
        each = read[file]
        if fault and not (fault.may_be_age and _is_old(each.header)):
            refused[file] = refusal(file, _NOT_ACCEPTED.format(fault))
        # The witness that is printed must be one that Lean has checked, and not only the claim.
        elif fault or each.witness is not None:
            source = _afresh(each)
            if source is None:
                refused[file] = refusal(file, _NOT_ACCEPTED.format(fault) + "\nNo new proof was found.")
            elif source != each.source:
                fresh[file] = source
                stale |= {file} if fault else set()
    for file, fault in _judged(read, fresh).items():
        if fault:
            refused[file] = refusal(file, _NOT_ACCEPTED.format(fault))
    return [refused.get(file) or (read[file], fresh[file] if file in stale else None) for file in files]


def _is_old(header: Header) -> bool:
    return header.format < FORMAT or header.version != VERSION


def _consistent(certificate: Certificate) -> Certificate:
    if certificate.witness is None:
        return certificate
    header, example = certificate.header, Counterexample(certificate.claim, certificate.witness)
    try:
        fault = example.objection()
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        fault = "it is damaged"
    if fault:
        raise refusal(certificate.file, f"the witness in its header does not refute its claim: {fault}")
    # The theorem is named after the claim and the witness, in a way that a release may change.
    named = (
        _name_in_format_1(header)
        if header.format == 1
        else header.theorem
        if _is_old(header)
        else example.theorem
    )
    if named != header.theorem:
        raise refusal(certificate.file, "its header was edited: Lean checked another claim or witness")
    return certificate


def _name_in_format_1(header: Header) -> str:
    prompted = "prompts" in header.witness

    def member(kind: str, value: str) -> str:
        return f"<{kind}.{value.upper().replace('-', '_')}: {value!r}>"

    assumed = ", ".join(member("Prompted" * prompted + "Assumption", name) for name in header.assumes)
    reading = None if prompted else member("Reading", header.regular)
    parts = f"({header.claim!r}, [{assumed}], {reading}, {header.witness!r})"
    return f"Counterexample_{hashlib.sha256(parts.encode()).hexdigest()[:12]}.refuted"


def _afresh(certificate: Certificate) -> str | None:
    """The file as this release would write it, with the theorem under its old name."""
    claim, header = certificate.claim, certificate.header
    if certificate.witness is not None:
        example = Counterexample(claim, certificate.witness)
        return example.source.replace(example.name, header.theorem.removesuffix(".refuted"))
    from pybridge.prove import prove

    sizes = {axis.flag: header.sizes[axis.symbol] for axis in claim.model.axes if axis.symbol in header.sizes}
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "Afresh.lean"
        result = prove(claim, name=header.theorem, output=file, refute=False, **sizes)  # type: ignore[arg-type]
        return file.read_text("utf-8") if result.verdict == "proved" else None


def _judged(read: dict[Path, Certificate], sources: dict[Path, str]) -> dict[Path, Objection | None]:
    submissions = [_submission(read[file], source) for file, source in sources.items()]
    return dict(zip(sources, objections(submissions, working_library()), strict=True))


def _submission(certificate: Certificate, source: str) -> Submission:
    header, stated = certificate.header, statement_of(certificate.claim, certificate.header.sizes)
    negation = "¬" if header.verdict == "refuted" else ""
    return Submission(source, header.theorem, f"∀ {stated.field_binders}, {negation} {stated.text}", OPEN)
