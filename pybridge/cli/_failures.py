"""How a command ends when it has no result. Python and click would often exit with 1, which means refuted."""

import contextlib
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import NoReturn

import click

from pybridge.errors import BadInput, InnovationError

#: As a shell reports the signals SIGINT and SIGPIPE.
_INTERRUPTED, _CLOSED_PIPE = 130, 141


def usable_streams() -> None:
    """Output is UTF-8, as Lean's notation needs. A stream that is closed discards what it is given."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = getattr(sys, name)
        if stream is None:
            # Otherwise the next file to be opened would take the stream's number, and get its text.
            null = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(null, True)
            setattr(sys, name, os.fdopen(null, "w" if number else "r", encoding="utf-8"))
        elif number and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextlib.contextmanager
def reported(as_json: bool) -> Iterator[None]:
    """With `as_json`, the message is also printed on stdout, as `{"error": message}`."""

    def fail(message: str, code: int, show: Callable[[], object] | None = None) -> NoReturn:
        with contextlib.suppress(OSError):
            show() if show else click.echo(f"error: {message}", err=True)
        with contextlib.suppress(OSError):
            click.echo(json.dumps({"error": message}) if as_json else "", nl=as_json)
        _exit(code)

    try:
        yield
    except click.exceptions.Exit:
        raise
    except BrokenPipeError:
        _exit(_CLOSED_PIPE)
    except (KeyboardInterrupt, click.Abort):
        fail("interrupted", _INTERRUPTED, lambda: None)
    except click.ClickException as error:
        fail(error.format_message(), BadInput.exit_code, error.show)
    except InnovationError as error:
        fail(str(error), error.exit_code)
    except OSError as error:
        fail(str(error), InnovationError.exit_code)
    except Exception as error:
        message = f"internal error: {type(error).__name__}: {error}"
        fail(message, InnovationError.exit_code, lambda: sys.excepthook(*sys.exc_info()))


def _exit(code: int) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python would try again as it exits, complain, and change the code.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    raise SystemExit(code)
