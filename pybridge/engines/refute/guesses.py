"""Values to try for some unknowns, so that what is left is linear."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

from pybridge.engines.refute.amounts import Known
from pybridge.engines.refute.conditions import is_coarsened, meets
from pybridge.engines.refute.frame import Frame
from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.products import Products
from pybridge.engines.refute.shape import CELL, WEIGHT, Place, Shape
from pybridge.engines.refute.translation import Translation
from pybridge.language import analysis
from pybridge.language import syntax as s
from pybridge.language.evaluation import Valuation
from pybridge.language.structure import Block, Structure
from pybridge.solver.solving import find_briefly
from pybridge.solver.terms import Truth, Value, all_of, any_of, compare

#: The ratios within one guess at a distribution come from one of these: far apart, or close.
_SHARES = ((1, 1, 1, 2, 3), (1, 1, 2, 10, 100), (9, 10, 11), (1, 1000, 10**6))
_WEIGHTS = (1, 1, 1, 2, 3, 9, 99)
_FRACTIONS = ("0", "1", "1", "1/2", "1/2", "1/4", "3/4", "1/10", "9/10", "1/100", "1/10000", "2", "10", "-1")
_LEAKS = ("0", "0", "0", "1/100", "1/12", "1/4")
_JUST_BELOW, _NEARLY_ONE = Fraction(999, 1000), 1 - Fraction(1, 10**6)
_MULTIPLES = (1, 1, 2, 10, 1000)
#: The chances with which a slot is asked to be in a support, until a world allows that.
_BOLDNESS = (0.7, 0.5, 0.25, 0)
_MASSES_EACH, _TRIES, _FEW_WORLDS = 4, 12, 4
_SUPPORT_SECONDS = 1.0


class Guesses:
    def __init__(self, instance: Instance, random: Random) -> None:
        self._instance, self._random, self._products = instance, random, Products(instance)
        numbers = {*instance.literals(), *(Fraction(1, size) for size in instance.size if size)}
        self._numbers = sorted({x * factor for x in numbers for factor in (1, Fraction(1, 10))})
        self._of_world = [each for each in instance.unknowns if each.level is s.Level.WORLD]
        #: The sets and distributions of the world.
        self._masses = [x for x in self._of_world if not (is_coarsened(x) or analysis.is_numeric(x))]
        #: For some names, the assumptions and premises that read nothing else.
        self._tests = cache(
            lambda names: [x for x in instance.conditions.assumed if instance.reads_only(x, names, True)]
        )
        self._parameters = {each.name for each in instance.unknowns if isinstance(each, s.Scalar)}
        chances = (
            x for x in instance.conditions.nodes if any(isinstance(y, s.Probability) for y in x.children)
        )
        beside = analysis.names(*(y for x in chances for y in x.children if not isinstance(y, s.Probability)))
        #: The levels of confidence: parameters that stand beside a chance, and in a product too.
        self._levels = [
            x.name for x in beside if x.own and x.name in self._parameters & self._products.factors
        ]
        inside = analysis.names(
            *(node for node in instance.conditions.nodes if isinstance(node, s.Elementary))
        )
        #: Whether `ln`, `exp` or `sqrt` is taken of something that the worlds decide.
        self._bends_worlds = any(each.level is s.Level.WORLD for each in inside)
        assumed = (node for each in instance.conditions.assumed for node in analysis.walk(each))
        self._ties_weights = any(isinstance(node, s.Probability | s.Expectation) for node in assumed)

    def variants(self, shape: Shape) -> Iterator[Shape]:
        """With guesses, and without unless it has many worlds: the solver is slow on many products."""
        world = {each.name for each in self._of_world}
        multiplies = any(pair <= world for pair in self._products.pairs)
        is_hard = multiplies or self._bends_worlds
        if shape.optional:
            yield self._fill(self._with_cells(shape) if is_hard else shape)
            yield from [shape] * (len(shape.layouts) <= _FEW_WORLDS)
            return
        if not (multiplies and self._bends_worlds):
            yield from (self._fill(shape), shape)
        if self._levels and len(shape.layouts) == 1:
            # Every chance is then 0 or 1.
            yield self._fill(
                replace(shape, known={**shape.known, **{(x, 0): _NEARLY_ONE for x in self._levels}})
            )
        if numbers := self._numbers_of_worlds(shape):
            shape = replace(shape, known={**shape.known, **numbers})
            yield self._fill(shape)
        if is_hard and not self._is_tied(shape) and (support := self._support(shape)):
            yield from (self._fill(self._with_worlds(shape, support)) for _ in range(_MASSES_EACH))

    def _is_tied(self, shape: Shape) -> bool:
        """Whether an assumption such as regularity would hold of guessed weights only by luck."""
        return shape.optional or (self._ties_weights and 1 < len(shape.families) == len(shape.layouts))

    def _fill(self, shape: Shape) -> Shape:
        """The shape, with guesses at a factor of each product if that can be done."""
        known, random, families = dict(shape.known), self._random, shape.families
        given = {name for name, _ in known} | ({WEIGHT} if len(families) == 1 else set())
        given |= {each.name for each in self._of_world if is_coarsened(each) and CELL in given}
        free = {each.name for each in self._of_world} | ({WEIGHT} if self._is_tied(shape) else set())
        # A parameter often has to be just what a premise allows.
        free |= self._parameters if random.random() < 1 / 3 and not shape.optional else set()
        sorts = self._products.cover(given, free, random)
        if WEIGHT in sorts:
            shares = {family: random.choice(_WEIGHTS) for family in families}
            known |= {(WEIGHT, family): Fraction(x, sum(shares.values())) for family, x in shares.items()}
        names = [each for each in self._instance.unknowns if each.name in sorts]
        tries = (self._values(names, shape) for _ in range(_TRIES))
        return replace(shape, known=known | next((x for x in tries if self._are_allowed(x, shape)), {}))

    def _values(self, names: Sequence[s.Name], shape: Shape) -> dict[Place, Fraction]:
        random, sizes = self._random, {block: span.size for block, span in enumerate(shape.spans)}
        values: dict[Place, Fraction] = {}
        for name in names:
            if isinstance(name, s.Function) and name.distribution:
                support = {block for block in sizes if random.random() < 2 / 3} or set(sizes)
                values |= self._distribution(
                    name.name, sizes, self._near(shape) or self._over(support, sizes)
                )
            elif isinstance(name, s.Scalar) and not name.own:
                values[name.name, 0] = Fraction(sum(self._instance.sets.values()) * random.choice(_MULTIPLES))
            else:
                levels = self._number(shape), self._number(shape)
                places = [0] if isinstance(name, s.Scalar) else sizes
                values |= {(name.name, index): random.choice(levels) for index in places}
        return values

    def _are_allowed(self, values: Mapping[Place, Fraction], shape: Shape) -> bool:
        """Whether they meet the assumptions and premises that read nothing else."""
        instance, names = self._instance, frozenset(name for name, _ in values)
        at = [{name: x for (name, i), x in values.items() if i == block} for block in range(len(shape.spans))]
        blocks = (
            Block(span.size, {**instance.regions[span.region].values, **at[block]})
            for block, span in enumerate(shape.spans)
        )
        return meets(Valuation(Structure(instance.numbers | at[0], tuple(blocks), ())), self._tests(names))

    def _number(self, shape: Shape) -> Fraction:
        if (weight := shape.known.get((WEIGHT, 0))) and shape.optional and self._random.random() < 0.9:
            # A level of confidence fails just below the chance of the worlds that fail.
            return weight * _JUST_BELOW
        is_own = self._numbers and self._random.random() < 1 / 4
        return self._random.choice(self._numbers) if is_own else Fraction(self._random.choice(_FRACTIONS))

    def _distribution(
        self, name: str, sizes: Mapping[int, int], outline: Mapping[int, Known], flat: bool = False
    ) -> dict[Place, Fraction]:
        """The places have masses in the proportions of the outline; unless `flat`, times simple ratios."""
        ratios = (1,) if flat else self._random.choice(_SHARES)
        shares = {x: outline[x] * self._random.choice(ratios) for x in sizes}
        return {(name, x): Fraction(shares[x], size * sum(shares.values())) for x, size in sizes.items()}

    def _over(self, support: Set[int], sizes: Mapping[int, int], flat: bool = False) -> dict[int, int]:
        """An outline that is even on the support: over its statements, or else over its places."""
        by_statement = flat or self._random.random() < 1 / 2
        return {x: (x in support) * (size if by_statement else 1) for x, size in sizes.items()}

    def _near(self, shape: Shape) -> dict[int, Fraction]:
        """Half the time, an outline close to a world whose masses are known, as that of a good model is."""
        names = [each.name for each in self._of_world if isinstance(each, s.Function) and each.distribution]
        masses: dict[int, Fraction] = defaultdict(Fraction)
        for piece in (
            self._random.choice(shape.layouts).pieces if names and self._random.random() < 1 / 2 else ()
        ):
            masses[piece.block] += piece.statements * shape.known.get((names[0], piece.slot), Fraction(0))
        leak = Fraction(self._random.choice(_LEAKS))
        return {block: mass or leak for block, mass in masses.items()} if any(masses.values()) else {}

    def _wished(
        self, shape: Shape, names: Iterable[s.Name], wish: Callable[[Value], Truth]
    ) -> dict[Place, Fraction]:
        """Values of these names that each world allows, and of which many are as wished; or else none."""
        instance, frame, wanted = self._instance, Frame(self._instance, shape), {each.name for each in names}
        truths = list(map(Translation(frame, math.inf).truth, instance.about_one_world(instance.conditions)))
        values = {place: value for place, value in frame.values.items() if place[0] in wanted}
        for chance in _BOLDNESS:
            wishes = [wish(value) for value in values.values() if self._random.random() < chance]
            wished = all_of([frame.script.formula, *truths, *wishes])
            if (solution := find_briefly(wished, _SUPPORT_SECONDS)).status == "sat":
                return {place: solution[value] for place, value in values.items()}
        return {}

    def _numbers_of_worlds(self, shape: Shape) -> dict[Place, Fraction]:
        """Guesses at the random numbers and functions, if the claim is not linear in them."""
        bent = [x for x in self._of_world if analysis.is_numeric(x) and x.name in self._products.factors]

        def wish(value: Value) -> Truth:
            return any_of([compare(value, "=", self._number(shape)) for _ in range(2)])

        return self._wished(shape, bent, wish) if bent else {}

    def _support(self, shape: Shape) -> set[Place]:
        """Where the sets and functions of some worlds are positive. It is empty if none was found."""
        values = self._wished(shape, self._masses, lambda value: compare(0, "<", value))
        return {place for place, value in values.items() if value > 0}

    def _with_worlds(self, shape: Shape, support: Set[Place]) -> Shape:
        known = dict(shape.known)
        for pieces in shape.families.values():
            sizes = {x.slot: sum(y.statements for y in pieces if y.slot == x.slot) for x in pieces}
            for name in self._masses:
                inside = {slot for slot in sizes if (name.name, slot) in support}
                if isinstance(name, s.Function) and name.distribution:
                    known |= self._distribution(
                        name.name, sizes, self._over(inside, sizes, shape.flat), shape.flat
                    )
                else:
                    known |= {(name.name, slot): Fraction(slot in inside) for slot in sizes}
        return self._with_cells(replace(shape, known=known))

    def _with_cells(self, shape: Shape) -> Shape:
        if not any(map(is_coarsened, self._of_world)):
            return shape
        slots = (piece.slot for pieces in shape.families.values() for piece in pieces)
        cells = {(CELL, slot): Fraction(self._random.randrange(3)) for slot in slots}
        return replace(shape, known={**shape.known, **cells})
