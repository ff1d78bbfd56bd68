"""`innovation cite --check`: whether a paper's citations still stand."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pybridge.catalogue import Catalogue
from pybridge.catalogue.reader import why_withdrawn
from pybridge.cite.citation import UNPROVED, wording_digest
from pybridge.cite.paper import Mention, read_paper
from pybridge.errors import BadInput
from pybridge.lean.current import current
from pybridge.shown import Shown

Status = Literal["ok", "edited", "changed", "missing", "no-key", "unread"]
_Fault = tuple[Status, str]


@dataclass(frozen=True)
class Finding:
    place: str
    id: str
    status: Status
    ok: bool
    detail: str


class Findings(Shown, list[Finding]):
    @property
    def ok(self) -> bool:
        return all(finding.ok for finding in self)

    def to_text(self) -> str:
        return "\n".join(f"{each.place}: {each.id}: {each.status}: {each.detail}" for each in self)

    def to_json(self) -> dict[str, Any]:
        return {"ok": self.ok, "citations": [vars(finding) for finding in self]}


def check_paper(paper: str | Path, allow_edits: bool = False, allow_unread: bool = False) -> Findings:
    """One finding for each citation, and one for each part of the paper that could not be read.

    With `allow_edits`, the author may have reworded a statement.
    """
    paper = Path(paper)
    found = read_paper(paper)
    if not found.mentions and (allow_unread or not found.unread):
        raise BadInput(
            f"found no citation in {paper}. It must be LaTeX or Markdown in UTF-8, and keep the "
            "`(result ID, key ...)` that `innovation cite` writes under each theorem."
        )
    catalogue, faults = current(), _faults_backed(found.mentions, paper.parent)
    settings = {mention.fingerprint for mention in found.mentions if mention.what == "setting"}
    findings = Findings()
    for mention in found.mentions:
        fault = _fault(mention, catalogue) if mention.what == "result" else faults.get(mention.fingerprint)
        if mention.what == "certificate" and mention.settings - settings:
            fault = fault or (
                "missing",
                "the setting that it refers to is not in the paper, or has lost its key",
            )
        status, detail = fault or _wording(mention)
        ok = status == "ok" or (status == "edited" and allow_edits)
        findings.append(Finding(mention.place, mention.name, status, ok, detail))
    for part in found.unread:
        detail = f"{part.reason}, so any citation in it was not checked; if it has none, pass --allow-unread"
        findings.append(Finding(part.place, part.name, "unread", allow_unread, detail))
    return findings


def _fault(mention: Mention, catalogue: Catalogue) -> _Fault | None:
    if (result := catalogue.get(mention.name)) is None:
        return "missing", why_withdrawn(mention.name) or "the library has no such result"
    if not mention.fingerprint:
        return "no-key", "the note under the theorem has lost its key; cite the result again"
    if result.fingerprint != mention.fingerprint:
        return "changed", "the Lean statement, or a definition under it, is not the one that was cited"
    if result.id in catalogue.unproved:
        return "changed", UNPROVED
    return None


def _wording(mention: Mention) -> _Fault:
    if wording_digest(mention.body) != mention.wording:
        return "edited", "the paper's wording was edited after citing; compare it, then pass --allow-edits"
    if mention.what == "setting":
        return "ok", "the definitions are those that were cited"
    return "ok", "Lean proves the statement that was cited"


def _faults_backed(mentions: list[Mention], folder: Path) -> dict[str, _Fault | None]:
    keys = {mention.fingerprint for mention in mentions if mention.what == "certificate"}
    if not keys:
        return {}
    from pybridge.cite.backing import backed
    from pybridge.cite.certificate import certificates_near

    absent: _Fault = (
        "missing",
        "no such certificate is beside the paper or in certificates/, or it was edited",
    )
    faults: dict[str, _Fault | None] = dict.fromkeys(keys, absent)
    files = {key: file for key, file in certificates_near(folder).items() if key in keys}
    for key, cited in zip(files, backed(list(files.values())), strict=True):
        faults[key] = ("changed", str(cited)) if isinstance(cited, BadInput) else None
    return faults
