"""`innovation cite`, as a function."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pybridge.catalogue import Catalogue
from pybridge.catalogue.papers import WORKS, keys_in
from pybridge.cite import latex
from pybridge.cite.bibtex import to_bibtex
from pybridge.cite.citation import UNPROVED, Citation, of_result
from pybridge.cite.markdown import to_markdown
from pybridge.cite.release import origin_with
from pybridge.digits import any_length
from pybridge.errors import BadInput
from pybridge.lean.checkout import own_library_only, working_sources
from pybridge.lean.current import current
from pybridge.origin import Origin
from pybridge.shown import Shown
from pybridge.version import VERSION


@dataclass(frozen=True)
class Cited(Shown):
    citations: tuple[Citation, ...]
    origin: Origin
    left_out: tuple[str, ...] = ()
    """The claims of a file that end, as it expects, with nothing to cite."""

    @property
    def latex(self) -> str:
        return latex.to_latex(self.citations, self.origin)

    @property
    def markdown(self) -> str:
        return to_markdown(self.citations, self.origin)

    @property
    def bibtex(self) -> str:
        return to_bibtex(
            [WORKS[key] for each in self.citations for key in keys_in(" ".join([each.credit, *each.proof]))],
            self.origin,
        )

    @property
    def latex_with_bibtex(self) -> str:
        return latex.with_bibtex(self.latex, self.bibtex)

    @property
    def document(self) -> str:
        """A whole paper, which writes its own bibliography file."""
        return latex.document(self.latex, self.bibtex)

    def to_text(self) -> str:
        return self.latex_with_bibtex.removesuffix("\n")

    def to_markdown(self) -> str:
        return self.markdown

    def to_json(self) -> dict[str, Any]:
        return {
            "cited": [{"id": c.name, "lean": c.lean, "fingerprint": c.fingerprint} for c in self.citations],
            "left_out": list(self.left_out),
            "version": VERSION,
            "commit": self.origin.commit,
            "modified": self.origin.modified,
            "repository": self.origin.repository,
            "latex": self.latex,
            "markdown": self.markdown,
            "bibtex": self.bibtex,
        }


@any_length()
def cite(
    names: str | Path | Sequence[str | Path],
    repository: str | None = None,
    *,
    sketch: bool = False,
    run_lean: bool = False,
) -> Cited:
    """Cites results by id, and certificates and files of claims by path. Lean replays each certificate first.

    Your own steps follow a proposition as its proof; with `sketch`, so do the prover's. `run_lean` allows
    Lean text that this machine did not write to run.
    """
    with own_library_only(unless=run_lean):
        return _cite([names] if isinstance(names, str | Path) else names, repository, sketch, run_lean)


def _cite(names: Sequence[str | Path], repository: str | None, sketch: bool, run_lean: bool) -> Cited:
    origin = origin_with(working_sources(), repository)
    catalogue = current()
    # As in `cite Theorem 4.2 Lemma B.1`.
    kinds = {result.kind.casefold() for result in catalogue.results}
    names = [name for name in names if str(name).casefold() not in kinds]
    files = {name: Path(name) for name in names if _is_file(name, catalogue)}
    certificates = _of_certificates(
        [file for file in files.values() if file.suffix.lower() != ".toml"], sketch, run_lean
    )
    citations, left_out = [], []
    for name in names:
        if name not in files:
            citations += _of_results(str(name), catalogue)
        elif files[name] in certificates:
            citations.append(certificates[files[name]])
        else:
            from pybridge.cite.appendix import appendix

            cited, uncited = appendix(files[name], sketch)
            citations += cited
            left_out += uncited
    if not citations:
        raise BadInput(
            "name a result, as in `innovation cite 4.2`, a certificate, or a file with a settled claim"
        )
    return Cited(tuple(dict.fromkeys(citations)), origin, tuple(left_out))


def _is_file(name: str | Path, catalogue: Catalogue) -> bool:
    if isinstance(name, Path):
        return True
    return not catalogue.get(name) and (name.lower().endswith((".lean", ".toml")) or "/" in name)


def _of_certificates(files: Sequence[Path], sketch: bool, run_lean: bool) -> dict[Path, Citation]:
    if not files:
        return {}
    from pybridge.cite.backing import all_backed

    return {each.file: each.citation(sketch) for each in all_backed(files, run_lean)}


def _of_results(name: str, catalogue: Catalogue) -> list[Citation]:
    ids = [name] if catalogue.get(name) else [id.strip() for id in name.split(",") if id.strip()]
    results = list(map(catalogue.find, ids))
    for result in results:
        if result.id in catalogue.unproved:
            raise BadInput(f"{result.id} cannot be cited: {UNPROVED}")
    return list(map(of_result, results))
