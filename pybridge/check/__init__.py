"""Settling a file of claims."""

from pybridge.check.driver import check
from pybridge.check.result import CheckResult, Outcome

__all__ = ["CheckResult", "Outcome", "check"]
