"""Bounds the chance that the unseen facts hold more than a share of g(U), by cases that Lean can check.

See Innovation/Prover/Ranked/Tree.lean for what a tree means.
"""
