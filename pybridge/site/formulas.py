"""LaTeX as MathML that wraps on a narrow screen, and whose symbols are links."""

import functools
import html
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from math_core import LatexError, LatexToMathML

from pybridge.errors import InnovationError

Tokens = tuple[str, ...]
Linker = Callable[[Tokens], tuple[int, dict[str, str]] | None]
"""Given the tokens from some point on: how many of them make a symbol, and the attributes of its link."""

_CONVERTER = LatexToMathML(annotation=False, fancy_error=False, allow_unreliable_rendering=True)
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
#: Where a line may break, the better places first.
_BREAKS = (("⟹", "⇒", "→", "∧", "∨"), ("=", "≤", "≥", "<", ">", "≠"), ("+", "−"))
#: A formula with at most so many characters fits any screen, and is left whole.
_SHORT = 14
#: A beginning of at most so many characters, such as a short left side, gets no line of its own.
_STUB = 5
#: A fraction with more characters above or below its bar does not, and is written with a slash.
_WIDE = 32


@functools.cache
def tokens_of(latex: str) -> Tokens:
    return tuple(_text(leaf) for leaf in _leaves(_parsed(latex, False)))


def typeset(latex: str, display: bool, linker: Linker) -> str:
    """Chromium breaks no line within a formula, so it is cut into several, in boxes that wrap."""
    root = _parsed(latex, display)
    leaves = list(_leaves(root))
    tokens, start = tuple(map(_text, leaves)), 0
    while start < len(leaves):
        length, attributes = linker(tokens[start:]) or (1, {})
        for leaf in leaves[start : start + length]:
            if attributes and leaf.tag == "mi":
                # `site.js` follows it. An HTML link inside the token would spoil its metrics in Firefox.
                leaf.attrib |= attributes
                attributes = attributes | {"tabindex": "-1"}
        start += length
    return _boxes(list(_row(root)), display)


@functools.cache
def _mathml(latex: str, display: bool) -> str:
    try:
        converted = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise InnovationError(f"cannot typeset ${latex}$: {error}") from error
    return converted.replace("&ApplyFunction;", html.unescape("&ApplyFunction;"))


def _parsed(latex: str, display: bool) -> Element:
    return ElementTree.fromstring(_mathml(latex, display))


def _leaves(element: Element) -> Iterator[Element]:
    return (leaf for leaf in element.iter() if leaf.tag in ("mi", "mo", "mn", "mtext"))


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _row(parts: Iterable[Element]) -> Iterator[Element]:
    """The parts on the main line, out of their groups."""
    for child in parts:
        if child.tag == "mfrac" and max(len(_text(part)) for part in child) > _WIDE:
            top, bottom = child
            signs = [ElementTree.fromstring(f'<mo stretchy="false">{sign}</mo>') for sign in "[]/[]"]
            yield from (signs[0], *_row([top]), *signs[1:4], *_row([bottom]), signs[4])
            continue
        if child.tag != "mrow" or len(_text(child)) <= _SHORT:
            yield child
            continue
        size = "2.2em" if child.find(".//mfrac") is not None else "1em"
        for fence in child.findall("mo"):
            if fence.text in (*_OPENING, *_CLOSING, "|") and not {"minsize", "stretchy"} & {*fence.attrib}:
                # Out of its group it would no longer know what to stretch over.
                fence.attrib |= {"minsize": size, "maxsize": size}
        yield from _row(child)


def _boxes(parts: Sequence[Element], display: bool) -> str:
    cuts = _cuts(parts) if sum(len(_text(part)) for part in parts) > _SHORT else []
    if not cuts:
        math = Element("math", {"displaystyle": "true"} if display else {})
        math.extend(parts)
        return ElementTree.tostring(math, "unicode", short_empty_elements=False)
    pieces = (_boxes(parts[start:end], display) for start, end in pairwise([0, *cuts, len(parts)]))
    return "".join(f'<span class="box">{piece}</span>' for piece in pieces)


def _cuts(parts: Sequence[Element]) -> list[int]:
    """The best places to break: outside brackets before inside, and at a relation before a sum."""
    places: dict[tuple[int, int], list[int]] = {}
    depth = 0
    for index, (before, part) in enumerate(pairwise(parts), 1):
        depth += (_text(before) in _OPENING) - (_text(before).startswith(_CLOSING))
        if sum(len(_text(each)) for each in parts[:index]) <= _STUB:
            continue
        if before.tag == "mspace" and before.get("width") in ("1em", "2em"):
            places.setdefault((depth, -1), []).append(index)
        elif part.tag == "mtext" or _text(before) == ",":
            places.setdefault((depth + 1, len(_BREAKS)), []).append(index)
        elif before.tag == "mspace" and _text(part) == "(":
            # Between two factors, when there is no other place.
            places.setdefault((len(parts), 0), []).append(index)
        elif part.tag == "mo" and (before.tag != "mo" or before.text in (*_CLOSING, "|", "‖")):
            for rank, signs in enumerate(_BREAKS):
                if part.text in signs:
                    # First in its formula, it would be spaced as a prefix.
                    part.attrib |= {"form": "infix"}
                    places.setdefault((depth, rank), []).append(index)
    return places[min(places)] if places else []
