"""A process for the solver, so that a time limit, a memory limit and Ctrl-C always take effect.

z3 does not always honour its own limits. The process is kept for the next job, since loading z3 costs more
than most searches do. It ends when its parent does, however that ends.
"""

import atexit
import contextlib
import gc
import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar

from pybridge.errors import InnovationError

T = TypeVar("T")

MEMORY_LIMIT = 3 * 2**30
#: How long a job may overrun, to report that it is out of time, before it is killed.
_GRACE_SECONDS = 0.1
_START_SECONDS = 120
#: What most jobs need. It is loaded while the caller reads the claim, and outside any time limit.
_PRELOADED = ("engines.refute", "search.sweep")


class StoppedError(Exception):
    """The job was cut short. The message says why."""


class Worker:
    def __init__(self) -> None:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            # Ctrl-C goes to the parent alone, which then kills the worker.
            process_group=0,
        )
        self._messages: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._ready = False
        self.seconds = 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            for message in _read_all(pipe):
                self._messages.put(message)
        self._messages.put(("died", None))

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        if self._process.stdin:
            with contextlib.suppress(OSError):
                self._process.stdin.close()

    def run(
        self, job: Callable[..., Iterator[T]], *arguments: object, seconds: float, aim: float = math.inf
    ) -> Iterator[T]:
        """What `job(*arguments, seconds)` yields there. `self.seconds` is then the time that it took.

        To overrun `seconds` costs the worker its life. So a job that is to be brief is told `aim`.
        """
        assert self._process.stdin
        finished, start = False, time.perf_counter()
        try:
            self._wait_until_ready()
            start = time.perf_counter()
            # If the process has died, the listener says so.
            with contextlib.suppress(BrokenPipeError):
                _send(self._process.stdin, (job, (*arguments, min(seconds, aim))))
            while not finished:
                left = start + seconds + _GRACE_SECONDS - time.perf_counter()
                kind, value = self._messages.get(timeout=min(max(left, 0), threading.TIMEOUT_MAX))
                finished = kind in ("done", "error")
                if kind == "died":
                    raise StoppedError(
                        f"the solver crashed, or passed its memory limit of {MEMORY_LIMIT >> 30} GB"
                    )
                if kind == "error":
                    raise value
                if kind == "item":
                    yield value
        except Empty:
            raise StoppedError("out of time") from None
        finally:
            self.seconds = time.perf_counter() - start
            if not finished:
                self.stop()

    def _wait_until_ready(self) -> None:
        if not self._ready:
            if self._messages.get(timeout=_START_SECONDS)[0] != "ready":
                raise InnovationError("the solver's process did not start; is z3-solver installed?")
            self._ready = True


_idle: list[Worker] = []


def start() -> None:
    """Have a worker load z3 while the caller gets on with other things."""
    if not _idle:
        _idle.append(Worker())


@contextlib.contextmanager
def borrow() -> Iterator[Worker]:
    """A worker that no other thread is using."""
    try:
        while not (worker := _idle.pop()).alive:
            worker.stop()
    except IndexError:
        worker = Worker()
    try:
        yield worker
    except BaseException:
        worker.stop()
        raise
    _idle.append(worker)


@atexit.register
def _stop_all() -> None:
    while _idle:
        _idle.pop().stop()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _read_all(pipe: IO[bytes]) -> Iterator[Any]:
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > MEMORY_LIMIT:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, hard))


def serve() -> None:
    """The worker's side."""
    replies = os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not mix with the replies.
    os.dup2(2, 1)
    jobs: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            for job in _read_all(sys.stdin.buffer):
                jobs.put(job)
        finally:
            os._exit(0)

    _limit_memory()
    sys.set_int_max_str_digits(0)
    from z3 import Z3Exception

    from pybridge.solver import smt

    for module in _PRELOADED:
        import_module(f"pybridge.{module}")
    smt.warm_up()
    # What is loaded stays, and the collector need not walk it again in the middle of a search.
    gc.freeze()
    threading.Thread(target=listen, daemon=True).start()
    with contextlib.suppress(BrokenPipeError):
        _send(replies, ("ready", None))
        while True:
            job, arguments = jobs.get()
            try:
                for item in job(*arguments):
                    _send(replies, ("item", item))
                _send(replies, ("done", None))
            except (MemoryError, Z3Exception):
                break
            except InnovationError as error:
                _send(replies, ("error", error))
    os._exit(1)
