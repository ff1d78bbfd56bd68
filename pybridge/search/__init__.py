"""The search for counterexamples. `search` is `innovation search` as a function."""

from pybridge.engines.problem import Verdict
from pybridge.search.driver import search
from pybridge.search.result import SearchResult

__all__ = ["SearchResult", "Verdict", "search"]
