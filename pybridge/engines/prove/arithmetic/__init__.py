"""Proofs in an ordered field, by Positivstellensatz certificates. `algebra` and `prove` share them.

The goal is denied. z3 says which cases to split, and a linear program closes each case with a sum of products
of hypotheses that must be positive and is identically zero. `confirm` has sympy check those identities.

It takes each mass, sum, mean and logarithm for an unknown, and tries only the squares that it can complete
or that compare two of its terms.

>>> from pybridge.engines.prove.examples import print_steps
>>> print_steps("0 <= delta <= 1 -> delta*(1 - delta) <= 1/4")
delta*(1 - delta) <= 1/4
"""
