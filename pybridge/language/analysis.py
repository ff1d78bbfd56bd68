"""What can be read off a tree."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import reduce
from operator import attrgetter, methodcaller
from typing import Any, TypeVar, cast

from pybridge.language.syntax import (
    APPLICATION,
    Aggregate,
    AnyFunction,
    Binary,
    Connective,
    CorpusAverage,
    Defined,
    DefinedFunction,
    DefinedTerm,
    Formula,
    Function,
    Level,
    Mass,
    Name,
    Node,
    Number,
    Quantity,
    Scalar,
    Set,
    Surely,
    Term,
    Value,
    Variable,
    child_fields,
)

N = TypeVar("N", bound=Node)


def _above_quantities(node: Node) -> tuple[Node, ...]:
    return () if isinstance(node, Quantity) else node.children


def walk(node: Node, below: Callable[[Node], tuple[Node, ...]] = attrgetter("children")) -> Iterator[Node]:
    """Every node as it was typed, parents first and from left to right."""
    stack = [node]
    while stack:
        top = stack.pop()
        yield top
        stack += reversed(below(top))


def walk_unfolded(node: Node) -> Iterator[Node]:
    """Also the nodes in the bodies of definitions."""
    return walk(node, methodcaller("unfolded_children"))


def map_children(node: N, change: Callable[[Node], Node]) -> N:
    """A name such as `Mis` has no children. A form such as `abs(t)` has `t` in its body too."""
    if not node.children:
        return node
    kind: type = type(node)
    changed: dict[str, Any] = {name: change(getattr(node, name)) for name in child_fields(kind)}
    if isinstance(node, Defined):
        changed = {"body": change(node.body), "arguments": tuple(map(change, node.arguments))}
    return cast(N, replace(cast(Any, node), **changed))


def rewrite(node: N, rule: Callable[[Node], Node]) -> N:
    """Apply `rule` to every node, children first. The rule must keep the sort of each."""
    return cast(N, rule(map_children(node, lambda child: rewrite(child, rule))))


def substitute(node: N, terms: Mapping[Any, Term]) -> N:
    """A definition that this would change is unfolded, unless it is the model's own."""
    if node in terms:
        return cast(N, terms[node])
    if isinstance(node, Defined) and (node.own or any(isinstance(x, DefinedFunction) for x in node.children)):
        body = substitute(node.body, terms)
        return cast(N, node if body == node.body else body)
    return map_children(node, lambda child: substitute(child, terms))


def swapped(node: N, y: Variable, z: Variable) -> N:
    """With two statements exchanged. Unlike putting one for the other, this lets no binder capture either."""
    if node.free.isdisjoint((y, z)):
        return node
    if isinstance(node, Variable):
        return cast(N, z if node == y else y)
    return map_children(node, lambda child: swapped(child, y, z))


def applied(function: AnyFunction, argument: Variable | Set) -> Term:
    """The function's value at a statement, or its sum over a set."""
    if isinstance(function, Function):
        return Value(function, argument) if isinstance(argument, Variable) else Mass(function, argument)
    total = function.body
    if not isinstance(total, Aggregate):
        body = applied(total, argument)
    elif isinstance(argument, Variable):
        body = swapped(total.body, total.variable, argument)
    else:
        body = replace(total, domain=argument)
    return DefinedTerm(APPLICATION, body, (function, argument))


def definitions(*nodes: Node) -> list[Defined[Any]]:
    """Those that are used, each after those that it uses.

    One of the user's with arguments is there once, at its own parameters.
    """
    found: dict[Node, None] = {}

    def visit(node: Node) -> None:
        if node not in found:
            inside = (node.general or node.body,) if isinstance(node, Defined) else ()
            for part in (*node.children, *inside):
                visit(part)
            found[node] = None

    for node in nodes:
        visit(node)
    return [x for x in found if isinstance(x, Defined) and not x.general]


def is_own(node: Node | None) -> bool:
    """Whether it is a name or a definition of the user's."""
    return isinstance(node, Name | Defined) and node.own


def is_random(name: Name) -> bool:
    """Whether the user declared it to vary with the world."""
    return name.own and depends_on_world(name) and not name.spelling.lean


def is_numeric(name: Name) -> bool:
    """Whether it is a number or a function that may take any values, unlike a set or a distribution."""
    return isinstance(name, Scalar) or (isinstance(name, Function) and not name.distribution)


def unfold(node: N, keep: Callable[[Node], bool] = lambda _: False) -> N:
    """The tree with each definition replaced by its body, except those to `keep`."""
    if keep(node):
        return node
    if isinstance(node, Defined):
        return cast(N, unfold(node.body, keep))
    return map_children(node, lambda child: unfold(child, keep))


def names(*nodes: Node) -> list[Name]:
    return list(dict.fromkeys(name for node in nodes for name in node.names))


def quantities(node: Node) -> frozenset[Quantity]:
    """The outermost ones."""
    return frozenset(part for part in walk(node, _above_quantities) if isinstance(part, Quantity))


def corpus_averages(*nodes: Node) -> list[CorpusAverage]:
    """Each `Pr_X` and `E_X` once, before any that is inside it."""
    parts = [part for node in nodes for part in walk_unfolded(node) if isinstance(part, CorpusAverage)]
    return list(dict.fromkeys(reversed(parts)))[::-1]


def depends_on_world(node: Node) -> bool:
    """Whether the value varies with the world. That of `Pr[...]` or `E[...]` does not, however nested."""
    return node.level is Level.WORLD


def asserted(formula: Formula) -> Formula:
    """What a formula says outside `Pr` and `E`: of the world, that it holds with probability 1."""
    return Surely(formula) if depends_on_world(formula) else formula


def denominators(node: Node) -> list[Term]:
    """Each divisor outside the quantities once, from left to right, without the nonzero literals."""
    parts = walk(node, _above_quantities)
    divisors = (part.right for part in parts if isinstance(part, Binary) and part.operator == "/")
    return list(dict.fromkeys(term for term in divisors if not (isinstance(term, Number) and term.value)))


def conjuncts(formula: Formula) -> list[Formula]:
    if isinstance(formula, Connective) and formula.operator == "and":
        return conjuncts(formula.left) + conjuncts(formula.right)
    return [formula]


def premises(claim: Formula) -> list[Formula]:
    """The conjuncts of the left sides of the outermost arrows."""
    if isinstance(claim, Connective) and claim.operator == "->":
        return conjuncts(claim.left) + premises(claim.right)
    return []


def conclusion(claim: Formula) -> Formula:
    """What follows the last of the outermost arrows."""
    return conclusion(claim.right) if isinstance(claim, Connective) and claim.operator == "->" else claim


def conjunction(formulas: Iterable[Formula]) -> Formula:
    return reduce(lambda left, right: Connective("and", left, right), formulas)


def implication(hypotheses: list[Formula], consequence: Formula) -> Formula:
    return Connective("->", conjunction(hypotheses), consequence) if hypotheses else consequence
