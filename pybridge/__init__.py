"""A workbench for lower bounds on hallucination in language models, checked by Lean."""
