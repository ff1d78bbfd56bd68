"""The claim as it is written, asked of an encoding's classes."""

from dataclasses import replace
from itertools import pairwise

from pybridge.engines.direct.encoding import Encoding
from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.summaries import Assumed, Summary
from pybridge.language.analysis import quantities
from pybridge.language.syntax import Quantity
from pybridge.models.corpus.witness import Witness
from pybridge.solver.solving import IRRATIONAL, OUT_OF_TIME, find
from pybridge.solver.terms import Value
from pybridge.solver.translate import Translation, parameters


def refute(encoding: Encoding, seconds: float, shortest_corpus: bool = False) -> Answer[Witness]:
    """`HOLDS` says only that the classes give no counterexample. They must treat like blocks alike."""
    problem, script, used = encoding.problem, encoding.script, quantities(encoding.problem.claim)
    for before, block in pairwise(range(len(encoding.sizes))):
        if block != encoding.unseen.start and encoding.sizes[before] == encoding.sizes[block]:
            script.require(encoding.g[before] >= encoding.g[block])
    n: Value = problem.seen
    if Summary.CORPUS_SIZE in used and problem.seen and not shortest_corpus:
        n = script.integer("n")
        script.require(n >= problem.seen)
    unknowns, r = {x.name: unknown for x, unknown in parameters(problem.claim).items()}, None
    if Summary.R in used or Assumed.R_REGULAR_FACTS in problem.assumptions:
        r = unknowns.setdefault("r", script.real("r"))
        script.require(r >= 1)
    encoding.close(r)
    shared: dict[Quantity, Value] = {Summary.INNOVATION: encoding.innovation, Summary.CORPUS_SIZE: n}
    shared.update([*problem.sizes.items(), *parameters(problem.claim).items()])
    worlds = [(c.posterior, c.values) for c in encoding.classes]
    script.require(Translation(script, shared, worlds).refutation(problem.claim))
    solution = find(script, seconds)
    if solution.status == "unsat":
        return Answer(Verdict.HOLDS)
    if solution.status == "unknown" or solution.irrational:
        return Answer(Verdict.UNKNOWN, reason=IRRATIONAL if solution.irrational else OUT_OF_TIME)
    params = {name: solution[unknown] for name, unknown in unknowns.items()}
    return Answer(Verdict.REFUTED, replace(encoding.witness(solution, int(solution[n])), params=params))
