"""From the grammar's tree to the typed one: names are looked up, and what might be misread is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from itertools import count, pairwise
from typing import Any, NoReturn, cast

from lark import Token, Tree

from pybridge.language import syntax as s
from pybridge.language.analysis import applied, conjunction, names, walk_unfolded
from pybridge.language.scope import Scope, is_general
from pybridge.language.signature import UNKNOWN
from pybridge.language.spelling import GAP, ClaimError, Respelled
from pybridge.language.tokens import OF_PRIOR

MAX_DEPTH = 100
MAX_DIGITS = 50
MAX_EXPONENT = 64
MAX_BINDERS = 4
TOO_DEEP = f"the claim is nested too deeply; the limit is {MAX_DEPTH} levels"

_CONNECTIVES: dict[str, Any] = {
    "equivalence": "<->",
    "implication": "->",
    "disjunction": "or",
    "conjunction": "and",
}
_BINDERS: dict[str, Any] = {
    **{name: partial(s.Aggregate, name) for name in ("sum", "min", "max")},
    **{name: partial(s.Quantified, name) for name in ("forall", "exists")},
    "filter": s.Filter,
}
_RELATIONS: dict[str, Any] = {"==": "=", "<>": "!="}
_SET_OPERATORS: dict[str, Any] = {"MEET": "&", "WITHOUT": "\\", "UNION": "union"}
_SORTS = {
    "a number": s.Term,
    "true or false": s.Formula,
    "a set": s.Set,
    "a function": s.AnyFunction,
    "a statement": s.Variable,
}
_REMEDIES = {
    ("true or false", "a number"): "; Pr[...] gives its probability",
    ("a set", "a number"): "; |A| is its size, g(A) its mass, and A \\ B a difference",
    ("a function", "a number"): "; apply it to a set or a statement",
}
OUTSIDE = (
    "this must stand inside Pr_X[...] or E_X[...]: a claim with those, sr or count is about a random corpus, "
    "and outside them stand only numbers, parameters, K, n and |Omega|"
)


class UnknownName(ClaimError):
    """The name may belong to another model."""

    name = ""


@dataclass(frozen=True, kw_only=True)
class Reader(Scope):
    """A reader of one place in a text. What stands under a binder or a mean gets a reader of its own."""

    plain: Respelled
    allow_unknown: bool
    before_corpus: bool
    """Whether nothing that depends on the corpus may stand here."""

    def fail(self, reason: str, place: Tree[Token] | Token) -> NoReturn:
        raise self.plain.error(reason, _start(place))

    def unknown(self, name: str, place: Token, reason: str = "") -> NoReturn:
        advice = reason or self.vocabulary.advice(name, dict(self.bound))
        position = self.plain.origin[_start(place)]
        error = UnknownName(f"unknown name {name[:40]!r}; {advice}", self.plain.typed, position)
        error.name = name
        raise error

    def check_names(self, scanned: Sequence[Token]) -> None:
        """A single letter may well be bound, so only words are judged."""
        for each in scanned:
            if each.type == "NAME" and len(each) > 2 and self.find(each) is None:
                self.unknown(str(each), each)

    def typed(self, tree: Tree[Token], depth: int, wanted: str) -> Any:
        node = self.node(tree, depth + 1)
        if (found := _sort(node)) != wanted:
            needed = "a comparison such as `... >= 0`" if wanted == "true or false" else wanted
            self.fail(f"this is {found}, where {needed} is needed{_REMEDIES.get((found, wanted), '')}", tree)
        if self.before_corpus and isinstance(node, s.Term | s.Formula) and not node.is_of_numbers:
            raise UnknownName(OUTSIDE, self.plain.typed, self.plain.origin[_start(tree)])
        return node

    def formula(self, tree: Tree[Token], depth: int) -> s.Formula:
        return cast(s.Formula, self.typed(tree, depth, "true or false"))

    def term(self, tree: Tree[Token], depth: int) -> s.Term:
        return cast(s.Term, self.typed(tree, depth, "a number"))

    def node(self, tree: Tree[Token], depth: int) -> s.Node:
        if depth > MAX_DEPTH:
            self.fail(TOO_DEEP, tree)
        parts: list[Any] = tree.children
        if tree.data in _CONNECTIVES:
            if tree.data == parts[1].data == "equivalence":
                self.fail("a <-> b <-> c is ambiguous: add brackets, or use `and`", parts[1])
            return s.Connective(_CONNECTIVES[tree.data], *(self.formula(part, depth) for part in parts))
        return cast(s.Node, getattr(self, f"_{tree.data}")(depth, *parts))

    def _group(self, depth: int, inner: Tree[Token]) -> s.Node:
        return self.node(inner, depth + 1)

    def _number(self, _: int, token: Token) -> s.Number:
        digits, _e, exponent = token.partition("e")
        if len(exponent) > MAX_DIGITS or len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
            self.fail(f"the number is too long; the limit is {MAX_DIGITS} digits", token)
        return s.Number(Fraction(token))

    def _name(self, _: int, token: Token) -> s.Node:
        node = self.find(token)
        if node is None:
            self.unknown(str(token), token, "it needs its arguments" * bool(self.forms(token)))
        if is_general(node):
            self.fail(f"{token} needs its arguments", token)
        return self.without_unknown(node, token)

    def without_unknown(self, node: s.Node, token: Token) -> s.Node:
        if not self.allow_unknown and isinstance(node, s.Scalar | s.Defined) and UNKNOWN in names(node):
            self.fail("c is the unknown of `innovation sharpen`; put a number in its place", token)
        return node

    def _negated(self, depth: int, operand: Tree[Token]) -> s.Not:
        return s.Not(self.formula(operand, depth))

    def _chain(self, depth: int, *parts: Any) -> s.Formula:
        if len(parts) > 3 and any(relation.type != "RELATION" for relation in parts[1::2]):
            self.fail("`in` cannot be part of a chain; use `and`", parts[3])
        sides, relations = parts[::2], [_RELATIONS.get(part, str(part)) for part in parts[1::2]]
        if parts[1].type != "RELATION":
            member = s.Member(
                self.typed(sides[0], depth, "a statement"), self.typed(sides[1], depth, "a set")
            )
            return member if parts[1].type == "IN" else s.Not(member)
        if sides[0].data == "name" and isinstance(self.find(sides[0].children[0]), s.Variable):
            if len(sides) > 2 or relations[0] not in ("=", "!="):
                self.fail("two statements are compared by = or != only", parts[1])
            same = s.Same(*(self.typed(side, depth, "a statement") for side in sides))
            return same if relations[0] == "=" else s.Not(same)
        terms = [self.term(side, depth) for side in sides]
        return conjunction(map(s.Comparison, relations, terms, terms[1:]))

    def _signed(self, depth: int, sign: Token, tree: Tree[Token]) -> s.Term:
        operand = self.term(tree, depth)
        return s.Negative(operand) if sign == "-" else operand

    def _sum(self, depth: int, left: Tree[Token], operator: Token, right: Tree[Token]) -> s.Node:
        if operator.type in _SET_OPERATORS:
            sets = (self.typed(side, depth, "a set") for side in (left, right))
            return s.SetOperation(_SET_OPERATORS[operator.type], *sets)
        return _binary(str(operator), self.term(left, depth), self.term(right, depth))

    def _product(self, depth: int, left: Tree[Token], operator: Token, right: Any) -> s.Node:
        self.refuse_open_argument(left)
        self.refuse_open_exponent(_last_factor(left), operator)
        divisor = right
        while divisor.data in ("signed", "over"):
            divisor = divisor.children[-1]
        if operator == "/" and (divisor.data == "product" or right.data != "over"):
            if divisor.data == "adjacent":
                self.refuse_label(divisor.children[1])
            if divisor.data in ("adjacent", "product"):
                self.fail("a/bc is ambiguous: write a/(b*c) or (a/b)*c", divisor)
        return self._sum(depth, left, operator, right)

    def _fraction(self, depth: int, top: Tree[Token], bottom: Tree[Token]) -> s.Term:
        return _binary("/", self.term(top, depth), self.term(bottom, depth))

    def _adjacent(self, depth: int, first: Any, second: Any) -> s.Term:
        self.refuse_open_argument(first)
        self.refuse_label(first)
        self.refuse_label(second)
        if re.search(f"[{GAP}\\t\\n\\r]", self.plain.text[first.meta.end_pos : second.meta.start_pos]):
            self.fail("this stands apart from the formula: remove it, or put an operator before it", second)
        last, start = _last_factor(first), self.plain.origin[_start(second)]
        joint = self.plain.typed[start - 1 : start + 1]
        if last.data == "power" and _may_run_on(last, joint):
            self.fail("a^bc is ambiguous: write a^(b*c) or (a^b)*c", second)
        left, right = self.term(first, depth), self.term(second, depth)
        base = second.children[0] if second.data == "power" else second
        if last.data == "name" and re.fullmatch(r"\w\(", joint) and _is_bracketed_name(base):
            self.fail(f"{last.children[0]} is a number, not a function: write * for a product", second)
        if self.is_open_mean(last) and right.level >= (
            s.Level.CORPUS if "X" in last.children[0] else s.Level.WORLD
        ):
            self.fail("E(a)b is ambiguous: write E[a*b] or E[a]*b", second)
        mixed = base.data == "fraction" and isinstance(left, s.Number) and isinstance(right, s.Number)
        if base.data == "number" or mixed:
            self.fail("an operator is missing before this number", second)
        return s.Binary("*", left, right)

    def refuse_label(self, factor: Any) -> None:
        """Beside a formula, `(3)`, `(2b)`, `[7]` and `1.` number it; they do not multiply it."""
        text = self.plain.text[factor.meta.start_pos : factor.meta.end_pos]
        apart = self.plain.text[factor.meta.start_pos - 1 :][:1] in (" ", "\t", "\n", GAP)
        label = r"\d+([.-]\d+)*[a-z]?" if apart else r"\d+(\.\d+)*"
        if re.fullmatch(rf"[(\[{{]\s*{label}\s*[)\]}}]|\d+\.", text):
            self.fail(f"{text} looks like an equation's number: remove it, or multiply with *", factor)

    def refuse_open_argument(self, tree: Any) -> None:
        tree = _last_factor(tree)
        if tree.data in ("elementary", "based") and tree.children[-1].data != "group":
            self.fail(
                "it is not clear where the argument ends: add brackets",
                tree,
            )

    def refuse_open_exponent(self, last: Any, operator: Token) -> None:
        """Whoever writes `e^-n/8` or `2^-n/2` may mean all of it as the exponent; `10^-3/K` is clear."""
        match last.data, last.children:
            case "power", [base, Tree(children=[_, exponent])] if _is_e(base) or (
                operator == "/" and exponent.data != "number"
            ):
                self.fail("it is not clear where this exponent ends: write a^(-b/c) or a^(-b)/c", operator)

    def is_open_mean(self, tree: Any) -> bool:
        """In `E(a)^2` the brackets may be those of `(a)^2`. Square ones are the mean's own."""
        return tree.data == "average" and tree.children[0][0] == "E" and self.last_character(tree) != "]"

    def last_character(self, tree: Tree[Token]) -> str:
        return self.plain.text[tree.meta.end_pos - 1]

    def _power(self, depth: int, tree: Any, raised: Any) -> s.Node:
        self.refuse_open_argument(tree)
        if self.is_open_mean(tree):
            self.fail("E(a)^b is ambiguous: write E[a^b] or E[a]^b", raised)
        # LaTeX does not show these braces.
        if (
            tree.data in ("elementary", "based")
            and tree.children[0] != "sqrt"
            and self.last_character(tree) == "}"
        ):
            self.fail("ln{a}^b is ambiguous: write ln(a^b) or ln(a)^b", raised)
        exponent = self.term(raised.children[-1], depth)
        exponent = s.Negative(exponent) if len(raised.children) == 2 else exponent
        if _is_e(tree) and self.find("e") is None:
            return s.Elementary("exp", exponent)
        base, sign, literal = self.term(tree, depth), 1, exponent
        while isinstance(literal, s.Negative):
            sign, literal = -sign, literal.operand
        if not isinstance(literal, s.Number) or literal.value.denominator != 1:
            return s.Raised("power", base, exponent)
        if literal.value > MAX_EXPONENT:
            self.fail(f"the exponent is too large; the limit is {MAX_EXPONENT}", raised)
        power = s.Power(base, int(literal.value))
        return power if sign * literal.value >= 0 else s.Binary("/", s.ONE, power)

    def _elementary(self, depth: int, name: Any, operand: Tree[Token]) -> s.Term:
        if name == "sqrt" and self.plain.text[_start(operand)] == "[":
            self.fail("write a root other than the square root as a power, such as x^(1/3)", operand)
        return s.Elementary("ln" if name == "log" else name.value, self.term(operand, depth))

    def _based(self, depth: int, _: Token, base: Tree[Token], operand: Tree[Token]) -> s.Term:
        natural = s.Elementary("ln", self.term(operand, depth))
        if _is_e(base.children[0] if base.data == "group" else base) and self.find("e") is None:
            return natural
        return s.Binary("/", natural, s.Elementary("ln", self.term(base, depth)))

    def _base_last(self, depth: int, name: Token, operand: Tree[Token], base: Tree[Token]) -> s.Term:
        if name != "log":
            self.fail(f"{name} takes one number; log(x, b) is the logarithm to base b", base)
        self.refuse_thousands(operand, base)
        return self._based(depth, name, base, operand)

    def refuse_thousands(self, before: Tree[Token], number: Tree[Token]) -> None:
        if re.fullmatch(r"\d,\d{3}\D?", self.plain.text[before.meta.end_pos - 1 : _start(number) + 4]):
            self.fail("this comma may be part of a number: remove it, or put a space after it", number)

    def _bars(self, depth: int, inner: Tree[Token]) -> s.Node:
        node = self.node(inner, depth + 1)
        if isinstance(node, s.Set):
            return s.Size(node)
        return self.apply("abs", [node if isinstance(node, s.Term) else self.term(inner, depth)], inner)

    def _average(self, depth: int, token: Token, body: Tree[Token], *given: Any) -> s.Node:
        if token.endswith("_X") and not self.vocabulary.signature.corpus_averages:
            self.unknown(str(token), token, "this model has no chance over the corpus")
        node = replace(self, before_corpus=False).average(depth, token, body, given)
        if token.endswith("_X") and node.free:
            self.fail(f"{token} cannot mention a statement that is bound outside it", token)
        return node

    def average(self, depth: int, token: Token, body: Tree[Token], given: Sequence[Any]) -> s.Node:
        name = token.removesuffix(OF_PRIOR)
        inner = self.formula(body, depth) if name.startswith("Pr") else self.term(body, depth)
        conditions = [each for each in given if (each.data, each.children[0]) != ("name", "X")]
        if name.endswith("_X") and len(conditions) < len(given):
            self.fail(f"{name} is over the corpus, so it cannot be given X", token)
        if name != token and len(conditions) == len(given):
            self.fail(f"without `| X` this is over the prior; {name}[...] is given the corpus", token)
        if conditions:
            condition = conjunction(self.formula(each, depth) for each in conditions)
            return self.apply(f"{name}[|]", [inner, condition], token)
        if name.startswith("Var"):
            return self.apply(f"{name}[]", [inner], token)
        if name.endswith("_X"):
            return s.CorpusAverage(inner)
        return s.Probability(inner) if isinstance(inner, s.Formula) else s.Expectation(inner)

    def _call(self, depth: int, token: Any, *arguments: Any) -> s.Node:
        name, first = str(token), arguments[0]
        if name in ("sum", "min", "max") and len(arguments) == 2 and (head := self.head(first, name)):
            return self.binder(name, *head, arguments[1], depth)
        if name in ("min", "max", "union") and len(arguments) > 1:
            if name == "union":
                sets = (self.typed(each, depth, "a set") for each in arguments)
                return reduce(lambda a, b: s.SetOperation("union", a, b), sets)  # type: ignore[no-any-return]
            for before, number in pairwise(arguments[:-1] if len(arguments) == 2 else arguments):
                self.refuse_thousands(before, number)
            return reduce(lambda a, b: _binary(name, a, b), (self.term(each, depth) for each in arguments))
        if name == "indicator" and len(arguments) == 1:
            return s.Indicator(self.formula(first, depth))
        if isinstance(found := self.find(name), s.AnyFunction) and len(arguments) == 1:
            return self.without_unknown(self.at(found, first, depth), token)
        if isinstance(found, s.Defined) and is_general(found):
            if len(arguments) != len(found.arguments):
                self.fail(f"{name} takes {len(found.arguments)} argument(s)", token)
            given = [self.typed(x, depth, _sort(y)) for x, y in zip(arguments, found.arguments, strict=True)]
            for tree, argument, parameter in zip(arguments, given, found.arguments, strict=True):
                if _is_drawn_again(argument, parameter, found.body):
                    self.fail(f"it is not clear whether {name} averages over this too: write it out", tree)
            return self.without_unknown(self.vocabulary.instance(found, given), token)
        if name in ("sum", "min", "max"):
            self.fail(f"write {name}(y in A, ...)" + f" or {name}(a, b)" * (name != "sum"), token)
        return self.apply(name, [self.node(each, depth + 1) for each in arguments], token)

    def _applied(self, depth: int, *parts: Any) -> s.Term:
        function = self._call(depth, *parts[:-1])
        assert isinstance(function, s.AnyFunction)
        return self.at(function, parts[-1], depth)

    def at(self, function: s.AnyFunction, tree: Tree[Token], depth: int) -> s.Term:
        argument = self.node(tree, depth + 1)
        if not isinstance(argument, s.Variable | s.Set):
            self.fail(f"{function.name} takes a set or a bound statement", tree)
        return applied(function, argument)

    def apply(self, name: str, arguments: list[s.Node], place: Tree[Token] | Token) -> s.Node:
        form = self.vocabulary.form(name, len(arguments))
        if form is None:
            self.fail(f"{name} cannot be used with {len(arguments)} argument(s) here", place)
        is_of_functions = any(f"{name}(y)" in form.body for name in form.parameters)
        if is_of_functions and not all(isinstance(each, s.AnyFunction) for each in arguments):
            self.fail(f"{form.name} takes functions, such as p or coarsen(p, g)", place)
        try:
            return self.vocabulary.apply(form, arguments)
        except ClaimError:
            self.fail(f"{form.name}({', '.join(form.parameters)}) is {form.body}; this does not fit", place)

    def head(self, tree: Any, operator: str = "") -> tuple[list[Token], Tree[Token] | None] | None:
        """The variable and the set of `y in A`; or of a bare `y`, unless it could be a number."""
        parts = tree.children
        if tree.data == "chain" and len(parts) == 3 and parts[1].type == "IN" and parts[0].data == "name":
            return parts[0].children, parts[2]
        if tree.data == "name" and (operator in ("", "sum") or self.find(parts[0]) is None):
            return parts, None
        return None

    def _builder(self, depth: int, head: Tree[Token], body: Tree[Token]) -> s.Node:
        if not (found := self.head(head)):
            self.fail("a set is written {y in A : ...}", head)
        return self.binder("filter", *found, body, depth)

    def _quantified(self, depth: int, quantifier: Token, variables: Any, *rest: Any) -> s.Node:
        return self.binder(
            str(quantifier), variables.children, rest[1] if rest[1:] else None, rest[-1], depth
        )

    def _over(self, depth: int, token: Token, index: Any, body: Tree[Token]) -> s.Node:
        variables, *rest = index.children if index.data == "index" else [index]
        domain, *conditions = rest[1:] if rest and isinstance(rest[0], Token) else [None, *rest]
        if conditions and len(variables.children) > 1:
            self.fail("give each statement a sum or a maximum of its own", index)
        return self.binder(token[:3], variables.children, domain, body, depth, *conditions)

    def binder(
        self, kind: Any, variables: list[Token], over: Any, body: Any, depth: int, condition: Any = None
    ) -> s.Node:
        domain: s.Set = s.OMEGA if over is None else self.typed(over, depth, "a set")
        # A new statement must not capture one that the set, or an argument of this definition, mentions.
        taken = {y.name for node in (domain, *self.local.values()) for y in node.free}
        inner = self
        for token in variables:
            if len(inner.bound) >= MAX_BINDERS:
                self.fail(f"this is too deep to search; the limit is {MAX_BINDERS} bound statements", token)
            if variables.count(token) > 1:
                self.fail(f"{token} is bound twice", token)
            renamed = {y.name for typed, y in inner.bound if typed != y.name}
            hides = token in renamed or (token in taken and (self.local or len(variables) > 1))
            others = (f"{token}_{index}" for index in count(len(inner.bound)))
            unused = (x for x in others if x not in taken | renamed and not inner.find(x))
            variable = s.Variable(next(unused) if hides else str(token))
            inner = replace(inner, bound=(*inner.bound, (str(token), variable)))
        if condition is not None:
            domain = s.Filter(variable, domain, inner.formula(condition, depth))
        result: Any = (inner.term if kind in ("sum", "min", "max") else inner.formula)(body, depth)
        for token, (_, variable) in zip(reversed(variables), reversed(inner.bound), strict=False):
            if over is None and condition is None and variable not in result.free:
                unbound = "nothing here depends on it as a statement, so it is not bound"
                self.unknown(str(token), token, self.vocabulary.signature.refused.get(token, unbound))
            result = _BINDERS[kind](variable, domain, result)
        return cast(s.Node, result)


