"""Small random structures. If a goal fails in one that meets the hypotheses, no search will prove it.

This only saves time, so floating point will do. Each array has three axes for statements, one for the worlds
of a prior, and one for the samples. The worlds are two, each rotated outside the model's fixed sets.
"""

import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, walk
from pybridge.proof.lowering import Coarsened, Z, is_bound, lowered

#: numpy's own types cannot follow the broadcasting here.
Array = Any
Axes = Mapping[s.Variable, int]

_AXES, _WORLDS = 3, 3
_HIGHEST_POWER = 4
_TOLERANCE = 1e-9
_PARAMETERS = (0, 0, 0.1, 0.1, 0.25, 0.25, 0.5, 0.5, 0.7, 0.9, 0.9, 1, 1, 1.5, 3, -0.5)
_BINARY: dict[str, Callable[[Array, Array], Array]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: np.where(abs(b) < _TOLERANCE, 0, a / b),
    "min": np.minimum,
    "max": np.maximum,
    "<": lambda a, b: a < b - _TOLERANCE,
    "<=": lambda a, b: a <= b + _TOLERANCE,
    "=": lambda a, b: abs(a - b) <= _TOLERANCE,
    "and": operator.and_,
    "or": operator.or_,
    "->": lambda a, b: ~a | b,
    "<->": operator.eq,
}
_ELEMENTARY = {"ln": np.log, "exp": np.exp, "sqrt": np.sqrt}


class NoValue(Exception):
    """The structures do not interpret some part of the formula."""


