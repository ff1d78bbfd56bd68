"""Where the library's Lean sources are, and which of them a module needs."""

import hashlib
import os
import re
from collections.abc import Iterable
from functools import lru_cache
from glob import glob
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent
PACKAGED = _PACKAGE / "_lean"
"""An installed wheel carries the sources here."""

SOURCES = PACKAGED if PACKAGED.is_dir() else _PACKAGE.parent
CONFIGURATION = ("lakefile.lean", "lake-manifest.json", "lean-toolchain")

Part = Literal["results", "facts"]
#: What a module must mention to add to each part of the catalogue, and the module that exports that part.
_PARTS: dict[Part, tuple[tuple[bytes, ...], str]] = {
    "results": ((b"catalogued", b"instance_of", b"prover_fact"), "InnovationAudit.Export"),
    "facts": ((b"prover_fact",), "Innovation.Prover.Export"),
}
# A match in a comment only adds an input, where a missed import would hide a change.
_IMPORT = re.compile(r"import\s+(?:all\s+)?(Innovation[\w.]*)")


def file_of(module: str) -> str:
    return module.replace(".", "/") + ".lean"


def modules_under(root: Path, library: str = "Innovation") -> list[str]:
    """Every module of a library, whether or not its root imports it."""
    files = (
        x
        for each in (library, f"{library}/**/*")
        for x in glob(f"{each}.lean", root_dir=root, recursive=True)
    )
    return sorted(file.removesuffix(".lean").replace(os.sep, ".") for file in files)


def imports_of(source: str) -> list[str]:
    """The library's modules that a Lean text imports."""
    return _IMPORT.findall(source)


def inputs(root: Path, modules: Iterable[str]) -> dict[str, str]:
    """For these modules and all that they import, a digest of everything that goes into building it.

    Names that have no file are left for Lean to report.
    """
    configuration = digest(root, [])
    found: dict[str, str] = {}

    def visit(module: str) -> str:
        if module not in found and (file := root / file_of(module)).is_file():
            found[module] = "a cycle, which Lake will report"
            source = file.read_text("utf-8", errors="replace")
            parts = [configuration, source, *map(visit, imports_of(source))]
            found[module] = hashlib.sha256("\0".join(parts).encode()).hexdigest()
        return found.get(module, "")

    for module in modules:
        visit(module)
    return found


def catalogue_digest(root: Path, part: Part) -> str:
    """Changes with any source that this part of the catalogue depends on, and with no other."""
    modules = (*modules_under(root), *modules_under(root, "InnovationAudit"))
    return _catalogue_digest(root, part, digest(root, map(file_of, modules)))


@lru_cache(maxsize=4)
def _catalogue_digest(root: Path, part: Part, state: str) -> str:
    """It follows the imports once for each `state` of the sources."""
    marks, exporter = _PARTS[part]
    texts = {module: (root / file_of(module)).read_bytes() for module in modules_under(root)}
    marked = [module for module, text in texts.items() if any(mark in text for mark in marks)]
    found = inputs(root, [exporter, *marked])
    return hashlib.sha256(repr(sorted(found.items())).encode()).hexdigest()[:16]


def digest(root: Path, files: Iterable[str]) -> str:
    """Changes when one of these files does, or the package's configuration."""
    state = hashlib.sha256()
    for name in [*CONFIGURATION, *files]:
        # Git may have checked it out with Windows' line ends.
        state.update(name.encode() + b"\0" + (root / name).read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return state.hexdigest()[:16]
