"""A mean obeys no law on an unbounded function, so each inverse under one is first shown to be bounded."""

from collections.abc import Iterator, Sequence

from pybridge.engines.sums import trees
from pybridge.engines.sums.clauses import Origin, Role
from pybridge.engines.sums.decisions import Depth
from pybridge.engines.sums.scope import Scope
from pybridge.engines.sums.strategy import Prover
from pybridge.engines.sums.survey import general
from pybridge.engines.sums.writer import Step, indented
from pybridge.language import syntax as s
from pybridge.language.analysis import walk


def bound_inverses(prover: Prover, scope: Scope, formulas: Sequence[s.Formula]) -> None:
    """The bound must hold in every world, even one of probability 0."""
    scope.propagate()
    means = (x.term for formula in formulas for x in walk(formula) if isinstance(x, s.Expectation))
    for risk in dict.fromkeys(general(x) for term in means for x in trees.risks(term)):
        if isinstance(risk, s.Binary):
            any(
                _bound(prover, scope, risk, least)
                for least in dict.fromkeys([*_steady_terms(risk.right), s.ONE])
            )


def _steady_terms(term: s.Term) -> Iterator[s.Term]:
    if not trees.in_world(term):
        yield term
    elif isinstance(term, s.Binary) and term.operator in ("+", "max"):
        yield from (*_steady_terms(term.left), *_steady_terms(term.right))


def _bound(prover: Prover, scope: Scope, inverse: s.Binary, least: s.Term) -> bool:
    writer, inner = scope.writer, scope.without_goal().inner(fixed_world=True)
    inner.clauses = [clause for clause in inner.clauses if not clause.sure]
    inner.forget_means()
    at = {y: inner.name_statement() for y in sorted(inverse.free, key=str)}
    divisor, least, denial = trees.renamed(inverse.right, at), trees.renamed(least, at), writer.fresh("h")
    claim = trees.both(trees.less(s.ZERO, least), trees.at_most(least, divisor))
    inner.assume(s.Not(claim), denial, Origin(role=Role.GOAL))
    block = None if prover.is_hopeless(inner) else prover.refute(inner, Depth.WORLD)
    if block:
        name = scope.bounded[writer.atoms.number(inverse)] = writer.fresh("bounded")
        binders = "".join(f" ({a.name} : {writer.statement})" for a in at.values())
        head = f"have {name}{binders} : Bounded fun {writer.any_world} => {writer.number(divisor)}⁻¹ := by"
        first = f"refine Rules.bounded_above _ _ {writer.number(least)} fun {writer.world} {denial} => ?_"
        scope.steps.append(Step([head, *indented([first, *block.lines])], names=(name,)))
    return bool(block)