class Samples:
    def __init__(
        self, primitives: tuple[s.Name, ...], copies: Mapping[s.Node, s.Node], rotated: bool, size: int
    ) -> None:
        """`copies` has the name that stands for the body of each mean that is cut off."""
        self.size, self.primitives, self.copies = size, primitives, copies
        self.counts = [x for x in primitives if isinstance(x, s.Function) and not (x.distribution or x.own)]
        self.random = np.random.default_rng(0)
        self.count = (6000 if rotated else 15000) // size
        self._drawn: dict[object, Array] = {}
        self._met: dict[tuple[s.Formula, ...], Array] = {}
        position, turns = (
            np.arange(self.size)[:, None, None],
            np.arange(self.size if rotated else 1)[:, None],
        )
        self.moving = moving = np.ones((self.size, 1, self.count), bool)
        for name in primitives:
            if isinstance(name, s.SetName) and not depends_on_world(name):
                moving &= ~self._table(name)
        moved, rank = np.maximum(moving.sum(0), 1), moving.cumsum(0) - 1
        order = np.argsort(~moving, axis=0, kind="stable")
        self.rotation = np.where(moving, np.take_along_axis(order, (rank + turns) % moved, 0), position)
        self.prior: Array = np.ones((1, 1))
        if rotated:
            even = np.where(self.random.random(self.count) < 0.75, (turns < moved) / moved, turns == 0)
            share = self.random.choice([0, 0, 0.1, 0.5], self.count)
            self.prior = np.concatenate([even * (1 - share), even * share])

    def truth(self, formula: s.Formula) -> Array:
        """By world and sample."""
        with np.errstate(all="ignore"):
            return self._value(lowered(formula, self.primitives), {})[0, 0, 0]

    def failures(self, formula: s.Formula) -> Array:
        return ~self.truth(formula) & (self.prior > 0)

    def meet(self, formulas: tuple[s.Formula, ...]) -> Array:
        """By sample: whether some statements, in some world, make all these lowered formulas true."""
        if formulas not in self._met:
            free = sorted({y for each in formulas for y in each.free if is_bound(y)}, key=str)
            met = np.ones((1,) * (_AXES + 1) + (self.count,), bool)
            with np.errstate(all="ignore"):
                for formula in formulas:
                    met = met & self._value(formula, {y: axis for axis, y in enumerate(free)})
            if any(map(depends_on_world, formulas)):
                met = met & (self.prior > 0)
            self._met[formulas] = met.any(axis=tuple(range(_AXES + 1)))
        return self._met[formulas]

    def _subset(self) -> Array:
        """Often an interval at one end, since hypotheses ask for sets that are nested or disjoint."""
        random, position = self.random, np.arange(self.size)[:, None, None]
        kind, size = random.random(self.count), random.integers(0, self.size + 1, self.count)
        scattered = random.integers(0, self.size, (self.size, 1, self.count)) < size
        return np.where(kind < 0.6, position < size, np.where(kind < 0.75, position >= size, scattered))

    def _table(self, name: s.SetName | s.Function) -> Array:
        """By statement, world and sample."""
        if name not in self._drawn:
            if isinstance(name, Coarsened) and name.averaged:
                shape = self.size, 1, self.count
                labels = (
                    self._value(name.labels, {Z: 0})[:, 0, 0]
                    if name.labels
                    else self.random.integers(0, 3, shape)
                )
                cells = abs(labels[:, None] - labels) <= _TOLERANCE
                self._drawn[name] = (cells * self._table(name.averaged)).sum(1) / cells.sum(1)
            elif depends_on_world(name):
                worlds = (self._draw(name) for _ in range(min(2, len(self.prior))))
                self._drawn[name] = np.concatenate(
                    [np.take_along_axis(x, self.rotation, 0) for x in worlds], 1
                )
            else:
                self._drawn[name] = self._draw(name)
        return self._drawn[name]

    def _draw(self, name: s.SetName | s.Function) -> Array:
        shape = self.size, 1, self.count
        if isinstance(name, s.SetName):
            return self._subset()
        if not (name.distribution or name.own):
            # It counts the draws, so it is positive just on the model's fixed set.
            return ~self.moving * self.random.choice([1, 1, 2, 3], shape)
        if not name.distribution:
            return self.random.choice(_PARAMETERS, shape)
        weights = self._subset() * self.random.choice([1, 1, 1, 2, 3, 20], shape)
        weights[0] += weights.sum(0) == 0
        return weights / weights.sum(0)

    def _at(self, table: Array, y: s.Variable, axes: Axes) -> Array:
        if y not in axes:
            if y not in self._drawn:
                self._drawn[y] = self.random.integers(0, self.size, (1, 1, self.count))
            return np.take_along_axis(table, self._drawn[y], 0)[None, None]
        if axes[y] >= _AXES:
            raise NoValue
        return np.moveaxis(table[:, None, None], 0, axes[y])

    def _over(self, members: s.Set, y: s.Variable, node: s.Node, axes: Axes) -> tuple[Array, int, Axes]:
        """The members, along an axis that the node leaves free; that axis; and the axes with `y` on it."""
        axis = min(set(range(_AXES + 1)) - {axes.get(each) for each in node.free})
        inside = self._at(np.ones((self.size, 1, 1), bool), y, {y: axis})
        if isinstance(members, s.Filter):
            inside = inside & self._value(members.body, {**axes, members.variable: axis})
        return inside, axis, {**axes, y: axis}

    def _value(self, node: s.Node, axes: Axes) -> Array:
        if any(y in axes for y in node.free):
            return self._evaluate(node, axes)
        if node not in self._drawn:
            self._drawn[node] = self._evaluate(node, axes)
        return self._drawn[node]

    def _evaluate(self, node: s.Node, axes: Axes) -> Array:
        value, point = self._value, (1,) * (_AXES + 2)
        match node:
            case s.Number(number) if max(abs(number.numerator), number.denominator) < 1 / _TOLERANCE**0.5:
                return np.full(point, float(number))
            case s.DefinedTerm():
                return value(lowered(node.body), axes)
            case s.Scalar() if means := [x for x, copy in self.copies.items() if node == [*walk(copy)][-1]]:
                return value(lowered(means[0].children[0], self.primitives), axes)
            case s.Scalar("n", False) if self.counts:
                return value(s.Mass(self.counts[0], s.OMEGA), axes)
            case s.Scalar(own=own):
                shape = *point[:_AXES], len(self.prior) if depends_on_world(node) else 1, self.count
                return self.random.choice(_PARAMETERS if own else range(self.size + 1), shape) * 1.0
            case (
                s.Binary(name, left, right)
                | s.Comparison(name, left, right)
                | s.Connective(name, left, right)
            ):
                return _BINARY[name](value(left, axes), value(right, axes))
            case s.Negative(operand):
                return -value(operand, axes)
            case s.Not(denied):
                return ~value(denied, axes)
            case s.Power(base, exponent) if exponent <= _HIGHEST_POWER:
                return value(base, axes) ** exponent
            case s.Raised(_, base, exponent):
                return np.nan_to_num(value(base, axes) ** value(exponent, axes), posinf=0, neginf=0)
            case s.Elementary(function, operand):
                return np.nan_to_num(_ELEMENTARY[function](value(operand, axes)), posinf=0, neginf=0)
            case s.Indicator(event):
                return value(event, axes) * 1.0
            case s.Member(_, s.Everything()):
                return np.ones(point, bool)
            case s.Value(name, y) | s.Member(y, s.SetName() as name):
                return self._at(self._table(name), y, axes)
            case s.Same(y, z):
                positions = np.arange(self.size)[:, None, None]
                return np.equal(self._at(positions, y, axes), self._at(positions, z, axes))
            case s.Probability(body) | s.Expectation(body):
                return np.sum(value(body, axes) * self.prior, _WORLDS, keepdims=True)
            case s.Surely(event):
                return np.all(value(event, axes) | (self.prior == 0), _WORLDS, keepdims=True)
            case s.Mass() | s.Size():
                inside, axis, inner = self._over(node.members, y := s.Variable(""), node, axes)
                terms = self._at(self._table(node.function), y, inner) if isinstance(node, s.Mass) else 1.0
                return np.sum(inside * terms, axis, keepdims=True)
            case s.Aggregate(how, y, domain, body) | s.Quantified(how, y, domain, body):
                inside, axis, inner = self._over(domain, y, node, axes)
                return _gathered(how, inside, value(body, inner), axis)
        raise NoValue


def _gathered(how: str, inside: Array, terms: Array, axis: int) -> Array:
    if how in ("forall", "exists"):
        return (np.all if how == "forall" else np.any)(inside & terms, axis, keepdims=True)
    if how == "sum":
        return np.sum(inside * terms, axis, keepdims=True)
    sign = 1 if how == "max" else -1
    return sign * np.nan_to_num(
        np.max(np.where(inside, sign * terms, -np.inf), axis, keepdims=True), neginf=0
    )
