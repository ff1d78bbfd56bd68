"""`innovation site`, as a function."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from pybridge.cite.release import origin_with
from pybridge.lean.checkout import working_library
from pybridge.lean.export import export
from pybridge.lean.library import Library
from pybridge.progress import progress
from pybridge.shown import Shown
from pybridge.site.code import highlighted_sources
from pybridge.site.folder import own_files, write_site
from pybridge.site.pages import Pages
from pybridge.site.worked import worked_papers


@dataclass(frozen=True)
class Site(Shown):
    index: Path
    results: int
    unproved: tuple[str, ...]
    """The ids of results that the audit found to rest on `sorry` or another axiom."""

    def to_text(self) -> str:
        unproved = f"\nShown as not proved: {', '.join(self.unproved)}" if self.unproved else ""
        return f"Wrote {self.results} results. Open {self.index.as_uri()}{unproved}"


def build_site(folder: str | Path, repository: str | None = None, library: Library | None = None) -> Site:
    """Audits the library, and writes its site into a folder that is new, empty, or an earlier site."""
    folder = Path(folder)
    own_files(folder)
    library = library or working_library()
    origin = origin_with(library.root, repository)
    with progress("Auditing every declaration"), ThreadPoolExecutor(1) as meanwhile:
        sources = meanwhile.submit(highlighted_sources, library.root)
        exported = export(library)
    pages = Pages(exported, sources.result(), origin, list(worked_papers(library.root)))
    write_site(folder, dict(pages.all()))
    return Site(
        (folder / "index.html").resolve(), len(exported.catalogue.results), exported.catalogue.unproved
    )
