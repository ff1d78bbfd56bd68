"""Prose as Markdown, with mathematics between dollars as GitHub, Pandoc and Jupyter read it."""

import re
from collections.abc import Sequence

from pybridge.catalogue.prose import Style


def escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&$|~#!]", r"\\\g<0>", re.sub(r"\s", " ", text))


def code(text: str) -> str:
    return "`" + re.sub(r"\s", " ", text).replace("`", "'") + "`"


STYLE = Style(escape, lambda math: f"${math}$", lambda math: f"\n\n$${math}$$\n\n", code)


def table(prose: Sequence[Sequence[str]]) -> str:
    # A bar would end the cell, even inside a formula.
    style = STYLE._replace(inline=lambda math: "$" + _without_bars(math) + "$")
    heading, *rows = ("| " + " | ".join(map(style.prose, row)) + " |" for row in prose)
    return "\n".join([heading, "|" + "---|" * len(prose[0]), *rows])


def _without_bars(math: str) -> str:
    return math.replace(r"\|", r"\Vert{}").replace(r"\middle|", r"\mid{}").replace("|", r"\vert{}")
