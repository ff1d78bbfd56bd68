"""The one way of checking an inequality, which `innovation algebra` and `innovation prove` share.

`engine` searches, `proof` is what it finds, and `confirm` has sympy check that.
"""
