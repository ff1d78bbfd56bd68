"""`innovation cite`, as a function."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pybridge.catalogue import Catalogue
from pybridge.cite import latex
from pybridge.cite.bibtex import to_bibtex
from pybridge.cite.citation import UNPROVED, Citation, of_result
from pybridge.cite.markdown import to_markdown
from pybridge.cite.release import origin_with
from pybridge.errors import BadInput
from pybridge.lean.checkout import working_sources
from pybridge.lean.current import current
from pybridge.origin import Origin
from pybridge.version import VERSION


@dataclass(frozen=True)
class Cited:
    citations: tuple[Citation, ...]
    origin: Origin

    @property
    def latex(self) -> str:
        return latex.to_latex(self.citations, self.origin)

    @property
    def markdown(self) -> str:
        return to_markdown(self.citations, self.origin)

    @property
    def bibtex(self) -> str:
        return to_bibtex([citation.paper for citation in self.citations if citation.paper], self.origin)

    @property
    def latex_with_bibtex(self) -> str:
        return latex.with_bibtex(self.latex, self.bibtex)

    @property
    def document(self) -> str:
        """A whole paper, which writes its own bibliography file."""
        return latex.document(self.latex, self.bibtex)

    def to_json(self) -> dict[str, Any]:
        return {
            "cited": [{"id": c.name, "lean": c.lean, "fingerprint": c.fingerprint} for c in self.citations],
            "version": VERSION,
            "commit": self.origin.commit,
            "modified": self.origin.modified,
            "repository": self.origin.repository,
            "latex": self.latex,
            "markdown": self.markdown,
            "bibtex": self.bibtex,
        }


def cite(names: str | Path | Sequence[str | Path], repository: str | None = None) -> Cited:
    """Cites results by id, and certificates by path. Lean checks each certificate again first."""
    names = [names] if isinstance(names, str | Path) else names
    origin = origin_with(working_sources(), repository)
    catalogue = current()
    # As in `cite Theorem 4.2 Lemma B.1`.
    kinds = {result.kind.casefold() for result in catalogue.results}
    names = [name for name in names if str(name).casefold() not in kinds]
    files = _of_files([name for name in names if _is_file(name, catalogue)])
    citations = [
        citation for name in names for citation in files.get(name) or _of_results(str(name), catalogue)
    ]
    if not citations:
        raise BadInput("name a result, as in `innovation cite 4.2`, or a certificate's file")
    return Cited(tuple(dict.fromkeys(citations)), origin)


def _is_file(name: str | Path, catalogue: Catalogue) -> bool:
    if isinstance(name, Path):
        return True
    return not catalogue.get(name) and (name.lower().endswith(".lean") or "/" in name)


def _of_files(names: Sequence[str | Path]) -> dict[str | Path, list[Citation]]:
    if not names:
        return {}
    from pybridge.cite.certificate import of_certificates

    cited = {}
    for name, citation in zip(names, of_certificates(list(map(Path, names))), strict=True):
        if isinstance(citation, BadInput):
            raise citation
        cited[name] = [citation]
    return cited


def _of_results(name: str, catalogue: Catalogue) -> list[Citation]:
    ids = [name] if catalogue.get(name) else [id.strip() for id in name.split(",") if id.strip()]
    results = list(map(catalogue.find, ids))
    for result in results:
        if result.id in catalogue.unproved:
            raise BadInput(f"{result.id} cannot be cited: {UNPROVED}")
    return list(map(of_result, results))
