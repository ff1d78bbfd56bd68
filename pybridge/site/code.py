"""Lean code as HTML."""

import functools
import html
import itertools
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from markupsafe import Markup
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, String

from pybridge.lean.sources import file_of, modules_under

_LEXER = get_lexer_by_name("lean4", stripnl=False)
_CLASSES = ((Comment, "c"), (String, "c"), (Keyword, "k"))
#: What stands for a constant: its name, or the sign that opens its notation.
_NAME = re.compile(r"([^\W\d][\w'.?]*\[?|[↑∑∏∃∧∨¬↔×])")


@functools.cache
def _css_class(token: tuple[str, ...]) -> str:
    return next((name for kind, name in _CLASSES if token[: len(kind)] == kind), "")


def highlighted_lines(code: str) -> list[Markup]:
    """Each line stands alone, even inside a long comment, so that any range of them can be shown."""
    pieces = []
    for name, run in itertools.groupby(_LEXER.get_tokens(code), lambda token: _css_class(token[0])):
        text = html.escape("".join(part for _, part in run))
        pieces.append(re.sub(".+", rf'<span class="{name}">\g<0></span>', text) if name else text)
    return list(map(Markup, "".join(pieces).split("\n")[:-1]))


def highlighted_sources(root: Path) -> dict[str, list[Markup]]:
    files = {module: root / file_of(module) for module in modules_under(root)}
    return {module: highlighted_lines(file.read_text("utf-8")) for module, file in files.items()}


def linked(pieces: Iterable[tuple[str, str]], address_of: Callable[[str], str | None]) -> Markup:
    """A statement as Lean prints it, with a link on each constant that has an address."""
    written = []
    for text, name in pieces:
        address = address_of(name)
        for index, part in enumerate(_NAME.split(text)):
            link = address and index % 2 and part != "fun"
            written.append(Markup('<a href="{}">{}</a>').format(address, part) if link else part)
    return Markup("").join(written)
