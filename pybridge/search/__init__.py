"""The search for counterexamples. `search` is `innovation search` as a function."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["SearchResult", "Verdict", "search"]

if TYPE_CHECKING:
    from pybridge.engines.problem import Verdict
    from pybridge.search.driver import search
    from pybridge.search.result import SearchResult
else:

    def __getattr__(name):
        """Loaded on first use, so that the command can start the solver's process before anything else."""
        modules = {"search": "driver", "Verdict": "result", "SearchResult": "result"}
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{modules[name]}"), name)
