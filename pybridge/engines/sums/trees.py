"""The few forms of the language that the prover works with. Lean reads a tree and its lowered form alike.

Definitions are unfolded; a set is `Omega` or a filter of it; a quantifier ranges over `Omega`; and a
comparison is `<`, `<=` or `=`. Bound statements are named canonically, so equal meanings are equal trees.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cache, reduce
from itertools import count
from typing import TypeVar, cast
from unicodedata import normalize

from pybridge.language import syntax as s
from pybridge.language.analysis import map_children, rewrite, unfold, walk

N = TypeVar("N", bound=s.Node)
Renaming = Mapping[s.Variable, s.Variable]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def indexed(stem: str, index: int) -> str:
    """A name that no user can type."""
    return stem + str(index).translate(_SUBSCRIPTS)


@cache
def variable(stem: str, index: int) -> s.Variable:
    return s.Variable(indexed(stem, index))


def index_of(y: s.Variable) -> int:
    return int(normalize("NFKC", y.name[1:]))


#: The free statement of a formula that is about any one statement.
Z = variable("z", 1)


def unused(stem: str, taken: frozenset[s.Variable] | set[s.Variable]) -> s.Variable:
    return next(each for index in count(1) if (each := variable(stem, index)) not in taken)


def renamed(node: N, renaming: Renaming) -> N:
    """With its free statements renamed all at once, and its bound ones named canonically."""
    if isinstance(node, s.Variable):
        return cast(N, renaming.get(node, node))
    if not isinstance(node, s.Binder):
        return map_children(node, lambda child: renamed(child, renaming))
    bound = unused("y", {renaming.get(each, each) for each in node.free})
    body = renamed(node.body, {**renaming, node.variable: bound})
    return cast(N, replace(node, variable=bound, domain=renamed(node.domain, renaming), body=body))  # type: ignore[arg-type]


def membership(y: s.Variable, members: s.Set) -> s.Formula:
    """`y in members`, for a lowered set."""
    if isinstance(members, s.Filter):
        return renamed(members.body, {members.variable: y})
    return s.Member(y, members)


def lowered(node: N, primitives: Sequence[s.Name] = ()) -> N:
    """`primitives` are the model's, among which are the functions that others coarsen."""
    functions = {each.name: each for each in primitives if isinstance(each, s.Function)}

    def linked(part: s.Node) -> s.Node:
        if type(part) is s.Function and part.coarsens in functions:
            own = (getattr(part, each.name) for each in fields(part))
            return Coarsened(*own, averaged=functions[part.coarsens])  # type: ignore[misc]
        return part

    return renamed(cast(N, rewrite(_lower(unfold(node)), linked)), {})


def _lower(node: s.Node) -> s.Node:
    match node:
        case s.Member(y, members):
            return _member(y, members)
        case s.SetName() | s.SetOperation() | s.Filter():
            y = unused("y", node.free)
            return s.Filter(y, s.OMEGA, _member(y, node))
        case s.Quantified(quantifier, y, domain, body) if domain != s.OMEGA:
            z = unused("x", node.free)
            inner = cast(s.Formula, _lower(renamed(body, {y: z})))
            link = s.Connective("->" if quantifier == "forall" else "and", _member(z, domain), inner)
            return s.Quantified(quantifier, z, s.OMEGA, link)
        case s.Comparison("!=", left, right):
            return s.Not(cast(s.Formula, _lower(s.Comparison("=", left, right))))
        case s.Comparison(">" | ">=" as relation, left, right):
            return _lower(s.Comparison("<" if relation == ">" else "<=", right, left))
        case s.Binary(
            "/",
            s.Mass(f, s.Filter(z, s.Everything(), s.Comparison("=", s.Value(g, x), s.Value(h, y))) as level),
            s.Size(counted),
        ) if level == counted and x == z != y and g == h and f.distribution and g.distribution:
            return s.Value(_level_average(f, g), y)
    return map_children(node, _lower)


def _member(y: s.Variable, members: s.Set) -> s.Formula:
    """As the Lean printer writes it, so that `Omega` leaves no trace."""
    match members:
        case s.Filter(z, domain, body):
            condition = cast(s.Formula, _lower(renamed(body, {z: y})))
            return condition if domain == s.OMEGA else s.Connective("and", _member(y, domain), condition)
        case s.SetOperation("\\", left, right):
            outside = s.Not(_member(y, right))
            return outside if left == s.OMEGA else s.Connective("and", _member(y, left), outside)
        case s.SetOperation(operator, left, right):
            return s.Connective("and" if operator == "&" else "or", _member(y, left), _member(y, right))
    return s.Member(y, members)


@dataclass(frozen=True)
class Coarsened(s.Function):
    """`averaged`, spread evenly over each cell of a partition: the level sets of `levels`, if it is set."""

    averaged: s.Function | None = None
    levels: s.Function | None = None


def _level_average(f: s.Function, g: s.Function) -> Coarsened:
    words = f"{f.name} averaged over each level set of {g.name}"
    spelling = s.Spelling(words, lean=f"coarsen ({f.spelling.lean}) (levelSets ({g.spelling.lean}))")
    return Coarsened(f"{f.name}_{g.name}", max(f.varies, g.varies), False, True, f.name, spelling, f, g)


def in_world(node: s.Node) -> bool:
    return node.level is s.Level.WORLD


def has_mean(node: s.Node) -> bool:
    return any(isinstance(part, s.Probability | s.Expectation | s.Surely) for part in walk(node))


def factors(divisor: s.Term) -> Iterator[s.Term]:
    """The terms whose inverses make up that of the divisor."""
    match divisor:
        case s.Binary("*", left, right):
            yield from (*factors(left), *factors(right))
        case s.Binary("/", inner, _) | s.Negative(inner) | s.Power(inner, _):
            yield from factors(inner)
        case s.Number(value) if value:
            pass
        case _:
            yield divisor


def number(value: Fraction | int) -> s.Number:
    return s.Number(Fraction(value))


def less(a: s.Term, b: s.Term) -> s.Comparison:
    return s.Comparison("<", a, b)


def at_most(a: s.Term, b: s.Term) -> s.Comparison:
    return s.Comparison("<=", a, b)


def equal(a: s.Term, b: s.Term) -> s.Comparison:
    return s.Comparison("=", a, b)


def times(first: s.Term, *rest: s.Term) -> s.Term:
    return reduce(lambda a, b: s.Binary("*", a, b), rest, first)


def both(first: s.Formula, *rest: s.Formula) -> s.Formula:
    return s.Connective("and", first, both(*rest)) if rest else first


def implies(premise: s.Formula, conclusion: s.Formula) -> s.Formula:
    return s.Connective("->", premise, conclusion)


def for_all(near: s.Node, body: Callable[[s.Variable], s.Formula]) -> s.Quantified:
    """Over a statement that is not free in `near`."""
    y = unused("x", near.free)
    return s.Quantified("forall", y, s.OMEGA, body(y))


def exists(near: s.Node, body: Callable[[s.Variable], s.Formula]) -> s.Quantified:
    return replace(for_all(near, body), quantifier="exists")


def risks(node: s.Node) -> Iterator[s.Term]:
    """The parts by which a term may be an unbounded function of the world. An inverse is `1/x`."""
    if not in_world(node) or isinstance(node, s.Indicator | s.Filter):
        return
    if isinstance(node, s.Elementary):
        yield node
    elif isinstance(node, s.Binary) and node.operator == "/":
        varying = (x for x in factors(node.right) if in_world(x) and not isinstance(x, s.Size))
        yield from (s.Binary("/", s.ONE, x) for x in varying)
    for child in node.children:
        yield from risks(child)
