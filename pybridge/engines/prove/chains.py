"""Transitivity: what is left of a comparison once a multiple of a known one is taken from it.

>>> from pybridge.language.printing import to_text
>>> from pybridge.models.corpus import CORPUS
>>> goal, known = map(CORPUS.formula, ("E[g(H)] <= t", "2*E[g(H)] <= g(U)"))
>>> to_text(remainder(goal, known, Signs()))
't >= 1/2*g(U)'
"""

from fractions import Fraction
from typing import Any

from pybridge.engines.prove.arithmetic.clearing import cancelled, unknowns
from pybridge.engines.prove.arithmetic.formulas import algebraic, oriented
from pybridge.engines.prove.arithmetic.models import is_identity
from pybridge.engines.prove.matching import size
from pybridge.language import syntax as s
from pybridge.language.analysis import corpus_averages, rewrite, walk
from pybridge.language.normal import meaning
from pybridge.language.signs import Signs, Summands, summands
from pybridge.proof.lowering import equal, scaled, written


def remainder(goal: s.Formula, known: s.Formula, signs: Signs) -> s.Comparison | None:
    """A comparison that gives the goal with the known one, and lacks the largest term that they share."""
    if not all(isinstance(each, s.Comparison) and each.operator != "!=" for each in (goal, known)):
        return None
    wanted, given = (oriented(algebraic(each)) for each in (goal, known))
    factors = (x for x in unknowns(wanted) if not isinstance(x, s.Elementary))
    terms = {meaning(x): x for x in (*slack(wanted), *factors) if x.level}
    given = rewrite(
        given, lambda x: terms.get(meaning(x), x) if x in (*slack(given), *unknowns(given)) else x
    )
    shared = (x for x in terms.values() if x in walk(given))
    for pivot in sorted(shared, key=size, reverse=True):
        ours, theirs = (slope(written(slack(each)), pivot) for each in (wanted, given))
        if ours and theirs:
            factor = cancelled(s.Binary("/", ours, theirs))
            fits = given.operator == "=" or (wanted.operator != "=" and -1 not in signs.of(factor))
            return rest if fits and pivot not in walk(rest := less(wanted, factor, given)) else None
    return None


def slack(bound: s.Formula) -> Summands:
    """By how much a comparison holds."""
    return summands((1, oriented(bound).right), (-1, oriented(bound).left))


def sides(slack: Summands) -> tuple[s.Term, s.Term]:
    """The smaller and the larger side of a comparison that holds by this much."""
    small, large = (
        {x: sign * weight for x, weight in slack.items() if sign * weight > 0} for sign in (-1, 1)
    )
    return written(small), written(large)


def less(bound: s.Comparison, factor: s.Term, known: s.Comparison) -> s.Comparison:
    """What is left to show of `bound`, given `factor` times `known`."""
    taken = ((-weight, scaled(factor, term)) for term, weight in slack(known).items())
    rest = written(summands((1, written(slack(bound))), *taken))
    slopes = {x: slope(rest, x) for x in unknowns(rest) if x.level or isinstance(x, s.CorpusAverage)}
    gone = {each for each, x in slopes.items() if x and is_identity(equal(x, s.ZERO))}

    def dropped(part: s.Node) -> s.Node:
        if isinstance(part, s.Binary) and s.ZERO in part.children and part.operator in "+-*/":
            return s.ZERO if part.operator in "*/" else written(summands((1, part)))
        return s.ZERO if part in gone else part

    relation: Any = ">=" if oriented(known).operator == "<" else oriented(bound).operator.replace("<", ">")
    return s.Comparison(relation, *sides(summands((1, rewrite(rest, dropped))))[::-1])


def slope(term: s.Term, unknown: s.Term) -> s.Term | None:
    """The coefficient of `unknown`, also under `E_X`; `None` unless the term is linear in it."""
    if term == unknown or unknown not in walk(term):
        return s.Number(Fraction(term == unknown))
    match term:
        case s.CorpusAverage(body) if isinstance(body, s.Term):
            return inner if (inner := slope(body, unknown)) and not inner.level else None
        case s.Negative(operand):
            return slope(s.Binary("-", s.ZERO, operand), unknown)
        case s.Binary("+" | "-" as operator, left, right):
            first, second = slope(left, unknown), slope(right, unknown)
            return first and second and written(summands((1, s.Binary(operator, first, second))))
        case s.Binary("*", left, right) if _is_factor(left, unknown):
            return (inner := slope(right, unknown)) and scaled(left, inner)
        case s.Binary("*" | "/" as operator, left, right) if _is_factor(right, unknown):
            inner = slope(left, unknown)
            return inner and (scaled(inner, right) if operator == "*" else s.Binary("/", inner, right))
    return None


def _is_factor(term: s.Term, unknown: s.Term) -> bool:
    return unknown not in walk(term) and not corpus_averages(term)
