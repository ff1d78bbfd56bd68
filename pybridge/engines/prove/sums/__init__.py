"""Proofs from the definitions: sums and means of what is true of one statement in one world.

The goal is denied, and every sum and mean is split into cells by the tests that occur (`algebra.py`). Column
generation (`search.py`) then looks for a Positivstellensatz certificate: hypotheses, multiplied, summed and
averaged, whose total must be positive and is identically zero. A cell that is empty is shown to be so by the
same search, one level down.

It sees inside a logarithm or a maximum only through a lemma, and it finds no square that is not offered.

>>> from pybridge.engines.prove.examples import print_steps
>>> print_steps("E[sum(y in H, g(y)^2)] >= (1 - K/|U|)*sum(y in U, g(y)^2)", "sparse,regular-facts")
E[|F|] <= K
sum(y in U, g(y)^2)*E[|U & F|] = |U|*E[sum(y in U & F, g(y)^2)]
E[sum(y in H, g(y)^2)] >= (1 - K/|U|)*sum(y in U, g(y)^2)
"""
