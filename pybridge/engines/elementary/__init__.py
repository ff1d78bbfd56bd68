"""Proofs about `ln`, `exp` and `sqrt`, by the other provers.

Each such term becomes an unknown, and its laws become hypotheses. Lean checks the laws with the rest.
"""

from pybridge.engines.elementary.prover import find_proof

__all__ = ["find_proof"]
