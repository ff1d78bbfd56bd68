"""Leans that stay for the next file, each running `Warm.lean`, and end when this program does.

They only save time. Where one has no answer, the caller starts a Lean for that file alone.
"""

import atexit
import contextlib
import json
import os
import select
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from pathlib import Path

from pybridge.lean.library import Library
from pybridge.lean.process import resident_mb, stop, within
from pybridge.lean.snapshot import discard, snapshot
from pybridge.lean.toolchain import toolchain

_PROGRAM = Path(__file__).with_name("Warm.lean")
_IMPORTS = "import Lean.Elab.Frontend "
#: One starts at about 500 MB, mostly files that all share. It is replaced when it has grown past this.
_RETIRE_MB = 1200
#: How an answer ends, with the code that `lean` would exit with.
_ENDINGS = {b"\n0\n": 0, b"\n1\n": 1}

_wanted = ContextVar("warm", default=True)


class _Lean:
    def __init__(self, library: Library) -> None:
        self._library, self._answered = library, False
        self._built: dict[str, str] = {}
        self._start = snapshot(library, _IMPORTS, {}, at_once=True)
        self.process = subprocess.Popen(
            [toolchain().program("lean"), *([f"--incr-load={self._start}"] if self._start else []), _PROGRAM],
            bufsize=0,
            cwd=library.root,
            env=library.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        _running.add(self)

    def suits(self, library: Library, built: Mapping[str, str]) -> bool:
        """It keeps every compiled file that it has loaded, so none of these may have been rebuilt."""
        same = all(self._built.get(module, state) == state for module, state in built.items())
        return same and library == self._library and self.process.poll() is None

    def run(
        self, saved: Path, built: Mapping[str, str], text: str, seconds: float, memory_mb: int
    ) -> tuple[int, str] | None:
        assert self.process.stdin
        assert self.process.stdout
        self._built |= built
        request = memoryview(json.dumps([str(saved), text], ensure_ascii=False).encode() + b"\n")
        output, readable = bytearray(b"\n"), select.poll()
        readable.register(self.process.stdout, select.POLLIN)
        with contextlib.suppress(BrokenPipeError):
            while request:
                request = request[self.process.stdin.write(request) :]
        for pause in within(self.process, seconds, memory_mb):
            if readable.poll(pause * 1000):
                if not (more := self.process.stdout.read(2**16)):
                    break
                output += more
                if (code := _ENDINGS.get(bytes(output[-3:]))) is not None:
                    self._answered = True
                    return code, output[1:-2].decode(errors="replace")
        if self._start and not self._answered:
            discard(self._start)
        return None

    def close_pipes(self) -> None:
        for pipe in filter(None, [self.process.stdin, self.process.stdout]):
            pipe.close()

    def stop(self) -> None:
        stop(self.process)
        self.process.wait()
        self.close_pipes()
        _running.discard(self)


_running: set[_Lean] = set()
_idle: list[_Lean] = []


def run(
    library: Library, saved: Path, built: Mapping[str, str], text: str, seconds: float, memory_mb: int
) -> tuple[int, str] | None:
    """The exit code and the output of `lean` on `text`, from this snapshot. Raises TimeoutError."""
    if not _wanted.get():
        return None
    lean, answer = _take(library, built), None
    try:
        # Earlier files have left some of this memory, so the limit is not yet this file's fault.
        with contextlib.suppress(MemoryError):
            answer = lean.run(saved, built, text, seconds, memory_mb)
    finally:
        if answer and resident_mb(lean.process) < _RETIRE_MB:
            _idle.append(lean)
        else:
            lean.stop()
    return answer


@contextlib.contextmanager
def unwanted() -> Iterator[None]:
    """To start one costs what it saves on about four files, so a command with one claim does without."""
    token = _wanted.set(False)
    try:
        yield
    finally:
        _wanted.reset(token)


def _take(library: Library, built: Mapping[str, str]) -> _Lean:
    """One that no other thread is using."""
    try:
        while not (lean := _idle.pop()).suits(library, built):
            lean.stop()
    except IndexError:
        return _Lean(library)
    return lean


@atexit.register
def stop_idle() -> None:
    with contextlib.suppress(IndexError):
        while True:
            _idle.pop().stop()


def _disown() -> None:
    """A forked child must not talk to its parent's Leans, nor keep them alive by holding their input."""
    for lean in _running:
        lean.close_pipes()
    _running.clear()
    _idle.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown)
