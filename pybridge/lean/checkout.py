"""The library that `verify`, `site`, `catalogue` and `lock` work on, and its two generated files."""

import contextlib
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from pybridge.catalogue import Catalogue
from pybridge.catalogue.reader import CATALOGUE_FILE
from pybridge.errors import BadInput
from pybridge.lean import lock
from pybridge.lean.export import export
from pybridge.lean.library import Library, library
from pybridge.lean.sources import SOURCES
from pybridge.lean.store import record, write_whole

_chosen: ContextVar[Path | None] = ContextVar("sources", default=None)


def working_sources() -> Path:
    """The checkout that holds the current folder, if there is one: who edits it expects it to be read."""
    return _chosen.get() or next(filter(is_checkout, [Path.cwd(), *Path.cwd().parents]), SOURCES)


def working_library() -> Library:
    root = working_sources()
    if root != SOURCES and not _chosen.get():
        with contextlib.suppress(BadInput):
            write_whole(record("checkouts", str(root)), "")
    return Library(root) if is_checkout(root) else library()


@contextlib.contextmanager
def own_library_only(unless: bool = False) -> Iterator[None]:
    """Passes over a checkout that no other command has built in.

    A paper's folder can be made to look like one, and to build it would run its code.
    """
    root = working_sources()
    if not (unless or _chosen.get() or root == SOURCES or record("checkouts", str(root)).exists()):
        advice = "If it is yours, run `innovation verify` there once."
        print(f"Using the installed library, and not the copy in {root}. {advice}", file=sys.stderr)
        root = SOURCES
    token = _chosen.set(root)
    try:
        yield
    finally:
        _chosen.reset(token)


def catalogue_file(root: Path) -> Path:
    return root / "pybridge/catalogue/catalogue.json" if is_checkout(root) else CATALOGUE_FILE


def write_catalogue(of: Library | None = None) -> Catalogue:
    """Regenerates the checkout's `catalogue.json`."""
    of = _writable(of)
    catalogue = export(of).catalogue
    catalogue_file(of.root).write_bytes(catalogue.to_text().encode())
    return catalogue


def write_lock(of: Library | None = None) -> list[str]:
    """Accepts the checkout's statements as they are now, and returns what that changed."""
    of = _writable(of)
    exported = export(of)
    changes = lock.changes(of.root / lock.FILE, exported)
    (of.root / lock.FILE).write_bytes(lock.text_of(exported).encode())
    catalogue_file(of.root).write_bytes(exported.catalogue.to_text().encode())
    return changes


def is_checkout(folder: Path) -> bool:
    return (folder / "InnovationAudit/Export.lean").is_file() and (folder / "pybridge/catalogue").is_dir()


def _writable(given: Library | None) -> Library:
    found = given or working_library()
    if not is_checkout(found.root):
        raise BadInput("this command regenerates files of the repository; run it inside a clone")
    return found
