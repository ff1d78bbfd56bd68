"""Gathering values: those that have the same key, as few as will do, or several into one phrase."""

from collections.abc import Callable, Iterable, Sequence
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


def irreducible(items: Sequence[Item], is_enough: Callable[[list[Item]], object]) -> list[Item]:
    """Enough of the items, from which no single one can be left out. The last are the first to go.

    >>> irreducible([1, 5, 2, 4], lambda kept: sum(kept) >= 6)
    [1, 5]
    """
    kept = list(items)
    for index in reversed(range(len(kept))):
        if is_enough(rest := [*kept[:index], *kept[index + 1 :]]):
            kept = rest
    return kept


def in_a_phrase(items: Iterable[str], between: str = ", ", before_last: str = " and ") -> str:
    """The items as a sentence lists them.

    >>> in_a_phrase(["one"]), in_a_phrase(["one", "two", "three"])
    ('one', 'one, two and three')
    """
    *first, last = [*items] or [""]
    return between.join(first) + before_last * bool(first) + last
