"""The statements of the lemmas that Lean has registered with `@[prover_fact]`."""

from functools import cache
from typing import Any, cast

from pybridge.language import syntax as s
from pybridge.models.corpus import CORPUS

FACTS = "Innovation.Prover.Facts"

_LEVEL = "p({z in Omega : g(z) = g(y)})/|{z in Omega : g(z) = g(y)}|"
#: The model's largest mass on an unseen fact, and on an unseen statement.
PEAK_WORDS = ("max(y in U & F, g(y))", "max(y in U, g(y))")
#: The world averaged over the cells of the partition: its sum and its maximum on the unseen facts.
PARTITION_WORDS = ("pPi(U & F)", "max(y in U & F, pPi(y))")
#: The same for the model's level sets, and then its sum on U.
LEVEL_WORDS = (f"sum(y in U & F, {_LEVEL})", f"max(y in U & F, {_LEVEL})", f"sum(y in U, {_LEVEL})")

_CONNECTIVES = ("and", "or", "->")
_NODES: dict[str, Any] = {
    **dict.fromkeys(("+", "-", "*"), s.Binary),
    **dict.fromkeys(("<", "<=", ">", ">=", "="), s.Comparison),
    **dict.fromkeys(_CONNECTIVES, s.Connective),
}

word = cache(CORPUS.term)


@cache
def formula_of(claim: str) -> s.Formula:
    """What the parser makes of it, in a fraction of the time: Lean puts each operation in parentheses."""
    return cast(s.Formula, _operation(claim)) or CORPUS.formula(claim)


@cache
def _operation(text: str) -> s.Node | None:
    depth, left, tokens = 0, [], iter(text[1:-1].split(" ") if text.startswith("(") else ())
    for token in tokens:
        left.append(token)
        depth += token.count("(") + token.count("[") - token.count(")") - token.count("]")
        if depth <= 0:
            break
    if depth or not (kind := _NODES.get(operator := next(tokens, ""))):
        return None
    sides = (" ".join(left), " ".join(tokens))
    read = formula_of if operator in _CONNECTIVES else lambda side: _operation(side) or word(side)
    return cast(s.Node, kind(operator, *map(read, sides)))
