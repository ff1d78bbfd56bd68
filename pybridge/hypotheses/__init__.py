"""Whether each hypothesis of each catalogued claim is needed. `python -m pybridge.hypotheses` finds out."""

from pybridge.hypotheses.table import HypothesisRow, load

__all__ = ["HypothesisRow", "load"]
