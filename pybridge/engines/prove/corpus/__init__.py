"""Proofs about a random corpus, with `Pr_X` and `E_X`, by the law of total expectation.

Each linear bound in the goal is shown given each corpus, and averaged. What holds only over the corpus,
such as a Good-Turing bound or an earlier step, is first subtracted from it. For two events, that is the union
bound.

It knows of the corpus's randomness only what its lemmas say.

>>> from pybridge.engines.prove.examples import print_steps
>>> print_steps("E_X[g(H)] >= E_X[g(U)]*(1 - K/|Omega|)")
E[g(H)] >= g(U)*(1 - (K - |O|)/|U|) by eq-3-sharp
E[g(H)] >= E[g(U)]*(1 - K/|Omega|)
E_X[g(H)] >= E_X[g(U)]*(1 - K/|Omega|)
"""
