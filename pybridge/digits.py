"""Exact values can have more digits than Python converts by default."""

import contextlib
import sys
import threading
from collections.abc import Iterator

_lock = threading.Lock()
#: The limit that each caller found, the outermost first.
_limits: list[int] = []


@contextlib.contextmanager
def any_length() -> Iterator[None]:
    """Lifts the limit, which belongs to the whole process, until the last caller is done."""
    with _lock:
        _limits.append(sys.get_int_max_str_digits())
        sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        with _lock:
            sys.set_int_max_str_digits(_limits.pop())
