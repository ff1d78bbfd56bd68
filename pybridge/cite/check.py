"""`innovation cite --check`: whether a paper's citations still stand."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pybridge.catalogue import Catalogue
from pybridge.catalogue.current import current
from pybridge.cite.citation import wording_digest
from pybridge.cite.paper import Mention, read_paper
from pybridge.errors import BadInput

Status = Literal["ok", "edited", "changed", "missing", "no-key", "unread"]


@dataclass(frozen=True)
class Finding:
    place: str
    id: str
    status: Status
    ok: bool
    detail: str


def check_paper(paper: str | Path, allow_edits: bool = False) -> list[Finding]:
    """One finding for each citation. With `allow_edits`, the author may have reworded a statement."""
    paper = Path(paper)
    found = read_paper(paper)
    if not found.mentions:
        raise BadInput(
            f"found no citation in {paper}. It must be LaTeX or Markdown in UTF-8, and keep the "
            "`(result ID, key ...)` that `innovation cite` writes under each theorem."
        )
    catalogue = current()
    findings = []
    for mention in found.mentions:
        status, detail = _status(mention, catalogue, paper.parent)
        ok = status == "ok" or (status == "edited" and allow_edits)
        findings.append(Finding(mention.place, mention.name, status, ok, detail))
    unread = "this input is not beside the paper, so any citation in it was not checked"
    return findings + [Finding(str(paper), name, "unread", True, unread) for name in found.unread]


def _status(mention: Mention, catalogue: Catalogue, folder: Path) -> tuple[Status, str]:
    if mention.what == "certificate":
        if fault := _fault_of_certificate(mention, folder):
            return fault
    elif (result := catalogue.get(mention.name)) is None:
        return "missing", "the library has no such result"
    elif not mention.fingerprint:
        return "no-key", "the note under the theorem has lost its key; cite the result again"
    elif result.fingerprint != mention.fingerprint:
        return "changed", "the Lean statement, or a definition under it, is not the one that was cited"
    if wording_digest(mention.body) != mention.wording:
        return "edited", "the paper's wording was edited after citing; compare it, then pass --allow-edits"
    return "ok", "Lean proves the statement that was cited"


def _fault_of_certificate(mention: Mention, folder: Path) -> tuple[Status, str] | None:
    from pybridge.cite.certificate import find_certificate, of_certificate

    file = find_certificate(mention.fingerprint, folder)
    if file is None:
        return "missing", "no such certificate is beside the paper or in certificates/, or it was edited"
    try:
        of_certificate(file)
    except BadInput as error:
        return "changed", str(error)
    return None
