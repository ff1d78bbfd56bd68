"""One class of worlds with unknown masses: its summaries, as linear constraints.

`g0`, `g1`, ... are the masses that the model gives to a statement of each block.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.script import total
from pybridge.engines.fast.world_facts import uses_partition
from pybridge.models.corpus.witness import Part
from pybridge.solver.smt import Solution


class _Piece(NamedTuple):
    """Statements of one block that the class treats alike. `p` is the unknown mass of each, or `0`."""

    block: int
    size: int
    p: str
    name: str


def divided(size: int, fine: bool) -> list[int]:
    return [1, size - 1] if fine and size > 1 else [size] if size else []


def _excess(size: int, block: int, coarse: str) -> str:
    return f"(ite (> g{block} {coarse}) (* {size} (- g{block} {coarse})) 0)"


class OpenClass:
    """`facts` says how many statements of each block are facts. A `fine` class has more pieces and cells."""

    def __init__(
        self, index: int, sizes: Sequence[int], unseen: range, facts: Sequence[int], fine: bool
    ) -> None:
        self.suffix, self.weight = f"_{index}", f"w{index}"
        self.sizes, self.unseen, self.facts = sizes, unseen, facts
        self.cells = range(2 if fine else 1)
        self.pieces: list[_Piece] = []
        for block, (size, count) in enumerate(zip(sizes, facts, strict=True)):
            for is_fact, statements in ((True, count), (False, size - count)):
                for part in divided(statements, fine):
                    name = f"{len(self.pieces)}{self.suffix}"
                    self.pieces.append(_Piece(block, part, f"p{name}" if is_fact else "0", name))
        self.fact_pieces = [piece for piece in self.pieces if piece.p != "0"]

    def about(self, formula: str) -> str:
        return formula.replace("@", self.suffix)

    def mass(self, *blocks: int) -> str:
        return total(f"(* {x.size} {x.p})" for x in self.fact_pieces if x.block in blocks)

    def _miscalibration(self) -> Iterator[str]:
        """The coarsening is constant on each level set of g, and has p's total there."""
        blocks = range(len(self.sizes))
        surplus = [f"(- (* {self.sizes[b]} l{b}@) {self.mass(b)})" for b in blocks]
        for b in blocks:
            level = (f"(ite (= g{min(b, c)} g{max(b, c)}) {surplus[c]} 0)" for c in blocks)
            yield f"(= 0 {total(level)})"
            yield from (f"(=> (= g{c} g{b}) (= l{c}@ l{b}@))" for c in range(b))
        yield f"(= Mis@ {total(_excess(self.sizes[b], b, f'l{b}@') for b in blocks)})"

    def _coarsening(self) -> Iterator[str]:
        """Each piece joins one of the cells, or else its statements are cells by themselves."""
        for x in self.pieces:
            within = [f"is_in{cell}_{x.name}" for cell in self.cells]
            yield from (f"(=> {within[cell]} (= h{x.name} cell{cell}@))" for cell in self.cells)
            yield f"(or {' '.join(within)} (= h{x.name} {x.p}))"
            if len(within) > 1:
                yield f"(not (and {' '.join(within)}))"
        # With the total right, the first cell keeps its mass if the others do.
        yield f"(= 1 {total(f'(* {x.size} h{x.name})' for x in self.pieces)})"
        for cell in self.cells[1:]:
            moved = (f"(ite is_in{cell}_{x.name} (* {x.size} (- h{x.name} {x.p})) 0)" for x in self.pieces)
            yield f"(= 0 {total(moved)})"
        yield f"(= hU@ {total(f'(* {x.size} h{x.name})' for x in self.pieces if x.block in self.unseen)})"

    def summaries(self, goal: Goal, has_p: bool) -> Iterator[str]:
        yield f"(= gS@ {total(f'(* {self.facts[b]} g{b})' for b in self.unseen)})"
        if has_p:
            yield from (f"(> {x.p} 0)" for x in self.fact_pieces)
            yield f"(= 1 {self.mass(*range(len(self.sizes)))})"
            yield f"(= pU@ {self.mass(*self.unseen)})"
        if "Mis@" in goal.variables:
            yield from self._miscalibration()
        if uses_partition(goal):
            yield from self._coarsening()
        if "TV@" in goal.variables:
            yield f"(= TV@ {total(_excess(x.size, x.block, f'h{x.name}') for x in self.pieces)})"

    def differs_from(self, twin: "OpenClass") -> Iterator[str]:
        """For a class with the same facts: that the two have no world in common."""
        yield f"(or (= {self.weight} 0) (distinct {self.fact_pieces[0].p} {twin.fact_pieces[0].p}))"
        for first, second in (x.fact_pieces[:2] for x in (self, twin) if len(x.fact_pieces) > 1):
            if first.block == second.block:
                yield f"(>= {first.p} {second.p})"

    def solved_parts(self, solution: Solution) -> tuple[Part, ...]:
        def cell_of(piece: _Piece) -> int | None:
            return next((cell for cell in self.cells if solution[f"is_in{cell}_{piece.name}"]), None)

        return tuple(Part(x.block, x.size, solution[x.p], cell_of(x)) for x in self.pieces)

    def plain_parts(self, unseen_mass: Fraction) -> tuple[Part, ...]:
        """Each unseen fact has this mass, and the seen statements share the rest."""
        unseen_facts = sum(self.facts[b] for b in self.unseen)
        seen_mass = (1 - unseen_mass * unseen_facts) / max(1, sum(self.facts) - unseen_facts)
        return tuple(
            Part(x.block, x.size, (unseen_mass if x.block in self.unseen else seen_mass) * (x.p != "0"))
            for x in self.pieces
        )
