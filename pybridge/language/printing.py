"""A tree as canonical text, which parses back to the same tree, and as LaTeX, which does too."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, assert_never, cast

from pybridge.language import syntax as s
from pybridge.language.enclosure import FUNCTIONS
from pybridge.language.spelling import GREEK

_BINDER, _IFF, _IMPLIES, _OR, _AND, _NOT, _RELATION, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(12)
_LEVELS = {
    **{"<->": _IFF, "->": _IMPLIES, "or": _OR, "and": _AND},
    **dict.fromkeys(("+", "-", "union"), _SUM),
    **dict.fromkeys(("*", "/", "&", "\\"), _PRODUCT),
}
_LATEX = {
    **{name: rf"\operatorname{{{name}}}" for name in FUNCTIONS},
    **{name: f"\\{name}" for name in (*GREEK, "Omega", "in", "forall", "exists", "min", "max", "ln", "exp")},
    **{"eps": r"\varepsilon", "<=": r"\le", ">=": r"\ge", "!=": r"\ne", "not in": r"\notin"},
    **{"->": r"\implies", "<->": r"\iff", "and": r"\land", "or": r"\lor", "not": r"\lnot"},
    **{"&": r"\cap", "\\": r"\setminus", "union": r"\cup", "sum": r"\sum"},
    **{"Pr": r"\Pr", "E": r"\mathbb{E}", "Var": r"\operatorname{Var}"},
    **{"Pr_X": r"\Pr_X", "E_X": r"\mathbb{E}_X", "Var_X": r"\operatorname{Var}_X", "{": r"\{", "}": r"\}"},
}


def to_text(node: s.Node | s.Defined[Any]) -> str:
    return _Text().show(cast(s.Node, node), _BINDER)


def to_latex(node: s.Node, given: str = "X") -> str:
    """For math mode, with amsmath and amssymb. `given` is what `Pr` and `E` are conditioned on."""
    return _Latex((given,) if given else ()).show(node, _BINDER)


def mean_name(mean: s.Probability | s.Expectation | s.CorpusAverage) -> str:
    """The word before the bracket: `Pr`, `E`, `Pr_X` or `E_X`."""
    word = "Pr" if isinstance(mean.children[0], s.Formula) else "E"
    return f"{word}_X" if isinstance(mean, s.CorpusAverage) else word


def _last_side(node: s.Node) -> s.Node | None:
    """The last term of `node`, if it can be printed as a chain of comparisons."""
    match node:
        case s.Comparison(_, _, last):
            return last
        case s.Connective("and", left, s.Comparison(_, middle, last)) if _last_side(left) == middle:
            return last
    return None


class _Text:
    def show(self, node: s.Node, least: int = _BINDER) -> str:
        text, level = self.layout(node)
        return text if level >= least else self.bracket(text)

    def layout(self, node: s.Node) -> tuple[str, int]:
        """The text, and how tightly its outermost operator binds."""
        show, word = self.show, self.word
        match node:
            case s.Scalar() | s.SetName() | s.Function():
                return self.name(node.name, node.spelling), _ATOM
            case s.Variable():
                return self.name(node.name, s.Spelling()), _ATOM
            case s.DefinedTerm() | s.DefinedFormula() | s.DefinedSet() | s.DefinedFunction():
                return self.defined(node)
            case s.Number(value):
                return str(value), _PRODUCT if value.denominator > 1 else _SIGN if value < 0 else _ATOM
            case s.Negative(operand):
                return "-" + show(operand, _POWER), _SIGN
            case s.Power(base, exponent):
                return self.power(base, s.Number(Fraction(exponent))), _POWER
            case s.Raised(_, base, exponent):
                return self.power(base, exponent), _POWER
            case s.Elementary(name) | s.Binary("min" | "max" as name):
                return word(name) + self.bracket(", ".join(map(show, node.children))), _ATOM
            case s.Indicator(event):
                return f"indicator({show(event)})", _ATOM
            case s.Value() | s.Mass():
                return show(node.function) + self.bracket(show(node.children[1])), _ATOM
            case s.Size(members):
                return f"|{show(members)}|", _ATOM
            case s.Aggregate(operator, variable, domain, body):
                return f"{operator}({show(variable)} in {show(domain)}, {show(body)})", _ATOM
            case s.Probability(body) | s.Expectation(body) | s.CorpusAverage(body):
                return self.average(mean_name(node), show(body), []), _ATOM
            case s.Surely(event):
                return self.layout(s.Comparison("=", s.Probability(event), s.ONE))
            case s.Comparison(relation, left, right):
                return f"{show(left, _SUM)} {word(relation)} {show(right, _SUM)}", _RELATION
            case s.Connective("and", first, s.Comparison(relation, _, last)) if _last_side(node):
                return f"{show(first, _RELATION)} {word(relation)} {show(last, _SUM)}", _RELATION
            case s.Member() | s.Same():
                return self.relation(node, "in" if isinstance(node, s.Member) else "=")
            case s.Not(s.Member() | s.Same() as denied):
                return self.relation(denied, "not in" if isinstance(denied, s.Member) else "!=")
            case s.Not(denied):
                return f"{word('not')} {show(denied, _ATOM)}", _NOT
            case s.Quantified():
                return self.quantified(node), _BINDER
            case s.Everything():
                return word("Omega"), _ATOM
            case s.Filter(variable, domain, body):
                return word("{") + f"{show(variable)} {word('in')} {show(domain)} : {show(body)}" + word(
                    "}"
                ), _ATOM
            case s.Binary() | s.Connective() | s.SetOperation():
                return self.infix(node)
            case _:
                assert_never(node)

    def infix(self, node: s.Binary | s.Connective | s.SetOperation) -> tuple[str, int]:
        if node.operator == "union" and self.word("union") == "union":
            return f"union({self.show(node.left)}, {self.show(node.right)})", _ATOM
        level = _LEVELS[node.operator]
        operator = node.operator if node.operator in "*/" else f" {self.word(node.operator)} "
        left = self.show(node.left, level + (level <= _IMPLIES))
        return left + operator + self.show(node.right, level + (level != _IMPLIES)), level

    def relation(self, node: s.Member | s.Same, symbol: str) -> tuple[str, int]:
        return f" {self.word(symbol)} ".join(map(self.show, node.children)), _RELATION

    def quantified(self, node: s.Quantified) -> str:
        variables, body = [node.variable], node.body
        while (
            isinstance(body, s.Quantified)
            and (body.quantifier, body.domain) == (node.quantifier, node.domain)
            and body.variable not in variables
            and node.domain.free.isdisjoint([*variables, body.variable])
        ):
            variables, body = [*variables, body.variable], body.body
        head = f"{', '.join(map(self.show, variables))} {self.word('in')} {self.show(node.domain)}"
        return f"{self.word(node.quantifier)} {head}: {self.show(body)}"

    def defined(self, node: s.Defined[Any]) -> tuple[str, int]:
        if not node.arguments:
            return self.name(node.name, node.spelling), _ATOM
        if node.name == "^":
            return self.layout(s.Raised("power", *node.arguments))  # type: ignore[arg-type]
        first, *rest = shown = list(map(self.show, node.arguments))
        if node.name == s.APPLICATION or node.own:
            head, shown = (self.name(node.name, node.spelling), shown) if node.own else (first, rest)
            return head + self.bracket(", ".join(shown)), _ATOM
        if "[" in node.name:
            return self.average(node.name.partition("[")[0], first, rest), _ATOM
        return self.call(node.name, node.spelling, shown), _ATOM

    def call(self, name: str, spelling: s.Spelling, arguments: list[str]) -> str:
        return f"{name}({', '.join(arguments)})"

    def average(self, name: str, body: str, given: list[str]) -> str:
        return f"{name}[{' | '.join([body, *given])}]"

    def power(self, base: s.Node, exponent: s.Node) -> str:
        return f"{self.show(base, _ATOM)}^{self.show(exponent, _ATOM)}"

    def name(self, name: str, spelling: s.Spelling) -> str:
        return name

    def word(self, text: str) -> str:
        return text

    def bracket(self, text: str) -> str:
        return f"({text})"


@dataclass(frozen=True)
class _Latex(_Text):
    given: tuple[str, ...]
    in_fraction: bool = False

    def layout(self, node: s.Node) -> tuple[str, int]:
        show = self.show
        match node:
            case s.Number(value) if value > 1 and value.denominator in (20, 25, 50, 100):
                # 2.42, which nobody knows as 121/50.
                return f"{value // 1}.{int(value % 1 * 100):02}", _ATOM
            case s.Number(value) if value.denominator > 1 and not self.in_fraction:
                fraction = rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
                return (fraction, _POWER) if value > 0 else ("-" + fraction, _SIGN)
            case s.Binary("/", left, right) if not self.in_fraction:
                return rf"\frac{{{self.flat(left)}}}{{{self.flat(right)}}}", _POWER
            case s.Binary("/", left, right):
                # Only what the grammar takes as one factor can follow a slash bare.
                return f"{show(left, _PRODUCT)}/{show(right, _POWER)}", _PRODUCT
            case s.Binary("*", left, right):
                first, second = show(left, _PRODUCT), show(right, _POWER)
                unclear = (
                    second[0].isdigit() or second.startswith(r"\frac") or "/" in first or r"\cdot" in first
                )
                return first + (r" \cdot " if unclear else r"\,") + second, _PRODUCT
            case s.Elementary("sqrt", operand):
                return rf"\sqrt{{{show(operand)}}}", _ATOM
            case s.Indicator(event):
                return rf"\mathbf{{1}}\left[{show(event)}\right]", _ATOM
            case s.Aggregate(operator, variable, domain, body):
                index = rf"{show(variable)} \in {self.flat(domain)}"
                least = _SUM if isinstance(body, s.Aggregate) else _PRODUCT
                return f"{self.word(operator)}_{{{index}}} {show(body, least)}", _SUM
        return super().layout(node)

    def infix(self, node: s.Binary | s.Connective | s.SetOperation) -> tuple[str, int]:
        if isinstance(node, s.Binary) and isinstance(node.right, s.Aggregate):
            return f"{self.show(node.left, _SUM)} {node.operator} {self.show(node.right)}", _SUM
        if isinstance(node, s.SetOperation) or node.operator in ("->", "<->"):
            # A reader takes a ⟹ b ⟹ c for a chain, and knows no order among the operations on sets.
            is_run = node.operator in ("&", "union") and getattr(node.left, "operator", "") == node.operator
            least = _ATOM if isinstance(node, s.SetOperation) else _OR
            left, right = self.show(node.left, _BINDER if is_run else least), self.show(node.right, least)
            return f"{left} {self.word(node.operator)} {right}", _LEVELS[node.operator]
        return super().infix(node)

    def flat(self, node: s.Node) -> str:
        """With slashes, for a place that is too low for a fraction."""
        return replace(self, in_fraction=True).show(node)

    def call(self, name: str, spelling: s.Spelling, arguments: list[str]) -> str:
        if spelling.latex:
            return spelling.latex.format(*arguments)
        return rf"\operatorname{{{name}}}" + self.bracket(", ".join(arguments))

    def average(self, name: str, body: str, given: list[str]) -> str:
        conditions = ", ".join(given if name.endswith("_X") else [*self.given, *given])
        return (
            rf"{self.word(name)}\left[{body}" + rf" \,\middle|\, {conditions}" * bool(conditions) + r"\right]"
        )

    def power(self, base: s.Node, exponent: s.Node) -> str:
        text = self.show(base, _ATOM)
        # The square of max|V| is not the maximum of |V|^2 to a reader.
        if text.startswith((r"\max|", r"\min|")) or ("^" in text and text.endswith("}")):
            text = self.bracket(text)
        return f"{text}^{{{self.flat(exponent)}}}"

    def name(self, name: str, spelling: s.Spelling) -> str:
        if spelling.latex:
            return spelling.latex
        stem, _, rest = name.partition("_")
        if "_" in rest:
            return r"\mathrm{" + name.replace("_", r"\_") + "}"
        letters = stem if len(stem) == 1 else _LATEX[stem] if stem in GREEK else rf"\mathrm{{{stem}}}"
        return letters + (f"_{{{rest}}}" if rest else "")

    def word(self, text: str) -> str:
        return _LATEX.get(text, text)

    def bracket(self, text: str) -> str:
        return rf"\left({text}\right)" if r"\frac" in text or r"\sum" in text else f"({text})"
