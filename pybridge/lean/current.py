"""The catalogue of the library at hand. Whether `catalogue.json` is that is decided by contents alone."""

from pybridge.catalogue.reader import Catalogue, read
from pybridge.lean.checkout import catalogue_file, working_library, working_sources
from pybridge.lean.sources import Part, catalogue_digest
from pybridge.lean.store import write_whole


def current(part: Part = "results") -> Catalogue:
    """Lean is run only if a source that this part depends on has changed, and once for each state of them.

    A prover asks for "facts": it can do with stale results, since Lean checks what it writes.
    """
    root = working_sources()
    exported, digest = catalogue_file(root), catalogue_digest(root, part)
    if exported.is_file() and (catalogue := read(exported)).sources.get(part) == digest:
        return catalogue
    from pybridge.lean.export import export

    library = working_library()
    cached = library.root / f".lake/build/catalogue-{part}-{digest}.json"
    if not cached.is_file():
        write_whole(cached, export(library).catalogue.to_text())
    return read(cached)
