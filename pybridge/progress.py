"""Saying, on stderr, what a slow step is doing."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar

_spinner: ContextVar[Callable[[str], None] | None] = ContextVar("spinner", default=None)


@contextlib.contextmanager
def progress(task: str) -> Iterator[Callable[[str], None]]:
    """Yields a function that reports the current step: beside a spinner on a terminal, else not at all."""
    if not sys.stderr.isatty():
        print(f"{task}...", file=sys.stderr, flush=True)
        yield lambda step: None
        return
    if outer := _spinner.get():
        outer(task)
        yield outer
        outer("")
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(Text(task)) as status:

        def report(step: str) -> None:
            status.update(Text(f"{task}: {step}" if step else task))

        token = _spinner.set(report)
        try:
            yield report
        finally:
            _spinner.reset(token)


@contextlib.contextmanager
def progress_bar(task: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the amount done so far. Off a terminal it shows nothing."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        row = bar.add_task(escape(task), total=total)
        yield lambda done: bar.update(row, completed=done)
