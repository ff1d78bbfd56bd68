"""The points at which `sharpen --formula` finds the best value: a size, and a value for each parameter.

A point is asked for by a *target*, which has a value for each size and parameter. The solver keeps as much of
that as the claim's conditions on numbers allow. Sizes in the hundreds and parameters with large denominators
are *generic*: the best value at such a point has enough digits to tell one short term from the others.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from pybridge.language import syntax as s
from pybridge.language.analysis import conjuncts, is_random, premises, unfold, walk
from pybridge.language.signature import UNKNOWN
from pybridge.models.claim import Claim
from pybridge.models.sizes import Size
from pybridge.search.pointed import in_axes
from pybridge.search.task import Task
from pybridge.sharpen.boundary import find_bounds
from pybridge.sharpen.limit import constant
from pybridge.sharpen.result import Bound
from pybridge.sharpen.synthesis import Values

_ARITHMETIC = s.Number | s.Negative | s.Binary | s.Power | s.Comparison | s.Not | s.Connective
_SOLVER_SECONDS = 0.5


@dataclass
class ExactValue:
    """A size and values of the parameters, with what is known of the best value there."""

    size: Size
    params: Mapping[str, Fraction]
    values: Values
    bound: Bound
    is_generic: bool = True


@dataclass(frozen=True)
class Space:
    """The points of one claim. The methods that take `seconds` run in the worker process."""

    claim: Claim

    @cached_property
    def parameters(self) -> list[s.Scalar]:
        """Those that the best value may depend on."""
        own = (x for x in self.claim.names if isinstance(x, s.Scalar) and x.own)
        return [x for x in own if x != UNKNOWN and not is_random(x)]

    @cached_property
    def sizes(self) -> dict[Any, Any]:
        """Each name for a size, in terms of the axes. The model's abbreviations, k and u, come first."""
        model = self.claim.model
        short = (x.name for x in model.signature.definitions if len(x.name) == 1 and x.name.islower())
        terms = (*map(model.term, short), *self.claim.model.axis_terms)
        return {x: body for x in terms if (body := self.numeric(x))}

    @cached_property
    def leaves(self) -> tuple[list[s.Term], list[s.Term]]:
        """What a formula is built from: with the first two sizes alone, and with all of them."""
        small, large, *others = self.sizes
        stated = (x for each in (self.claim.formula, *self.claim.hypotheses) for x in walk(each))
        numbers = [*dict.fromkeys(x for x in stated if isinstance(x, s.Number) and x.value not in (0, 1))][:2]
        few = [s.ONE, *numbers, small, large, s.Binary("/", small, large), *self.parameters]
        return few, [s.Number(Fraction(2)), *few, *others]

    def numeric(self, node: Any) -> Any:
        """The term or formula in the axes and the parameters, or `None` if it speaks of anything else."""
        allowed = {*self.claim.model.axis_terms, *self.parameters}

        def is_numeric(part: s.Node) -> bool:
            return part in allowed or (isinstance(part, _ARITHMETIC) and all(map(is_numeric, part.children)))

        if node.level is s.Level.WORLD:
            return None
        plain = in_axes(self.claim, unfold(node, lambda x: isinstance(x, s.DefinedSet)))
        return plain if is_numeric(plain) else None

    @cached_property
    def conditions(self) -> list[s.Formula]:
        """What the claim assumes of the sizes and the parameters alone."""
        claim = self.claim
        said = [
            claim.model.formula(claim.model.regimes(claim)[0]),
            *(x.formula for x in claim.standing if x.formula),
            *claim.hypotheses,
            *claim.provisos,
            *premises(claim.formula),
        ]
        return list(filter(None, (self.numeric(part) for each in said for part in conjuncts(each))))

    def point(self, size: Sequence[Any], params: Mapping[str, Fraction]) -> ExactValue:
        """The point at this size with these parameters, of which nothing is known yet."""
        axes = self.claim.model.at_size(size)
        values = {x: axes.value(y) for x, y in self.sizes.items()} | {
            x: params[x.name] for x in self.parameters
        }
        return ExactValue(tuple(size), params, values, Bound(tuple(size)))

    def target(self, sizes: Sequence[float], level: float, random: Random) -> dict[Any, Fraction]:
        """The first two sizes are given, and any other is the third. The parameters are about `level`."""
        wanted = {x: Fraction(round(sizes[min(i, 2)])) for i, x in enumerate(self.sizes)}
        return wanted | {x: _generic(level * random.uniform(0.7, 1.3), random) for x in self.parameters}

    def near(self, point: ExactValue, scale: float, random: Random) -> dict[Any, Fraction]:
        """A generic target close to the point, once its sizes are multiplied by `scale`."""
        moved = {x: float(value) * random.uniform(0.97, 1.03) for x, value in point.values.items()}
        # The largest size is left to follow from the others.
        order = sorted(self.sizes, key=lambda x: (x not in list(self.sizes)[:2], moved[x]))
        sizes = {x: Fraction(round(moved[x] * scale) + random.choice((0, 1, 2))) for x in order}
        return sizes | {x: _generic(moved[x] or 0.01, random) for x in self.parameters}

    def _script(self, *more: s.Formula) -> tuple[Any, Any]:
        from pybridge.engines.refute.numbers import unknown_sizes

        conditions = (*self.conditions, *map(self.numeric, more))
        return unknown_sizes(self.claim.model.axis_terms, self.parameters, conditions)

    def implies(self, given: Sequence[s.Formula], formula: s.Formula, seconds: float) -> Iterator[bool]:
        """Whether the solver finds that the formula holds at every point that meets what is `given`."""
        from pybridge.solver.solving import find

        script, _ = self._script(*given, s.Not(formula))
        yield find(script.formula, min(seconds, _SOLVER_SECONDS)).status == "unsat"

    def nearest(self, target: Values, seconds: float) -> Iterator[ExactValue]:
        """A point that has each value of the target in turn, or else a value like it, if it can."""
        from pybridge.solver.solving import find
        from pybridge.solver.terms import all_of

        (script, numbers), solution, waiting = self._script(), None, set(target)
        others = [(name, y) for name, x in target.items() for y in _like(x, name in self.parameters)]
        for name, value in (each for each in [*target.items(), *others] if each[0] in waiting):
            has_it = numbers.truth(s.Comparison("=", self.numeric(name), constant(value)))
            found = find(all_of([script.formula, has_it]), min(seconds, _SOLVER_SECONDS))
            if found.status == "sat" and not found.irrational:
                script.require(has_it)
                solution, waiting = found, waiting - {name}
        if solution:
            size = [int(solution[numbers.known[x]]) for x in self.claim.model.axis_terms]
            yield self.point(size, {x.name: solution[numbers.known[x]] for x in self.parameters})

    def climb(
        self, point: ExactValue, shapes: int, expected: Sequence[Fraction], seconds: float
    ) -> Iterator[Bound]:
        """What is known at the point, whenever that grows. It is nothing where the claim seems vacuous."""
        pins = (s.Comparison("=", x, constant(point.values[x])) for x in self.parameters)
        task = Task(self.claim.giving(*pins), glance=shapes)
        start = point.bound if point.bound.to_show else Bound(point.size)
        for bound in find_bounds(task, [start], seconds, expected, seconds):
            if bound.witness or not bound.sign or task.instance(point.size, seconds).witness:
                yield bound


def _like(x: Fraction, is_parameter: bool) -> list[Fraction]:
    """What to try in place of a value that the claim's conditions forbid."""
    if is_parameter:
        return [abs(x) / (1 + abs(x)), 1 + x, x / 2, 2 + x, x / 10, 10 + x, x / 100, -x]
    return [x + 1, x + 2, *(Fraction(math.ceil(x * 3**n)) for n in (-1, 1, -2, 2, -3, 3, 4))]


def _generic(value: float, random: Random) -> Fraction:
    """A fraction near the value, with a denominator of about two digits more than it needs."""
    denominator = round(random.randint(30, 90) / min(abs(value), 1))
    return Fraction(round(value * denominator), denominator)
