"""The question that the reductions and the direct encoding answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pybridge.engines.problem import Answer
from pybridge.engines.summaries import Assumed, Summary, claim_of
from pybridge.language.syntax import Formula, Quantity
from pybridge.models.claim import Claim, Reading
from pybridge.models.corpus.witness import Witness


@dataclass(frozen=True)
class Problem:
    """A question in the first paper's summaries.

    Always 1 <= sparsity < omega and seen <= omega; under sparsity also seen <= sparsity.
    """

    claim: Formula
    assumptions: frozenset[Assumed]
    omega: int
    seen: int
    sparsity: int
    reading: Reading = Reading.AT_CORPUS

    @cached_property
    def stated(self) -> Claim:
        return claim_of(self.claim, self.assumptions, self.reading)

    def objection(self, witness: Witness) -> str | None:
        return self.stated.model.objection(witness, self.stated)

    @cached_property
    def sizes(self) -> dict[Quantity, int]:
        return {
            Summary.OMEGA: self.omega,
            Summary.SEEN: self.seen,
            Summary.UNSEEN: self.unseen,
            Summary.SPARSITY: self.sparsity,
        }

    @property
    def unseen(self) -> int:
        return self.omega - self.seen

    @property
    def most_unseen_facts(self) -> int:
        """The largest size of F ∩ U."""
        return self.sparsity - self.seen if Assumed.SPARSE in self.assumptions else self.unseen


Engine = Callable[[Problem, float], Answer[Witness]]
