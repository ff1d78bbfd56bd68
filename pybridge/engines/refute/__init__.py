"""The search for any claim of the language, in any model: see docs/architecture.md."""

from pybridge.engines.refute.direct import decide_directly
from pybridge.engines.refute.turns import answer, decide, forget

__all__ = ["answer", "decide", "decide_directly", "forget"]
