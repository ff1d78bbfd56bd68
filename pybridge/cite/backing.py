"""Whether Lean backs what a certificate's header says.

Lean text can run any code, and a certificate may be a stranger's. So its own text is run only with
`run_lean`. Otherwise Lean checks the copy that this machine kept, or one that it rebuilds from the header.
"""

import contextlib
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from pybridge.cite.certificate import FORMER, Certificate, original, read_certificate, refusal
from pybridge.digits import any_length
from pybridge.errors import BadInput
from pybridge.language.analysis import conclusion, implication, premises
from pybridge.lean.certificate import Counterexample, Rejected
from pybridge.lean.checkout import own_library_only, working_library
from pybridge.lean.header import FORMAT
from pybridge.lean.judge import Objection, Submission, objections
from pybridge.lean.statement import OPEN, statement_of
from pybridge.lean.store import keep_copy, kept_copy, write_whole
from pybridge.lean.theorem import DEFAULT_NAME, Theorem
from pybridge.progress import progress
from pybridge.version import VERSION

#: For the prover, on one step of a certificate.
_SECONDS = 30
_NOT_ACCEPTED = "Lean does not accept it as a certificate of the claim in its header:\n{}"
_NEEDS_RUN_LEAN = (
    "{} has the status needs-run-lean: this machine did not write it, and could not rebuild it from its "
    "header. Lean text can run any code. If you wrote the file, or have read it, pass --run-lean."
)
_FORMER_NOTE = "-- This file as it was first written. Papers cite it by this text, so keep it as it is."

Standing = Certificate | BadInput


class NeedsRunLean(BadInput):
    """Only the file's own text could back it, and the user has not allowed that to run."""


@any_length()
def backed(files: Sequence[Path], run_lean: bool = False) -> list[Standing]:
    """For each file the certificate, or why it cannot be cited."""
    found: dict[Path, Standing] = {}
    for file in files:
        try:
            found[file] = read_certificate(file)
        except BadInput as error:
            found[file] = error
    faults: dict[Path, Objection] = {}

    def judge(text_of: Callable[[Certificate], str | None]) -> list[tuple[Certificate, str]]:
        """Of the certificates that are still open, those whose text Lean accepts."""
        texts = []
        for each in [x for x in found.values() if isinstance(x, Certificate) and _is_open(x)]:
            try:
                texts += [(each, text)] if (text := text_of(each)) else []
            except BadInput as error:
                found[each.file] = error
        said = objections([_submission(*pair) for pair in texts], working_library())
        for (each, _), fault in zip(texts, said, strict=True):
            if fault:
                faults[each.file] = fault
            if fault and not (fault.may_be_age and (text_of is _kept or _is_old(each))):
                found[each.file] = refusal(each.file, _NOT_ACCEPTED.format(fault))
        return [pair for pair, fault in zip(texts, said, strict=True) if not fault]

    for each, _ in judge(lambda each: each.source) if run_lean else ():
        found[each.file] = replace(each, has_run=True)
    for each, text in judge(_kept):
        found[each.file] = replace(each, own_text=text)
    for each, text in judge(_rebuilt):
        found[each.file] = replace(each, own_text=text)
        keep_copy(text, original(each.source))
    return [_final(found[file], faults.get(file), run_lean) for file in files]


def upgrade(files: Sequence[str | Path], run_lean: bool = False) -> list[Path]:
    """Gives each file the text that this release has checked, and returns those that it rewrote.

    Their keys stay valid. With `run_lean`, a file that Lean accepts as it is stays so.
    """
    with own_library_only(unless=run_lean):
        certificates = all_backed(list(dict.fromkeys(map(Path, files))), run_lean)
    rewritten = []
    for each in certificates:
        former = "\n".join(FORMER + line for line in original(each.source).strip().split("\n"))
        text = f"{each.own_text}\n{_FORMER_NOTE}\n{former}\n"
        if not each.has_run and each.source not in (each.own_text, text):
            write_whole(each.file.resolve(), text, overwrite=True)
            rewritten.append(each.file)
    return rewritten


