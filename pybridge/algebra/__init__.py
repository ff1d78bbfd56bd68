"""Checks the algebra of both papers. `algebra` is `innovation algebra` as a function."""

from pybridge.algebra.report import AlgebraReport, algebra
from pybridge.algebra.steps import AlgebraStep, Confirmation, Constant

__all__ = ["AlgebraReport", "AlgebraStep", "Confirmation", "Constant", "algebra"]
