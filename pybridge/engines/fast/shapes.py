"""Which shapes of witness to try, read off the sizes and off a solution of the relaxation."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product as choices
from math import ceil, floor
from typing import NamedTuple

from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.regions import Bound, stated_covers
from pybridge.engines.fast.restriction import Shape
from pybridge.engines.summaries import Assumed

_DENOMINATORS_TRIED = 300
_LIKELY = (Fraction(1, 2), Fraction(99, 100))
_MOST_RATIOS = 4
_MOST_CLASSES = 40


def _denominators(k: int) -> range:
    """These have multiples of all the small numbers among them."""
    return range(max(1, k - _DENOMINATORS_TRIED), k + 1)


def _least_above(need: Bound, denominator: int) -> int:
    scaled = need.value * denominator
    return max(floor(scaled) + 1 if need.strict else ceil(scaled), denominator)


def least_ratio(need: Bound, k: int) -> Fraction:
    """The least j/s with s <= k that meets the need. Uniform s-subsets of j statements can reach q·j/s."""
    best = (_least_above(need, k), k)
    for s in _denominators(k):
        j = _least_above(need, s)
        if j * best[1] < best[0] * s:
            best = (j, s)
    return Fraction(*best)


def with_tail(goal: Goal, head: Sequence[int], counts: Sequence[Sequence[int]], fine: bool = False) -> Shape:
    """These classes on these blocks, each with as few and as many facts as possible among all the others.

    Classes with no fact in the head are added, so that the tail can be made as likely as the head.
    """
    k, tail = goal.problem.most_unseen_facts, goal.problem.unseen - sum(head)
    classes = []
    for given in (*counts, [0] * len(head)):
        room = min(k - sum(given), tail)
        fewest = 0 if goal.problem.seen or any(given) else 1
        if room >= fewest:
            extras = (fewest, min(1, room), room) if fine else (fewest, room)
            classes += [(*given, extra) if tail else tuple(given) for extra in extras]
    return Shape((*head, tail) if tail else tuple(head), tuple(dict.fromkeys(classes)), fine)


def _two_levels(goal: Goal, size: int, *facts: int) -> Shape:
    """g is constant on `size` statements, and on the rest."""
    u, k = goal.problem.unseen, goal.problem.most_unseen_facts
    size = min(size, u)
    beside_tail = k - (u - size)
    counts = [min(s, size, k) for s in facts] + [beside_tail] * (0 < beside_tail < size)
    return with_tail(goal, [size], [[s] for s in counts])


def _extreme(goal: Goal, size: int, facts: int, q: Fraction) -> Iterator[Shape]:
    """As often as q allows, so many facts lie among `size` statements. Every world has k unseen facts."""
    u, k = goal.problem.unseen, goal.problem.most_unseen_facts
    weight, tail = min(q * size / facts, Fraction(1)), u - size
    if tail == 0:
        yield Shape((u,), ((facts,),))
    elif tail > 0 and weight == 1:
        yield Shape((size, tail), ((facts, min(k - facts, tail)),))
    elif tail >= k:
        yield Shape((size, tail), ((facts, k - facts), (0, k)), weights=(weight, 1 - weight))


def simplest(goal: Goal) -> Shape:
    """g is uniform on U, and so are the facts."""
    u, k = goal.problem.unseen, goal.problem.most_unseen_facts
    return Shape((u,), ((k,),)) if u else Shape((), ((),))


class Hints(NamedTuple):
    """The value of q, and the probabilities that regions need, in units of q."""

    q: Fraction
    needs: Sequence[Bound]


def needed_shapes(goal: Goal, hints: Hints) -> Iterator[Shape]:
    """g is uniform on just enough statements for a need."""
    for need in hints.needs:
        yield from _extreme(
            goal, *least_ratio(need, goal.problem.most_unseen_facts).as_integer_ratio(), hints.q
        )


def _stated_shapes(goal: Goal) -> Iterator[Shape]:
    """g is uniform on a block, and each class has just enough of it to pass a ratio that an event states."""
    k, covers = goal.problem.most_unseen_facts, stated_covers(goal, *goal.events)[:_MOST_RATIOS]
    for cover, strict in choices(covers, (True, False)):
        sizes = (ceil(cover * s) - 1 if strict else floor(cover * s) for s in _denominators(k))
        best = max(map(Fraction, sizes, _denominators(k)))
        if size := best.numerator:
            yield _two_levels(goal, size, best.denominator, *(floor(size / other) + 1 for other in covers))


def plain_shapes(goal: Goal, hints: Hints) -> list[Shape]:
    """Shapes with two levels of g on U."""
    u, k = goal.problem.unseen, goal.problem.most_unseen_facts
    if not k:
        return [simplest(goal), *[_two_levels(goal, 1)] * (u > 1)]
    pairs = [least_ratio(need, k).as_integer_ratio() for need in hints.needs]
    pairs += [(_least_above(need, 1), 1) for need in hints.needs]
    pairs += [(1, 1), *[(u // k, 1), (ceil(u / k), 1)] * bool(goal.means), (u, 1), (u, k), (k, k), (k + 1, k)]
    shapes = []
    if goal.means or goal.assumes(Assumed.REGULAR_PROBABILITIES):
        shapes += [shape for pair in pairs for shape in _extreme(goal, *pair, hints.q)]
        shapes.insert(1, Shape((u,), ((0 if goal.problem.seen else 1,),)))
    if goal.assumes(Assumed.REGULAR_PROBABILITIES) and goal.irregularity is None:
        # A statement may be a fact almost always, as long as the others are facts now and then.
        shapes += [shape for size in (1, k) for q in _LIKELY for shape in _extreme(goal, size, size, q)]
    shapes += [_two_levels(goal, size, facts, *[1, k] * (size >= u)) for size, facts in pairs]
    return list(dict.fromkeys([*shapes, *_stated_shapes(goal)]))


def _all_counts(goal: Goal, head: Sequence[int], fine: bool) -> Shape:
    k = goal.problem.most_unseen_facts
    options = [sorted({0, 1, min(size, k) - 1, min(size, k), min(size, k) // 2} - {-1}) for size in head]
    return with_tail(goal, head, [counts for counts in choices(*options) if sum(counts) <= k], fine)


def rich_shapes(goal: Goal, hints: Hints) -> Iterator[Shape]:
    """Shapes with more levels of g, more classes, and finer worlds."""
    u, k, fine = goal.problem.unseen, goal.problem.most_unseen_facts, goal.uses_p
    plain = [shape for shape in plain_shapes(goal, hints) if not shape.weights]
    shapes = [Shape(shape.blocks, shape.classes, True) for shape in plain] if fine else []
    sizes = dict.fromkeys([*(shape.blocks[0] for shape in plain if shape.blocks), 2, u - 1, u - k])
    heads = [[size] for size in sizes] + [[1, size - 1] for size in sizes] + [[1, 1, 1], [1, 1, 1, 1]]
    shapes += [_all_counts(goal, head, False) for head in heads if min(head) > 0 and sum(head) <= u]
    if fine:
        # Two worlds with the same facts may be needed on the two sides of an event.
        shapes += [Shape(shape.blocks, shape.classes * 2) for shape in plain]
        shapes += [_all_counts(goal, head, True) for head in heads if min(head) > 0 and sum(head) <= u]
    return (shape for shape in dict.fromkeys(shapes) if len(shape.classes) <= _MOST_CLASSES)
