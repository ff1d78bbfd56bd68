"""Gathering the values that have the same key."""

from collections.abc import Iterable
from typing import TypeVar

Key = TypeVar("Key")
Item = TypeVar("Item")


def grouped(pairs: Iterable[tuple[Key, Item]]) -> dict[Key, list[Item]]:
    """The items under each key. Both keep the order in which they come.

    >>> grouped((len(word), word) for word in ("of", "the", "to"))
    {2: ['of', 'to'], 3: ['the']}
    """
    groups: dict[Key, list[Item]] = {}
    for key, item in pairs:
        groups.setdefault(key, []).append(item)
    return groups
