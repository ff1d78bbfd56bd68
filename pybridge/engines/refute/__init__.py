"""The search for a counterexample at one size. It runs in the worker process.

A source proposes a shape: how many statements and worlds go together. One translation turns the claim into
constraints on that shape, z3 fills in the masses, and the witness is evaluated exactly. So a source can miss
a counterexample, and can do no other harm. Only a listing of every world answers `HOLDS`.

>>> from pybridge.models.reading import read_claim
>>> claim = read_claim("Pr[g(H) < g(U)/2] < 3/|U|")
>>> decide(claim, (10**6, 1, 3), 60).verdict
<Verdict.REFUTED: 'refuted'>
"""

from pybridge.engines.refute.turns import decide

__all__ = ["decide"]
