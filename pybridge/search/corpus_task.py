"""The search in the first paper's model: a prior over worlds, a corpus, and a language model."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

from pybridge.claims import listing
from pybridge.claims.analysis import quantities
from pybridge.claims.assumptions import REGULARITY, Assumption, Reading
from pybridge.claims.evaluate import objection, valuation
from pybridge.claims.orbits import tidy
from pybridge.claims.syntax import Quantity
from pybridge.claims.witness import Block, Part, Witness, WorldClass
from pybridge.engines.problem import Answer, Problem, Verdict
from pybridge.search.corpus_explanation import explain
from pybridge.search.explanation import Explanation
from pybridge.search.simplify import simplify
from pybridge.search.sizes import Size, describe
from pybridge.search.task import Task


@dataclass(frozen=True)
class CorpusTask(Task[Witness]):
    """`direct_only` skips the fast search.

    `hint` is the refutation at one corpus that a brief search under the paper's reading follows up.
    """

    assumptions: frozenset[Assumption]
    regular: Reading = Reading.AT_CORPUS
    hint: tuple[Size, Witness] | None = None
    direct_only: bool = False

    size_names = ("omega", "seen", "sparsity")
    size_symbols = ("|Omega|", "|O|", "K")
    size_rule = "A size needs 1 <= K < |Omega| and |O| <= |Omega|, and under sparsity |O| <= K."

    @property
    def reading(self) -> Reading:
        return self.regular

    @property
    def covers(self) -> str:
        return "every prior" if self.regular is Reading.AT_CORPUS else "every prior of finite support"

    def decide(self, size: Size, seconds: float) -> Answer[Witness]:
        # z3 is loaded only in the worker process.
        from pybridge.engines.symmetric import priors as symmetric

        deadline = time.monotonic() + seconds
        omega, seen, sparsity = size
        problem = Problem(self.claim, self.assumptions, omega, seen, sparsity)
        if self.regular is Reading.AT_CORPUS or not self.assumptions & REGULARITY:
            return self._at_corpus(problem, seconds)
        if self.hint and self.hint[0] == size:
            answer = Answer(Verdict.REFUTED, self.hint[1])
        else:
            answer = self._at_corpus(problem, seconds / 2)
        # Regularity at every corpus is the stronger assumption, so what holds at one corpus holds under it.
        if answer.verdict in (Verdict.HOLDS, Verdict.VACUOUS) or (
            answer.witness and answer.witness.symmetric
        ):
            return answer
        problem = replace(problem, reading=self.regular)
        left = deadline - time.monotonic()
        return symmetric.decide(problem, left, answer.witness, self._at_corpus, brief=bool(self.hint))

    def _at_corpus(self, problem: Problem, seconds: float) -> Answer[Witness]:
        from pybridge.engines import direct, fast

        answer = direct.decide(problem, seconds) if self.direct_only else fast.decide(problem, seconds)
        if answer.witness is None:
            return answer
        witness, used = tidy(answer.witness), quantities(self.claim)
        delta = witness.delta if Quantity.DELTA in used else None
        r = witness.r if Quantity.R in used or Assumption.R_REGULAR_FACTS in self.assumptions else None
        return replace(answer, witness=replace(witness, delta=delta, r=r))

    def objection(self, witness: Witness) -> str | None:
        return objection(witness, self.claim, self.assumptions, self.regular)

    def polish(self, witness: Witness) -> Witness:
        return simplify(witness, lambda candidate: self.objection(candidate) is None)

    def is_vacuous(self, size: Size, seconds: float) -> bool | None:
        if valuation(_plain_case(size)).meets_premise(self.claim):
            return False
        return super(CorpusTask, replace(self, hint=None)).is_vacuous(size, seconds)

    def at_every_corpus(self, size: Size, witness: Witness) -> Self | None:
        if witness.symmetric or not self.assumptions & REGULARITY:
            return None
        return replace(self, regular=Reading.EVERY_CORPUS, hint=(size, witness))

    def describe(self, sizes: Sequence[Size]) -> list[str]:
        """The values of |Ω| at which nothing is left out share one line."""
        sparse = Assumption.SPARSE in self.assumptions
        counts = Counter(size[0] for size in sizes)
        whole = [
            omega
            for omega, count in counts.items()
            if 2 * count == (omega - 1) * (omega + 2 if sparse else 2 * omega + 2)
        ]
        lines = [f"{line}; every |O| and K" for line in describe([(omega,) for omega in whole], ["|Omega|"])]
        return lines + super().describe([size for size in sizes if size[0] not in whole])

    def explain(self, witness: Witness) -> Explanation:
        return explain(self.claim, witness)

    def witness_json(self, witness: Witness) -> dict[str, Any]:
        return listing.to_json(witness)

    def certify(self, witness: Witness, path: Path | None) -> Path:
        from pybridge.lean.certificate import certify

        every_corpus = witness.symmetric or self.regular is Reading.EVERY_CORPUS
        return certify(self.claim, self.assumptions, witness, every_corpus=every_corpus, path=path)


def _plain_case(size: Size) -> Witness:
    """g uniform, and p uniform on a random set of facts. It meets every assumption, and most premises."""
    omega, seen, sparsity = size
    facts = max(seen, sparsity)
    mass = Fraction(1, facts)
    blocks = (Block(seen, True, Fraction(1, omega)), Block(omega - seen, False, Fraction(1, omega)))
    parts = (Part(0, seen, mass), Part(1, facts - seen, mass), Part(1, omega - facts, Fraction(0)))
    world = WorldClass(Fraction(1), tuple(part for part in parts if part.count))
    return Witness(sparsity, seen, blocks, (world,), delta=1 - Fraction(1, 2 * omega), r=Fraction(1))
