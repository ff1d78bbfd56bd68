"""Proofs from the definitions: sums and means of what is true of one statement in one world.

The goal is denied, and every sum and mean is split into cells by the tests that occur (`algebra.py`). Column
generation (`search.py`) then looks for a Positivstellensatz certificate: hypotheses, multiplied, summed and
averaged, whose total must be positive and is identically zero. A cell that is empty is shown to be so by the
same search, one level down.

It sees inside a logarithm or a maximum only through a lemma, and it finds no square that is not offered.

>>> from pybridge.engines.prove.examples import print_steps
>>> print_steps("E[|U & F|] <= K - |O|", "sparse")
E[|F|] <= K
E[|U & F|] <= K - |O|
"""
