"""Bounds on the expectations of g(S) and of the shortfall, from the lemmas that Lean proves."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from pybridge.catalogue import load
from pybridge.engines.fast import lemmas
from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.unknowns import GS, GU, MIS, PU, Form, R, form
from pybridge.engines.registered import formula_of
from pybridge.engines.summaries import Assumed, Summary
from pybridge.language import syntax as s
from pybridge.solver.clearing import Ratio
from pybridge.solver.terms import Symbol

#: p(U) - Mis - g(H), whose positive part Kalai and Vempala bound in expectation.
SHORTFALL = form(PU) - form(MIS) - form(GU) + form(GS)

_GRANTS = {
    Assumed.REGULAR_FACTS: {"regularFacts"},
    Assumed.R_REGULAR_FACTS: {"r", "r_ge", "rRegularFacts"},
    Assumed.REGULAR_PROBABILITIES: {"regularProbabilities"},
}
#: A bound is affine in g(U) and in r, so two are compared at the ends of their ranges.
_CORNERS: list[lemmas.Numbers] = [{GU.symbol: g, R.symbol: r} for g in (0, 1) for r in (1, 10**9)]


class _Lemma(NamedTuple):
    binds: frozenset[str]
    term: Form
    bound: Ratio[Symbol]


def _registered() -> Iterator[_Lemma]:
    for lemma in (each for each in load().facts if not each["written"] and each["claim"].startswith("(E[")):
        match formula_of(lemma["claim"]):
            case s.Comparison(">=", s.Expectation(Summary.HALLUCINATION), bound):
                yield _Lemma(frozenset(lemma["binds"]), form(GS), Ratio(form(GU)) - lemmas.ratio(bound))
            case s.Comparison("<=", s.Expectation(s.Binary("max", term, s.ZERO)), bound):
                if lemmas.ratio(term) == Ratio(SHORTFALL):
                    yield _Lemma(frozenset(lemma["binds"]), SHORTFALL, lemmas.ratio(bound))


_LEMMAS = list(_registered())


def first_moments(goal: Goal) -> list[tuple[Form, Form]]:
    """Terms, each with a bound on the expectation of its positive part. None is weaker than another."""
    assumed = goal.problem.assumptions - ({Assumed.R_REGULAR_FACTS} if goal.irregularity is None else set())
    numbers = (*lemmas.sizes_of(goal).items(), *((x.symbol, n) for x, n in goal.fixed.items() if x == R))
    terms = [form(GS), *[SHORTFALL] * goal.uses(MIS)]
    return [(term, bound) for term in terms for bound in _bounds(term, frozenset(assumed), numbers)]


@lru_cache(maxsize=256)
def _bounds(term: Form, assumed: frozenset[Assumed], known: tuple[tuple[Symbol, Any], ...]) -> list[Form]:
    granted, numbers = lemmas.GRANTED.union(*(_GRANTS.get(each, ()) for each in assumed)), dict(known)
    kept: list[Form] = []
    for lemma in _LEMMAS:
        if lemma.binds <= granted and lemma.term == term and (divisor := lemma.bound.bottom.at(numbers)):
            new = lemma.bound.numerator.substituted(numbers).scaled(Fraction(1, divisor))
            if not any(_at_most(old, new) for old in kept):
                kept = [*(old for old in kept if not _at_most(new, old)), new]
    return kept


def _at_most(first: Form, second: Form) -> bool:
    return all(first.at(corner) <= second.at(corner) for corner in _CORNERS)
