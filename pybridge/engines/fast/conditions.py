"""Boolean combinations of polynomial inequalities, without negation signs and with constants folded."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pybridge.engines.fast.unknowns import Form, of_world, value
from pybridge.language.evaluation import RELATIONS
from pybridge.solver.terms import Symbol, Truth, all_of, any_of, compare

Relation = Literal[">", ">=", "=", "!="]


@dataclass(frozen=True)
class Atom:
    """`polynomial relation 0`."""

    polynomial: Form
    relation: Relation


@dataclass(frozen=True)
class Junction:
    needs_all: bool
    parts: tuple[Condition, ...]


Condition = Atom | Junction | bool


def atom(polynomial: Form, relation: Relation) -> Condition:
    """Scaled so that an inequality has one form however it was written."""
    if (known := polynomial.value) is not None:
        return RELATIONS[relation](known, 0)
    _, scaled = polynomial.primitive() if relation in (">", ">=") else polynomial.normalised()
    return Atom(scaled, relation)


def _junction(needs_all: bool, conditions: Iterable[Condition]) -> Condition:
    parts: list[Condition] = []
    for condition in conditions:
        if condition is (not needs_all):
            return condition
        if isinstance(condition, Junction) and condition.needs_all == needs_all:
            parts += condition.parts
        elif condition is not needs_all:
            parts.append(condition)
    if len(parts) > 1:
        parts = list(dict.fromkeys(parts))
    return Junction(needs_all, tuple(parts)) if len(parts) > 1 else parts[0] if parts else needs_all


def every(*conditions: Condition) -> Condition:
    return _junction(True, conditions)


def some(*conditions: Condition) -> Condition:
    return _junction(False, conditions)


def negation(condition: Condition) -> Condition:
    if isinstance(condition, bool):
        return not condition
    if isinstance(condition, Junction):
        return Junction(not condition.needs_all, tuple(map(negation, condition.parts)))
    if condition.relation in ("=", "!="):
        return Atom(condition.polynomial, "!=" if condition.relation == "=" else "=")
    return Atom(-condition.polynomial, ">=" if condition.relation == ">" else ">")


def required(condition: Condition) -> tuple[Condition, ...]:
    """The parts of a conjunction."""
    return condition.parts if isinstance(condition, Junction) and condition.needs_all else (condition,)


def atoms(condition: Condition) -> Iterator[Atom]:
    if isinstance(condition, Atom):
        yield condition
    elif isinstance(condition, Junction):
        for part in condition.parts:
            yield from atoms(part)


def variables(condition: Condition) -> frozenset[Symbol]:
    return frozenset().union(*(part.polynomial.variables for part in atoms(condition)))


def separate(condition: Condition) -> tuple[Condition, Condition]:
    """The conjuncts that are the same in every world, and the others."""
    parts = [(any(map(of_world, variables(part))), part) for part in required(condition)]
    return every(*(x for varies, x in parts if not varies)), every(*(x for varies, x in parts if varies))


def holds(condition: Condition, point: Mapping[Symbol, Fraction]) -> bool:
    if isinstance(condition, bool):
        return condition
    if isinstance(condition, Atom):
        return RELATIONS[condition.relation](condition.polynomial.at(point), 0)
    return (all if condition.needs_all else any)(holds(part, point) for part in condition.parts)


def truth(condition: Condition) -> Truth:
    if isinstance(condition, bool):
        return condition
    if isinstance(condition, Atom):
        return compare(value(condition.polynomial), condition.relation, 0)
    return (all_of if condition.needs_all else any_of)(map(truth, condition.parts))
