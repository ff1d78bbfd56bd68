"""From plain text to the grammar's terminals. What a word, `&` or `\\` is depends on the names in scope."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator

from lark import Token

from pybridge.language import syntax as s
from pybridge.language.analysis import is_own
from pybridge.language.scope import Scope
from pybridge.language.signature import KEYWORDS, Signature
from pybridge.language.spelling import CLOSE_BAR, GAP, GREEK, OPEN_BAR, OWN_NAME, Respelled

OPENERS, CLOSERS = {"_LPAR", "_LSQB", "_LBRACE"}, {"_RPAR", "_RSQB", "_RBRACE"}
#: The terminals with which an operand can start, and end.
STARTS = OPENERS | {
    "NUMBER",
    "NAME",
    "CALL",
    "FUNCTION",
    "AVERAGE",
    "ELEMENTARY",
    "LOG",
    "OVER",
    "_FRAC",
    "_OPEN_BAR",
}
ENDS = CLOSERS | {"NUMBER", "NAME", "_CLOSE_BAR"}
#: Marks an average whose subscript names the prior.
OF_PRIOR = "_D"
AVERAGES = {"pr": "Pr", "prob": "Pr", "var": "Var", "P": "Pr", "E": "E"}

_SUBSCRIPT = r"\s*_\s*(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|[A-Za-z0-9]+)"
_TERMINALS = {
    "SPACE": rf"[\s{GAP}]+",
    "AVERAGE": rf"(?:(?i:prob|pr)|[Vv]ar|VAR|[PE])(?:{_SUBSCRIPT})?(?=\s*[\[({{])",
    "OVER": r"(?i:sum|max|min)\s*_",
    "LOG": r"log(?:\s*_|(?=(?:2|10)\b))",
    "NOT_IN": r"(?i:not\s+in|notin)\b",
    "NAME": r"[A-Za-z][A-Za-z0-9]*(?:\s*_\s*(?:\{\s*[A-Za-z0-9]+\s*\}|[A-Za-z0-9]+))*",
    "NUMBER": r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?",
    "_IFF": r"<--?>|<==?>",
    "_IMPLIES": r"--?>|==?>",
    "RELATION": r"<=|>=|!=|==|<>|[<>=]",
    "_FRAC": r"\\frac",
    "_OR": r"\\/",
    "_AND": r"&&|/\\(?![A-Za-z])",
    "_CARET": r"\^|\*\*",
    "BAR": r"\|",
    "AMPERSAND": "&",
    "BACKSLASH": r"\\",
    "_COLON": r":|\.(?=\s)",
    **{
        kind: re.escape(symbol)
        for kind, symbol in {
            **{"_NOT": "!", "PLUS": "+", "MINUS": "-", "TIMES": "*", "SLASH": "/", "_COMMA": ","},
            **{"_LPAR": "(", "_RPAR": ")", "_LSQB": "[", "_RSQB": "]", "_LBRACE": "{", "_RBRACE": "}"},
            **{"MEET": "∩", "UNION": "∪", "WITHOUT": "∖", "_OPEN_BAR": OPEN_BAR, "_CLOSE_BAR": CLOSE_BAR},
        }.items()
    },
    "OTHER": r"[\s\S]",
}
_SCANNER = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _TERMINALS.items()))
_OVER_CORPUS = r"X|X~p\^?\{?n\}?|p(~\{?D\}?(_\{*[Ww]orld\}*)?)?,X(~p\^?\{?n\}?)?"
_OVER_PRIOR = r"p|(p~)?\{?D[^X]*"
_NORM = r"\|\|\s*([A-Za-z]\w*)\s*-\s*([A-Za-z]\w*)\s*\|\|\s*_?\s*(?:\{\s*TV\s*\}|TV\b)"
_DIVERGENCE = r"(?<![A-Za-z])(?:D\s*_\s*(?:\{\s*KL\s*\}|KL)|KL)\s*\(\s*(\w+)\s*(?:\|\||,)\s*(\w+)\s*\)"
#: A run of these is a product however long it is; a longer run of other letters is more likely a word.
_PLAIN_PRODUCT = r"(?:delta|[Knrc])+[gp]?|\w\w|\w*K\w*"

#: A letter for each terminal that may be part of a binder's head.
_MARKS = {
    **{"NAME": "n", "_COMMA": ",", "IN": "i", "_COLON": "i"},
    **{"QUANTIFIER": "q", "OVER": "q", "_LBRACE": "{", "_LPAR": "{"},
}
#: What these commands make is one word, never a product.
_ONE_WORD = (r"\text", r"\mathrm", r"\mathsf", r"\operatorname", r"\hat", r"\widehat")
#: What may mean something other than it would be read as, and what to write instead.
_UNCLEAR = {
    r"\^\s*\{?\s*\*|['′’†]": f"a star or a prime makes another name; {OWN_NAME}",
    r"\^\s*\{\s*\(\s*\w+\s*\)\s*\}": f"a^{{(b)}} may be an index: write a^b for a power, or {OWN_NAME}",
    r"(?:\^|\*\*)\s*1/": "a^1/b is ambiguous: write a^(1/b)",
    r"\b(?:ln|log|exp)\s*\^": "ln^2 x is ambiguous: write ln(x)^2 or ln(ln(x))",
    r"\b(?:Exp|EXP)\s*\[": "Exp[x] is ambiguous: write exp(x), or E[x] for the mean",
}
#: How a name may be typed that makes it another to a reader: in a font, in a letter's second form, starred.
_DECORATION = re.compile(
    r"\\math(?:bb|sf|bf|cal)|\\(?:epsilon|vartheta|phi)|[ϵϑϕϱϰϐ𝜖𝜗𝜙𝜚𝜘]"
    r"|p\s*\^?\s*\{?\s*(?:[*∗]|\\ast)"
)
_FONTS = ("BOLD", "SCRIPT", "DOUBLE-STRUCK", "FRAKTUR", "BLACK-LETTER", "SANS-SERIF", "MONOSPACE")


def token(kind: str, text: str, start: int, end: int | None = None) -> Token:
    return Token(kind, text, start, 1, start, 1, start, start + len(text) if end is None else end)


def in_signature(plain: Respelled, signature: Signature, own: Collection[str]) -> Respelled:
    """The text with the paper's other ways to write a name made plain, unless one is the user's `own`."""
    for pattern, replacement in signature.respellings.items():
        if replacement not in own and not any(re.fullmatch(pattern, y) for x in own for y in (x, f"|{x}|")):
            plain = plain.replace(pattern, replacement)
        if "||" in plain.text:
            plain = plain.replace(_NORM, r" TV(\1, \2)")
    for pattern, reason in _UNCLEAR.items():
        plain.refuse(pattern, reason)
    return plain.replace(_DIVERGENCE, r" KL(\1, \2)") if "KL" in plain.text else plain


def tokens(plain: Respelled, scope: Scope) -> list[Token]:
    """All but the bars, whose roles `bars.py` finds."""
    scanned = list(_scan(plain, scope))
    bound = _bound_names(scanned)

    def find(word: str) -> s.Node | None:
        return None if word in bound else scope.find(word)

    found: list[Token] = []
    for index, each in enumerate(scanned):
        rest = scanned[index + 1 : index + 40]
        after_operand = bool(found) and found[-1].type in ENDS
        if each.type == "NAME":
            pieces = _word(each, [later.type for later in rest], scope, bound)
            is_whole = plain.typed.startswith(_ONE_WORD, plain.origin[each.start_pos or 0])
            found += [each] if is_whole and pieces[1:] else pieces
        elif each.type == "AMPERSAND":
            found.append(each.update("MEET" if _starts_set(rest, find) else "_AND"))
        elif each.type == "BACKSLASH":
            if after_operand and _starts_set(rest, find):
                found.append(each.update("WITHOUT"))
            elif not plain.text[each.end_pos :][:1].isspace():
                command = re.match(r"\\[A-Za-z]*", plain.text[each.start_pos :])
                raise plain.error(f"unknown command {command and command[0][:40]}", each.start_pos or 0)
        else:
            found.append(each)
    _refuse_merged(found, plain, find)
    return found


def _refuse_merged(found: list[Token], plain: Respelled, find: Callable[[str], s.Node | None]) -> None:
    """One name may be typed in several ways, but a text that uses two of them means two things."""
    looks: dict[object, tuple[str, str]] = {}
    for each in found:
        if each.type in ("NAME", "CALL"):
            start = plain.origin[each.start_pos or 0]
            mark, letter = _DECORATION.match(plain.typed, start), unicodedata.name(plain.typed[start], "")
            font = " ".join(word for word in _FONTS if word in letter)
            # After an argument that is called p, a star multiplies.
            star = "*" * isinstance(find(each), s.Function)
            look = str(each), (star if mark[0][0] == "p" else mark[0]) if mark else font
            name = each.lower().replace("epsilon", "eps"), find(each) or str(each)
            if looks.setdefault(name, look) != look:
                reason = f"{each} is typed in two ways, and both would be read as one: type them alike, or"
                raise plain.error(f"{reason} {OWN_NAME}", each.start_pos or 0)


def _scan(plain: Respelled, scope: Scope) -> Iterator[Token]:
    position = 0
    while match := _SCANNER.match(plain.text, position):
        kind, text, start = match.lastgroup or "", match[0], match.start()
        word = re.compile(_TERMINALS["NAME"]).match(plain.text, start)
        name = re.sub(r"[\s{}]", "", word[0]) if word else ""
        # The user's own `P`, `var` or `max_risk` is just a name.
        if word and (kind == "NAME" or (kind in ("OVER", "AVERAGE", "LOG") and is_own(scope.find(name)))):
            kind, text, match = KEYWORDS.get(name.lower(), "NAME"), name, word
            if kind != "NAME" and any(is_own(scope.find(each)) for each in (name, name.lower())):
                kind = "NAME"
        elif kind == "AVERAGE":
            text = _average(plain, match, scope.vocabulary.signature)
        elif kind == "OTHER":
            raise plain.error(f"unexpected character {plain.typed[plain.origin[start]]!r}", start)
        if kind != "SPACE":
            yield token(kind, text if kind in ("NAME", "AVERAGE") else text.lower(), start, match.end())
        position = match.end()


def _average(plain: Respelled, match: re.Match[str], signature: Signature) -> str:
    word, _, subscript = re.sub(r"\s", "", match[0]).partition("_")
    name = AVERAGES.get(word) or AVERAGES[word.lower()]
    subscript = subscript[1:-1] if subscript.startswith("{") else subscript
    if re.fullmatch(_OVER_CORPUS, subscript):
        return f"{name}_X"
    if "_" in match[0] and not re.fullmatch(signature.averaged_over, subscript):
        reason = (
            f"the subscript {subscript[:40]!r} is not understood; a condition is written {name}[... | ...]"
        )
        raise plain.error(reason, match.start() + match[0].index("_"))
    return name + OF_PRIOR * bool(re.fullmatch(_OVER_PRIOR, subscript))


def _bound_names(scanned: list[Token]) -> set[str]:
    """The names that a binder introduces anywhere."""
    kinds = "".join(_MARKS.get(each.type, " ") for each in scanned)
    runs = re.finditer(r"q\{?n(,n)*|\{n(?=i)", kinds)
    return {str(each) for run in runs for each in scanned[run.start() : run.end()] if each.type == "NAME"}


def _starts_set(rest: list[Token], find: Callable[[str], s.Node | None]) -> bool:
    for index, each in enumerate(rest):
        following = [later.type for later in rest[index + 1 :]]
        if each.type == "_LBRACE" and following[:1] == ["NAME"] and _builds(following):
            return True
        if each.type not in OPENERS:
            return each in ("supp", "union") or (each.type == "NAME" and isinstance(find(each), s.Set))
    return False


def _outermost(kinds: list[str]) -> Iterator[str]:
    """Of what follows an opening bracket, that which stands directly inside it."""
    depth = 0
    for kind in kinds:
        depth += (kind in OPENERS) - (kind in CLOSERS)
        if depth <= 0:
            yield "END" if depth else kind
        if depth < 0:
            return


def _builds(kinds: list[str]) -> bool:
    """Whether what follows a brace is `y in A : ...`, and not a formula in braces."""
    return next((kind for kind in _outermost(kinds) if kind in ("_COLON", "BAR", "END")), "") != "END"


def _word(word: Token, following: list[str], scope: Scope, bound: set[str]) -> list[Token]:
    """A name; or the factors of a run such as `rK` or `Kg(U)`, if it is no name."""
    called, meaning = following[:1] == ["_LPAR"], scope.find(word)
    # TV is a number too, and TV(K + 1) a product.
    forms = scope.forms(word) if called and (meaning is None or "_COMMA" in _outermost(following[1:])) else []
    if forms or (called and scope.takes_arguments(word)):
        return [word.update("FUNCTION" if forms and forms[0].is_function else "CALL")]
    if word in bound or word in GREEK or scope.is_taken(word) or not re.fullmatch(_PLAIN_PRODUCT, word):
        return [word]
    factors = [token("NAME", m[0], (word.start_pos or 0) + m.start()) for m in re.finditer("delta|.", word)]
    if called and scope.takes_arguments(factors[-1]):
        factors[-1] = factors[-1].update("CALL")
    # In `Ksr`, the name `sr` beats the product too.
    if any(scope.is_taken("".join(factors[i : i + n])) for i in range(len(factors) - 1) for n in range(2, 6)):
        return [word]
    numbers = [each for each in factors if each.type == "NAME"]
    return factors if all(x not in bound and isinstance(scope.find(x), s.Term) for x in numbers) else [word]
