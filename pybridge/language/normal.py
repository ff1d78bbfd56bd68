"""A normal form, in which two ways to write one quantity or one assumption are equal.

A term becomes a polynomial in atoms, and a formula the polynomial of its indicator. Definitions are unfolded,
a set becomes a factor of 0 or 1, and sums and expectations go inside as far as linearity allows. A bound
statement takes the least number that is not in use. Equal forms have equal values wherever both are defined.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple, assert_never, cast

from pybridge.language import syntax as s

_MOST_TERMS = 500
_TRUTH_VALUES = {"in", "same", "positive", "zero", "all"}


class TooManyTerms(Exception):
    """The normal form would be too large to be of use."""


class Atom(NamedTuple):
    """`free` has the numbers of the statements that it mentions; `varies` is about the world."""

    kind: str
    parts: tuple[object, ...]
    free: frozenset[int] = frozenset()
    varies: bool = False


#: Atoms with their exponents.
Monomial = frozenset[tuple[Atom, int]]
Form = frozenset[tuple[Monomial, Fraction]]
_Bound = Mapping[s.Variable, int]


def collect(terms: Iterable[tuple[Monomial, Fraction]]) -> Form:
    found: dict[Monomial, Fraction] = {}
    for monomial, coefficient in terms:
        found[monomial] = found.get(monomial, 0) + coefficient
    return frozenset(each for each in found.items() if each[1])


def constant(value: Fraction | int) -> Form:
    return collect([(frozenset(), Fraction(value))])


def single(atom: Atom) -> Form:
    return frozenset({(frozenset({(atom, 1)}), Fraction(1))})


def add(left: Form, right: Form, factor: Fraction | int = 1) -> Form:
    return collect([*left, *((monomial, factor * value) for monomial, value in right)])


def multiply(*factors: Form) -> Form:
    def joined(first: Monomial, second: Monomial) -> Monomial:
        powers = dict(first)
        for atom, exponent in second:
            powers[atom] = 1 if atom.kind in _TRUTH_VALUES else powers.get(atom, 0) + exponent
        # A mass is the same with or without the test that it is positive.
        return frozenset(x for x in powers.items() if x[0].kind != "positive" or _tested(x[0]) not in powers)

    result = _ONE
    for factor in factors:
        if len(result) * len(factor) > _MOST_TERMS:
            raise TooManyTerms
        result = collect((joined(a, b), x * y) for a, x in result for b, y in factor)
    return result


_ZERO, _ONE = constant(0), constant(1)


@lru_cache(maxsize=20_000)
def normal(node: s.Term | s.Formula) -> Form:
    """May be `TooManyTerms`. A free statement is numbered by its name, above any that a binder takes."""
    return _form(node, {y: int.from_bytes(y.name.encode()) for y in node.free})


@lru_cache(maxsize=20_000)
def meaning(node: s.Node) -> object:
    """Equal for two spellings of one term, formula or set. One that is too large means only itself."""
    node = s.Member(s.Variable("∙"), node) if isinstance(node, s.Set) else node
    with suppress(TooManyTerms):
        return normal(node) if isinstance(node, s.Term | s.Formula) else node
    return node


def _form(node: s.Term | s.Formula, bound: _Bound) -> Form:
    def form(part: s.Term | s.Formula) -> Form:
        return _form(part, bound) if part.free else normal(part)

    match node:
        case s.DefinedTerm() | s.DefinedFormula():
            return form(node.body)
        case s.Number(value):
            return constant(value)
        case s.Scalar():
            return single(Atom("number", (node,), varies=node.varies is s.Level.WORLD))
        case s.Negative(operand):
            return add(_ZERO, form(operand), -1)
        case s.Binary():
            return _arithmetic(node.operator, form(node.left), form(node.right))
        case s.Power(base, exponent):
            return multiply(*[form(base)] * exponent)
        case s.Elementary(function):
            return _atom(function, *map(form, node.children), ordered=True)  # type: ignore[arg-type]
        case s.Indicator(event):
            return form(event)
        case s.Value(function, y):
            return _at("value", function, bound[y])
        case s.Mass() | s.Size():
            y = s.Variable("")
            body = s.Value(node.function, y) if isinstance(node, s.Mass) else s.ONE
            return form(s.Aggregate("sum", y, node.members, body))
        case s.Aggregate() | s.Quantified():
            return _binder(node, bound)
        case s.Probability(inner) | s.Expectation(inner):
            return _linear(form(inner), lambda atom: atom.varies, _mean)
        case s.Surely(event):
            return form(s.Comparison("=", s.Probability(event), s.ONE))
        case s.CorpusAverage(inner):
            mean = partial(_mean, kind="corpus mean")
            return _linear(form(inner), lambda atom: atom.varies or atom.kind != "number", mean)
        case s.Comparison(relation, left, right):
            return _compare(relation, add(form(left), form(right), -1))
        case s.Not(denied):
            return _not(form(denied))
        case s.Connective():
            return _connect(node.operator, form(node.left), form(node.right))
        case s.Member(y, members):
            return _member(bound[y], members, bound)
        case s.Same():
            pair = frozenset({bound[node.left], bound[node.right]})
            return single(Atom("same", (pair,), pair)) if len(pair) == 2 else _ONE
        case _:
            assert_never(node)


def _atom(kind: str, *forms: Form, ordered: bool = False, varies: bool = True) -> Form:
    atoms = [atom for form in forms for monomial, _ in form for atom, _ in monomial]
    free = frozenset().union(*(atom.free for atom in atoms))
    parts = forms if ordered else (frozenset(forms),)
    return single(Atom(kind, parts, free, varies and any(atom.varies for atom in atoms)))


def _at(kind: str, name: s.Function | s.SetName, y: int) -> Form:
    return single(Atom(kind, (name, y), frozenset({y}), name.varies is s.Level.WORLD))


def _arithmetic(operator: str, left: Form, right: Form) -> Form:
    if operator in ("+", "-"):
        return add(left, right, 1 if operator == "+" else -1)
    if operator in ("min", "max"):
        return _atom(operator, left, right)
    if operator == "/":
        value = dict(right).get(frozenset()) if len(right) == 1 else None
        right = constant(1 / value) if value else _atom("inverse", right)
    return multiply(left, right)


def _not(event: Form) -> Form:
    return add(_ONE, event, -1)


def _connect(operator: str, left: Form, right: Form) -> Form:
    both = multiply(left, right)
    if operator == "<->":
        return add(both, multiply(_not(left), _not(right)))
    return {"and": both, "or": add(add(left, right), both, -1), "->": add(_not(left), both)}[operator]


def _compare(relation: str, difference: Form) -> Form:
    opposite = add(_ZERO, difference, -1)
    if relation in ("=", "!="):
        masses = [each for each in (difference, opposite) if _is_mass(each)]
        differ = _atom("positive", masses[0]) if masses else _not(_atom("zero", difference, opposite))
        return differ if relation == "!=" else _not(differ)
    strict = _atom("positive", difference if relation in (">", "<=") else opposite)
    return strict if relation in ("<", ">") else _not(strict)


@lru_cache(maxsize=20_000)
def _tested(positive: Atom) -> Atom | None:
    """The value of a distribution that the test is about, if it is."""
    (form,) = cast(frozenset[Form], positive.parts[0])
    return next(atom for monomial, _ in form for atom, _ in monomial) if _is_mass(form) else None


def _is_mass(form: Form) -> bool:
    """Whether it is one value of a distribution, and so not negative."""
    return any(
        form == single(atom) and atom.kind == "value" and getattr(atom.parts[0], "distribution", False)
        for monomial, _ in form
        for atom, _ in monomial
    )


def _member(y: int, members: s.Set, bound: _Bound) -> Form:
    match members:
        case s.Everything():
            return _ONE
        case s.DefinedSet():
            return _member(y, members.body, bound)
        case s.SetName():
            return _at("in", members, y)
        case s.SetOperation(operator, left, right):
            first, second = _member(y, left, bound), _member(y, right, bound)
            return _connect(
                "or" if operator == "union" else "and", first, _not(second) if operator == "\\" else second
            )
        case s.Filter(variable, domain, body):
            return multiply(_member(y, domain, bound), _form(body, {**bound, variable: y}))
        case _:
            assert_never(members)


def _binder(node: s.Aggregate | s.Quantified, bound: _Bound) -> Form:
    used = {bound[each] for each in node.free}
    y = min(set(range(len(used) + 1)) - used)
    inside, body = _member(y, node.domain, bound), _form(node.body, {**bound, node.variable: y})

    def closed(kind: str, *forms: Form) -> Form:
        ((((atom, _),), _),) = _atom(kind, *forms, constant(y), ordered=True)
        return single(atom._replace(free=atom.free - {y}))

    if isinstance(node, s.Quantified):
        if node.quantifier == "forall":
            return closed("all", _connect("->", inside, body))
        return _not(closed("all", _not(multiply(inside, body))))
    if node.operator != "sum":
        return closed(f"{node.operator} over", inside, body)
    return _linear(multiply(inside, body), lambda atom: y in atom.free, lambda part: closed("sum", part))


def _mean(part: Form, kind: str = "mean") -> Form:
    return part if part == _ONE else _atom(kind, part, varies=False)


def _linear(form: Form, is_inner: Callable[[Atom], bool], total: Callable[[Form], Form]) -> Form:
    """`total` of each monomial, with the factors on which it does not act taken outside."""
    terms: list[tuple[Monomial, Fraction]] = []
    for monomial, coefficient in form:
        inner = frozenset(each for each in monomial if is_inner(each[0]))
        terms += multiply(
            frozenset({(monomial - inner, coefficient)}), total(frozenset({(inner, Fraction(1))}))
        )
    return collect(terms)
