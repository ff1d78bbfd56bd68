"""Proofs as data: the outline that a user writes, the tree that the prover finds, and its two writers."""
