"""Rewrite pasted Unicode and LaTeX as the plain text that is read, keeping each place."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pybridge.errors import BadInput

#: What plain text has no way to write: bars known to open or close, and a wide space.
OPEN_BAR, CLOSE_BAR, GAP = "⦉", "⦊", "␣"
_GREEK_NAMES = "alpha beta gamma delta eps zeta eta theta iota kappa lambda mu nu xi rho sigma tau phi psi"
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξρστφψ", strict=True))

OWN_NAME = "give the quantity a plain name, by --param, --set, --function or --let"

_SPELLINGS = {
    ">=": r"≥ ⩾ ≧ \ge \geq \geqslant \geqq",
    "<=": r"≤ ⩽ ≦ \le \leq \leqslant \leqq",
    ">": r"\gt",
    "<": r"\lt",
    "!=": r"≠ \ne \neq",
    "->": r"⇒ → ⟹ ⟶ \Rightarrow \rightarrow \implies \to \Longrightarrow \longrightarrow",
    "<->": r"⇔ ↔ ⟺ ⟷ \iff \Leftrightarrow \leftrightarrow \Longleftrightarrow \longleftrightarrow",
    "-": "− – — ‐ ‑",
    "*": r"· ⋅ × ∗ ∙ • \cdot \times \ast",
    "/": r"÷ ∕ ⁄ \div",
    "|": r"∣ \mid \vert",
    "||": r"‖ ∥ \| \Vert \lVert \rVert \parallel",
    OPEN_BAR: r"\lvert",
    CLOSE_BAR: r"\rvert",
    GAP: "\\quad \\qquad \\hfill \u2003",
    "~": r"∼ \sim",
    ":": r"\colon",
    "{": r"\{ \lbrace",
    "}": r"\} \rbrace",
    "_": r"\_",
    "∩": r"\cap",
    "∪": r"\cup",
    "∖": r"⧵ \setminus \smallsetminus \backslash",
    " and ": r"∧ \land \wedge",
    " or ": r"∨ \lor \vee",
    " not ": r"¬ \neg \lnot \not",
    " in ": r"∈ ∊ \in",
    " not in ": r"∉ \notin",
    " forall ": r"∀ \forall",
    " exists ": r"∃ \exists",
    **{f" {name} ": f"{letter} \\{name}" for name, letter in GREEK.items()},
    " eps ": r"ε \eps \epsilon \varepsilon",
    " theta ": r"θ \theta \vartheta",
    " phi ": r"φ \phi \varphi",
    " Omega ": r"Ω \Omega",
    " Pi ": r"Π ∏ \Pi",
    " Pr": r"ℙ \Pr",
    " E": "𝔼",
    " indicator": "𝟙",
    " sum": r"∑ Σ \sum",
    " sqrt ": r"√ \sqrt",
    " ln ": r"\ln",
    " log ": r"\log",
    " exp ": r"\exp",
    " min": r"\min",
    " max": r"\max",
    "\\frac": r"\dfrac \tfrac",
    " ": r"$ ` \, \; \: \! \( \) \[ \] \left \right \middle \displaystyle \textstyle \limits \nolimits "
    r"\big \bigl \bigr \bigm \Big \Bigl \Bigr \Bigm \bigg \biggl \biggr \Bigg \Biggl \Biggr "
    "\u200b \u2061 \u2062 \ufeff",
}
_PLAIN = {spelling: plain for plain, spellings in _SPELLINGS.items() for spelling in spellings.split(" ")}
_FONT = r"\\(?:text(?:up|rm|it|sf)?|math(?:rm|bb|sf|it|bf|cal)|operatorname\*?)\s*\{([^{}]*)\}"
#: What TeX takes as an argument that has no braces.
_BARE = r"\s*(\\[A-Za-z]+|[^\s{}\\])"

_Replacement = str | Callable[[re.Match[str]], str]
#: These rules are applied in order, before each remaining symbol and command is looked up on its own.
_UNICODE_RULES: dict[str, _Replacement] = {
    "(?<=log)[₀-₉]+": lambda m: f"_{{{unicodedata.normalize('NFKC', m[0])}}}",
    "⁻?[⁰¹²³⁴-⁹]+": lambda m: f"^({unicodedata.normalize('NFKC', m[0])})",
    r"(\w)\u0302": r" \1hat ",
}
_LATEX_RULES: dict[str, _Replacement] = {
    # Elsewhere a tilde may mean "not", or "drawn from".
    r"(\\left\s*[\[(]|\\middle\s*\|)~+|~+(?=\s*\\(?:right|middle)\b)": r"\1 ",
    r"\\math(?:bb|bbm|bf|ds)\s*\{1\}": " indicator",
    r"\\(?:wide)?hat\s*(?:\{\s*(\w)\s*\}|(\w))": lambda m: f" {m[1] or m[2]}hat ",
    _FONT: r" \1 ",
    r"\{\}": " ",
    r"\\(?:left|[bB]igg?l)\s*(?:\||\\vert\b)": OPEN_BAR,
    r"\\(?:right|[bB]igg?r)\s*(?:\||\\vert\b)": CLOSE_BAR,
    rf"(\\[dt]?frac|\\sqrt)(?![A-Za-z]|\s*(?:[\[(]|\\[dt]?frac)){_BARE}": r"\1{\2}",
    rf"(\\[dt]?frac\s*\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}){_BARE}": r"\1{\2}",
}


class ClaimError(BadInput):
    """A fault at character `position` of a text in the language."""

    def __init__(self, reason: str, text: str, position: int) -> None:
        start = max(0, position - 60)
        excerpt = "".join(c if c.isprintable() else " " for c in text[start : position + 40])
        super().__init__(
            f"{reason} (at character {position + 1})\n  {excerpt}\n  {' ' * (position - start)}^"
        )
        self.reason, self.text, self.position = reason, text, position

    def __reduce__(self) -> tuple[type, tuple[str, str, int]]:
        return ClaimError, (self.reason, self.text, self.position)


@dataclass(frozen=True)
class Respelled:
    """`text[i]` came from the character at `origin[i]` of what the user `typed`."""

    typed: str
    text: str
    origin: list[int]

    def replace(self, pattern: str, replacement: _Replacement) -> "Respelled":
        text, origin, done = "", [], 0
        for match in re.finditer(pattern, self.text):
            new = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
            if new != match[0]:
                text += self.text[done : match.start()] + new
                origin += self.origin[done : match.start()] + [self.origin[match.start()]] * len(new)
                done = match.end()
        return Respelled(self.typed, text + self.text[done:], origin + self.origin[done:])

    def refuse(self, pattern: str, reason: str) -> None:
        if match := re.search(pattern, self.text):
            raise self.error(reason, match.start())

    def error(self, reason: str, position: int) -> ClaimError:
        return ClaimError(reason, self.typed, self.origin[position])


def _plain(symbol: str) -> str:
    if symbol in _PLAIN:
        return _PLAIN[symbol]
    if "VULGAR FRACTION" in unicodedata.name(symbol[0], ""):
        top, _, bottom = unicodedata.normalize("NFKC", symbol).partition("⁄")
        return f"\\frac{{{top}}}{{{bottom}}}"
    folded = unicodedata.normalize("NFKC", symbol)
    # A raised, lowered or circled character would otherwise join what is before it.
    if unicodedata.decomposition(symbol[0]).startswith(("<super>", "<sub>", "<circle>")):
        return symbol
    # Nor is a Roman numeral, a unit or a bracketed letter the letters that it is drawn with.
    return symbol if unicodedata.category(symbol[0]) in ("No", "Nl", "So") else _PLAIN.get(folded, folded)


def _set_differences(text: str) -> set[int]:
    """The places of each `\\(` and `\\{` that a plain bracket closes, as in `U\\(A & B)`."""
    opened, found = [], set()
    for bracket in re.finditer(r"\\?[(){}]", text):
        if bracket[0][-1] in "({":
            opened.append(bracket)
        elif opened and len((opener := opened.pop())[0]) > len(bracket[0]):
            found.add(opener.start())
    return found


def commands(typed: str) -> Iterator[re.Match[str]]:
    """The LaTeX commands that `respell` replaces, each with its name as the first group."""
    return (match for match in re.finditer(r"\\([A-Za-z]+)", typed) if match[0] in _PLAIN)


def respell(typed: str) -> Respelled:
    result = Respelled(typed, typed, list(range(len(typed) + 1)))
    result.refuse(
        r"(?<=[^\W\d])[*∗]\s+[-+−]", f"this star may be part of a name; {OWN_NAME}, or write a*(-b)"
    )
    rules = {} if typed.isascii() else _UNICODE_RULES
    if "\\" in typed:
        differences, rules = _set_differences(typed), rules | _LATEX_RULES
        result = result.replace(r"\\(?=[({])", lambda m: "∖" if m.start() in differences else m[0])
    for pattern, replacement in rules.items():
        result = result.replace(pattern, replacement)
    result = result.replace(r"\\[A-Za-z]+|\\[^/]|[^\x00-\x7f]|[$`]", lambda m: _plain(m[0]))
    return result.replace(r"[.,;]\s*$", "")
