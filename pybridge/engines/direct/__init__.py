"""The direct encoding: the model's definitions as constraints, with no reduction."""

from pybridge.engines.direct.listed import decide, is_small

__all__ = ["decide", "is_small"]
