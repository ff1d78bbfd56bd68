"""A claim at two values of `c`, in an arbitrary world and at arbitrary statements.

The quantities are unrelated numbers in their ranges, so what is shown holds of every witness. A sum, an
average or a quantifier keeps any inequality that holds of what it is taken over.
"""

from collections.abc import Iterable
from typing import assert_never

from pybridge.engines.summaries import WORLD_QUANTITIES, Summary
from pybridge.language import syntax as s
from pybridge.language.analysis import N, rewrite, walk_unfolded
from pybridge.language.signature import UNKNOWN
from pybridge.sharpen.limit import mentions_c
from pybridge.solver.solving import find
from pybridge.solver.terms import Script, Truth, Value, ascending, choose, compare, iff, negate
from pybridge.solver.translate import Statement, Translation, Untranslatable, Values

_SECONDS = 2
#: Each is between 0 and 1, which its definition shows only by summing a distribution.
_SHARES = WORLD_QUANTITIES | {Summary.ERROR, Summary.IIV_ERROR, Summary.GAP}
#: No text has this name for a statement.
ANY = s.Variable(" ")


def renamed(node: N, old: s.Variable, new: s.Variable) -> N:
    if old != new and new in walk_unfolded(node):
        raise Untranslatable(node)
    return rewrite(node, lambda part: new if part == old else part)


def _on(domain: s.Set, statement: s.Variable, term: s.Term) -> s.Term:
    return s.Binary("*", s.Indicator(s.Member(statement, domain)), term)


class Pair:
    def __init__(self, sizes: Values) -> None:
        self.script = Script()
        self.c = self.script.real("c"), self.script.real("c")
        self.sides = [_Side(self, {**sizes, UNKNOWN: c}, index) for index, c in enumerate(self.c)]
        self._known: dict[s.Node, tuple[Value, Value]] = {}

    def never(self, truth: Truth) -> bool:
        script = self.script.copy()
        script.require(truth)
        return find(script, _SECONDS).status == "unsat"

    def unknown(
        self, node: s.Node, inside: s.Term | None = None, levels: Iterable[int] = (0, 1)
    ) -> tuple[Value, Value]:
        """It grows with `inside`, and stays on the same side as that of each of the `levels`."""
        if node not in self._known:
            first = self.script.real()
            values = self._known[node] = first, self.script.real() if mentions_c(node) else first
            parts = [side.value(inside) for side in self.sides if inside]
            facts: list[tuple[Value, ...]] = (
                [(parts[0], parts[1], *values)] if parts and values[0] != values[1] else []
            )
            facts += [
                (x, n, y, n) for x, y in zip(parts, dict.fromkeys(values), strict=False) for n in levels
            ]
            for a, b, outer_a, outer_b in facts:
                relations = (each for each in ("<=", ">=") if self.never(negate(compare(a, each, b))))
                self.script.require(*(compare(outer_a, each, outer_b) for each in relations))
        return self._known[node]


class _Side(Translation):
    def __init__(self, pair: Pair, known: Values, index: int) -> None:
        super().__init__(pair.script, known)
        self._pair, self._index = pair, index

    def _unknown(self, node: s.Node, inside: s.Term | None = None, levels: Iterable[int] = (0, 1)) -> Value:
        return self._pair.unknown(node, inside, levels)[self._index]

    def _share(self, value: Value) -> Value:
        self.script.require(ascending(0, value, 1))
        return value

    def average(self, term: s.Probability | s.Expectation) -> Value:
        return self._unknown(term, s.Indicator(term.event) if isinstance(term, s.Probability) else term.term)

    def quantity(self, term: s.Quantity, world: int) -> Value:
        if term in self.shared:
            return self.shared[term]
        if term in _SHARES:
            return self._share(self._unknown(term))
        match term:
            case s.Scalar():
                return self._unknown(term, None if term.own else s.ONE, (0,))
            case s.Value():
                return self._share(self._unknown(term)) if term.function.distribution else self._unknown(term)
            case s.Mass(function, members):
                mass = self._unknown(term, _on(members, ANY, s.Value(function, ANY)), (0,))
                return self._share(mass) if function.distribution else mass
            case s.Size(members):
                return self._unknown(term, s.Indicator(s.Member(ANY, members)), (0,))
            case s.Aggregate(operator, variable, domain, body):
                grows = operator == "sum" or not mentions_c(domain)
                return self._unknown(term, _on(domain, variable, body) if grows else None, (0,))
            case s.Indicator(event):
                return choose(self.truth(event), 1, 0)
            case s.Raised(_, base, exponent):
                if self._pair.never(negate(self.value(base) > 0)):
                    return self._elementary(
                        s.Elementary("exp", s.Binary("*", exponent, s.Elementary("ln", base)))
                    )
                return self._unknown(term)
            case s.Elementary():
                return self._elementary(term)
            case s.CorpusAverage(body):
                if any(known.level is not s.Level.FIXED for known in self.shared):
                    raise Untranslatable(term)
                return self._unknown(term, s.Indicator(body) if isinstance(body, s.Formula) else body)
            case s.DefinedTerm():
                return self.value(term.body)
        assert_never(term)

    def _elementary(self, term: s.Elementary) -> Value:
        value, operand = self._unknown(term, term.operand, ()), self.value(term.operand)
        if term.function == "ln":
            self.script.require(iff(value >= 0, operand >= 1), iff(value > 0, operand > 1))
        else:
            self.script.require(
                value > 0 if term.function == "exp" else iff(value > 0, operand > 0), value >= 0
            )
        return value

    def statement(self, formula: Statement, world: int) -> Truth:
        match formula:
            case s.DefinedFormula():
                return self.truth(formula.body)
            case s.Surely(event):
                return self._unknown(formula, s.Indicator(event), ()) > 0
            case s.Quantified(quantifier, variable, domain, body):
                each = s.Connective(
                    "->" if quantifier == "forall" else "and", s.Member(variable, domain), body
                )
                return self._unknown(formula, s.Indicator(each), ()) > 0
            case s.Member(statement, members) if mentions_c(members):
                return self.truth(_membership(statement, members))
            case s.Member(_, s.Everything()):
                return True
            case s.Member() | s.Same():
                return self._unknown(formula) > 0
        assert_never(formula)


def _membership(y: s.Variable, members: s.Set) -> s.Formula:
    match members:
        case s.DefinedSet():
            return s.Member(y, members.body)
        case s.Filter(variable, domain, body):
            return s.Connective("and", s.Member(y, domain), renamed(body, variable, y))
        case s.SetOperation(operator, left, right):
            second = s.Not(s.Member(y, right)) if operator == "\\" else s.Member(y, right)
            return s.Connective("or" if operator == "union" else "and", s.Member(y, left), second)
        case s.Everything() | s.SetName():
            return s.Member(y, members)
    assert_never(members)
