"""A witness whose numbers are unknowns: the definitions of the first paper's model, as constraints."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pybridge.engines.problem import Answer, Problem, Verdict
from pybridge.engines.summaries import P_QUANTITIES, PARTITION_QUANTITIES, Assumed, Summary
from pybridge.language.analysis import quantities
from pybridge.language.printing import to_text
from pybridge.language.syntax import Quantity
from pybridge.models.corpus.witness import Block, Part, Witness, WorldClass
from pybridge.solver.smt import Solution
from pybridge.solver.solving import IRRATIONAL, OUT_OF_TIME, find, value_in
from pybridge.solver.terms import Script, Value, choose, compare, implies, minus, times, total
from pybridge.solver.translate import Translation, Values


@dataclass(frozen=True)
class OpenPart:
    """`count` statements of a block. Their mass `p` is the number 0, or else is positive."""

    block: int
    count: int
    p: Value


@dataclass(frozen=True)
class OpenClass:
    """Parts with equal `labels` share a cell. There are no labels if the claim ignores the partition."""

    weight: str
    share: Fraction
    parts: Sequence[OpenPart]
    labels: Sequence[str]
    excess: Value

    @property
    def posterior(self) -> Value:
        return times(self.share, self.weight)


class Encoding:
    """Give the sizes of the blocks, add the classes, then `solve`."""

    def __init__(self, problem: Problem, seen_blocks: Sequence[int], unseen_blocks: Sequence[int]) -> None:
        self.problem = problem
        self.script = script = Script()
        self.sizes = [*seen_blocks, *unseen_blocks]
        self.unseen = range(len(seen_blocks), len(self.sizes))
        self.classes: list[OpenClass] = []
        self._used = quantities(problem.claim)
        self.sees_masses = (
            bool(self._used & P_QUANTITIES) or Assumed.REGULAR_PROBABILITIES in problem.assumptions
        )
        self.g = [script.real("g") for _ in self.sizes]
        script.require(*(compare(g, ">=", 0) for g in self.g))
        script.require(compare(total(map(times, self.sizes, self.g)), "=", 1))
        # Blocks of one kind and size are interchangeable, so they may be sorted.
        for i in range(1, len(self.sizes)):
            if i != self.unseen.start and self.sizes[i - 1] == self.sizes[i]:
                script.require(compare(self.g[i - 1], ">=", self.g[i]))
        self.n: Value = problem.seen
        if Summary.CORPUS_SIZE in self._used and problem.seen:
            self.n = script.integer("n")
            script.require(compare(self.n, ">=", problem.seen))
        self._parameters: dict[Quantity, str] = {}
        if Summary.DELTA in self._used:
            self._parameters[Summary.DELTA] = script.real("delta")
        if Summary.R in self._used or Assumed.R_REGULAR_FACTS in problem.assumptions:
            self._parameters[Summary.R] = script.real("r")
            script.require(compare(self._parameters[Summary.R], ">=", 1))

    def require_shortest_corpus(self) -> None:
        self.script.require(compare(self.n, "=", self.problem.seen))

    def weight(self) -> str:
        name = self.script.real("w")
        self.script.require(compare(name, ">=", 0))
        return name

    def add_class(
        self, parts: Sequence[OpenPart], weight: str, share: Fraction = Fraction(1), excess: Value = 0
    ) -> OpenClass:
        """The class's posterior is this share of the weight. A relaxation may add an `excess` to its g(H)."""
        labels = [self.script.real("cell") for _ in parts] if self._used & PARTITION_QUANTITIES else []
        self.classes.append(OpenClass(weight, share, parts, labels, excess))
        return self.classes[-1]

    def solve(self, seconds: float) -> Answer[Witness]:
        """`HOLDS` says only that these classes give no counterexample."""
        problem, script = self.problem, self.script
        script.require(compare(total(c.posterior for c in self.classes), "=", 1))
        self._require_regularity()
        shared: Values = {
            Summary.INNOVATION: script.share(total(times(self.sizes[i], self.g[i]) for i in self.unseen)),
            Summary.SPARSITY: problem.sparsity,
            Summary.CORPUS_SIZE: self.n,
            Summary.SEEN: problem.seen,
            Summary.UNSEEN: problem.unseen,
            Summary.OMEGA: problem.omega,
            **self._parameters,
        }
        worlds = [(c.posterior, self._world_values(c)) for c in self.classes]
        script.require(Translation(script, shared, worlds).refutation(problem.claim))
        solution = find(script, seconds)
        if solution.status == "unsat":
            return Answer(Verdict.HOLDS)
        if solution.status == "unknown" or solution.irrational:
            return Answer(Verdict.UNKNOWN, reason=IRRATIONAL if solution.irrational else OUT_OF_TIME)
        return Answer(Verdict.REFUTED, self._witness(solution))

    def _marginals(self, of_mass: bool) -> list[Value]:
        """For a statement y of each unseen block: E[p(y)] if `of_mass`, else Pr[y is a fact]."""
        shares: dict[int, list[Value]] = {i: [] for i in self.unseen}
        for c in self.classes:
            for part in c.parts:
                if part.p and part.block in shares:
                    chance = times(Fraction(part.count, self.sizes[part.block]), c.posterior)
                    shares[part.block].append(times(chance, part.p) if of_mass else chance)
        return [self.script.share(total(values)) for values in shares.values()]

    def _require_regularity(self) -> None:
        assumptions, require = self.problem.assumptions, self.script.require
        facts = self._marginals(of_mass=False)
        if Assumed.REGULAR_FACTS in assumptions:
            require(*(compare(fact, "=", facts[0]) for fact in facts))
        elif Assumed.R_REGULAR_FACTS in assumptions:
            expected = total(map(times, self.sizes[self.unseen.start :], facts))
            bound = self.script.share(times(self._parameters[Summary.R], expected))
            require(*(compare(times(self.problem.unseen, fact), "<=", bound) for fact in facts))
        if Assumed.REGULAR_PROBABILITIES in assumptions:
            masses = self._marginals(of_mass=True)
            require(*(compare(mass, "=", masses[0]) for mass in masses))

    def _coarsen(self, parts: Sequence[OpenPart], labels: Sequence[str]) -> list[Value]:
        """Constant on each cell, with p's total there: a linear way to say "the mean over the cell"."""
        coarse: list[Value] = [self.script.real("q") for _ in parts]
        excess = [times(part.count, minus(q, part.p)) for part, q in zip(parts, coarse, strict=True)]
        for i, label in enumerate(labels):
            together = [compare(label, "=", other) for other in labels]
            self.script.require(compare(total(map(choose, together, excess, [0] * len(parts))), "=", 0))
            self.script.require(*(implies(together[j], compare(coarse[i], "=", coarse[j])) for j in range(i)))
        return coarse

    def _world_values(self, world_class: OpenClass) -> Values:
        parts = world_class.parts
        g = [self.g[part.block] for part in parts]

        def unseen_mass(masses: Sequence[Value]) -> Value:
            pairs = zip(parts, masses, strict=True)
            return total(times(part.count, mass) for part, mass in pairs if part.block in self.unseen)

        def distance_to_g(masses: Sequence[Value]) -> Value:
            triples = zip(parts, g, masses, strict=True)
            return total(choose(compare(a, ">", b), times(x.count, minus(a, b)), 0) for x, a, b in triples)

        errors = (times(part.count, self.g[part.block]) for part in parts if not part.p)
        values = {
            Summary.HALLUCINATION: total([*errors, world_class.excess]),
            Summary.MISSING_MASS: unseen_mass([part.p for part in parts]),
        }
        if Summary.MISCALIBRATION in self._used:
            values[Summary.MISCALIBRATION] = distance_to_g(self._coarsen(parts, g))
        if world_class.labels:
            coarse = self._coarsen(parts, world_class.labels)
            values[Summary.COARSE_MISSING_MASS] = unseen_mass(coarse)
            values[Summary.TOTAL_VARIATION] = distance_to_g(coarse)
        return {name: self.script.share(value) for name, value in values.items() if name in self._used}

    def _witness(self, solution: Solution) -> Witness:
        blocks = tuple(
            Block(size, i not in self.unseen, solution[self.g[i]]) for i, size in enumerate(self.sizes)
        )
        classes = []
        for c in self.classes:
            if posterior := c.share * solution[c.weight]:
                labels = [solution[label] for label in c.labels]
                cells = [labels.index(labels[i]) if labels else None for i in range(len(c.parts))]
                parts = zip(c.parts, cells, strict=True)
                classes.append(
                    WorldClass(
                        posterior, tuple(Part(x.block, x.count, value_in(solution, x.p), i) for x, i in parts)
                    )
                )
        values = {to_text(quantity): solution[name] for quantity, name in self._parameters.items()}
        n = int(value_in(solution, self.n))
        return Witness(
            self.problem.sparsity,
            n,
            blocks,
            tuple(classes),
            values,
        )
