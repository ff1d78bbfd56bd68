"""Proofs from the definitions: sums and means of what is true of one statement in one world.

Nothing here is trusted. It writes a script, whose every step Lean checks; see docs/architecture.md.
"""

from pybridge.engines.sums.prover import find_proof

__all__ = ["find_proof"]
