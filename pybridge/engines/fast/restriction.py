"""Witnesses of one given shape, with the masses left to the solver. Only `sat` is final.

The size of the problem does not depend on |Ω|.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from pybridge.engines.direct.encoding import Encoding, OpenClass, OpenPart, divided
from pybridge.engines.fast.conditions import truth
from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.unknowns import (
    GS,
    GU,
    OF_QUANTITY,
    N,
    R,
    chance_of,
    free_parameters,
    mean_of,
    value,
)
from pybridge.engines.summaries import Assumed
from pybridge.models.corpus.meaning import marginals
from pybridge.models.corpus.witness import Witness
from pybridge.solver.solving import Solver
from pybridge.solver.terms import Truth, Value, all_of, choose, either, equal, in_world, negate, real, total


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


def _encode(goal: Goal, shape: Shape) -> Encoding:
    seen, fine = divided(goal.problem.seen, shape.fine and goal.uses_p), shape.fine and goal.uses_partition
    used = frozenset(quantity for quantity, unknown in OF_QUANTITY.items() if goal.uses(unknown))
    encoding = Encoding(goal.problem, seen, shape.blocks)
    regular_p = goal.assumes(Assumed.REGULAR_PROBABILITIES) and len(shape.blocks) > 1
    # If all unseen facts have one mass in all worlds, then Regular Facts implies Regular Probabilities.
    ties_p = regular_p and not goal.uses_p and bool(seen) and goal.assumes(Assumed.REGULAR_FACTS)
    weights = shape.weights or [encoding.weight() if len(shape.classes) > 1 else 1 for _ in shape.classes]
    for index, (counts, weight) in enumerate(zip(shape.classes, weights, strict=True)):
        modelled = shape.filler is None or index == 0
        facts = sum(seen) + (max(map(sum, shape.classes)) if ties_p else sum(counts))
        has_p = modelled and (goal.uses_p or (regular_p and not ties_p))
        parts = encoding.parts((*seen, *counts), fine, None if has_p else Fraction(1, facts))
        encoding.add_class(parts, weight, used if modelled else frozenset(), cells=1 + fine)
    encoding.close(None if goal.irregularity is None else value(goal.irregularity))
    return encoding


def _summaries(encoding: Encoding, world: OpenClass) -> Iterator[Truth]:
    facts: list[OpenPart] = [part for part in world.parts if part.p and part.block in encoding.unseen]
    yield equal(GS, total(part.count * encoding.g[part.block] for part in facts))
    yield from (equal(OF_QUANTITY[x], known) for x, known in world.values.items() if x in OF_QUANTITY)


def _formulas(goal: Goal, shape: Shape, encoding: Encoding) -> Iterator[Truth]:
    yield from (*goal.formulas, *encoding.script.truths, equal(GU, encoding.innovation))
    modelled = encoding.classes if shape.filler is None else encoding.classes[:1]
    worlds = {f"_{i}": world for i, world in enumerate(modelled)}
    surely, events = truth(goal.surely), list(map(truth, goal.events))
    for name, world in worlds.items():
        yield in_world(
            all_of([*_summaries(encoding, world), either(equal(world.posterior, 0), surely)]), name
        )
    others = [world.posterior for world in encoding.classes[1:] if shape.filler]
    for index, event in enumerate(events):
        chances = (choose(in_world(event, name), world.posterior, 0) for name, world in worlds.items())
        yield equal(chance_of(index), total([*chances, *others]))
    for index, mean in enumerate(goal.means):
        case = True if mean.event is None else events[mean.event] if mean.side else negate(events[mean.event])
        shares: list[Value] = []
        for name, world in worlds.items():
            quotient = real(f"f{index}{name}")
            yield in_world(mean.defines(quotient), name)
            shares.append(choose(in_world(case, name), world.posterior * quotient, 0))
        yield equal(mean_of(index), total(shares))


def least_irregularity(witness: Witness) -> Fraction:
    """The least r for which r-Regular Facts holds."""
    chances = [(witness.blocks[b].size, chance) for b, (chance, _) in marginals(witness).items()]
    facts = sum(size * chance for size, chance in chances)
    return max(c for _, c in chances) * (witness.omega - witness.seen) / facts if facts else Fraction(1)


def find_witness(goal: Goal, shape: Shape, solver: Solver) -> Witness | None:
    encoding = _encode(goal, shape)
    solution = solver.solve(_formulas(goal, shape, encoding), rational=True)
    if solution.status != "sat" or solution.irrational:
        return None
    witness = encoding.witness(solution, max(int(solution[N]), goal.problem.seen))
    params = {x.name: solution[unknown] for x, unknown in free_parameters(goal.problem.claim).items()}
    witness = replace(witness, params={**params, "r": solution[R] or least_irregularity(witness)})
    return witness if shape.filler is None or not goal.problem.objection(witness) else None
