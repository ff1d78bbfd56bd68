"""Gathering values: those that have the same key, or several into one phrase."""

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


def in_a_phrase(items: Iterable[str], between: str = ", ", before_last: str = " and ") -> str:
    """The items as a sentence lists them.

    >>> in_a_phrase(["one"]), in_a_phrase(["one", "two", "three"])
    ('one', 'one, two and three')
    """
    *first, last = [*items] or [""]
    return between.join(first) + before_last * bool(first) + last
