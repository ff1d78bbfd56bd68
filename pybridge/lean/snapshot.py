"""Starting Lean with its imports already loaded.

Lean can save its state after a file's imports, and map it back in about a fifth of the time that importing
takes. Every check starts from that state, in a new process or a warm one, and sees nothing of any other.
"""

import contextlib
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from pybridge.lean.library import Library
from pybridge.lean.process import run
from pybridge.lean.toolchain import toolchain

#: Each takes 30 to 60 MB. Those that were used longest ago make room.
KEPT = 12
_SECONDS, _MEMORY_MB = 120, 4096
_OPENING = re.compile(r"(?:(?:import [\w.]+|--.*)?\n)*")
_IMPORT = re.compile(r"^import (.*)", re.MULTILINE)


def lean_command(*arguments: str) -> list[str]:
    return [str(toolchain().program("lean")), "--stdin", "--json", "-DautoImplicit=false", *arguments]


def hoisted(source: str) -> tuple[str, str]:
    """The opening imports, and the source with those at its very start and every line where it was.

    Lean uses a snapshot only for the same imports at the same offsets.
    """
    opening = _OPENING.match(source)
    assert opening
    imports = "".join(f"import {module} " for module in dict.fromkeys(_IMPORT.findall(opening[0])))
    return imports, imports + _IMPORT.sub("", opening[0]) + source[opening.end() :]


def snapshot(library: Library, imports: str, state: Mapping[str, str], at_once: bool = False) -> Path | None:
    """The snapshot after these imports, whose compiled files are in this `state`.

    Saving one costs two imports, so unless `at_once` it waits until they are asked for a second time.
    """
    if not imports:
        return None
    # A snapshot holds raw pointers into Lean and the compiled files, so it must never outlive them.
    lean = toolchain().program("lean")
    key = f"{library.root} {lean} {lean.stat().st_mtime_ns} {lean_command()} {imports} {state}"
    file = library.root / ".lake/snapshots" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.snapshot"
    asked = file.with_suffix(".asked")
    # Without one, as on a full disk, Lean only starts more slowly.
    with contextlib.suppress(OSError, MemoryError):
        file.parent.mkdir(parents=True, exist_ok=True)
        wanted = at_once or asked.exists()
        asked.touch()
        if wanted and not file.exists():
            _save(library, imports, file, wait=at_once)
    return file if file.exists() else None


def discard(file: Path) -> None:
    for each in file.parent.glob(f"{file.stem}.*"):
        each.unlink(missing_ok=True)


def _save(library: Library, imports: str, file: Path, wait: bool) -> None:
    from filelock import FileLock

    with FileLock(file.parent / "saving.lock", blocking=wait):
        if file.exists():
            return
        _make_room(file.parent)
        draft = file.with_name("draft")
        command = lean_command(f"--incr-header-save={draft}")
        code, said = run(command, library.root, library.environment(), imports, _SECONDS, _MEMORY_MB)
        if code == 0 and not said:
            draft.with_suffix(".deps").replace(f"{file}.deps")
            draft.replace(file)


def _make_room(folder: Path) -> None:
    by_use = sorted(folder.glob("*.asked"), key=lambda file: file.stat().st_mtime, reverse=True)
    saved = [file for file in by_use if file.with_suffix(".snapshot").exists()]
    for file in {*saved[KEPT - 1 :], *by_use[20 * KEPT :]}:
        discard(file)
