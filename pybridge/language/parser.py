"""From a text to its typed tree, or to a message that points at the fault."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from pybridge.cache import cache_folder
from pybridge.errors import BadInput
from pybridge.language import syntax as s
from pybridge.language.analysis import is_own
from pybridge.language.bars import readings
from pybridge.language.reader import MAX_DEPTH, MAX_EXPONENT, TOO_DEEP, Reader
from pybridge.language.spelling import ClaimError, Respelled, commands, respell
from pybridge.language.tokens import in_signature, tokens
from pybridge.language.vocabulary import Vocabulary
from pybridge.version import VERSION

MAX_LENGTH = 4000
MAX_NODES = 2000

_CLOSERS = {"_COLON": "':'", "_RPAR": "')'", "_RSQB": "']'", "_RBRACE": "'}'", "_CLOSE_BAR": "'|'"}


class _Given(Lexer):
    """Hands the parser the tokens that it is called with."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, data: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from data


@cache
def _grammar() -> Lark:
    """Its tables take longer to build than most searches, so they are cached."""
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
    tables = str(cache_folder() / f"grammar-{VERSION}.lark")
    return Lark.open(
        "grammar.lark", __file__, parser="lalr", lexer=_Given, propagate_positions=True, cache=tables
    )


def read(
    text: str,
    vocabulary: Vocabulary,
    local: Mapping[str, s.Node] | None = None,
    *,
    formula: bool = False,
    allow_unknown: bool = False,
    whole: bool = False,
) -> s.Node:
    """`local` has the arguments of the definition whose body this is. `whole` is for a claim itself."""
    if len(text) > MAX_LENGTH:
        raise BadInput(f"the claim has {len(text)} characters; the limit is {MAX_LENGTH}")
    plain = in_signature(respell(text), vocabulary.signature, [*vocabulary.own, *(local or ())])
    if not plain.text.strip():
        raise BadInput("the claim is empty")
    before_corpus = whole and vocabulary.signature.corpus_averages
    reader = Reader(
        vocabulary, local or {}, plain=plain, allow_unknown=allow_unknown, before_corpus=before_corpus
    )
    for command in commands(text):
        # In `U\big`, the set would vanish with the command.
        if not respell(command[0]).text.strip() and isinstance(vocabulary.find(command[1]), s.Set):
            reason = f"{command[0]} is a LaTeX command, and {command[1]} a set: put a space after the \\"
            raise ClaimError(reason, text, command.start())
    scanned = tokens(plain, reader)
    found: dict[s.Node, list[Token]] = {}
    errors = []
    try:
        for reading in readings(scanned, plain, lambda word: isinstance(reader.find(word), s.Set)):
            tree = None
            try:
                tree = _parse(reading, plain)
                node = reader.formula(tree, 0) if formula else reader.node(tree, 0)
            except ClaimError as error:
                errors.append((tree is not None, error.position, error))
                continue
            except RecursionError:
                # A long chain or list is flat in the text, and deep in a tree that is not yet measured.
                raise BadInput(TOO_DEEP) from None
            _check_size(node)
            found[node] = reading
    except ClaimError as error:
        errors.append((False, error.position, error))
    if not found:
        parsed, _, fault = max(errors, key=lambda each: each[:2])
        if not parsed:
            # A misspelt name is the likeliest cause of any later syntax error.
            reader.check_names(scanned)
        raise fault
    if len(found) > 1:
        first, second, *_ = found.values()
        place = next(a for a, b in zip(first, second, strict=False) if a.type != b.type)
        reason = "these bars can be read in two ways; write abs(...), or add brackets"
        raise plain.error(reason, place.start_pos or 0)
    return next(iter(found))


def _parse(reading: list[Token], plain: Respelled) -> Tree[Token]:
    try:
        return _grammar().parse(reading)
    except UnexpectedToken as error:
        accepted = error.accepts or error.expected
        if error.token.type == "_CARET" and "RELATION" in accepted:
            raise plain.error("a^b^c is ambiguous: add brackets", error.token.start_pos or 0) from None
        if "NUMBER" in accepted and "RELATION" not in accepted:
            wanted = "a number or a quantity"
        elif "NAME" in accepted and "NUMBER" not in accepted:
            wanted = "a name for the statement"
        else:
            closers = _CLOSERS | ({} if "NUMBER" in accepted else {"_LPAR": "'('", "_LBRACE": "'{'"})
            wanted = " or ".join(closers[name] for name in closers if name in accepted) or "an operator"
        if error.token.type == "$END":
            raise plain.error(f"the claim ends too early: expected {wanted}", len(plain.text)) from None
        place = error.token.start_pos or 0
        typed = plain.typed[plain.origin[place] : plain.origin[error.token.end_pos or place]].strip()
        raise plain.error(f"unexpected {typed or str(error.token)!r}: expected {wanted}", place) from None


def _check_size(claim: s.Node) -> None:
    """Chains and abbreviations share parts, and powers multiply: a short text can stand for a huge claim."""
    stack: list[tuple[s.Node, int, int]] = [(claim, 1, 1)]
    for _ in range(MAX_NODES):
        node, depth, power = stack.pop()
        # A power such as 10^9 is just a way to write a number.
        if isinstance(node, s.Power) and not isinstance(node.base, s.Number):
            power *= max(node.exponent, 1)
        if power > MAX_EXPONENT:
            raise BadInput(f"nested exponents multiply to {power}; the limit is {MAX_EXPONENT}")
        if depth > MAX_DEPTH:
            raise BadInput(TOO_DEEP)
        if isinstance(node, s.Defined) and (node.own or node.arguments):
            stack.append((node.body, depth + 1, power))
        elif not isinstance(node, s.Mass | s.Size) or node.members.children or is_own(node.members):
            stack += [(child, depth + 1, power) for child in node.children]
        if not stack:
            return
    raise BadInput(f"the claim is too large; the limit is {MAX_NODES} numbers, names and operators")
