"""The case splits. The usual case is tried first, and the other only if its proof needs the split."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from pybridge.engines.sums import trees
from pybridge.engines.sums.algebra import is_bound
from pybridge.engines.sums.clauses import Role
from pybridge.engines.sums.survey import Survey
from pybridge.language import syntax as s


class Depth(IntEnum):
    """What is being refuted."""

    CLAIM = 0
    WORLD = 1
    STATEMENT = 2


class Decision(NamedTuple):
    test: int
    usual: bool
    role: Role
    is_edge: bool = True
    """The other case is a degenerate one, which a reader need not follow."""


def next_decision(survey: Survey, depth: Depth) -> Decision | None:
    return next((x for x in _decisions(survey, depth) if x.test not in survey.scope.known), None)


def _decisions(survey: Survey, depth: Depth) -> Iterator[Decision]:
    scope, atoms = survey.scope, survey.atoms

    def positive(term: s.Term, role: Role) -> Decision:
        return Decision(atoms.test(trees.less(s.ZERO, term)), True, role)

    terms = [atoms.term(number) for number in survey.numbers]
    steady = [
        x for x in terms if not any(map(is_bound, x.free)) and (scope.fixed_world or not trees.in_world(x))
    ]
    inverses = [x for x in steady if isinstance(x, s.Binary) and x.operator == "/"]
    yield from (positive(x.right, Role.OTHER) for x in inverses)

    of_goal = {test for x in scope.clauses if x.origin.role is Role.GOAL for test, _ in x.literals}
    for test in survey.open:
        formula = atoms.formula(test)
        rare = isinstance(formula, s.Comparison) and (formula.operator == "=" or formula.right == s.ZERO)
        role = Role.GOAL if test in of_goal else Role.PREMISE
        yield Decision(
            test, not (rare or isinstance(formula, s.Same)), role, isinstance(formula, s.Quantified)
        )

    for term in steady:
        known = scope.known.get(positive(term, Role.OTHER).test)
        if term not in inverses and not (known and known.holds):
            yield Decision(atoms.test(trees.less(term, s.ZERO)), False, Role.OTHER)

    for term in terms if depth == Depth.STATEMENT and scope.named else ():
        if isinstance(term, s.Value) and term.function.distribution:
            yield positive(s.Value(term.function, scope.named[-1]), Role.PREMISE)
    for test in survey.worlds if depth == Depth.CLAIM else ():
        yield from (positive(term, Role.MULTIPLIER) for term in _thresholds(atoms.formula(test)))


def _thresholds(node: s.Node) -> Iterator[s.Term]:
    """What Markov's inequality for this event might divide by."""
    if isinstance(node, s.Quantity | s.Expectation | s.Probability):
        yield from [] if trees.in_world(node) or node.free else [node]
    elif isinstance(node, s.Comparison | s.Binary | s.Negative | s.Power):
        yield from (x for child in node.children for x in _thresholds(child))
