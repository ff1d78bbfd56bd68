"""Lemmas on demand: of many that are offered, the arithmetic is given only those that its point violates."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pybridge.engines.prove.arithmetic.clearing import unknowns
from pybridge.engines.prove.arithmetic.models import Point
from pybridge.engines.prove.arithmetic.scope import Scope
from pybridge.engines.prove.numerals import tangents
from pybridge.language import syntax as s
from pybridge.language.enclosure import Undecided
from pybridge.proof import tree as t

_DIGITS = (4, 10)


class Candidate(NamedTuple):
    """A fact that may be of use. Those of the least `effort` are tried first."""

    fact: t.Fact
    effort: int


@dataclass(frozen=True)
class Refinement:
    candidates: Sequence[Candidate]

    def __call__(self, scope: Scope, point: Point) -> list[t.Fact]:
        def is_violated(fact: t.Fact) -> bool:
            # An unknown that nothing has mentioned yet may as well be 0.
            wider = Point(dict.fromkeys(unknowns(fact.formula), Fraction(0)) | {**point.values})
            return fact.formula not in scope.assumed and wider.satisfies(s.Not(fact.formula))

        for effort in sorted({each.effort for each in self.candidates}):
            if found := [x.fact for x in self.candidates if x.effort == effort and is_violated(x.fact)]:
                return found
        atoms = [each for each in point.values if isinstance(each, s.Elementary)]
        near = ([x for atom in atoms for x in _tangents(atom, point, n) if is_violated(x)] for n in _DIGITS)
        return next(filter(None, near), [])


def _tangents(atom: s.Elementary, point: Point, digits: int) -> list[t.Fact]:
    with suppress(KeyError, ZeroDivisionError, Undecided):
        return list(tangents(atom, point.value(atom.operand), digits))
    return []
