"""The signs that a term can have, by its form and by at most two known comparisons.

This is the rule of signs, an abstract interpretation. It is incomplete, and quick enough to run on every
claim: it tells which side conditions go without saying.

>>> from pybridge.claims.parser import parse
>>> Signs([parse("0 < delta < 1")]).imply(parse("(1 - delta)*(K + 1) != 0"))
True
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product

from pybridge.language import syntax as s
from pybridge.language.analysis import conjuncts, swapped

#: Some of -1, 0 and 1.
Possible = frozenset[int]
#: A sum: each term with its coefficient.
Summands = dict[s.Term, Fraction]

_ANY, _NONNEGATIVE, _POSITIVE = frozenset({-1, 0, 1}), frozenset({0, 1}), frozenset({1})
_OF_RELATION = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
_MOST_FACTS = 2


def summands(*weighted: tuple[Fraction | int, s.Term]) -> Summands:
    """The weighted sum, as a linear combination of terms that are not sums. A constant multiplies `ONE`."""
    found: Summands = {}
    waiting = list(weighted)
    while waiting:
        weight, term = waiting.pop()
        match term:
            case s.Binary("+" | "-" as operator, left, right):
                waiting += [(weight, left), (weight if operator == "+" else -weight, right)]
            case s.Binary("*", s.Number(factor), rest) | s.Binary("*", rest, s.Number(factor)):
                waiting.append((weight * factor, rest))
            case s.Binary("/", rest, s.Number(divisor)) if divisor:
                waiting.append((weight / divisor, rest))
            case s.Negative(operand):
                waiting.append((-weight, operand))
            case s.DefinedTerm() if not term.spelling.lean:
                waiting.append((weight, term.body))
            case s.Number(value):
                found[s.ONE] = found.get(s.ONE, 0) + weight * value
            case _:
                found[term] = found.get(term, Fraction(0)) + weight
    return {term: weight for term, weight in found.items() if weight}


class Signs:
    """`sure` holds with probability 1, at every corpus. `here` holds where the term stands."""

    def __init__(self, sure: Iterable[s.Formula] = (), here: Iterable[s.Formula] = ()) -> None:
        self._sure, self._here = ([x for each in known for x in conjuncts(each)] for known in (sure, here))
        self._facts = [fact for each in (*self._sure, *self._here) for fact in _difference(each)]
        self._found: dict[s.Term, Possible] = {}

    def given(self, *formulas: s.Formula) -> Signs:
        return Signs(self._sure, [*self._here, *formulas]) if formulas else self

    def imply(self, formula: s.Formula) -> bool:
        if formula in self._sure or formula in self._here:
            return True
        match formula:
            case s.Connective("->", guard, rest):
                return self.given(guard).imply(rest)
            case s.Connective("or", left, right):
                return self.imply(left) or self.imply(right)
            case s.Quantified("forall", y, domain, body):
                outer = [each for each in self._here if y not in each.free]
                return Signs(self._sure, [*outer, *_membership(y, domain)]).imply(body)
            case s.Surely(event):
                return self.up_to(s.Level.CORPUS).imply(event)
            case s.Comparison("=", s.CorpusAverage(event), s.ONE) if isinstance(event, s.Formula):
                return self.up_to(s.Level.FIXED).imply(event)
        return any(self._of_sum(x, _MOST_FACTS) <= wanted for x, wanted in _difference(formula))

    def of(self, term: s.Term) -> Possible:
        return self._of_sum(summands((1, term)), _MOST_FACTS)

    def up_to(self, level: s.Level) -> Signs:
        return Signs(self._sure, [each for each in self._here if each.level <= level])

    def _of_sum(self, terms: Summands, facts_left: int) -> Possible:
        found = frozenset({0})
        for term, weight in terms.items():
            found = _add(found, _times(self._of_summand(term), {1 if weight > 0 else -1}))
        for fact, signs in self._facts if facts_left else ():
            if len(found) > 1 and (shared := next((x for x in fact if x in terms and x != s.ONE), None)):
                factor = terms[shared] / fact[shared]
                rest = {x: left for x in terms | fact if (left := terms.get(x, 0) - factor * fact.get(x, 0))}
                found &= _add(_times(signs, {1 if factor > 0 else -1}), self._of_sum(rest, facts_left - 1))
        return found

    def _of_summand(self, term: s.Term) -> Possible:
        if term not in self._found:
            # A fact may lead back to this term.
            self._found[term] = _ANY
            self._found[term] = self._by_form(term)
        return self._found[term]

    def _by_form(self, term: s.Term) -> Possible:
        match term:
            case s.Number() | s.Size(s.Everything()) | s.Elementary("exp"):
                return _POSITIVE
            case s.Size(s.Filter(z, s.Everything(), s.Comparison("=", left, right))) if any(
                _is_same_function(*sides, z, y) for sides in ((left, right), (right, left)) for y in term.free
            ):
                # A statement is in its own level set.
                return _POSITIVE
            case s.Size() | s.Scalar(own=False) | s.Indicator() | s.Probability():
                return _NONNEGATIVE
            case s.Mass(function) | s.Value(function) if function.distribution or not function.own:
                return _NONNEGATIVE
            case s.Binary("*" | "/", left, right):
                return _times(self.of(left), self.of(right))
            case s.Binary("min" | "max" as name, left, right):
                return frozenset(map(min if name == "min" else max, product(self.of(left), self.of(right))))
            case s.Power(base, exponent):
                return frozenset(sign**exponent for sign in self.of(base))
            case s.Elementary("ln", s.Binary("/", top, bottom)):
                return _times(self.of(s.Binary("-", top, bottom)), self.of(bottom))
            case s.Elementary("ln", operand):
                return self.of(s.Binary("-", operand, s.ONE))
            case s.Elementary("sqrt", operand) | s.DefinedTerm("abs", arguments=(operand,)):
                return _times(*[self.of(operand)] * 2) - {-1}  # type: ignore[arg-type]
            case s.Raised(_, base) if self.of(base) <= _NONNEGATIVE:
                return self.of(base) | _POSITIVE
            case s.DefinedTerm():
                return self.of(term.body)
            case s.Aggregate(_, _, _, body) | s.Expectation(body) | s.CorpusAverage(body):
                inner = _NONNEGATIVE if isinstance(body, s.Formula) else Signs().of(body)
                return inner | {0}
        return _ANY


def _difference(formula: s.Formula, holds: bool = True) -> Iterator[tuple[Summands, Possible]]:
    """For a comparison, the difference of its sides and the signs that this may have."""
    if isinstance(formula, s.Not):
        yield from _difference(formula.operand, not holds)
    elif isinstance(formula, s.Comparison):
        signs = frozenset(_OF_RELATION[formula.operator])
        yield summands((1, formula.left), (-1, formula.right)), signs if holds else _ANY - signs


def _membership(y: s.Variable, members: s.Set) -> Iterator[s.Formula]:
    match members:
        case s.DefinedSet():
            yield from _membership(y, members.body)
        case s.SetOperation("&", left, right):
            yield from (*_membership(y, left), *_membership(y, right))
        case s.Filter(z, _, body) if y not in members.free:
            yield swapped(body, z, y)


def _is_same_function(first: s.Term, second: s.Term, z: s.Variable, y: s.Variable) -> bool:
    """Whether these are the values of one function at z and at y."""
    function = first.children[0] if first.children else None
    return isinstance(function, s.AnyFunction) and (first.children, second.children) == (
        (function, z),
        (function, y),
    )


def _times(first: Iterable[int], second: Iterable[int]) -> Possible:
    return frozenset(a * b for a, b in product(first, second))


def _add(first: Possible, second: Possible) -> Possible:
    pairs = list(product(first, second))
    return _ANY if any(a * b < 0 for a, b in pairs) else frozenset(a or b for a, b in pairs)
