"""The sentences of an argument."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple


class Line(NamedTuple):
    """A step, as a sentence, and as a clause for use inside another. An empty form is left out."""

    sentence: str
    clause: str = ""
    edge_case: str = ""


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


def cases(
    usual: str, first: Sequence[Line], unusual: str, second: Sequence[Line], is_edge: bool
) -> list[Line]:
    """A case with no lines is absurd."""
    if not (first and second):
        return [*first, *second]
    if is_edge:
        return [*first, Line("", edge_case=unusual)]
    if not any(line.sentence for line in (*first, *second)):
        return [Line("")]
    return [
        Line(f"Suppose first that {usual}."),
        *first,
        Line(f"If instead {unusual}, the claim holds too{since(second)}."),
        *(line._replace(sentence="") for line in second),
    ]


def argument(lines: Sequence[Line]) -> tuple[str, ...]:
    sentences = list(dict.fromkeys(line.sentence for line in lines if line.sentence))
    edges = [line.edge_case for line in lines if line.edge_case]
    if not sentences:
        sentences = ["The claim follows from the definitions, by algebra alone."]
    else:
        sentences.append("The rest is algebra.")
    return (*sentences, *([f"Edge cases are checked apart: {listed(edges)}."] if edges else []))
