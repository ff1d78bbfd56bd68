"""One question to the solver: is there a counterexample of this shape?"""

import time
from collections.abc import Callable
from typing import Any

from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.refute.conditions import Conditions
from pybridge.engines.refute.frame import Frame
from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.shape import Shape
from pybridge.engines.refute.translation import Translation
from pybridge.language.evaluation import Valuation
from pybridge.solver.smt import Solution
from pybridge.solver.terms import Truth, negate
from pybridge.solver.worker import OUT_OF_TIME

_IRRATIONAL = "the solver found only irrational counterexamples"


def attempt(
    instance: Instance,
    conditions: Conditions,
    shape: Shape,
    deadline: float,
    solve: Callable[[Truth, float], Solution],
) -> Answer:
    """`HOLDS` says only that no structure of this shape meets the conditions."""
    frame = Frame(instance, shape)
    translation = Translation(frame, deadline)
    try:
        if (fails := negate(translation.truth(conditions.failing))) is False:
            return Answer(Verdict.HOLDS)
        frame.script.require(fails, *map(translation.truth, conditions.assumed))
    except TimeoutError:
        return Answer(Verdict.UNKNOWN, reason=OUT_OF_TIME)
    solution = solve(frame.script.formula, deadline - time.monotonic())
    if solution.status == "unsat":
        return Answer(Verdict.HOLDS)
    if solution.status == "unknown":
        return Answer(Verdict.UNKNOWN, reason=OUT_OF_TIME)
    model = instance.claim.model
    witness = model.witness(frame.structure(solution))
    if objection := model.objection(witness, instance.claim) or _other_size(instance, witness):
        reason = f"the solver's structure is no counterexample: {objection}"
        return Answer(Verdict.UNKNOWN, reason=_IRRATIONAL if solution.irrational else reason)
    return Answer(Verdict.REFUTED, witness, shape=shape)


def _other_size(instance: Instance, witness: Any) -> str | None:
    size = tuple(map(Valuation(witness).value, instance.claim.model.axis_terms))
    return None if size == instance.size else "it has another size"
