"""The classes of the tree that `parse` returns."""

from pybridge.language.syntax import *  # noqa: F403
