"""The user's cache."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """Where Lean is installed, and where an installed package builds the library."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("INNOVATION_CACHE") or user_cache_path("innovation")).resolve()
