"""The sentences of an argument."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple


class Line(NamedTuple):
    """A step, as a sentence, and as a clause for use inside another. An empty form is left out."""

    sentence: str
    clause: str = ""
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
    clauses = [x.clause + " (if the conclusion fails)" * x.by_denial for x in lines if x.clause]
    return f", since {listed(clauses)}" if clauses else ""


def argument(lines: Sequence[Line]) -> tuple[str, ...]:
    sentences = list(dict.fromkeys(line.sentence for line in lines if line.sentence))
    if not sentences:
        sentences = ["The claim follows from the definitions, by algebra alone."]
    elif any(line.by_denial for line in lines):
        sentences = ["Suppose that the claim fails.", *sentences, "By algebra, this is a contradiction."]
    else:
        sentences.append("The rest is algebra.")
    return tuple(sentences)
