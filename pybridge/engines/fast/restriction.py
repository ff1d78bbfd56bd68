"""Witnesses of one given shape, with the masses left to the solver. Only `sat` is final.

The size of the problem does not depend on |Ω|.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from pybridge.engines.fast.conditions import text
from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.open_class import OpenClass, divided
from pybridge.engines.fast.polynomial import ONE
from pybridge.engines.fast.script import Solver, product, rational, total
from pybridge.engines.fast.world_facts import uses_p, uses_partition
from pybridge.engines.summaries import Assumed
from pybridge.models.corpus.meaning import marginals
from pybridge.models.corpus.witness import Block, Witness, WorldClass
from pybridge.solver.smt import Solution

_MOST_ROUNDINGS = 6


@dataclass(frozen=True)
class Shape:
    """The sizes of the blocks of U, and for each class of worlds how many facts it has in each block.

    A `fine` shape sets one seen statement apart, and in each class one fact and one hallucination of each
    block. Its partitions may have two cells of several statements, where others have one. Known `weights`
    for the classes keep expectations and Regular Probabilities linear.

    With `filler`, only the first class is modelled. The goal's one event is presumed to have that truth
    value in the others, and exact evaluation decides whether the witness stands.
    """

    blocks: tuple[int, ...]
    classes: tuple[tuple[int, ...], ...]
    fine: bool = False
    weights: tuple[Fraction, ...] = ()
    filler: bool | None = None


class _Encoding:
    def __init__(self, goal: Goal, shape: Shape) -> None:
        self.goal, self.shape = goal, shape
        seen = divided(goal.problem.seen, shape.fine and uses_p(goal))
        self.sizes = [*seen, *shape.blocks]
        self.unseen = range(len(seen), len(self.sizes))
        self.classes = [
            OpenClass(i, self.sizes, self.unseen, (*seen, *counts), shape.fine and uses_partition(goal))
            for i, counts in enumerate(shape.classes)
        ]
        self.modelled = self.classes if shape.filler is None else self.classes[:1]
        regular_p = goal.assumes(Assumed.REGULAR_PROBABILITIES) and len(shape.blocks) > 1
        # If all unseen facts have one mass in all worlds, then Regular Facts implies Regular Probabilities.
        self.ties_p = regular_p and not uses_p(goal) and bool(seen) and goal.irregularity is ONE
        self.balances_p = regular_p and not self.ties_p
        self.has_p = uses_p(goal) or self.balances_p

    def _weighted(self, index: int, term: str) -> str:
        if self.shape.weights:
            return f"(* {rational(self.shape.weights[index])} {term})"
        return term if len(self.classes) == 1 else product(self.classes[index].weight, term)

    def _worlds(self) -> Iterator[str]:
        for index, world in enumerate(self.modelled):
            yield from map(world.about, world.summaries(self.goal, self.has_p))
            yield world.about(f"(or (= {world.weight} 0) {text(self.goal.surely)})")
            if uses_partition(self.goal):
                # The partition is a function of the world.
                for twin in (other for other in self.modelled[:index] if other.facts == world.facts):
                    yield from world.differs_from(twin)

    def _regularity(self) -> Iterator[str]:
        goal, classes = self.goal, self.classes
        expected = {b: total(f"(* {c.facts[b]} {c.weight})" for c in classes) for b in self.unseen}
        if goal.irregularity is ONE:
            yield from (f"(= {expected[b]} (* {self.sizes[b]} chance))" for b in self.unseen)
        elif goal.irregularity is not None and len(self.unseen) > 1:
            limit = goal.largest_chance(f"(/ {total(expected.values())} {goal.problem.unseen})")
            yield from (f"(<= {expected[b]} (* {self.sizes[b]} {limit}))" for b in self.unseen)
        for b in self.unseen if self.balances_p else ():
            masses = (self._weighted(i, c.mass(b)) for i, c in enumerate(classes) if c.facts[b])
            yield f"(= {total(masses)} (* {self.sizes[b]} share))"

    def _averages(self) -> Iterator[str]:
        events = [text(event) for event in self.goal.events]
        for index, event in enumerate(events):
            chances = [c.about(f"(ite {event} {c.weight} 0)") for c in self.modelled]
            chances += [c.weight for c in self.classes[1:] if self.shape.filler]
            yield f"(= P{index} {total(chances)})"
        for index, mean in enumerate(self.goal.means):
            value, terms = str(mean.top) if mean.bottom is ONE else f"f{index}@", []
            for i, world in enumerate(self.classes):
                term = self._weighted(i, value)
                if mean.event is not None:
                    term = f"(ite {events[mean.event]} {f'{term} 0' if mean.side else f'0 {term}'})"
                terms.append(world.about(term))
                if mean.bottom is not ONE:
                    yield world.about(mean.defines(value))
            yield f"(= E{index} {total(terms)})"

    def formulas(self) -> list[str]:
        masses = [f"(* {size} g{b})" for b, size in enumerate(self.sizes)]
        return [
            *self.goal.formulas,
            *(f"(>= g{b} 0)" for b in range(len(masses))),
            f"(= 1 {total(masses)})",
            f"(= gU {total(masses[b] for b in self.unseen)})",
            *(f"(>= {c.weight} 0)" for c in self.classes),
            f"(= 1 {total(c.weight for c in self.classes)})",
            *(
                f"(= {c.weight} {rational(w)})"
                for c, w in zip(self.classes, self.shape.weights, strict=False)
            ),
            *self._worlds(),
            *self._regularity(),
            *self._averages(),
        ]

    def _solved(self, world: OpenClass, solution: Solution) -> WorldClass:
        if self.has_p and world in self.modelled:
            return WorldClass(solution[world.weight], world.solved_parts(solution))
        facts = max(sum(c.facts) for c in self.classes) if self.ties_p else sum(world.facts)
        return WorldClass(solution[world.weight], world.plain_parts(Fraction(1, facts)))

    def witness(self, solution: Solution) -> Witness:
        problem = self.goal.problem
        witness = Witness(
            problem.sparsity,
            max(int(solution["n"]), problem.seen),
            tuple(Block(size, b not in self.unseen, solution[f"g{b}"]) for b, size in enumerate(self.sizes)),
            tuple(self._solved(world, solution) for world in self.classes if solution[world.weight]),
        )
        return replace(
            witness, params={"delta": solution["delta"], "r": solution["r"] or least_irregularity(witness)}
        )


def least_irregularity(witness: Witness) -> Fraction:
    """The least r for which r-Regular Facts holds."""
    chances = [(witness.blocks[b].size, chance) for b, (chance, _) in marginals(witness).items()]
    facts = sum(size * chance for size, chance in chances)
    return max(c for _, c in chances) * (witness.omega - witness.seen) / facts if facts else Fraction(1)


def find_witness(goal: Goal, shape: Shape, solver: Solver) -> Witness | None:
    encoding = _Encoding(goal, shape)
    formulas = encoding.formulas()
    solution = solver.solve(formulas)
    for _ in range(_MOST_ROUNDINGS):
        if name := min(solution.irrational, default=None):
            formulas.append(f"(= {name} {rational(solution[name].limit_denominator(1000))})")
            solution = solver.solve(formulas)
    if solution.status != "sat" or solution.irrational:
        return None
    witness, problem = encoding.witness(solution), goal.problem
    stands = shape.filler is None or not problem.objection(witness)
    return witness if stands else None
