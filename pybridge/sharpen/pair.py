"""A claim at two values of `c`, in an arbitrary world and at arbitrary statements.

The quantities are unrelated numbers in their ranges, so what is shown holds of every witness. A sum, an
average or a quantifier keeps any inequality that holds of what it is taken over.
"""

from collections.abc import Iterable, Mapping
from itertools import pairwise, product

from pybridge.engines.refute.amounts import Amount, plain
from pybridge.engines.refute.instance import Declined
from pybridge.engines.refute.numbers import Numbers
from pybridge.language import syntax as s
from pybridge.language.placement import NOTHING, Bound
from pybridge.language.signature import UNKNOWN
from pybridge.language.signs import Signs
from pybridge.proof.lowering import membership, renamed
from pybridge.sharpen.limit import mentions_c
from pybridge.solver.solving import find
from pybridge.solver.terms import Script, Truth, Value, all_of, compare, iff, minus, negate

_SECONDS = 2
#: No text has this name for a statement.
ANY = s.Variable(" ")


class Pair:
    def __init__(self, sizes: Mapping[s.Quantity, Value]) -> None:
        self.script = Script()
        self.c = self.script.real(), self.script.real()
        self.sides = [_Side(self, {**sizes, UNKNOWN: c}, index) for index, c in enumerate(self.c)]
        self._known: dict[s.Node, tuple[Value, Value]] = {}

    def never(self, truth: Truth) -> bool:
        return find(all_of([self.script.formula, truth]), _SECONDS).status == "unsat"

    def unknown(self, node: s.Node, inside: s.Term | None, levels: Iterable[int] = ()) -> tuple[Value, Value]:
        """It grows with `inside`, and stays on the same side as that of each of the `levels`."""
        if node not in self._known:
            first = self.script.real()
            values = self._known[node] = first, self.script.real() if mentions_c(node) else first
            ends = [
                (side.value(inside), x)
                for side, x in zip(self.sides, dict.fromkeys(values), strict=False)
                if inside
            ]
            others: list[tuple[tuple[Value, Value], ...]] = [
                *product(ends, ((n, n) for n in levels)),
                *pairwise(ends),
            ]
            for ((a, outer_a), (b, outer_b)), relation in product(others, ("<=", ">=")):
                if self.never(negate(compare(a, relation, b))):
                    self.script.require(compare(outer_a, relation, outer_b))
        return self._known[node]


class _Side(Numbers):
    def __init__(self, pair: Pair, known: Mapping[s.Quantity, Value], index: int) -> None:
        super().__init__(pair.script, known)
        self._pair, self._index = pair, index

    def _unknown(self, node: s.Node, inside: s.Term | None = None, levels: Iterable[int] = ()) -> Value:
        return self._pair.unknown(node, inside, levels)[self._index]

    def value(self, term: s.Term) -> Value:
        return plain(self.amount(term))

    def amount(self, term: s.Term, world: int = 0, bound: Bound = NOTHING) -> Amount:
        match term:
            case _ if term in self.known:
                return super().amount(term)
            case s.Binary() | s.Power():
                return self._arithmetic(term, world, bound)
            case s.Mass(s.Function(distribution=True)) | s.Value(s.Function(distribution=True)):
                share = self._unknown(term, _inside(term) if mentions_c(term) else None)
                self._script.require(compare(0, "<=", share), compare(share, "<=", 1))
                return share
            case s.Scalar() | s.DefinedTerm(total=True) if Signs().imply(s.Comparison(">=", term, s.ZERO)):
                return self._unknown(term, None if mentions_c(term) else s.ONE, [0])
            case s.Scalar() | s.Value() | s.Mass() | s.Size() | s.Aggregate():
                return self._unknown(term, _inside(term), [0])
            case s.CorpusAverage() if any(each.level is not s.Level.FIXED for each in self.known):
                raise Declined("a size is not the same at every corpus")
            case s.Probability(body) | s.Expectation(body) | s.CorpusAverage(body):
                return self._unknown(term, s.Indicator(body) if isinstance(body, s.Formula) else body, [0, 1])
            case s.Raised(_, base, exponent):
                power = s.Elementary("exp", s.Binary("*", exponent, s.Elementary("ln", base)))
                is_positive = self._pair.never(compare(self.value(base), "<=", 0))
                return self.amount(power) if is_positive else self._unknown(term)
            case s.Elementary(function, operand):
                value, x = self._unknown(term, operand), self.value(operand)
                # The value has the sign of this, wherever it is defined.
                like = {"ln": minus(x, 1), "sqrt": x, "exp": 1}[function]
                self._script.require(*(iff(compare(value, each, 0), compare(like, each, 0)) for each in "<>"))
                return value
        return super().amount(term)

    def truth(self, formula: s.Formula, world: int = 0, bound: Bound = NOTHING) -> Truth:
        match formula:
            case s.Member(_, s.Everything()):
                return True
            case s.Member(y, members) if not isinstance(members, s.SetName):
                return self.truth(membership(y, members))
            case s.Comparison() | s.Not() | s.Connective() | s.DefinedFormula():
                return super().truth(formula)
        return compare(self._unknown(formula, _inside(formula)), ">", 0)


def _inside(node: s.Term | s.Formula) -> s.Term | None:
    """What a sum, an extreme or a quantifier grows with, at an arbitrary statement or in any world."""
    match node:
        case s.Mass(function, members):
            return _inside(s.Aggregate("sum", ANY, members, s.Value(function, ANY)))
        case s.Size(members):
            return _inside(s.Aggregate("sum", ANY, members, s.ONE))
        case s.Aggregate() | s.Quantified() if node.variable in node.free:
            # Its set speaks of another statement by the same name.
            return _inside(renamed(node, {}))
        case s.Surely(event):
            return s.Indicator(event)
        case s.Quantified(quantifier, y, domain, body):
            return s.Indicator(
                s.Connective("->" if quantifier == "forall" else "and", s.Member(y, domain), body)
            )
        case s.Aggregate(operator, y, domain, body) if operator == "sum" or not mentions_c(domain):
            return s.Binary("*", s.Indicator(s.Member(y, domain)), body)
    return None
