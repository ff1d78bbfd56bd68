"""The fast search: see docs/architecture.md."""

from pybridge.engines.fast.portfolio import decide

__all__ = ["decide"]
