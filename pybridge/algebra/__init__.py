"""Checks the papers' algebra. `algebra` is `innovation algebra` as a function."""

from pybridge.algebra.report import AlgebraReport, algebra
from pybridge.algebra.steps import AlgebraStep, Confirmation

#: The name under which the manual has shown it since the first release.
Step = AlgebraStep

__all__ = ["AlgebraReport", "AlgebraStep", "Confirmation", "Step", "algebra"]
