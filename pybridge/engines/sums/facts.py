"""A scope's hypotheses as polynomials of known sign, each with its certificate in Lean."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache

from pybridge.engines.sums import trees
from pybridge.engines.sums.algebra import Algebra
from pybridge.engines.sums.atoms import UNIT, Literal, Polynomial, multiply
from pybridge.engines.sums.clauses import Clause, Origin, hypothesis
from pybridge.engines.sums.scope import Scope
from pybridge.engines.sums.survey import Survey
from pybridge.engines.sums.trees import Renaming
from pybridge.engines.sums.writer import IS_TYPICAL, TYPICAL, Step, abstracted, applied
from pybridge.language import syntax as s


class Sign(Enum):
    POSITIVE = ">"
    NONNEGATIVE = ">="
    ZERO = "="


@dataclass(frozen=True, eq=False)
class Fact:
    """It holds at all values of its `variables`, and if `in_world`, in every typical world."""

    variables: tuple[s.Variable, ...]
    sign: Sign
    in_world: bool
    origin: Origin
    value: Callable[[Algebra, Renaming], Polynomial]
    certificate: Callable[[Renaming], str]
    says: s.Formula | None = None
    guards: Sequence[Literal] = ()
    superseded: bool = False
    """Another fact says more, but for this one's strictness."""
    parts: tuple[Fact, ...] = ()
    """The facts of which it is the product."""


def product(a: Fact, b: Fact) -> Fact:
    """`a` has no variables."""
    sign = a.sign if a.sign is b.sign else Sign.ZERO if Sign.ZERO in (a.sign, b.sign) else Sign.NONNEGATIVE
    return Fact(
        b.variables,
        sign,
        a.in_world or b.in_world,
        replace(b.origin, cost=a.origin.cost + b.origin.cost + 2),
        lambda algebra, at: multiply(a.value(algebra, at), b.value(algebra, at)),
        lambda at: f"{a.certificate(at)} * {b.certificate(at)}",
        parts=(a, *(b.parts or [b])),
    )


ONE = Fact((), Sign.POSITIVE, False, Origin(), lambda *_: {UNIT: 1}, lambda _: "1")


def facts_of(survey: Survey) -> Iterator[Fact]:
    scope, atoms = survey.scope, survey.atoms
    for test, known in scope.known.items():
        yield from _of_comparison(scope, (), (), (test, known.holds), known.name, known.origin)
    for clause in survey.clauses:
        clause = replace(clause, origin=scope.origin_of(clause.origin, clause.literals))
        conclusion = survey.conclusion(scope.undecided(clause.literals) or [])
        is_cut = conclusion and conclusion[0] in (*survey.statements, *survey.worlds)
        yield of_clause(survey, clause, None if is_cut else conclusion)
    for test in (*survey.statements, *survey.worlds, *survey.pairs):
        variables = tuple(y for y in sorted(atoms.tests[test].free, key=str) if y not in scope.named)
        origin = Origin("" if variables else "the definition of the event")
        for literal in ((test, True), (test, False)):
            yield from _of_comparison(scope, variables, [literal], literal, hypothesis(literal), origin)


def of_clause(survey: Survey, clause: Clause, conclusion: Literal | None) -> Fact:
    """With no conclusion: that the product of its literals is 0."""
    scope, guards = survey.scope, [each for each in clause.literals if each != conclusion]
    if not conclusion:
        return _guarded(scope, clause.variables, guards, None, f"({clause.proof} : False)", clause.origin)
    formula = survey.atoms.formula(conclusion[0])
    assert isinstance(formula, s.Comparison)
    refutation = f"fun {hypothesis(conclusion)} : {scope.writer.literal(conclusion)} => {clause.proof}"
    if formula.operator == "<":
        formula, proof = trees.at_most(formula.right, formula.left), f"Facts.not_lt {refutation}"
    else:
        proof = f"Classical.byContradiction {refutation}"
    return _guarded(scope, clause.variables, guards, formula, proof, clause.origin)


def _of_comparison(
    scope: Scope,
    variables: Sequence[s.Variable],
    guards: Sequence[Literal],
    literal: Literal,
    h: str,
    origin: Origin,
) -> Iterator[Fact]:
    match scope.writer.atoms.formula(literal[0]), literal[1]:
        case s.Comparison("<", a, b), False:
            yield _guarded(scope, variables, guards, trees.at_most(b, a), f"Facts.not_lt {h}", origin)
        case s.Comparison() as formula, True:
            fact = _guarded(scope, variables, guards, formula, h, origin)
            if formula.operator == "<" and (low := _whole(formula.left)) and (high := _whole(formula.right)):
                gap = trees.at_most(s.Binary("+", formula.left, s.ONE), formula.right)
                origin = replace(origin, reason=origin.reason or "the integrality of sizes")
                yield _guarded(scope, variables, guards, gap, f"Facts.whole_gap {h} {low} {high}", origin)
                fact = replace(fact, superseded=True)
            yield fact


def _whole(term: s.Term) -> str | None:
    """A proof that it is an integer."""
    match term:
        case s.Size() | s.Scalar(own=False):
            return "(Whole.cast _)"
        case s.Number(value) if value.denominator == 1 and value >= 0:
            return "(Whole.numeral _)"
        case s.Binary("+" | "-" | "*" as operator, left, right) if (a := _whole(left)) and (
            b := _whole(right)
        ):
            return applied({"+": "Whole.add", "-": "Whole.sub", "*": "Whole.mul"}[operator], a, b)
    return None


def _guarded(
    scope: Scope,
    variables: Sequence[s.Variable],
    guards: Sequence[Literal],
    conclusion: s.Comparison | None,
    proof: str,
    origin: Origin,
) -> Fact:
    """The guards' indicators times the conclusion's slack. With no conclusion, their product is 0."""
    writer, atoms = scope.writer, scope.writer.atoms
    varies = any(atoms.tests[test].in_world for test, _ in guards) or bool(
        conclusion and trees.in_world(conclusion)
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
    def name() -> str:
        binders = [writer.any_world, f"({IS_TYPICAL} : {TYPICAL} {writer.world})"] * in_world
        binders += [f"({y.name} : {writer.statement})" for y in variables]
        binders += [f"({hypothesis(each)} : {writer.literal(each)})" for each in guards]
        if not binders and " " not in proof:
            return proof
        fresh = writer.fresh("f")
        scope.steps.append(Step([f"have {fresh} := {abstracted(binders, proof)}"], names=(fresh,)))
        return fresh

    def certificate(at: Renaming) -> str:
        given = [
            (trees.indexed("if", index), (atoms.at(test, at), holds))
            for index, (test, holds) in enumerate(guards)
        ]
        text = applied(
            name(), *writer.arguments(in_world, (at.get(y, y) for y in variables)), *(h for h, _ in given)
        )
        for h, literal in reversed(given):
            text = f"(given fun {h} : {writer.literal(literal)} => {text})"
        return text

    relation = conclusion.operator if conclusion else "="
    sign = (
        Sign.ZERO
        if relation == "="
        else Sign.POSITIVE
        if relation == "<" and not guards
        else Sign.NONNEGATIVE
    )
    premises = [atoms.said(each) for each in guards]
    says = trees.implies(trees.both(*premises), conclusion) if premises and conclusion else conclusion
    return Fact(tuple(variables), sign, in_world, origin, value, certificate, says, guards)
