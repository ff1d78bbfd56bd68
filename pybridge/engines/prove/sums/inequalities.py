"""A scope's hypotheses as polynomials of known sign, each with its part in a certificate."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from pybridge.engines.prove.sums.algebra import Algebra
from pybridge.engines.prove.sums.atoms import UNIT, Literal, Polynomial, multiply
from pybridge.engines.prove.sums.clauses import Clause, Provenance
from pybridge.engines.prove.sums.decomposition import Decomposition
from pybridge.engines.prove.sums.scope import Branch
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world
from pybridge.proof import lowering as trees
from pybridge.proof import tree as t
from pybridge.proof.lowering import Renaming
from pybridge.proof.tree import Fact


@dataclass(frozen=True, eq=False)
class SignedFact:
    """It holds at all values of its `variables`, and if `in_world`, in every typical world."""

    variables: tuple[s.Variable, ...]
    relation: str
    """How 0 compares with its value: `<`, `<=` or `=`."""
    in_world: bool
    origin: Provenance
    value: Callable[[Algebra, Renaming], Polynomial]
    certificate: Callable[[Renaming], t.Reason]
    says: s.Formula | None = None
    guards: Sequence[Literal] = ()
    superseded: bool = False
    """Another fact says more, but for this one's strictness."""
    parts: tuple[SignedFact, ...] = ()
    """The facts of which it is the product."""


def product(a: SignedFact, b: SignedFact) -> SignedFact:
    """`a` has no variables, and neither is an equation."""
    return SignedFact(
        b.variables,
        "<" if a.relation == b.relation == "<" else "<=",
        a.in_world or b.in_world,
        replace(b.origin, cost=a.origin.cost + b.origin.cost + 2),
        lambda algebra, at: multiply(a.value(algebra, at), b.value(algebra, at)),
        lambda at: t.multiply_out([a.certificate(at), b.certificate(at)]),
        parts=(a, *(b.parts or [b])),
    )


ONE = SignedFact((), "<", False, Provenance(), lambda *_: {UNIT: 1}, lambda _: t.Signed(s.ONE))


#: A fact, given those of its guards.
_Derivation = Callable[[Sequence[Fact]], Fact]


def facts_of(decomposition: Decomposition) -> Iterator[SignedFact]:
    scope, atoms = decomposition.scope, decomposition.atoms
    for test, known in scope.known.items():
        yield from _of_comparison(scope, (), (test, known.holds), known.fact, known.origin)
    for clause in decomposition.clauses:
        conclusion = decomposition.conclusion(scope.undecided(clause.literals) or [])
        is_cut = conclusion and conclusion[0] in (*decomposition.statements, *decomposition.worlds)
        yield of_clause(decomposition, clause, None if is_cut else conclusion)
    for test in (*decomposition.statements, *decomposition.worlds, *decomposition.pairs):
        variables = tuple(y for y in sorted(atoms.tests[test].free, key=str) if y not in scope.named)
        for literal in ((test, True), (test, False)):
            yield from _of_comparison(scope, variables, literal, None, Provenance())


def of_clause(decomposition: Decomposition, clause: Clause, conclusion: Literal | None) -> SignedFact:
    """With no conclusion: that the product of its literals is 0."""
    guards = [each for each in clause.literals if each != conclusion]
    formula = (
        _comparison(decomposition.atoms.formula(conclusion[0]), not conclusion[1]) if conclusion else None
    )

    def derive(given: Sequence[Fact]) -> Fact:
        return t.by_logic(formula or t.FALSE, clause.source, *given, at=clause.variables)

    return _guarded(decomposition.scope, clause.variables, guards, formula, derive, clause.origin)


def _comparison(test: s.Formula, holds: bool) -> s.Comparison | None:
    """What that value of the test says, if it is an equation or an inequality."""
    if not isinstance(test, s.Comparison):
        return None
    return test if holds else trees.at_most(test.right, test.left) if test.operator == "<" else None


def _of_comparison(
    scope: Branch, variables: Sequence[s.Variable], literal: Literal, known: Fact | None, origin: Provenance
) -> Iterator[SignedFact]:
    """Unless the literal is `known`, it guards itself."""
    if not (formula := _comparison(scope.atoms.formula(literal[0]), literal[1])):
        return
    guards = [] if known else [literal]
    fact = _guarded(scope, variables, guards, formula, lambda given: known or given[0], origin)
    low, high = map(t.is_whole, (formula.left, formula.right))
    if formula.operator == "<" and low and high:
        gap = trees.at_most(s.Binary("+", formula.left, s.ONE), formula.right)

        def derive(given: Sequence[Fact]) -> Fact:
            source = t.Reference("the integrality of sizes")
            return Fact(gap, t.Rule("Facts.whole_gap", [known or given[0], low, high], source=source))

        yield _guarded(scope, variables, guards, gap, derive, origin)
        fact = replace(fact, superseded=True)
    yield fact


def _guarded(
    scope: Branch,
    variables: Sequence[s.Variable],
    guards: Sequence[Literal],
    conclusion: s.Comparison | None,
    derive: _Derivation,
    origin: Provenance,
) -> SignedFact:
    """The guards' indicators times the conclusion's slack. With no conclusion, their product is 0."""
    atoms = scope.atoms
    varies = any(atoms.tests[test].in_world for test, _ in guards) or bool(
        conclusion and depends_on_world(conclusion)
    )
    in_world = varies and not scope.fixed_world

    def value(algebra: Algebra, at: Renaming) -> Polynomial:
        result: Polynomial = {UNIT: 1}
        for test, holds in guards:
            result = multiply(result, algebra.literal(atoms.at(test, at), holds))
        if conclusion and (result or algebra.exact):
            return multiply(algebra.difference(conclusion.left, conclusion.right, at), result)
        return result

    @cache
    def general() -> Fact:
        given = [t.suppose(atoms.said(each)) for each in guards]
        fact = t.generalised(inner := derive(given), *variables, *given)
        same = (x for x in inner.reason.parts if isinstance(x, Fact) and x.formula == fact.formula)
        return scope.settled(next(same, fact))

    def certificate(at: Renaming) -> t.Reason:
        tests = [atoms.said((atoms.at(test, at), holds)) for test, holds in guards]
        return t.Slack(general(), [at.get(y, y) for y in variables], tests)

    relation = conclusion.operator if conclusion else "="
    relation = "<=" if relation == "<" and guards else relation
    premises = [atoms.said(each) for each in guards]
    says = trees.implies(trees.both(*premises), conclusion) if premises and conclusion else conclusion
    return SignedFact(tuple(variables), relation, in_world, origin, value, certificate, says, guards)
