"""Claims with `Pr_X` and `E_X`: `search` lists corpora, and `prover` lifts what holds at each."""
