"""`innovation cite --check`: whether a paper's citations still stand."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pybridge.catalogue import Catalogue
from pybridge.catalogue.reader import why_withdrawn
from pybridge.cite.citation import UNPROVED, Citation, of_result, wording_digest
from pybridge.cite.latex import to_latex
from pybridge.cite.markdown import to_markdown
from pybridge.cite.paper import Mention, mentions_in, read_paper
from pybridge.digits import any_length
from pybridge.errors import BadInput
from pybridge.lean.checkout import own_library_only
from pybridge.lean.current import current
from pybridge.origin import Origin
from pybridge.shown import Shown

Status = Literal["ok", "edited", "changed", "missing", "no-key", "unread", "needs-run-lean"]
_Fault = tuple[Status, str]

_ABSENT = "no such certificate is beside the paper or in certificates/, or it was edited"
#: In Markdown the body begins with its title, which a file of claims gives.
_TITLE = re.compile(r"\A\s*\*\*\w+\*\*\s+\(.*?\)\.", re.DOTALL)


@dataclass(frozen=True)
class Finding:
    place: str
    id: str
    status: Status
    ok: bool
    detail: str


class PaperCheck(Shown, list[Finding]):
    @property
    def ok(self) -> bool:
        return all(finding.ok for finding in self)

    def to_text(self) -> str:
        return "\n".join(f"{each.place}: {each.id}: {each.status}: {each.detail}" for each in self)

    def to_json(self) -> dict[str, Any]:
        return {"ok": self.ok, "citations": [vars(finding) for finding in self]}


@any_length()
def check_paper(
    paper: str | Path, allow_edits: bool = False, allow_unread: bool = False, run_lean: bool = False
) -> PaperCheck:
    """One finding for each citation, and one for each part of the paper that could not be read.

    With `allow_edits`, the author may have reworded a statement. `run_lean` allows Lean text that this
    machine did not write to run.
    """
    paper = Path(paper)
    found = read_paper(paper)
    if not found.mentions and (allow_unread or not found.unread):
        raise BadInput(
            f"found no citation in {paper}. It must be LaTeX or Markdown in UTF-8, and keep the "
            "`(result ID, key ...)` that `innovation cite` writes under each theorem."
        )
    with own_library_only(unless=run_lean):
        catalogue, own = current(), _of_certificates(found.mentions, paper.parent, run_lean)
    findings = PaperCheck()
    for mention in found.mentions:
        today = _of_result(mention, catalogue) if mention.what == "result" else own.get(mention)
        status, detail = today if isinstance(today, tuple) else _wording(mention, today)
        ok = status == "ok" or (status == "edited" and allow_edits)
        findings.append(Finding(mention.place, mention.name, status, ok, detail))
    for part in found.unread:
        detail = f"{part.reason}, so any citation in it was not checked; if it has none, pass --allow-unread"
        findings.append(Finding(part.place, part.name, "unread", allow_unread, detail))
    return findings


def _of_result(mention: Mention, catalogue: Catalogue) -> Citation | _Fault:
    if (result := catalogue.get(mention.name)) is None:
        return "missing", why_withdrawn(mention.name) or "the library has no such result"
    if not mention.fingerprint:
        return "no-key", "the note under the theorem has lost its key; cite the result again"
    if result.fingerprint != mention.fingerprint:
        return "changed", "the Lean statement, or a definition under it, is not the one that was cited"
    if result.id in catalogue.unproved:
        return "changed", UNPROVED
    return of_result(result)


def _wording(mention: Mention, today: Citation | None) -> _Fault:
    if wording_digest(mention.body) != mention.wording:
        return "edited", "the paper's wording was edited after citing; compare it, then pass --allow-edits"
    setting = mention.what == "setting"
    detail = (
        "the definitions are those that were cited" if setting else "Lean proves the statement that was cited"
    )
    if today and (parts := _differences(mention, today)):
        detail += f". Note: `innovation cite` now writes another {' and '.join(parts)}; compare them"
    return "ok", detail


def _differences(mention: Mention, today: Citation) -> list[str]:
    """An earlier release may have written these parts, and so may anyone: a key is no signature."""
    written = (to_latex if mention.is_latex else to_markdown)([today], Origin())
    *_, fresh = mentions_in(Path(), written, mention.is_latex)
    pairs = {
        "wording": (_TITLE.sub("", mention.body), _TITLE.sub("", fresh.body)),
        "credit": (mention.credit, fresh.credit),
        "sketch": (mention.sketch, mention.sketch and fresh.sketch),
    }
    return [part for part, (old, new) in pairs.items() if wording_digest(old) != wording_digest(new)]


def _of_certificates(
    mentions: list[Mention], folder: Path, run_lean: bool
) -> dict[Mention, Citation | _Fault]:
    """Each certificate as `cite` now words it, or why it fails; and the settings of those that stand."""
    cited = [mention for mention in mentions if mention.what == "certificate"]
    if not cited:
        return {}
    from pybridge.cite.backing import NeedsRunLean, backed
    from pybridge.cite.certificate import Certificate, certificates_near, setting_of

    keys = {mention.fingerprint for mention in cited}
    files = {key: file for key, file in certificates_near(folder).items() if key in keys}
    standing = dict(zip(files, backed(list(files.values()), run_lean), strict=True))
    today: dict[Mention, Citation | _Fault] = {}
    settings = [mention for mention in mentions if mention.what == "setting"]
    sharing: dict[str, list[Certificate]] = {}
    for mention in cited:
        if not (each := standing.get(mention.fingerprint)):
            today[mention] = "missing", _ABSENT
        elif isinstance(each, BadInput):
            today[mention] = "needs-run-lean" if isinstance(each, NeedsRunLean) else "changed", str(each)
        elif mention.settings - {x.fingerprint for x in settings}:
            today[mention] = (
                "missing",
                "the setting that it refers to is not in the paper, or has lost its key",
            )
        else:
            setting = min(mention.settings, default="")
            today[mention] = each.citation(bool(mention.sketch), setting)
            sharing.setdefault(setting, []).append(each)
    return today | {
        x: setting_of(sharing[x.fingerprint], x.name) for x in settings if x.fingerprint in sharing
    }
