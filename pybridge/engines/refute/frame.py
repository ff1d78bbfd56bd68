"""A structure whose values are the solver's unknowns."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from pybridge.engines.refute.conditions import is_coarsened
from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.shape import CELL, WEIGHT, Piece, Place, Shape
from pybridge.language import syntax as s
from pybridge.language.structure import Block, Part, Structure, Values, WorldClass
from pybridge.solver.smt import Solution
from pybridge.solver.terms import Real, Script, Value, any_of, choose, compare, implies, minus, times, total


class Frame:
    """A statement is in a set where the set's value is positive."""

    def __init__(self, instance: Instance, shape: Shape) -> None:
        self.instance, self.shape, self.script = instance, shape, Script()
        self.values: dict[Place, Value] = {(name, 0): x for name, x in instance.numbers.items()}
        for block, span in enumerate(shape.spans):
            self.values |= {(name, block): x for name, x in instance.regions[span.region].values.items()}
        self._blocks = [Piece(i, span.size, i) for i, span in enumerate(shape.spans)]
        self._add_weights()
        for name in sorted(instance.unknowns, key=is_coarsened):
            self._add(name)
        if shape.ordered:
            self._sort_blocks()

    def _unknown(self, place: Place) -> Value:
        if place not in self.values:
            known = self.shape.known.get(place)
            self.values[place] = self.script.real() if known is None else known
        return self.values[place]

    def _add_weights(self) -> None:
        if len(self.shape.families) == 1:
            self.values |= {(WEIGHT, family): 1 for family in self.shape.families}
        weights = [self._unknown((WEIGHT, family)) for family in self.shape.families]
        self.script.require(*(compare(x, ">=" if self.shape.optional else ">", 0) for x in weights))
        self.script.require(compare(total(weights), "=", 1))

    def _add(self, name: s.Name) -> None:
        if isinstance(name, s.Scalar):
            if name.own or (name.name, 0) in self.shape.known:
                for index in self.shape.families if name.varies else [0]:
                    self._unknown((name.name, index))
            else:
                self.values[name.name, 0] = whole = self.script.integer()
                self.script.require(compare(whole, ">=", 0))
            return
        varies = name.varies is s.Level.WORLD
        for pieces in self.shape.families.values() if varies else [self._blocks]:
            if isinstance(name, s.Function) and name.coarsens:
                self._coarsen(name, pieces)
                continue
            if not varies and name not in self.instance.conditions.mentioned:
                even = Fraction(1, sum(span.size for span in self.shape.spans))
                self.values |= {(name.name, piece.slot): even for piece in pieces}
            values = {piece.slot: self._unknown((name.name, piece.slot)) for piece in pieces}
            if isinstance(name, s.Function) and name.distribution:
                self._require_distribution(pieces, values, of_world=varies)

    def _require_distribution(
        self, pieces: Sequence[Piece], values: Mapping[int, Value], of_world: bool
    ) -> None:
        """`values` are by slot."""
        require, flat = self.script.require, of_world and self.shape.flat
        require(compare(total(times(x.statements, values[x.slot]) for x in pieces), "=", 1))
        level = self.script.real() if flat else 0
        for value in values.values():
            is_positive = of_world and self.shape.optional and isinstance(value, Real)
            require(compare(0, "<" if is_positive else "<=", value))
            if flat:
                require(any_of([compare(value, "<=", 0), compare(value, "=", level)]))

    def _coarsen(self, name: s.Function, pieces: Sequence[Piece]) -> None:
        """Constant on each cell, with the same total there: a linear way to say "the mean over the cell"."""
        slots = list(dict.fromkeys(piece.slot for piece in pieces))
        cell = {slot: self._unknown((CELL, slot)) for slot in slots}
        if all((CELL, slot) in self.shape.known for slot in slots):
            for slot in slots:
                inside = [piece for piece in pieces if cell[piece.slot] == cell[slot]]
                mass = total(times(x.statements, self.values[name.coarsens, x.slot]) for x in inside)
                self.values[name.name, slot] = times(mass, Fraction(1, sum(x.statements for x in inside)))
            return
        mean = {slot: self._unknown((name.name, slot)) for slot in slots}
        excess = [
            times(x.statements, minus(mean[x.slot], self.values[name.coarsens, x.slot])) for x in pieces
        ]
        for index, slot in enumerate(slots):
            together = {other: compare(cell[slot], "=", cell[other]) for other in slots}
            summed = (choose(together[x.slot], each, 0) for x, each in zip(pieces, excess, strict=True))
            self.script.require(compare(total(summed), "=", 0))
            self.script.require(
                *(implies(together[x], compare(mean[slot], "=", mean[x])) for x in slots[:index])
            )

    def _sort_blocks(self) -> None:
        functions = (x for x in self.instance.conditions.read if isinstance(x, s.Function))
        if name := next((x.name for x in functions if x.varies is not s.Level.WORLD), None):
            for (i, first), (j, second) in pairwise(enumerate(self.shape.spans)):
                if first == second:
                    self.script.require(compare(self.values[name, i], ">=", self.values[name, j]))

    def skeleton(self) -> Structure:
        """The counts alone. A class weighs its share of its family."""
        classes = (
            WorldClass(layout.share, tuple(Part(x.block, x.statements, {}) for x in layout.pieces))
            for layout in self.shape.layouts
        )
        return Structure({}, tuple(Block(span.size, {}) for span in self.shape.spans), tuple(classes))

    def structure(self, solution: Solution) -> Structure:
        """With a part for each piece. The model then joins those that are alike."""
        names = [each for each in self.instance.unknowns if not is_coarsened(each)]

        def value(name: str, index: int) -> Fraction:
            return solution[self.values[name, index]]

        def values(index: int, of_world: bool, of_numbers: bool = False) -> Values:
            chosen = (
                x
                for x in names
                if isinstance(x, s.Scalar) == of_numbers and (x.varies is s.Level.WORLD) == of_world
            )
            found = {x: value(x.name, index) for x in chosen}
            return {x.name: Fraction(v > 0) if isinstance(x, s.SetName) else v for x, v in found.items()}

        def parts(pieces: Sequence[Piece]) -> tuple[Part, ...]:
            labels = [value(CELL, x.slot) for x in pieces if (CELL, x.slot) in self.values]
            cells = [labels.index(labels[i]) if labels else None for i in range(len(pieces))]
            return tuple(
                Part(x.block, x.statements, values(x.slot, True), cell)
                for x, cell in zip(pieces, cells, strict=True)
            )

        blocks = (
            Block(span.size, {**self.instance.regions[span.region].values, **values(index, False)})
            for index, span in enumerate(self.shape.spans)
        )
        weights = ((x.share * value(WEIGHT, x.family), x) for x in self.shape.layouts)
        classes = (
            WorldClass(weight, parts(x.pieces), values(x.family, True, of_numbers=True))
            for weight, x in weights
            if weight
        )
        return Structure(
            {**self.instance.numbers, **values(0, False, of_numbers=True)}, tuple(blocks), tuple(classes)
        )
