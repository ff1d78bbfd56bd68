"""A tree as a Lean term in the library's own definitions.

A definition with no Lean spelling of its own is printed as its body. A set is a predicate; `Omega` leaves no
trace in a binder or a difference, so `Omega \\ F` is `fun y => ¬F p y`, as the library has it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import assert_never

from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world
from pybridge.language.enclosure import FUNCTIONS
from pybridge.language.printing import mean_name
from pybridge.language.spelling import GREEK
from pybridge.models.model import LeanSetting, Model

_BINDER, _IFF, _IMPLIES, _OR, _AND, _RELATION, _SUM, _PRODUCT, _SIGN, _POWER, _APPLICATION, _ATOM = range(12)
_LEVELS = {
    "<->": _IFF,
    "->": _IMPLIES,
    "or": _OR,
    "and": _AND,
    "+": _SUM,
    "-": _SUM,
    "*": _PRODUCT,
    "/": _PRODUCT,
}
_SYMBOLS = {"<->": "↔", "->": "→", "or": "∨", "and": "∧", "<=": "≤", ">=": "≥", "!=": "≠"}
_FUNCTIONS = {
    **{name: each.lean for name, each in FUNCTIONS.items()},
    "power": "power",
    "max": "largest",
    "min": "smallest",
}
#: What this file writes, besides the models' spellings. A user's name must not hide any of it.
_WRITTEN = "R Nat Prop True Type card size indicator minOf maxOf absOf TV Innovation"
_IDENTIFIER = re.compile(r"[^\W\d][\w']*")
#: A sum or a set with no statement of its own binds this. Its domain is read outside, so nothing is captured.
_Y = s.Variable("y")

_Text = tuple[str, int]


def numeral(value: Fraction) -> s.Term:
    """The number in natural numbers, `-` and `/`, as Lean reads it."""
    size = s.Number(Fraction(abs(value.numerator)))
    top = s.Negative(size) if value < 0 else size
    return top if value.denominator == 1 else s.Binary("/", top, s.Number(Fraction(value.denominator)))


def _reserved(model: Model, lean: LeanSetting) -> frozenset[str]:
    entries = (*model.signature.primitives, *model.signature.definitions, *model.assumptions, *model.standing)
    texts = [_WRITTEN, *_FUNCTIONS.values(), *(each.spelling.lean for each in entries), *model.lean.types]
    texts += [model.lean.world, lean.world, *(text for variable in lean.variables for text in variable[:2])]
    texts += [each.everywhere for each in model.assumptions] + [each.name for each in model.standing]
    return frozenset(_IDENTIFIER.findall(" ".join(texts)))


@dataclass(frozen=True)
class Printer:
    """`names` has the Lean text of the user's names, and of the statements bound so far."""

    model: Model
    lean: LeanSetting
    names: Mapping[s.Node, str] = field(default_factory=dict)
    taken: frozenset[str] = frozenset()

    @staticmethod
    def of(model: Model, used: Sequence[s.Name] = ()) -> "Printer":
        # Two models may spell one name differently, and a cache may hand out the other's node.
        lean = model.lean.of(used)
        spelled = {each: lean.spelled(each.spelling.lean) for each in model.signature.primitives}
        printer = Printer(model, lean, dict[s.Node, str](spelled.items()), _reserved(model, lean))
        for each in used:
            printer = printer if each.spelling.lean else printer.binding(each)
        return printer

    def binding(self, node: s.Name | s.Variable) -> "Printer":
        """With a name for `node` that hides no other, and is no keyword."""
        name = GREEK[node.name] if node.name in GREEK and node.name != "lambda" else node.name
        while name in self.taken:
            name += "'"
        text = f"«{name}»" if re.fullmatch(r"[A-Za-z][A-Za-z_]+\d*", name) else name
        return replace(self, names={**self.names, node: text}, taken=self.taken | {name})

    def text(self, node: s.Node) -> str:
        return self.show(node, _BINDER)

    def hypothesis(self, formula: s.Formula) -> str:
        """Fit to stand before an arrow."""
        return self.show(formula, _IMPLIES + 1)

    def argument(self, node: s.Node) -> str:
        return self.show(node, _ATOM)

    def show(self, node: s.Node, least: int) -> str:
        return _within(self.layout(node), least)

    def layout(self, node: s.Node) -> _Text:
        """The text, and how tightly Lean binds its outermost operator."""
        show, argument, lean = self.show, self.argument, self.lean
        match node:
            case s.Variable():
                return _spelled(self.names.get(node, node.name))
            case s.Scalar() | s.SetName() | s.Function():
                arguments = lean.depends_on(node) if node.own and not node.spelling.lean else ()
                return _spelled(" ".join([self.names.get(node, node.spelling.lean), *arguments]))
            case s.DefinedFunction():
                return self.layout(node.body)
            case s.DefinedTerm() | s.DefinedFormula() | s.DefinedSet():
                if not node.spelling.lean:
                    return self.layout(node.body)
                return _spelled(lean.spelled(node.spelling.lean).format(*map(argument, node.arguments)))
            case s.Number(value):
                return (str(value), _ATOM) if numeral(value) == node else self.layout(numeral(value))
            case s.Negative(operand):
                return "-" + show(operand, _POWER), _SIGN
            case s.Power(base, exponent):
                return f"{argument(base)} ^ {exponent}", _POWER
            case s.Elementary(function):
                return " ".join([_FUNCTIONS[function], *map(argument, node.children)]), _APPLICATION
            case s.Indicator(event):
                return f"indicator {argument(event)}", _APPLICATION
            case s.Value(function, statement):
                return f"{show(function, _APPLICATION)} {argument(statement)}", _APPLICATION
            case s.Mass(function, members):
                if function.distribution:
                    return f"{argument(function)}.mass {argument(members)}", _APPLICATION
                return self.layout(s.Aggregate("sum", _Y, members, s.Value(function, _Y)))
            case s.Size(s.Everything()):
                return f"(size {lean.types[-1]} : R)", _ATOM
            case s.Size(members):
                return f"(card {argument(members)} : R)", _ATOM
            case s.Aggregate() | s.Quantified():
                return self.binder(node)
            case s.Probability(body) | s.Expectation(body) | s.Surely(body) | s.CorpusAverage(body):
                world = lean.world if depends_on_world(body) else "_"
                template = lean.surely if isinstance(node, s.Surely) else lean.means[mean_name(node)]
                return template.format(world=world, body=self.text(body)), _ATOM
            case s.Binary("min" | "max" as name, left, right):
                return f"{name}Of {argument(left)} {argument(right)}", _APPLICATION
            case s.Comparison(relation, left, right):
                # Lean would take a comparison of bare numerals to be about natural numbers.
                first = show(left, _SUM) if _shows_type(node) else f"({show(left, _SUM)} : R)"
                return f"{first} {_SYMBOLS.get(relation, relation)} {show(right, _SUM)}", _RELATION
            case s.Not(denied):
                return "¬" + argument(denied), _RELATION
            case s.Member(statement, members):
                return self.member(argument(statement), members)
            case s.Same(y, z):
                return f"{argument(y)} = {argument(z)}", _RELATION
            case s.Everything():
                return f"fun _ : {lean.types[-1]} => True", _BINDER
            case s.SetOperation() | s.Filter():
                y = node.variable if isinstance(node, s.Filter) else _Y
                bound = self.binding(y).names[y]
                inner = replace(self, taken=self.binding(y).taken)
                return f"fun {bound} : {lean.types[-1]} => {inner.member(bound, node)[0]}", _BINDER
            case s.Binary() | s.Connective():
                return _infix(node.operator, self.layout(node.left), self.layout(node.right))
            case _:
                assert_never(node)

    def member(self, y: str, members: s.Set) -> _Text:
        match members:
            case s.Everything():
                return "True", _ATOM
            case s.DefinedSet() if not members.spelling.lean:
                return self.member(y, members.body)
            case s.SetName() | s.DefinedSet():
                return f"{self.show(members, _APPLICATION)} {y}", _APPLICATION
            case s.Filter(variable, domain, body):
                condition = replace(self, names={**self.names, variable: y}).layout(body)
                return (
                    condition if is_everything(domain) else _infix("and", self.member(y, domain), condition)
                )
            case s.SetOperation("\\", left, right):
                outside = "¬" + _within(self.member(y, right), _APPLICATION), _RELATION
                return outside if is_everything(left) else _infix("and", self.member(y, left), outside)
            case s.SetOperation(operator, left, right):
                return _infix("and" if operator == "&" else "or", self.member(y, left), self.member(y, right))
            case _:
                assert_never(members)

    def binder(self, node: s.Aggregate | s.Quantified) -> _Text:
        inner = self.binding(node.variable)
        y, body = inner.names[node.variable], inner.layout(node.body)
        inside = replace(self, taken=inner.taken).member(y, node.domain)
        head, whole = f"{y} : {self.model.lean.types[-1]}", is_everything(node.domain)
        if isinstance(node, s.Quantified):
            symbol, link = ("∀", "->") if node.quantifier == "forall" else ("∃", "and")
            return f"{symbol} {head}, {(body if whole else _infix(link, inside, body))[0]}", _BINDER
        if node.operator != "sum":
            return f"({_FUNCTIONS[node.operator]} {self.argument(node.domain)} fun {y} => {body[0]})", _ATOM
        weight = f"indicator {_within(inside, _ATOM)}", _APPLICATION
        return f"(∑ {head}, {_within(body if whole else _infix('*', weight, body), _PRODUCT)})", _ATOM


