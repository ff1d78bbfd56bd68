"""A mean obeys no law on an unbounded function, so its inverses, logarithms and powers are first bounded."""

from collections.abc import Iterator, Sequence

from pybridge.engines.prove.sums.clauses import Provenance, Rank
from pybridge.engines.prove.sums.decisions import Depth
from pybridge.engines.prove.sums.decomposition import general
from pybridge.engines.prove.sums.scope import Branch
from pybridge.engines.prove.sums.strategy import Prover
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, walk
from pybridge.proof import lowering as trees
from pybridge.proof import tree as t


def bound_risks(
    prover: Prover, scope: Branch, formulas: Sequence[s.Formula]
) -> Iterator[tuple[s.Term, t.Fact]]:
    """The bound must hold in every world, even one of probability 0, so `scope` is free of the world."""
    means = (
        x for formula in formulas for x in walk(formula) if isinstance(x, s.Expectation | s.CorpusAverage)
    )
    for risk in dict.fromkeys(general(x) for mean in means for x in trees.risks(mean.children[0])):
        bounds = (_bound(prover, scope.inner(fixed_world=True), risk, *way) for way in _ways(risk))
        yield from [(risk, found)] if (found := next(filter(None, bounds), None)) else []


def _ways(risk: s.Term) -> Iterator[tuple[str, s.Term, s.Term]]:
    """Lean's rule, with a term that must stay above another, which the world does not change."""
    match risk:
        case s.Raised(_, _, exponent):
            yield from () if depends_on_world(exponent) else [("bounded_power", exponent, s.ZERO)]
        case s.Binary(_, _, operand) | s.Elementary(_, operand):
            rule = "bounded_inverse" if isinstance(risk, s.Binary) else "bounded_log"
            yield from ((rule, operand, least) for least in dict.fromkeys([*_steady_terms(operand), s.ONE]))


def _steady_terms(term: s.Term) -> Iterator[s.Term]:
    if not depends_on_world(term):
        yield term
    elif isinstance(term, s.Binary) and term.operator in ("+", "max"):
        yield from (*_steady_terms(term.left), *_steady_terms(term.right))


def _bound(
    prover: Prover, scope: Branch, risk: s.Term, rule: str, term: s.Term, least: s.Term
) -> t.Fact | None:
    at = {y: scope.name_statement() for y in sorted(risk.free, key=str) if y not in scope.named}
    risk, term, least = (trees.renamed(each, at) for each in (risk, term, least))
    goal: s.Formula = trees.at_most(least, term)
    goal = goal if isinstance(risk, s.Raised) else trees.both(trees.less(s.ZERO, least), goal)
    scope.assume(denial := t.suppose(s.Not(goal), is_denial=True), Provenance(rank=Rank.GOAL))
    if not (absurd := None if prover.is_hopeless(scope) else prover.refute(scope, Depth.WORLD)):
        return None
    shown = t.Under([t.WORLD], t.by_contradiction(goal, denial, absurd))
    varying, steady = (risk.operand, term) if isinstance(risk, s.Raised) else (term, least)
    arguments = t.Under([t.WORLD], varying), steady, shown, t.Automatic("is_bounded")
    source = t.Reference(module="" if isinstance(risk, s.Binary) else "Innovation.Prover.Logs")
    reason = t.Rule(
        f"Risks.{rule}", arguments[:3] if isinstance(risk, s.Binary) else arguments, source=source
    )
    return t.generalised(t.Fact(t.IsBounded(trees.equal(risk, s.ZERO)), reason), *at.values())
