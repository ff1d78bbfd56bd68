"""A claim as a tree for the checker, in the vocabulary of `Innovation/Witness/Syntax.lean`.

Its meaning must unfold to what `printing.py` writes, so the two follow the same cases.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import assert_never

from pybridge.errors import BadInput
from pybridge.language import syntax as s
from pybridge.lean.certificate_data import Indices, variation
from pybridge.lean.printing import is_everything, numeral

_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "min": "min", "max": "max"}
_CONNECTIVES = {"and": "and", "or": "or", "->": "implies", "<->": "iff"}
_RELATIONS = {"<": "lt", "<=": "le", "=": "eq", "!=": "eq", ">=": "le", ">": "lt"}

_Loop = s.Mass | s.Size | s.Aggregate | s.Quantified | s.Probability | s.Expectation | s.Surely


def _node(name: str, *arguments: object) -> str:
    return " ".join([f".{name}", *(f"({each})" if " " in str(each) else str(each) for each in arguments)])


@dataclass(frozen=True)
class Tree:
    """`depth` statements are bound, and `levels` says how many were bound before each variable's."""

    indices: Indices
    levels: Mapping[s.Variable, int] = field(default_factory=dict)
    depth: int = 0
    in_world: bool = False

    def of(self, node: s.Term | s.Formula) -> str:
        match node:
            case s.DefinedTerm() | s.CorpusAverage() if node in self.indices.computed:
                return _node("parameter", self.indices.computed.index(node))
            case s.DefinedTerm() | s.DefinedFormula():
                return self.of(node.body)
            case s.Number(value):
                return _node("num", value) if numeral(value) == node else self.of(numeral(value))
            case s.Scalar(own=True):
                return _node("parameter", len(self.indices.computed) + self.indices.of(node))
            case s.Scalar():
                return _node("count", self.indices.of(node))
            case s.Size(s.Everything()):
                return _node("omega")
            case s.Value(function, y):
                return self._value(function, self.levels[y])
            case s.Negative(operand):
                return _node("neg", self.of(operand))
            case s.Power(base, exponent):
                return _node("pow", self.of(base), exponent)
            case s.Raised(_, base, power):
                return _node("raised", self.of(base), self.of(power))
            case s.Elementary(name, operand):
                return _node("elementary", _node(name), self.of(operand))
            case s.Indicator(event):
                return _node("indicator", self.of(event))
            case s.Binary(operator, left, right):
                return self._levelled(node) or _node(
                    "binary", _node(_OPERATORS[operator]), self.of(left), self.of(right)
                )
            case s.Comparison():
                return self._comparison(node)
            case s.Not(denied):
                return _node("not", self.of(denied))
            case s.Connective(connective, first, second):
                return _connect(connective, self.of(first), self.of(second))
            case s.Member(y, members):
                return self._member(self.levels[y], members)
            case s.Same(y, z):
                return _node("same", self._index(self.levels[y]), self._index(self.levels[z]))
            case s.CorpusAverage():
                raise BadInput("a witness with one corpus says nothing of Pr_X or E_X")
            case _:
                return self._marginal(node) or self._focused(node)

    def _index(self, level: int) -> int:
        return self.depth - 1 - level

    def _measure(self, function: s.Function) -> str:
        return _node("coarse") if function.coarsens else _node(variation(function), self.indices.of(function))

    def _value(self, function: s.Function, level: int) -> str:
        return _node("value", self._measure(function), self._index(level))

    def _levelled(self, node: s.Binary) -> str | None:
        """The mean of `p` over a level set, as in `Mis`, has a node that the kernel computes faster."""
        match node:
            case s.Binary(
                "/",
                s.Mass(
                    p, s.Filter(z, s.Everything(), s.Comparison("=", s.Value(g, x), s.Value(h, y))) as level
                ),
                s.Size(counted),
            ) if (counted, g, x) == (level, h, z) and y != z and g.varies is not s.Level.WORLD:
                if p.distribution and _is_listed(p) and not self.indices.of(p):
                    return _node("value", _node("levelled", self.indices.of(g)), self._index(self.levels[y]))
        return None

    def _comparison(self, node: s.Comparison) -> str:
        left, right = (node.right, node.left) if node.operator in (">", ">=") else (node.left, node.right)
        compared = _node("compare", _node(_RELATIONS[node.operator]), self.of(left), self.of(right))
        return _node("not", compared) if node.operator == "!=" else compared

    def _member(self, level: int, members: s.Set) -> str:
        if named := region(members, self.indices):
            return _node("member", named, self._index(level))
        match members:
            case s.Everything() | s.SetName():
                raise AssertionError("a name is a region")
            case s.DefinedSet():
                return self._member(level, members.body)
            case s.Filter(variable, domain, body):
                condition = replace(self, levels={**self.levels, variable: level}).of(body)
                return self._within(level, domain, "and", condition)
            case s.SetOperation("\\", left, right):
                return self._within(level, left, "and", _node("not", self._member(level, right)))
            case s.SetOperation(operator, left, right):
                link = "and" if operator == "&" else "or"
                return _connect(link, self._member(level, left), self._member(level, right))
            case _:
                assert_never(members)

    def _within(self, level: int, domain: s.Set, link: str, body: str) -> str:
        return body if is_everything(domain) else _connect(link, self._member(level, domain), body)

    def _marginal(self, node: _Loop) -> str | None:
        match node:
            case s.Probability(s.Member(y, members)) if named := region(members, self.indices):
                return _node("chanceIn", named, self._index(self.levels[y]))
            case s.Expectation(s.Value(function, y)) if _is_listed(function):
                return _node("meanAt", self.indices.of(function), self._index(self.levels[y]))
        return None

    def _counted(self, node: _Loop) -> str | None:
        match node:
            case s.Size(members) if named := region(members, self.indices):
                return _node("card", named)
            case s.Aggregate("sum", y, members, s.Value(f, z)) if y == z and not is_everything(members):
                return self._counted(s.Mass(f, members))
            case s.Mass(f, members) if f.distribution and not f.coarsens:
                named = region(members, self.indices)
                return named and _node("mass", self._measure(f), named)
        return None

    def _focused(self, node: _Loop) -> str:
        """Forget what the value does not depend on, so that the kernel computes it once."""
        used, varies = {self.levels[each] for each in node.free}, node.level is s.Level.WORLD
        if len(used) > 1 or (len(used), varies) == (self.depth, self.in_world):
            return self._loop(node)
        inner = Tree(self.indices, dict.fromkeys(node.free, 0), len(used), varies)
        return _node("focus", str(varies).lower(), self._index(min(used, default=-1)), inner._loop(node))

    def _loop(self, node: _Loop) -> str:
        if shortcut := self._counted(node):
            return shortcut
        level, inner = self.depth, replace(self, depth=self.depth + 1)
        match node:
            case s.Probability(body) | s.Expectation(body) | s.Surely(body):
                return _node(type(node).__name__.lower(), replace(self, in_world=True).of(body))
            case s.Size(members):
                return _node("size", inner._member(level, members))
            case s.Mass(function, members):
                if is_everything(members) and not function.distribution:
                    return _node("sum", inner._value(function, level))
                return _node("sumIn", inner._member(level, members), inner._value(function, level))
        text = replace(inner, levels={**self.levels, node.variable: level}).of(node.body)
        if isinstance(node, s.Quantified):
            name, link = ("all", "->") if node.quantifier == "forall" else ("any", "and")
            return _node(name, inner._within(level, node.domain, link, text))
        inside = inner._member(level, node.domain)
        match node.operator:
            case "sum":
                return _node("sum", text) if is_everything(node.domain) else _node("sumIn", inside, text)
            case "max":
                return _node("largest", inside, text)
            case "min":
                return _node("neg", _node("largest", inside, _node("neg", text)))


def region(members: s.Set, indices: Indices) -> str | None:
    """The set as a `Region`, if it is made of names. The checker has shortcuts for those."""
    match members:
        case s.Everything():
            return _node("all")
        case s.SetName():
            return _node(variation(members), indices.of(members))
        case s.DefinedSet():
            return region(members.body, indices)
        case s.Filter(
            y, domain, s.Comparison("<", zero, s.Value(f, z)) | s.Comparison(">", s.Value(f, z), zero)
        ):
            is_support = (y, zero) == (z, s.ZERO) and is_everything(domain) and _is_listed(f)
            return _node("support", indices.of(f)) if is_support else None
        case s.SetOperation(operator, left, right):
            first, second = region(left, indices), region(right, indices)
            if not (first and second):
                return None
            if operator != "\\":
                return _node("and" if operator == "&" else "or", first, second)
            return _node("not", second) if is_everything(left) else _node("and", first, _node("not", second))
    return None


def _is_listed(function: s.Function) -> bool:
    """Whether the parts of a witness give its values."""
    return function.varies is s.Level.WORLD and not function.coarsens


def _connect(connective: str, left: str, right: str) -> str:
    return _node("connect", _node(_CONNECTIVES[connective]), left, right)
