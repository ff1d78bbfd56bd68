"""Running a program so that it cannot outlive its time limit, or its caller."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

_PR_SET_PDEATHSIG = 1
_WATCH_SECONDS = 0.25


def _die_with_parent() -> Callable[[], object] | None:
    """A killed caller runs no clean-up, so Linux is asked to do it."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


@contextlib.contextmanager
def started(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]
) -> Iterator[subprocess.Popen[str]]:
    """The running program, with both outputs on `stdout`. It and its children end with the block."""
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
        preexec_fn=_die_with_parent(),
    ) as process:
        try:
            yield process
        finally:
            stop(process)
            process.wait()


def run(
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    text: str,
    seconds: float,
    memory_mb: int,
) -> tuple[int, str]:
    """The exit code and the output of a program on `text`. Raises TimeoutError or MemoryError at a limit."""
    with started(command, folder, environment) as process, ThreadPoolExecutor(1) as pool:
        finished = pool.submit(process.communicate, text)
        try:
            for pause in within(process, seconds, memory_mb):
                if wait([finished], pause).done:
                    break
        finally:
            stop(process)
    return process.returncode, finished.result()[0]


def within(process: subprocess.Popen[Any], seconds: float, memory_mb: int) -> Iterator[float]:
    """How long to wait before the next look at the limits; at one, raises TimeoutError or MemoryError.

    Lean's own `--memory` is not consulted inside compiled loops, so memory is watched from outside.
    """
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        yield min(_WATCH_SECONDS, left)
        if resident_mb(process) > memory_mb:
            raise MemoryError
    raise TimeoutError


def resident_mb(process: subprocess.Popen[Any]) -> float:
    import psutil

    try:
        return float(psutil.Process(process.pid).memory_info().rss / 2**20)
    except psutil.NoSuchProcess:
        return 0


def stop(process: subprocess.Popen[Any]) -> None:
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
