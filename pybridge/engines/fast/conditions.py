"""Boolean combinations of polynomial inequalities, without negation signs and with constants folded."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pybridge.engines.fast.polynomial import Polynomial, of_world

Relation = Literal[">", ">=", "=", "distinct"]


@dataclass(frozen=True)
class Atom:
    """`polynomial relation 0`."""

    polynomial: Polynomial
    relation: Relation


@dataclass(frozen=True)
class Junction:
    needs_all: bool
    parts: tuple[Condition, ...]


Condition = Atom | Junction | bool


def _stands(value: Fraction, relation: Relation) -> bool:
    return {">": value > 0, ">=": value >= 0, "=": value == 0, "distinct": value != 0}[relation]


def atom(polynomial: Polynomial, relation: Relation) -> Condition:
    """Scaled to a leading coefficient of ±1, so that an inequality has one form however it was written."""
    if (value := polynomial.value) is not None:
        return _stands(value, relation)
    scale = abs(polynomial.leading) if relation in (">", ">=") else polynomial.leading
    return Atom(polynomial.scaled(1 / scale), relation)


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


def all_of(*conditions: Condition) -> Condition:
    return _junction(True, conditions)


def any_of(*conditions: Condition) -> Condition:
    return _junction(False, conditions)


def negation(condition: Condition) -> Condition:
    if isinstance(condition, bool):
        return not condition
    if isinstance(condition, Junction):
        return Junction(not condition.needs_all, tuple(map(negation, condition.parts)))
    if condition.relation in ("=", "distinct"):
        return Atom(condition.polynomial, "distinct" if condition.relation == "=" else "=")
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


def variables(condition: Condition) -> set[str]:
    return {name for part in atoms(condition) for name in part.polynomial.variables}


def varies(condition: Condition) -> bool:
    """Whether it depends on the world."""
    return any(map(of_world, variables(condition)))


def holds(condition: Condition, values: Callable[[str], Fraction]) -> bool:
    if isinstance(condition, bool):
        return condition
    if isinstance(condition, Atom):
        return _stands(condition.polynomial.at(values), condition.relation)
    return (all if condition.needs_all else any)(holds(part, values) for part in condition.parts)


def text(condition: Condition) -> str:
    if isinstance(condition, bool):
        return str(condition).lower()
    if isinstance(condition, Atom):
        return f"({condition.relation} {condition.polynomial} 0)"
    return f"({'and' if condition.needs_all else 'or'} {' '.join(map(text, condition.parts))})"
