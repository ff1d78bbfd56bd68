"""Measuring a model's innovation against its corpus. Needs no Lean."""

from pybridge.measure.audit import Audit
from pybridge.measure.judge import Judge
from pybridge.measure.labels import Labels
from pybridge.measure.model import Guarantee, Measurement, Setting
from pybridge.measure.readers.source import Source
from pybridge.measure.run import measure

__all__ = ["Audit", "Guarantee", "Judge", "Labels", "Measurement", "Setting", "Source", "measure"]