def is_everything(members: s.Set) -> bool:
    """Whether it is `Omega`, as such or under an abbreviation."""
    return is_everything(members.body) if isinstance(members, s.DefinedSet) else members == s.OMEGA


def _shows_type(node: s.Node) -> bool:
    """Whether Lean can tell from the text that these numbers are in `R`."""
    if isinstance(node, s.Defined):
        return bool(node.spelling.lean and not node.arguments) or _shows_type(node.body)
    if isinstance(node, s.Aggregate):
        return _shows_type(node.body)
    known = isinstance(
        node, s.Scalar | s.Mass | s.Size | s.Value | s.Probability | s.Expectation | s.CorpusAverage
    )
    return known or (not isinstance(node, s.Indicator) and any(map(_shows_type, node.children)))


def _spelled(text: str) -> _Text:
    return text, _ATOM if " " not in text or re.fullmatch(r"\([^()]*\)", text) else _APPLICATION


def _within(text: _Text, least: int) -> str:
    return text[0] if text[1] >= least else f"({text[0]})"


def _infix(operator: str, left: _Text, right: _Text) -> _Text:
    level = _LEVELS[operator]
    first, second = level + (level <= _AND), level + (level >= _SUM or level == _IFF)
    return f"{_within(left, first)} {_SYMBOLS.get(operator, operator)} {_within(right, second)}", level
