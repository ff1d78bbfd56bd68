"""Decides a claim of the second paper's model, as a mixture of a few kinds of prompt."""
