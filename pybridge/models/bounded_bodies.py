"""Means whose bodies are bounded with probability 1, but perhaps not in every world.

In Lean the mean of an unbounded function may be anything. So a statement cuts such a body off: it speaks
of the mean of any bounded function that equals the body with probability 1.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from pybridge.language import syntax as s
from pybridge.language.analysis import N, asserted, implication, map_children
from pybridge.language.definedness import Guard
from pybridge.language.printing import to_text
from pybridge.models.claim import Claim


def with_bounded_bodies(stated: Claim, typed: Claim) -> Claim:
    """`stated` is `typed` with its provisos written out."""
    means, agreements = copies(typed)
    if not means:
        return stated
    changed = partial(with_copies, means)
    assumptions = (
        replace(x, formula=changed(x.formula)) if x.own and x.formula else x for x in stated.assumptions
    )
    written = (*map(changed, stated.provisos), *(map_children(x, changed) for x in agreements))
    return replace(
        stated, formula=changed(stated.formula), assumptions=tuple(assumptions), written_out=written
    )


def with_copies(means: Mapping[s.Node, s.Node], node: N) -> N:
    """With what stands for each of these means in its place."""
    if isinstance(node, s.Defined) and (body := with_copies(means, node.body)) != node.body:
        return body  # type: ignore[no-any-return]
    return means.get(node) or map_children(node, partial(with_copies, means))  # type: ignore[return-value]


def copies(typed: Claim) -> tuple[dict[s.Node, s.Node], list[s.Formula]]:
    """What stands for each such mean, and the hypotheses that say what its body equals."""
    means: dict[s.Node, s.Node] = {}
    agreements = []
    for each in () if typed.model.signature.corpus_averages else typed.side_conditions:
        mean, path = each.condition.mean, each.condition.path
        # Only a mean that is always reached is known to have a bounded body.
        if isinstance(mean, s.Expectation) and path[-1] == mean and mean not in means:
            given, body = _apart(mean.term, path)
            spelling = s.Spelling(lean=f"Z₀{len(means) + 1} {typed.lean.world}")
            copy = s.Scalar(f"({to_text(body)})", True, spelling, varies=s.Level.WORLD)
            means[mean] = s.Expectation(s.Binary("*", s.Indicator(given[0]), copy) if given else copy)
            agreements.append(asserted(implication(given, _equal(copy, body))))
    return means, agreements


def _apart(body: s.Term, path: Sequence[object]) -> tuple[list[s.Formula], s.Term]:
    """What a mean is given, if anything, and the rest of its body."""
    match body:
        case s.Binary("*", s.Indicator(given), rest) if Guard(given) in path:
            return [given], rest
    return [], body


def _equal(copy: s.Term, body: s.Term) -> s.Formula:
    """A divisor is cleared, as it is not 0 where it is reached."""
    if isinstance(body, s.Binary) and body.operator == "/":
        return s.Comparison("=", s.Binary("*", copy, body.right), body.left)
    return s.Comparison("=", copy, body)
