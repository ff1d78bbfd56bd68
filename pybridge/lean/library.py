"""The Lean library on disk, built only as far as it is needed."""

import functools
import re
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pybridge.cache import cache_folder
from pybridge.errors import InnovationError
from pybridge.lean import sources
from pybridge.lean.process import started
from pybridge.lean.toolchain import toolchain
from pybridge.progress import progress

_STEP = re.compile(r"\S \[\d+/\d+\] (Built|Replayed|Fetched|Ran) ")


class BuildFailed(InnovationError):
    """Lake rejected the library. The message holds what it said."""

    @property
    def modules(self) -> set[str]:
        """Those that Lake lists as failed."""
        return set(re.findall(r"^- (Innovation\S*)$", str(self), re.MULTILINE))


@dataclass(frozen=True)
class Library:
    """A folder with the library's `lakefile.lean`, in which Lake may build."""

    root: Path

    @property
    def compiled(self) -> Path:
        return self.root / ".lake/build/lib/lean"

    def environment(self) -> dict[str, str]:
        """What `lake env` would set, without the time that Lake takes to start."""
        return toolchain().environment() | {"LEAN_PATH": str(self.compiled)}

    def build(self, modules: Iterable[str]) -> dict[str, str]:
        """Builds these modules and their imports, and gives for each a text that changes when it is rebuilt.

        When nothing has changed, Lake is not even started.
        """
        needed, stamps = sources.inputs(self.root, modules), self.root / ".lake/build/stamps"
        prefix = toolchain().prefix

        def state(module: str) -> bytes:
            return f"{prefix} {needed[module]} {self._output(module)}".encode()

        states = {module: state(module) for module in needed}
        if not all((stamps / m).is_file() and (stamps / m).read_bytes() == states[m] for m in needed):
            self.lake_build([f"+{module}" for module in needed])
            stamps.mkdir(exist_ok=True)
            states = {module: state(module) for module in needed}
            for module in needed:
                (stamps / module).write_bytes(states[module])
        return {module: text.decode() for module, text in states.items()}

    def lake_build(self, arguments: Sequence[str]) -> None:
        """Runs `lake build`, one caller at a time: Lake has no lock of its own."""
        from filelock import FileLock

        command: list[str | Path] = [toolchain().program("lake"), "build", "--no-ansi", *arguments]
        said = []
        with (
            progress("Building the Lean library") as report,
            FileLock(self.root / ".lake/innovation.lock"),
            started(command, self.root, toolchain().environment()) as lake,
        ):
            for line in lake.stdout or ():
                if _STEP.match(line):
                    report(line[2:].strip())
                elif not line.startswith("trace: "):
                    said.append(line)
            if lake.wait() != 0:
                raise BuildFailed(f"the Lean library in {self.root} does not build:\n{''.join(said).strip()}")

    def _output(self, module: str) -> tuple[int, int] | None:
        """Tells when another run of Lake has replaced or removed what was built."""
        file = (self.compiled / sources.file_of(module)).with_suffix(".olean")
        return (file.stat().st_size, file.stat().st_mtime_ns) if file.exists() else None


@functools.cache
def library() -> Library:
    """The checkout; or, for an installed package, a copy of its Lean sources in the user's cache."""
    if sources.SOURCES != sources.PACKAGED:
        return Library(sources.SOURCES)
    packaged = sources.PACKAGED
    files = sorted(str(file.relative_to(packaged)) for file in packaged.rglob("*") if file.is_file())
    root = cache_folder() / f"library-{sources.digest(packaged, files)}"
    if not root.is_dir():
        try:
            _copy_whole(packaged, root)
        except OSError as error:
            # A concurrent run may have got there first.
            if not root.is_dir():
                raise InnovationError(
                    f"cannot build the library in {root}: {error.strerror}. "
                    "Set INNOVATION_CACHE to a folder that you can write to."
                ) from error
    return Library(root)


def _copy_whole(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy = Path(scratch) / "copy"
        shutil.copytree(source, copy, copy_function=shutil.copyfile)
        # The package may be installed read-only, and folders are copied with their modes.
        for folder in [copy, *copy.rglob("*/")]:
            folder.chmod(0o755)
        copy.rename(target)