def all_backed(files: Sequence[Path], run_lean: bool = False) -> list[Certificate]:
    """Raises the first refusal."""
    certificates = []
    for each in backed(files, run_lean):
        if isinstance(each, BadInput):
            raise each
        certificates.append(each)
    return certificates


def _is_open(certificate: Certificate) -> bool:
    """A file that has run shows its claim, and still neither the witness nor the argument in its header."""
    header = certificate.header
    return not certificate.own_text and (
        not certificate.has_run or bool(header.witness or header.argument or header.steps)
    )


def _is_old(certificate: Certificate) -> bool:
    return certificate.header.format < FORMAT or certificate.header.version != VERSION


def _final(found: Standing, fault: Objection | None, run_lean: bool) -> Standing:
    if isinstance(found, BadInput) or found.own_text:
        return found
    if found.has_run and found.witness is None:
        return _if_defined(found)
    if run_lean or found.witness is not None:
        return refusal(found.file, _NOT_ACCEPTED.format(fault) + "\nNo new proof was found.")
    if _is_plainly_false(found):
        return refusal(found.file, "the claim in its header is false; `innovation search` shows why")
    return NeedsRunLean(_NEEDS_RUN_LEAN.format(found.file))


def _if_defined(proof: Certificate) -> Standing:
    """The theorem of a proof by hand says nothing of the claim's obligations, so the prover shows them."""
    from pybridge.proving import try_to_prove

    claim = proof.claim
    if not claim.obligations or claim.assumes_defined:
        return proof
    said = [*premises(claim.formula), conclusion(claim.formula)]
    idle = claim.with_formula(implication(said, claim.model.formula("0 <= 1")))
    with tempfile.TemporaryDirectory() as scratch:
        attempt = try_to_prove(
            Theorem(DEFAULT_NAME, idle, proof.header.sizes), _SECONDS, Path(scratch) / "Proof"
        )
    reason = "a term of its claim is not known to be defined; `innovation prove` says which"
    return proof if attempt.certificate else refusal(proof.file, reason)


def _is_plainly_false(proof: Certificate) -> bool:
    """Then nobody should be invited to run the file."""
    from pybridge.search.driver import glance

    fixed = proof.header.sizes
    sizes = {axis.flag: fixed[axis.symbol] for axis in proof.claim.model.axes if axis.symbol in fixed}
    with contextlib.suppress(BadInput):
        return glance(proof.claim, sizes, _SECONDS).witness is not None
    return False


def _kept(certificate: Certificate) -> str | None:
    return kept_copy(original(certificate.source))


def _rebuilt(certificate: Certificate) -> str | None:
    """The file as this release would write it, with the theorem under its old name."""
    return _proved_again(certificate) if certificate.witness is None else _refuted_again(certificate)


def _proved_again(proof: Certificate) -> str | None:
    from pybridge.proving import try_to_prove

    with (
        progress(f"Proving the claim of {proof.file.name!r} again"),
        tempfile.TemporaryDirectory() as scratch,
        # A name that the prover cannot use may still do in a proof by hand.
        contextlib.suppress(BadInput),
    ):
        theorem, file = (
            Theorem(proof.header.theorem, proof.claim, proof.header.sizes),
            Path(scratch) / "Proof",
        )
        attempt = try_to_prove(theorem, _SECONDS, file, outline=proof.outline)
        if attempt.certificate and attempt.theorem == theorem:
            return file.read_text("utf-8")
    return None


def _refuted_again(refutation: Certificate) -> str:
    example = Counterexample(refutation.claim, refutation.witness)
    try:
        if not (fault := example.objection()):
            # A value that is missing may come to light only in the tables.
            refutation.citation()
            return example.source.replace(example.name, refutation.header.theorem.removesuffix(".refuted"))
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, Rejected):
        fault = "it is damaged"
    raise refusal(refutation.file, f"the witness in its header does not refute its claim: {fault}")


def _submission(certificate: Certificate, source: str) -> Submission:
    header, claim = certificate.header, certificate.claim
    negation = "¬" if header.verdict == "refuted" else ""
    stated = statement_of(claim.where_defined if negation else claim, header.sizes)
    return Submission(source, header.theorem, f"∀ {stated.field_binders}, {negation} {stated.text}", OPEN)
