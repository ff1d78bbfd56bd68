"""The few forms of the language that the prover works with. Lean reads a tree and its lowered form alike.

Definitions are unfolded; a set is `Omega` or a filter of it; a quantifier ranges over `Omega`; and a
comparison is `<`, `<=` or `=`. Bound statements are named canonically, so equal meanings are equal trees.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import count
from typing import TypeVar, cast

from pybridge.language import boundedness
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, map_children, unfold, walk, walk_unfolded
from pybridge.language.signs import Signs, Summands
from pybridge.lean.printing import is_everything

N = TypeVar("N", bound=s.Node)
Renaming = Mapping[s.Variable, s.Variable]

_REMEMBERED = 50_000
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def indexed(stem: str, index: int) -> str:
    """A name that no user can type."""
    return stem + str(index).translate(_SUBSCRIPTS)


@cache
def variable(stem: str, index: int) -> s.Variable:
    return s.Variable(indexed(stem, index))


#: The free statement of a formula that is about any one statement.
Z = variable("z", 1)


def is_bound(y: s.Variable) -> bool:
    """As against a statement that the argument has named."""
    return not y.name.startswith("a")


def unused(stem: str, taken: frozenset[s.Variable] | set[s.Variable]) -> s.Variable:
    return next(each for index in count(1) if (each := variable(stem, index)) not in taken)


def renamed(node: N, renaming: Renaming) -> N:
    """With its free statements renamed all at once, and its bound ones named canonically."""
    return cast(N, _renamed(node, frozenset((y, z) for y in node.free if (z := renaming.get(y, y)) != y)))


@lru_cache(maxsize=_REMEMBERED)
def _renamed(node: s.Node, pairs: frozenset[tuple[s.Variable, s.Variable]]) -> s.Node:
    renaming = dict(pairs)
    if isinstance(node, s.Variable):
        return renaming.get(node, node)
    if is_whole_quantity(node):
        return node
    if not isinstance(node, s.Binder):
        return map_children(node, lambda child: renamed(child, renaming))
    bound = unused("y", {renaming.get(each, each) for each in node.free})
    body = renamed(node.body, {**renaming, node.variable: bound})
    return replace(node, variable=bound, domain=renamed(node.domain, renaming), body=body)  # type: ignore[arg-type]


def membership(y: s.Variable, members: s.Set) -> s.Formula:
    """`y in members` by the set's definition, as the Lean printer writes it: `Omega` leaves no trace."""
    match members:
        case s.DefinedSet():
            return membership(y, members.body)
        case s.Filter(z, domain, body):
            condition = renamed(body, {z: y})
            return (
                condition if is_everything(domain) else s.Connective("and", membership(y, domain), condition)
            )
        case s.SetOperation("\\", left, right):
            outside = s.Not(membership(y, right))
            return outside if is_everything(left) else s.Connective("and", membership(y, left), outside)
        case s.SetOperation(operator, left, right):
            return s.Connective("and" if operator == "&" else "or", membership(y, left), membership(y, right))
    return s.Member(y, members)


def is_whole_quantity(node: s.Node) -> bool:
    """Whether it is one of the language's own named sums, such as `Mis` or `KL(p, g)`, which have laws."""
    if not isinstance(node, s.DefinedTerm) or node.own or not (node.arguments or node.spelling.lean):
        return False
    is_plain = all(type(each) is s.Function and each.distribution for each in node.arguments)
    return is_plain or (node.name in ("KL", "entropy") and not node.free)


@lru_cache(maxsize=_REMEMBERED)
def lowered(node: N, primitives: tuple[s.Name, ...] = (), whole: frozenset[str] = frozenset()) -> N:
    """`primitives` are the model's, among which are the functions that others coarsen.

    The quantities with the names in `whole` are left as they are.
    """
    functions = {each.name: each for each in primitives if isinstance(each, s.Function)}

    def linked(part: s.Node) -> s.Node:
        if type(part) is s.Function and part.coarsens in functions:
            own = (getattr(part, each.name) for each in fields(part))
            return Coarsened(*own, averaged=functions[part.coarsens])  # type: ignore[misc]
        return part if isinstance(part, s.Defined) else map_children(part, linked)

    return renamed(
        cast(
            N,
            linked(_lower(unfold(node, lambda x: getattr(x, "name", "") in whole and is_whole_quantity(x)))),
        ),
        {},
    )


def _lower(node: s.Node) -> s.Node:
    match node:
        case s.Defined():
            return node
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
            "/", s.Mass(f, s.Filter(z, s.Everything(), s.Comparison("=", label, own)) as cell), s.Size(same)
        ):
            (y,) = own.free if len(own.free) == 1 else [z]
            if cell == same and f.distribution and y != z and renamed(label, {z: y}) == renamed(own, {}):
                labels = renamed(cast(s.Term, _lower(label)), {z: Z})
                varies = max(f.varies, labels.level)
                return s.Value(
                    Coarsened("coarsen", varies, False, True, f.name, averaged=f, labels=labels), y
                )
    return map_children(node, _lower)


def _member(y: s.Variable, members: s.Set) -> s.Formula:
    test = membership(y, members)
    return (
        test
        if isinstance(test, s.Member) and not isinstance(test.members, s.Filter | s.SetOperation)
        else cast(s.Formula, _lower(test))
    )


@dataclass(frozen=True)
class Coarsened(s.Function):
    """`averaged`, spread evenly over each cell of a partition: if `labels` is set, its level sets in `Z`."""

    averaged: s.Function | None = None
    labels: s.Term | None = None


def has_mean(node: s.Node) -> bool:
    return any(isinstance(part, s.Probability | s.Expectation | s.Surely) for part in walk(node))


def has_laws(node: s.Node) -> bool:
    """Whether it has a logarithm or its kin, of which nothing is known but by lemmas."""
    return any(isinstance(part, s.Elementary) for part in walk_unfolded(node))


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


def scaled(factor: s.Term, term: s.Term) -> s.Term:
    """Their product, with numbers multiplied out and no factor of 1."""
    if isinstance(factor, s.Number) and isinstance(term, s.Number):
        return s.Number(factor.value * term.value)
    return term if factor == s.ONE else factor if term == s.ONE else s.Binary("*", factor, term)


def written(total: Summands) -> s.Term:
    """The sum as a term, with the positive summands first."""
    if total.keys() <= {s.ONE}:
        return number(total.get(s.ONE, 0))
    signed = sorted(((x < 0, scaled(number(abs(x)), term)) for term, x in total.items()), key=lambda x: x[0])
    (is_negative, first), *rest = signed
    start = s.Negative(first) if is_negative else first
    return reduce(lambda a, b: s.Binary("-" if b[0] else "+", a, b[1]), rest, start)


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
    if not depends_on_world(node) or isinstance(node, s.Indicator | s.Filter):
        return
    if isinstance(node, s.DefinedTerm):
        yield from [node] * any(
            not boundedness.is_harmless(x, Signs(), counting=False) for x in boundedness.risks(node)
        )
    elif isinstance(node, s.Elementary) and node.function in ("ln", "power"):
        yield node
    elif isinstance(node, s.Binary) and node.operator == "/":
        varying = (x for x in factors(node.right) if depends_on_world(x) and not isinstance(x, s.Size))
        yield from (s.Binary("/", s.ONE, x) for x in varying)
    for child in node.children:
        yield from risks(child)
