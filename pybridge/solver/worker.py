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

#: The reason that the worker and the engines all give.
OUT_OF_TIME = "out of time"
MEMORY_LIMIT = 3 * 2**30
#: How long a job may overrun, to report that it is out of time, before it is killed.
_GRACE_SECONDS = 0.1
_START_SECONDS = 120
#: New objects between two runs of the garbage collector. A search makes many, and few of them form cycles.
_COLLECT_AFTER = 50_000


class StoppedError(Exception):
    """The job was cut short. The message says why."""


class Worker:
    """Its replies to a job are the items, and then an exception: `StopIteration`, if all went well."""

    def __init__(self) -> None:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            # Ctrl-C goes to the parent alone, which then kills the worker.
            process_group=0,
        )
        died = StoppedError(f"the solver crashed, or passed its memory limit of {MEMORY_LIMIT >> 30} GB")
        assert self._process.stdout
        self._replies = _listen(self._process.stdout, lambda replies: replies.put(died))
        self._is_ready, self.seconds = False, 0.0

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def run(
        self, job: Callable[..., Iterator[T]], *arguments: object, seconds: float, aim: float = math.inf
    ) -> Iterator[T]:
        """What `job(*arguments, seconds)` yields there. `self.seconds` is then the time that it took.

        To overrun `seconds` costs the worker its life. So a job that is to be brief is told `aim`.
        """
        reply, start = None, time.perf_counter()
        try:
            if not self._is_ready and self._reply(start + _START_SECONDS) != "ready":
                raise InnovationError("the solver's process did not start; is z3-solver installed?")
            self._is_ready, start = True, time.perf_counter()
            # If the process has died, its last reply says so.
            with contextlib.suppress(BrokenPipeError):
                _send(self._process.stdin, (job, (*arguments, min(seconds, aim))))
            while not isinstance(reply := self._reply(start + seconds + _GRACE_SECONDS), Exception):
                yield reply
            if not isinstance(reply, StopIteration):
                raise reply
        finally:
            self.seconds = time.perf_counter() - start
            if not isinstance(reply, StopIteration | InnovationError):
                self.stop()

    def _reply(self, deadline: float) -> Any:
        with contextlib.suppress(Empty):
            return self._replies.get(
                timeout=min(max(deadline - time.perf_counter(), 0), threading.TIMEOUT_MAX)
            )
        return StoppedError(OUT_OF_TIME)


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


def collect(
    job: Callable[..., Iterator[T]],
    *arguments: object,
    seconds: float,
    aim: float = math.inf,
    on_item: Callable[[T], object] = lambda _: None,
) -> tuple[list[T], float, str]:
    """All that `Worker.run` yields; the time that it took; and why it was cut short, if it was."""
    items: list[T] = []
    with borrow() as process:
        try:
            for item in process.run(job, *arguments, seconds=seconds, aim=aim):
                items.append(item)
                on_item(item)
        except StoppedError as error:
            return items, process.seconds, str(error)
        return items, process.seconds, ""


@atexit.register
def _stop_all() -> None:
    while _idle:
        _idle.pop().stop()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _listen(pipe: IO[bytes], at_end: Callable[[SimpleQueue[Any]], object]) -> SimpleQueue[Any]:
    """A queue, into which a thread puts each message from the pipe. `at_end` is called when that closes."""
    messages: SimpleQueue[Any] = SimpleQueue()

    def read() -> None:
        try:
            with pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    messages.put(pickle.load(pipe))
        finally:
            at_end(messages)

    threading.Thread(target=read, daemon=True).start()
    return messages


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
    _limit_memory()
    sys.set_int_max_str_digits(0)
    from z3 import Z3Exception

    from pybridge.solver import smt

    # What most jobs need is loaded while the caller reads the claim, and outside any time limit.
    for module in ("pybridge.engines.refute", "pybridge.search.sweep"):
        import_module(module)
    smt.warm_up()
    # What is loaded stays, and the collector need not walk it again in the middle of a search.
    gc.freeze()
    # A search makes millions of objects and few cycles. By default, collecting takes a quarter of its time.
    gc.set_threshold(_COLLECT_AFTER)
    jobs = _listen(sys.stdin.buffer, lambda _: os._exit(0))
    with contextlib.suppress(BrokenPipeError, MemoryError, Z3Exception):
        _send(replies, "ready")
        while True:
            job, arguments = jobs.get()
            try:
                for item in job(*arguments):
                    _send(replies, item)
                _send(replies, StopIteration())
            except InnovationError as error:
                _send(replies, error)
    os._exit(1)
