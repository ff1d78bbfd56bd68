"""Proofs from the registered facts and bounds, for claims in the first paper's own quantities."""
