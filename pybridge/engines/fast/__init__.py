"""The fast search: see docs/fast-search.md."""

from pybridge.engines.fast.portfolio import decide

__all__ = ["decide"]
