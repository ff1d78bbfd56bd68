"""Documents as their sentences, by the library `sentencex`, and without the marks that lay out a list."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from sentencex import segment

from pybridge.errors import BadInput
from pybridge.measure.readers.scan import Scanned

_NUMBER = r"[*_]*(?:\d{1,3}(?:\.\d{1,2})*|[a-z]|[ivx]+|[IVX]{2,})\.[*_]*"
_BULLET = r"(?:[-*+•‣◦▪–—>]|#{1,6}|[*_]*\(?(?:\d{1,3}|[a-zA-Z]|[ivx]+)\)[*_]*)[ \t]+|\d{1,3}、"
#: A bullet goes here. A number stays, as only the language's rules tell "3. Oslo" from "3. Oktober".
_ITEM_START = re.compile(rf"^[ \t]*(?:(?:{_BULLET})+|(?={_NUMBER}\s))|(?<=:) +(?=1\.\s)", re.MULTILINE)
_OPENING_NUMBER = re.compile(rf"{_NUMBER}(?=\s+\S)")
#: Where a numbered list goes on within a line.
_RUN_ON_ITEM = re.compile(r"(?<=[.!?。]) +(?=[*_]*\d{1,3}\.[*_]*\s+\S)")
_HEADING = re.compile(r"^(#{1,6} .*)", re.MULTILINE)


def language_code(tag: str) -> str:
    """`sentencex` knows no `de-DE`, and would split by English rules for any code that it does not know."""
    from langcodes import Language, tag_is_valid

    if not (code := tag_is_valid(tag) and Language.get(tag).language) or not code.isalpha():
        raise BadInput(f"{tag!r} is not the code of a language, such as en, de or pt-BR")
    return str(code)


def sentences_of(text: str, language: str) -> Iterator[str]:
    if re.search(r"(?<!\S)[*_]*1\.[*_]*\s", text):
        text = _RUN_ON_ITEM.sub("\n", text)
    for item in _ITEM_START.split(_HEADING.sub("\\1\n\n", text)):
        if (number := _OPENING_NUMBER.match(item)) and not _is_ordinal(number[0], item, language):
            item = item[number.end() :]
        yield from (piece.strip() for piece in segment(language, item) if any(map(str.isalnum, piece)))


def _is_ordinal(number: str, item: str, language: str) -> bool:
    return number[:-1].isdecimal() and segment(language, item.partition("\n")[0][:80])[0].strip() != number


def sentence_entries(entries: Iterable[Scanned], language: str) -> Iterator[Scanned]:
    parts = count(1)
    for entry in entries:
        sentences = list(sentences_of(entry.text, language)) if entry.text and not entry.skipped else []
        for i, sentence in enumerate(sentences or [entry.text if entry.skipped else None], 1):
            ending = entry.ending if i >= len(sentences) else None
            yield entry._replace(part=next(parts), extra=entry.extra or i > 1, text=sentence, ending=ending)