def _sort(node: s.Node) -> str:
    return next(words for words, sort in _SORTS.items() if isinstance(node, sort))  # type: ignore[arg-type]


def _is_drawn_again(argument: s.Node, parameter: s.Node, body: s.Node) -> bool:
    """With `tail(a) = Pr[g(H) >= a]`, `tail(g(H))` is a p-value to a reader, and 1 once it is written out."""
    least = {s.Probability: s.Level.WORLD, s.Expectation: s.Level.WORLD, s.CorpusAverage: s.Level.CORPUS}
    means = (x for x in walk_unfolded(body) if type(x) in least and parameter in x.names)
    return any(min(argument.level, x.children[0].level) >= least[type(x)] for x in means)


def _start(place: Tree[Token] | Token) -> int:
    return (place.meta.start_pos if isinstance(place, Tree) else place.start_pos) or 0


def _last_factor(tree: Any) -> Any:
    while tree.data in ("adjacent", "product", "signed"):
        tree = tree.children[-1]
    return tree


def _is_e(tree: Any) -> bool:
    return bool(tree.data == "name" and tree.children[0] == "e")


def _is_bracketed_name(tree: Any) -> bool:
    return bool(tree.data == "group" and tree.children[0].data == "name")


def _may_run_on(power: Any, joint: str) -> bool:
    """Whether the next factor may belong to the exponent. `joint` has the characters on either side."""
    base, raised = power.children
    *sign, exponent = raised.children
    if exponent.data != "number":
        return bool(sign) or exponent.data != "group"
    # K^2|U| and K^2(n + 1) are products to everyone; 2^2K and K^2n may have lost their braces.
    is_plain = not (sign or _is_e(base) or base.data == "number") and joint[-1] in "(|\\"
    # LaTeX's thin spaces end in these marks.
    return not (is_plain or joint[0].isspace() or joint[0] in ",;:")


def _binary(operator: Any, left: s.Term, right: s.Term) -> s.Term:
    if operator == "/" and isinstance(left, s.Number) and isinstance(right, s.Number) and right.value:
        quotient = left.value / right.value
        if max(quotient.numerator, quotient.denominator) < 10**MAX_DIGITS:
            return s.Number(quotient)
    return s.Binary(operator, left, right)
