"""Reading a claim in the few quantities and assumptions that a special engine understands.

They are recognised in the normal form, so `sum(y in H, g(y))` is `g(H)`, `g(O)` is `1 - g(U)`, and an
assumption that a user spells out is the one with a name.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any, Generic, TypeVar, cast

from pybridge.language import syntax as s
from pybridge.language.analysis import (
    N,
    asserted,
    conclusion,
    conjuncts,
    denominators,
    depends_on_world,
    implication,
    map_children,
    premises,
)
from pybridge.language.definedness import conditions
from pybridge.language.normal import Atom, Form, TooLarge, add, collect, constant, multiply, normal, single
from pybridge.language.signs import Signs
from pybridge.models.claim import Claim
from pybridge.models.model import Model

A = TypeVar("A", bound=Hashable)


class _Unrecognised(Exception):
    pass


@dataclass(frozen=True)
class Summarised(Generic[A]):
    """A claim in an engine's own terms.

    If not `exact`, assumptions were left out: where this holds the claim does, but a witness may not be one.
    """

    formula: s.Formula
    assumptions: frozenset[A]
    exact: bool


@dataclass(frozen=True)
class Shapes(Generic[A]):
    """An engine's terms. `zeros` are terms that are 0 in every structure. It also takes any parameter."""

    model: Model[Any]
    terms: Sequence[s.Term]
    zeros: Sequence[str]
    assumptions: Mapping[A, Sequence[str]]
    """Each with equivalent ways to write it."""
    has_averages: bool

    def summarise(self, claim: Claim, *, own_regularity: bool = True) -> Summarised[A] | None:
        """`None` if the claim's formula is beyond the engine. Assumptions with no formula are not looked at.

        Without `own_regularity`, none of the user's formulas is taken for one of the engine's assumptions.
        """
        if claim.model != self.model or claim.random:
            return None
        known: set[A] = set()

        def is_new(formula: s.Formula, own: bool = True) -> bool:
            found = self._assumption(formula) if own_regularity or not own else None
            known.update([] if found is None else [found])
            return found is None

        given, exact = [], True
        written = [(each, True) for each in claim.provisos]
        for formula, own in (*((x.formula, x.own) for x in claim.assumptions if x.formula), *written):
            for part in conjuncts(formula):
                try:
                    given += [self._read(asserted(part))] if is_new(part, own) else []
                except _Unrecognised:
                    exact = False
        try:
            formula = self._read(claim.formula)
        except _Unrecognised:
            kept = [part for part in premises(claim.formula) if depends_on_world(part) or is_new(part)]
            try:
                formula = self._read(implication(kept, conclusion(claim.formula)))
            except _Unrecognised:
                return None
        whole = implication(given, formula)
        return Summarised(whole, frozenset(known), exact) if _never_divides_by_zero(whole, claim) else None

    def _assumption(self, formula: s.Formula) -> A | None:
        if formula in self._spelled:
            return self._spelled[formula]
        try:
            return None if _has_conditions(formula) else self._normal_assumptions.get(normal(formula))
        except TooLarge:
            return None

    @cached_property
    def _spelled(self) -> dict[s.Formula, A]:
        return {self.model.formula(texts[0]): name for name, texts in self.assumptions.items()}

    @cached_property
    def _normal_assumptions(self) -> dict[Form, A]:
        return {
            normal(self.model.formula(x)): name for name, texts in self.assumptions.items() for x in texts
        }

    @cached_property
    def _same(self) -> dict[s.Node, s.Term]:
        """A claim's copy of a term is swapped for the engine's, which a dictionary then finds at once."""
        return {term: term for term in self.terms}

    def _read(self, node: N) -> N:
        if isinstance(node, s.Quantity) and (found := self._same.get(node)):
            return cast(N, found)
        if _is_parameter(node):
            return node
        match node:
            case s.Connective("<->", left, right):
                both = s.Connective("and", s.Connective("->", left, right), s.Connective("->", right, left))
                return cast(N, self._read(both))
            case s.Surely(s.Comparison("!=", divisor, s.ZERO)):
                # A claim is asserted only where its denominators are surely not 0.
                return cast(N, self._read(s.Comparison("=", s.Binary("/", s.ZERO, divisor), s.ZERO)))
            case s.Surely(event):
                return cast(N, self._read(s.Comparison("=", s.Probability(event), s.ONE)))
            case (
                s.Number() | s.Negative() | s.Binary() | s.Power() | s.Comparison() | s.Not() | s.Connective()
            ):
                return map_children(node, lambda child: self._read(child))
            case s.Probability() | s.Expectation() if self.has_averages:
                return map_children(node, lambda child: self._read(child))
            case s.DefinedFormula() | s.DefinedTerm() if not node.total:
                try:
                    return cast(N, self._read(node.body))
                except _Unrecognised:
                    pass
        if isinstance(node, s.Term):
            return cast(N, self._by_normal_form(node))
        raise _Unrecognised

    def _by_normal_form(self, term: s.Term) -> s.Term:
        try:
            if _has_conditions(term) and normal(term) not in self._total:
                raise _Unrecognised
            form = _substituted(normal(term), self._atoms)
        except TooLarge:
            raise _Unrecognised from None

        def factor(atom: Atom, exponent: int) -> s.Term:
            base = cast(s.Term, atom.parts[0])
            if atom.kind != "summary" and not (atom.kind == "number" and _is_parameter(base)):
                raise _Unrecognised
            return s.Power(base, exponent) if exponent > 1 else base

        def product(value: Fraction, factors: list[s.Term]) -> s.Term:
            first = [s.Number(value)] if value != 1 or not factors else []
            return reduce(lambda a, b: s.Binary("*", a, b), [*first, *sorted(factors, key=repr)])

        addends = sorted(
            (product(value, [factor(*x) for x in monomial]) for monomial, value in form), key=repr
        )
        return reduce(lambda a, b: s.Binary("+", a, b), addends or [s.ZERO])

    @cached_property
    def _total(self) -> set[Form]:
        """The engine's terms that divide, but never by 0."""
        return {normal(term) for term in self.terms if isinstance(term, s.DefinedTerm) and term.total}

    @cached_property
    def _atoms(self) -> dict[Atom, Form]:
        """Atoms of the normal form, solved for in the engine's terms."""
        equations = [normal(self.model.term(text)) for text in self.zeros]
        equations += [add(normal(term), single(Atom("summary", (term,))), -1) for term in self.terms]
        solved: dict[Atom, Form] = {}
        for equation in equations:
            form = _substituted(equation, solved)
            uses = [atom for monomial, _ in form for atom, _ in monomial]
            alone = {atom: value for atom in uses for m, value in form if m == {(atom, 1)}}
            if pivots := [atom for atom in alone if atom.kind != "summary" and uses.count(atom) == 1]:
                value = add(single(pivots[0]), form, -1 / alone[pivots[0]])
                solved = {atom: _substituted(x, {pivots[0]: value}) for atom, x in solved.items()}
                solved[pivots[0]] = value
        return solved


def _has_conditions(node: s.Node) -> bool:
    return not all(Signs().imply(each.formula) for each in conditions(node))


def _never_divides_by_zero(formula: s.Formula, claim: Claim) -> bool:
    """These engines take every divisor to be surely not 0, whatever guards it."""
    signs = claim.signs.given(*(each for each in premises(claim.formula) if not depends_on_world(each)))
    return all(signs.imply(s.Comparison("!=", divisor, s.ZERO)) for divisor in denominators(formula))


def _is_parameter(node: s.Node) -> bool:
    return isinstance(node, s.Scalar) and node.own


def _substituted(form: Form, values: Mapping[Atom, Form]) -> Form:
    products = (
        multiply(constant(value), *(values.get(atom, single(atom)) for atom, n in monomial for _ in range(n)))
        for monomial, value in form
    )
    return collect(term for product in products for term in product)
