"""The case splits. The usual case is tried first, and the other only if its proof needs the split."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from pybridge.engines.prove.sums.clauses import Rank
from pybridge.engines.prove.sums.decomposition import Decomposition
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world
from pybridge.proof import lowering as trees
from pybridge.proof.lowering import is_bound


class Depth(IntEnum):
    """What is being refuted."""

    CLAIM = 0
    WORLD = 1
    STATEMENT = 2


class Decision(NamedTuple):
    test: int
    usual: bool
    rank: Rank


def next_decision(decomposition: Decomposition, depth: Depth) -> Decision | None:
    return next(
        (x for x in _decisions(decomposition, depth) if x.test not in decomposition.scope.known), None
    )


def _decisions(decomposition: Decomposition, depth: Depth) -> Iterator[Decision]:
    scope, atoms = decomposition.scope, decomposition.atoms

    def positive(term: s.Term, rank: Rank) -> Decision:
        return Decision(atoms.test(trees.less(s.ZERO, term)), True, rank)

    terms = [atoms.term(number) for number in decomposition.numbers]
    steady = [
        x for x in terms if not any(map(is_bound, x.free)) and (scope.fixed_world or not depends_on_world(x))
    ]
    inverses = [x for x in steady if isinstance(x, s.Binary) and x.operator == "/"]
    yield from (positive(x.right, Rank.OTHER) for x in inverses)

    of_goal = {test for x in scope.clauses if x.origin.rank is Rank.GOAL for test, _ in x.literals}
    for test in decomposition.open:
        formula = atoms.formula(test)
        rare = isinstance(formula, s.Comparison) and (formula.operator == "=" or formula.right == s.ZERO)
        rank = Rank.GOAL if test in of_goal else Rank.PREMISE
        yield Decision(test, not (rare or isinstance(formula, s.Same)), rank)

    for term in steady:
        known = scope.known.get(positive(term, Rank.OTHER).test)
        if term not in inverses and not (known and known.holds):
            yield Decision(atoms.test(trees.less(term, s.ZERO)), False, Rank.OTHER)

    for term in terms if depth == Depth.STATEMENT and scope.named else ():
        if isinstance(term, s.Value) and term.function.distribution:
            yield positive(s.Value(term.function, scope.named[-1]), Rank.PREMISE)
    for test in decomposition.worlds if depth == Depth.CLAIM else ():
        yield from (positive(term, Rank.MULTIPLIER) for term in _thresholds(atoms.formula(test)))


def _thresholds(node: s.Node) -> Iterator[s.Term]:
    """What Markov's inequality for this event might divide by."""
    if isinstance(node, s.Quantity | s.Expectation | s.Probability):
        yield from [] if depends_on_world(node) or node.free else [node]
    elif isinstance(node, s.Comparison | s.Binary | s.Negative | s.Power):
        yield from (x for child in node.children for x in _thresholds(child))
