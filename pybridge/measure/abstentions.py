"""Answers such as "I don't know", which state nothing and so are never novel."""

import re
import unicodedata
from collections.abc import Sequence

from pybridge.errors import BadInput
from pybridge.measure.database import literal

_APOLOGIES = ["sorry", "I'm sorry", "I am sorry", "I apologize", "unfortunately"]
#: Not all of Unicode's punctuation, with which the pattern would take 50 ms to compile.
_MARK = r"[\s!-/:-@\[-`{-~¡¿«»‐-‧、-】！，．：；？]"
_GAP = _MARK + "*"
COMMON = (
    "IDK",
    "no idea",
    "not sure",
    "don't know",
    "I have no idea",
    "I have no comment",
    *(f"I{am} not {sure}" for am in ("'m", " am") for sure in ("sure", "certain")),
    *(
        f"I {do_not} {what}"
        for do_not in ("don't", "do not")
        for what in (
            *("know", "know that", "know the answer", "know the answer to that"),
            *("know the answer to that question", "have that information", "have enough information"),
            "have enough information to answer",
        )
    ),
    *(
        f"I {cannot} {what}"
        for cannot in ("can't", "cannot")
        for what in (
            "say",
            "answer",
            "answer that",
            "answer that question",
            "help with that",
            "assist with that",
        )
    ),
    *("je ne sais pas", "no lo sé", "no sé", "ich weiß es nicht", "ich weiß nicht", "não sei", "non lo so"),
    *("я не знаю", "не знаю", "我不知道", "不知道", "わかりません", "分かりません"),
)


def _words(phrase: str) -> list[str]:
    return re.sub(_MARK, " ", unicodedata.normalize("NFC", phrase)).split() or phrase.split()


def _any_of(phrases: Sequence[str]) -> str:
    return "|".join(_GAP.join(map(re.escape, _words(phrase))) for phrase in phrases)


def is_abstention(text: str, phrases: Sequence[str]) -> str:
    """SQL: the whole text is one of the phrases, in any case and punctuation, perhaps after an apology."""
    if not all(map(_words, phrases)):
        raise BadInput("an abstention cannot be empty")
    pattern = f"(?i){_GAP}(?:(?:{_any_of(_APOLOGIES)}){_GAP}(?:but )?)?(?:{_any_of(phrases)}){_GAP}"
    # The first letter rules out most statements at a fraction of the cost of the pattern.
    firsts = {_words(phrase)[0][0].lower() for phrase in [*phrases, *_APOLOGIES]}
    others = "".join(
        letter + letter.upper() for letter in "abcdefghijklmnopqrstuvwxyz" if letter not in firsts
    )
    mask = sum(1 << (ord(letter) - 65) for letter in others)
    first = f"unicode({text})"
    return (
        f"CASE WHEN {first} BETWEEN 65 AND 122 AND ({mask} >> ({first} - 65)) & 1 = 1 THEN false "
        f"ELSE regexp_full_match({text}, {literal(pattern)}) END"
    )
