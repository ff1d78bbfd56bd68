"""A cold build, and the commands that stand on the library: wall time, and peak memory of all processes.

Usage: python -m benchmarks.toolchain [--quick]
It works on a copy of the checkout, with Lake's shared cache off. `--quick` builds nothing, and times only the
commands that need no Lean.
"""

import contextlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil

from pybridge.lean.sources import SOURCES
from pybridge.lean.toolchain import toolchain

_QUICK = "--quick" in sys.argv
_RUNS = 1 if _QUICK else 5
_INNOVATION = [sys.executable, "-m", "pybridge"]
_REFUTE = [*_INNOVATION, "search", "4.2", "--drop", "regular-facts", "--expect", "refuted"]
_CHECK = (
    "import sys, pathlib, pybridge.lean.check as c; "
    "assert c.check_source(pathlib.Path(sys.argv[1]).read_text('utf-8')).ok"
)


def _memory(process: psutil.Process) -> int:
    """Pages that processes share, such as Lean's own library, are counted once."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                total += member.memory_full_info().pss
    return total


def measure(command: Sequence[str], root: Path, watch_every: float | None) -> tuple[float, int]:
    inherited = {name: value for name, value in toolchain().environment().items() if "LAKE" not in name}
    environment = inherited | {"PYTHONPATH": str(root), "LAKE_ARTIFACT_CACHE": "false"}
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(watch_every)
            if process.returncode is None:
                peak = max(peak, _memory(psutil.Process(process.pid)))
    if process.returncode:
        raise SystemExit(f"failed: {' '.join(command)}")
    return time.perf_counter() - start, peak


def rows(root: Path) -> Iterator[tuple[str, float, int]]:
    def once(name: str, command: Sequence[str]) -> tuple[str, float, int]:
        return name, *measure(command, root, 0.5)

    def repeated(name: str, command: Sequence[str]) -> tuple[str, float, int]:
        """Watching memory costs time, so the two are measured apart."""
        _, peak = measure(command, root, 0.03)
        return name, statistics.median(measure(command, root, None)[0] for _ in range(_RUNS)), peak

    for arguments in (["--help"], ["list"], ["cite", "4.2"]):
        yield repeated(f"`{' '.join(arguments)}`", [*_INNOVATION, *arguments])
    if _QUICK:
        return
    yield once("first certified refutation, nothing built", _REFUTE)
    shutil.rmtree(root / ".lake")
    yield once("cold `lake build`", ["lake", "build"])
    yield once("first `verify` after that", [*_INNOVATION, "verify"])
    yield once("`site`", [*_INNOVATION, "site", "_site"])
    yield repeated("certified refutation", _REFUTE)
    certificate = str(min((root / "certificates").glob("*.lean")))
    yield repeated("checking that certificate from Python", [sys.executable, "-c", _CHECK, certificate])
    yield repeated("the same by `lake lean`, which also builds its imports", ["lake", "lean", certificate])


def main() -> None:
    print("| | seconds | MB |\n|---|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        ignored = shutil.ignore_patterns(".*", "certificates", "_site")
        root = Path(shutil.copytree(SOURCES, Path(scratch) / "clone", ignore=ignored))
        (root / "pybridge/catalogue/catalogue.json").touch()
        for name, seconds, peak in rows(root):
            print(f"| {name} | {seconds:.2f} | {peak / 1e6:.0f} |", flush=True)


if __name__ == "__main__":
    main()
