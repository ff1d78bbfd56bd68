"""A term by cases, each with a quotient of polynomials for its value."""

from functools import lru_cache
from itertools import product as choices
from math import prod
from typing import NamedTuple

from pybridge.engines.fast.conditions import (
    Condition,
    Relation,
    atom,
    every,
    negation,
    some,
)
from pybridge.engines.fast.unknowns import Form
from pybridge.language import syntax as s
from pybridge.solver.clearing import Ratio
from pybridge.solver.polynomial import TooLarge, product
from pybridge.solver.terms import Symbol

_MOST_CASES = 256


class Case(NamedTuple):
    """Where `guard` holds, a term has this value. A term's guards exclude each other and cover all."""

    guard: Condition
    value: Ratio[Symbol]


def _never_negative(polynomial: Form) -> bool:
    terms = polynomial.terms.items()
    return all(c > 0 and all(y.nonnegative or m.count(y) % 2 == 0 for y in m) for m, c in terms)


def sign(value: Ratio[Symbol], relation: Relation) -> Condition:
    """`value relation 0`, where its denominator is not zero."""
    doubtful = [factor for factor, n in value.denominator.items() if n % 2 and not _never_negative(factor)]
    if not doubtful or relation in ("=", "!="):
        return atom(value.numerator, relation)
    positive, top = atom(product(doubtful), ">"), value.numerator
    return some(every(positive, atom(top, relation)), every(negation(positive), atom(-top, relation)))


def together(options: list[list[Case]]) -> list[tuple[Condition, list[Ratio[Symbol]]]]:
    """Each way to take one case of every term."""
    if prod(map(len, options)) > _MOST_CASES:
        raise TooLarge
    found = ((every(*(c.guard for c in chosen)), [c.value for c in chosen]) for chosen in choices(*options))
    return [(guard, values) for guard, values in found if guard is not False]


@lru_cache(maxsize=4096)
def leaves_of(term: s.Term) -> tuple[s.Term, ...]:
    """The parts that arithmetic does not take apart."""
    if isinstance(term, s.Number):
        return ()
    if isinstance(term, s.Negative | s.Power) or (isinstance(term, s.Binary) and term.operator in "+-*/"):
        return tuple(dict.fromkeys(leaf for child in term.children for leaf in leaves_of(child)))
    return (term,)
