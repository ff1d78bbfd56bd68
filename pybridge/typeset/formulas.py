"""Typesetting the formulas in a line that a command prints."""

import re
from collections.abc import Iterator

from pybridge.errors import BadInput
from pybridge.language import syntax as s
from pybridge.language.analysis import walk_unfolded
from pybridge.language.parser import read
from pybridge.language.printing import to_text
from pybridge.models.claim import Claim, names_of
from pybridge.typeset.wording import formula

_OPENERS = {"forall", "exists", "not"}
_INSIDE = {"in", "and", "or", *_OPENERS}
_SIGNS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "->": r"\implies"}
_STAR = "_star"
_BINDER = re.compile(r"(?:(?:sum|max|min)\(|\{|forall |exists )(\w+(?:, \w+)*) in ")


class Typesetter:
    """Words are taken for a formula only if printing that formula gives them back, so nothing is guessed."""

    def __init__(self, claim: Claim) -> None:
        self._claim = claim
        self._vocabulary = claim.model.vocabulary.with_names(names_of(*claim.hypotheses, claim.formula))
        parts = (part for each in (claim.formula, *claim.hypotheses) for part in walk_unfolded(each))
        bound = {"y", "z", *(part.name for part in parts if isinstance(part, s.Variable))}
        free = [name + end for name in bound for end in ("", _STAR) if not self._vocabulary.find(name + end)]
        self._statements = {name: s.Variable(name) for name in free}

    def __call__(self, line: str) -> str:
        words = line.replace("$", "").replace("`", "'").split()
        pieces = " ".join(self._pieces(words))
        return re.sub(r"\$ ([<>!]?=|[<>+-]|->) \$", lambda sign: f" {_SIGNS.get(sign[1], sign[1])} ", pieces)

    def _pieces(self, words: list[str]) -> Iterator[str]:
        start = 0
        while start < len(words):
            end = start
            while end < len(words) and (self._is_math(words[end]) or words[end] in _INSIDE):
                end += 1
            while end > start and not (math := self._span(" ".join(words[start:end]))):
                end -= 1
            yield math if end > start else words[start]
            start = max(end, start + 1)

    def _is_math(self, word: str) -> bool:
        core = word.strip(".,;:()[]{}")
        return not core.isalpha() or (core != "a" and (core in self._statements or self._is_name(core)))

    def _is_name(self, word: str) -> bool:
        found = self._vocabulary.find(word)
        return found is not None and to_text(found) == word

    def _span(self, text: str) -> str:
        """Punctuation around it stays outside the formula."""
        core = text.rstrip(".,;:")
        start, end = 0, len(core)
        while core.count("(", start, end) != core.count(")", start, end):
            if core.count("(", start, end) > core.count(")", start, end) and core[start] == "(":
                start += 1
            elif core[end - 1] == ")":
                end -= 1
            else:
                return ""
        math = self._math(core[start:end])
        return math and f"{text[:start]}${math}${text[end:]}"

    def _math(self, text: str) -> str:
        if re.fullmatch(r"-?\d+/\d+|-\d+", text):
            return text
        if world := re.fullmatch(r"p(\d+)", text):
            return f"p_{{{world[1]}}}"
        if not text or text.isdigit() or text.split()[-1] in _INSIDE:
            return ""
        text = re.sub(r"\b([a-z])\*(?![\w(|{])", rf"\1{_STAR}", text)
        bound = re.findall(r"\w+", " ".join(_BINDER.findall(text)))
        free = {name: each for name, each in self._statements.items() if name not in bound}
        try:
            node = self._statements.get(text) or self._vocabulary.find(text)
            node = node or read(text, self._vocabulary, free)
        except BadInput:
            return ""
        # In a sentence, these words are English.
        joined = (
            isinstance(node, s.Connective) and node.operator in ("and", "or") and f" {node.operator} " in text
        )
        if joined or to_text(node).replace(" ", "") != text.replace(" ", ""):
            return ""
        return formula(self._claim, node).replace("_{star}", "^*")
