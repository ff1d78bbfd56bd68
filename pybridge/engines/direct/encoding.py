"""A witness whose numbers are unknowns: the definitions of the first paper's model, as constraints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from pybridge.engines.summaries import PARTITION_QUANTITIES, Assumed, Summary
from pybridge.engines.summary_problem import Problem
from pybridge.language.syntax import Quantity
from pybridge.models.corpus.witness import Block, Part, Witness, WorldClass
from pybridge.solver.smt import Solution
from pybridge.solver.terms import (
    Bool,
    Script,
    Value,
    all_of,
    any_of,
    choose,
    equal,
    iff,
    implies,
    negate,
    total,
)
from pybridge.solver.translate import Values


@dataclass(frozen=True)
class OpenPart:
    """`count` statements of a block. Their mass `p` is the number 0, or else is positive."""

    block: int
    count: int
    p: Value


class OpenClass(NamedTuple):
    """For each part, `cells` says whether it joins each cell. If it joins none, its statements are cells."""

    posterior: Value
    parts: Sequence[OpenPart]
    cells: Sequence[Sequence[Bool]]
    values: Values


def divided(size: int, fine: bool) -> list[int]:
    """With `fine`, one statement is set apart."""
    return [1, size - 1] if fine and size > 1 else [size] if size else []


def _excess(count: int, g: Value, coarse: Value) -> Value:
    return choose(g > coarse, count * (g - coarse), 0)


class Encoding:
    """Give the sizes of the blocks, add the classes, and `close` it. `script` then has the constraints."""

    def __init__(self, problem: Problem, seen_blocks: Sequence[int], unseen_blocks: Sequence[int]) -> None:
        self.problem, self.script = problem, Script()
        self.sizes = [*seen_blocks, *unseen_blocks]
        self.unseen = range(len(seen_blocks), len(self.sizes))
        self.classes: list[OpenClass] = []
        self.g = [self.script.real("g") for _ in self.sizes]
        masses = [size * g for size, g in zip(self.sizes, self.g, strict=True)]
        self.script.require(*(g >= 0 for g in self.g), equal(total(masses), 1))
        self.innovation = self.script.share(total(masses[self.unseen.start :]))

    def weight(self) -> Value:
        weight = self.script.real("w")
        self.script.require(weight >= 0)
        return weight

    def parts(self, facts: Sequence[int], fine: bool = False, mass: Fraction | None = None) -> list[OpenPart]:
        """So many facts in each block. Any `mass` is that of each unseen one; seen ones share the rest."""
        parts, seen = [], self.problem.seen
        for block, (size, count) in enumerate(zip(self.sizes, facts, strict=True)):
            known = mass if mass is None or block in self.unseen else (1 - mass * (sum(facts) - seen)) / seen
            parts += [OpenPart(block, n, known or self.script.real("p")) for n in divided(count, fine)]
            parts += [OpenPart(block, n, 0) for n in divided(size - count, fine)]
        self.script.require(*(x.p > 0 for x in parts if x.p), equal(total(x.count * x.p for x in parts), 1))
        return parts

    def add_class(
        self, parts: Sequence[OpenPart], posterior: Value, used: frozenset[Quantity], cells: int | None = None
    ) -> OpenClass:
        """Its partition has at most so many `cells` of several parts; by default it may be any."""
        joins: list[list[Bool]] = []
        values: dict[Quantity, Value] = {}
        if Summary.HALLUCINATION in used:
            values[Summary.HALLUCINATION] = total(x.count * self.g[x.block] for x in parts if not x.p)
        if Summary.MISSING_MASS in used:
            values[Summary.MISSING_MASS] = total(x.count * x.p for x in parts if x.block in self.unseen)
        if Summary.MISCALIBRATION in used:
            values[Summary.MISCALIBRATION] = self._miscalibration(parts)
        if used & PARTITION_QUANTITIES:
            most = len(parts) // 2 if cells is None else cells
            # The cells may be numbered by their first parts.
            joins = [[self.script.flag() for _ in range(min(most, i + 1))] for i in range(len(parts))]
            pairs = list(zip(parts, self._coarsen(parts, joins), strict=True))
            values[Summary.COARSE_MISSING_MASS] = total(
                x.count * h for x, h in pairs if x.block in self.unseen
            )
            if Summary.TOTAL_VARIATION in used:
                values[Summary.TOTAL_VARIATION] = total(
                    _excess(x.count, self.g[x.block], h) for x, h in pairs
                )
        shared = {quantity: self.script.share(value) for quantity, value in values.items()}
        self.classes.append(OpenClass(posterior, parts, joins, shared))
        return self.classes[-1]

    def _miscalibration(self, parts: Sequence[OpenPart]) -> Value:
        """Constant on each level set of g, with p's total there: a linear way to say "the mean"."""
        g, blocks = self.g, range(len(self.sizes))
        coarse = [self.script.real("level") for _ in blocks]
        surplus = [
            self.sizes[b] * coarse[b] - total(x.count * x.p for x in parts if x.block == b) for b in blocks
        ]
        for b in blocks:
            level = [equal(g[min(b, c)], g[max(b, c)]) for c in blocks]
            self.script.require(equal(total(choose(level[c], surplus[c], 0) for c in blocks), 0))
            self.script.require(*(implies(level[c], equal(coarse[c], coarse[b])) for c in range(b)))
        return total(_excess(self.sizes[b], g[b], coarse[b]) for b in blocks)

    def _coarsen(self, parts: Sequence[OpenPart], joins: Sequence[Sequence[Bool]]) -> Sequence[Value]:
        require, coarse = self.script.require, [self.script.real("h") for _ in parts]
        levels = [self.script.real("cell") for _ in joins[-1]]
        rows = list(zip(parts, coarse, joins, strict=True))
        for part, h, within in rows:
            require(
                *(implies(joined, equal(h, level)) for joined, level in zip(within, levels, strict=False))
            )
            require(
                any_of([*within, equal(h, part.p)]), *(negate(all_of(x)) for x in combinations(within, 2))
            )
        # With the total right, the first cell keeps its mass if the others do.
        require(equal(total(part.count * h for part, h, _ in rows), 1))
        for cell in range(1, len(levels)):
            moved = (choose(within[cell], x.count * (h - x.p), 0) for x, h, within in rows[cell:])
            require(equal(total(moved), 0))
        return coarse

    def close(self, r: Value | None) -> None:
        """Requires a posterior that meets the assumptions. With no `r`, r-Regular Facts is left out."""
        assumptions, require = self.problem.assumptions, self.script.require
        require(equal(total(c.posterior for c in self.classes), 1))
        self._require_one_partition()
        if len(self.unseen) < 2:
            return
        if Assumed.REGULAR_FACTS in assumptions:
            self._require_even(list(self._expected(of_mass=False)))
        elif Assumed.R_REGULAR_FACTS in assumptions and r is not None:
            facts = list(self._expected(of_mass=False))
            bound = self.script.share(r * total(expected for _, expected in facts))
            require(*(self.problem.unseen * expected <= size * bound for size, expected in facts))
        if Assumed.REGULAR_PROBABILITIES in assumptions:
            self._require_even(list(self._expected(of_mass=True)))

    def _expected(self, of_mass: bool) -> Iterator[tuple[int, Value]]:
        """The size of each unseen block, and its expected mass under p, or else number of facts."""
        shares: dict[int, list[Value]] = {block: [] for block in self.unseen}
        for c in self.classes:
            for x in c.parts:
                if x.p and x.block in shares:
                    shares[x.block].append(x.count * (c.posterior * x.p if of_mass else c.posterior))
        return ((self.sizes[block], self.script.share(total(values))) for block, values in shares.items())

    def _require_even(self, amounts: Sequence[tuple[int, Value]]) -> None:
        each = self.script.real("each")
        self.script.require(*(equal(amount, size * each) for size, amount in amounts))

    def _require_one_partition(self) -> None:
        """The partition is a function of the world."""
        alike: dict[tuple[tuple[int, int, bool], ...], list[OpenClass]] = {}
        for c in (c for c in self.classes if c.cells):
            alike.setdefault(tuple((x.block, x.count, bool(x.p)) for x in c.parts), []).append(c)
        for first, second in (pair for classes in alike.values() for pair in combinations(classes, 2)):
            same_world = all_of(equal(a.p, b.p) for a, b in zip(first.parts, second.parts, strict=True))
            rows = zip(first.cells, second.cells, strict=True)
            self.script.require(implies(same_world, all_of(x for a, b in rows for x in map(iff, a, b))))

    def witness(self, solution: Solution, n: int) -> Witness:
        def part(world: OpenClass, index: int, x: OpenPart) -> Part:
            joined = (i for i, cell in enumerate(world.cells[index] if world.cells else ()) if solution[cell])
            return Part(x.block, x.count, solution[x.p], next(joined, None))

        blocks = (Block(size, i not in self.unseen, solution[self.g[i]]) for i, size in enumerate(self.sizes))
        classes = (
            WorldClass(posterior, tuple(part(c, *each) for each in enumerate(c.parts)))
            for c in self.classes
            if (posterior := solution[c.posterior])
        )
        return Witness(self.problem.sparsity, n, tuple(blocks), tuple(classes))
