"""Plain text: a statement to a line, with no quoting of any kind."""

from collections.abc import Iterator

from pybridge.errors import BadInput
from pybridge.measure.database import LONGEST_ROW
from pybridge.measure.readers.scan import LINE_LIMITS, Scan, Scanned, selection
from pybridge.measure.readers.source import File

LINES = Scan(
    function="read_csv",
    options=(
        # Left to detect CRLF, DuckDB would drop the character after a lone carriage return.
        r"columns = {line: 'VARCHAR'}, delim = E'\n', new_line = '\n', quote = '', escape = '', "
        "header = false, auto_detect = false, strict_mode = false, " + LINE_LIMITS
    ),
    columns=selection(text="line"),
    description="text",
)


def numbered_lines(file: File) -> Iterator[tuple[int, str]]:
    with file.path.open(encoding="utf-8-sig", errors="surrogateescape") as stream:
        for number, line in enumerate(iter(lambda: stream.readline(LONGEST_ROW), ""), 1):
            if len(line) == LONGEST_ROW:
                raise BadInput(f"{file.name}, line {number}: it is longer than the limit of 50 MB")
            if not is_unicode(line):
                raise BadInput(f"{file.name}, line {number}: it is not UTF-8 text; save it as UTF-8")
            yield number, line.removesuffix("\n")


def is_unicode(text: str) -> bool:
    """False if it holds half of a surrogate pair, as text does that was cut in the middle of an emoji."""
    return text.isascii() or text.encode(errors="ignore").decode() == text


def line_entries(file: File) -> Iterator[Scanned]:
    """Slower than `LINES`, but knows each line's number and takes long lines."""
    return (Scanned(number, 1, False, line) for number, line in numbered_lines(file))
