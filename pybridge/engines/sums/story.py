"""The sentences of an argument."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple


class Line(NamedTuple):
    """A step, as a sentence, and as a clause for use inside another. An empty form is left out."""

    sentence: str
    clause: str = ""
    edge_case: str = ""
    by_denial: bool = False
    """It holds only on the supposition that the claim is false."""


Story = Callable[[], list[Line]]


def ground(formula: str, reason: str, opening: str = "Term by term") -> Line:
    return Line(
        f"By {reason}, {formula}." if reason else f"{opening}, {formula}.",
        formula + f" ({reason})" * bool(reason),
    )


def listed(parts: Iterable[str]) -> str:
    *first, last = dict.fromkeys(parts)
    return f"{'; '.join(first)}; and {last}" if len(first) > 1 else ", and ".join([*first, last])


def since(lines: Sequence[Line]) -> str:
    clauses = [line.clause for line in lines if line.clause]
    return f", since {listed(clauses)}" if clauses else ""


def argument(lines: Sequence[Line]) -> tuple[str, ...]:
    sentences = list(dict.fromkeys(line.sentence for line in lines if line.sentence))
    edges = [line.edge_case for line in lines if line.edge_case]
    if not sentences:
        sentences = ["The claim follows from the definitions, by algebra alone."]
    elif any(line.by_denial for line in lines):
        sentences = ["Suppose that the claim fails.", *sentences, "By algebra, this is a contradiction."]
    else:
        sentences.append("The rest is algebra.")
    return (*sentences, *([f"Edge cases are checked apart: {listed(edges)}."] if edges else []))
