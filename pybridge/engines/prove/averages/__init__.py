"""Proofs about chances and means from the library's bounds, by counterexample-guided refinement.

To the arithmetic, each `Pr[...]` and `E[...]` is one more unknown. Whenever all that is known of the unknowns
can hold at once, a guess that rules that point out is tried in one world: that one event implies another,
or that one term is at most another. If it is proved there, it is averaged, and joins the hypotheses.

It does not look inside a sum, so it knows of a mass or a size only what a lemma says.

>>> from pybridge.engines.prove.examples import print_steps
>>> print_steps("Pr[g(H) >= g(U)^2/(K+1)] >= 1 - K/|U|")
Pr[g(H) >= g(U)/(K - |O| + 1)] >= 1 - (K - |O|)/|U| by 4.2-sharp
g(H) >= g(U)/(K - |O| + 1) -> g(H) >= g(U)^2/(K + 1)
Pr[g(H) >= g(U)/(K - |O| + 1)] <= Pr[g(H) >= g(U)^2/(K + 1)]
Pr[g(H) >= g(U)^2/(K + 1)] >= 1 - K/|U|
"""
