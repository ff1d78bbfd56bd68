"""Numbers of statements that are worth a try, from the sizes and the claim's own numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, floor
from random import Random

from pybridge.engines.refute.instance import Instance

#: A count that the claim's numbers suggest may be this many times the statements that the sizes call for.
_SLACK = 4


class Counts:
    def __init__(self, instance: Instance, random: Random) -> None:
        self._random = random
        taken = sum(instance.sets.values())
        read = {each.name for each in instance.conditions.read}
        numbers = (int(x) for name, x in instance.bounds.items() if name in read or instance.omega is None)
        #: How many statements of the last region a world may want to set apart.
        self.marks = [x - taken if x > taken else x for x in numbers if x]
        #: The size of the last region; if any will do, the least that has room for the marks.
        self.room = instance.regions[-1].size or sum(self.marks)
        self._likely = sorted({x for x in self._suggested(instance) if x > 0})

    def _suggested(self, instance: Instance) -> Iterator[int]:
        room = self.room
        yield from (2, 3, 4, room // 2, room // 3, room - 1)
        for mark in self.marks:
            yield from (
                mark - 1,
                mark + 1,
                mark + 2,
                2 * mark,
                3 * mark,
                mark // 2,
                room - mark,
                room // mark,
            )
        for number in filter(None, set(instance.literals())):
            for ratio in (abs(number), 1 / abs(number)):
                scaled = (ratio * each for each in (room, *self.marks))
                for x in (ratio, *(x for x in scaled if x <= _SLACK * room)):
                    yield from (ceil(x) - 1, ceil(x), floor(x) + 1)

    def one(self) -> int:
        return self._random.choice(self._random.choice([[1], self.marks or [2], self._likely, self._likely]))

    def some(self, most: int) -> tuple[int, ...]:
        return tuple(self.one() for _ in range(self._random.randint(0, most)))

    def slots(self, size: int, cuts: Sequence[int]) -> list[int]:
        """Numbers that add up to `size`. Their sums give each mark, each cut, and each mark less a cut."""
        top = max(self.marks, default=0)
        runs = [{0, mark, *(cut for cut in cuts if cut < mark)} for mark in self.marks]
        runs.append({top, *(cut for cut in cuts if cut > top)})
        return take(size, [end - start for ends in runs for start, end in pairwise(sorted(ends))])


def take(size: int, wanted: Iterable[int]) -> list[int]:
    """Positive numbers that add up to `size`, and begin with those that are wanted as far as they fit."""
    found = []
    for each in (*wanted, size):
        if taken := min(each, size):
            found.append(taken)
            size -= taken
    return found
