"""What every model does with a witness, which is a `Structure`: test it, tidy it, list it and store it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, combinations, product
from math import comb, prod
from typing import Any, Protocol, TypeVar

from pybridge.grouping import grouped
from pybridge.language import syntax as s
from pybridge.language.evaluation import Valuation
from pybridge.language.structure import Block, Part, Structure, Values, WorldClass

T = TypeVar("T")

#: The format of a witness's JSON.
FORMAT = 1
#: The JSON lists the statements one by one up to this many.
MAX_LISTED_STATEMENTS = 12

#: The values at one statement, in a form that can be sorted and hashed.
Kind = tuple[tuple[str, Fraction], ...]
#: Kinds in increasing order, each with the number of statements that have it.
Tally = tuple[tuple[Kind, int], ...]


class Stated(Protocol):
    """What a model reads of a `Claim`. A claim holds its model, so the model cannot name that class."""

    @property
    def formula(self) -> s.Formula: ...

    @property
    def names(self) -> list[s.Name]: ...

    @property
    def is_at_every_corpus(self) -> bool: ...

    def assumes(self, name: str) -> bool: ...

    def objection(self, values: Valuation) -> str | None: ...

    def failing_worlds(self, values: Valuation) -> list[int]: ...


def own_names(claim: Stated, *levels: s.Level) -> list[s.Name]:
    """The user's names that vary in one of these ways."""
    return [each for each in claim.names if each.own and each.varies in levels]


def malformations(witness: Structure, names: Iterable[s.Name]) -> Iterator[str]:
    """Why it does not give a meaning to these names. Only the first reason can be relied on."""
    sizes = {index: block.size for index, block in enumerate(witness.blocks)}
    if any(each.weight < 0 for each in witness.classes) or sum(x.weight for x in witness.classes) != 1:
        yield "the chances of the worlds are not a distribution"
    for each in witness.classes:
        shares = grouped((part.block, part.count) for part in each.parts)
        if {block: sum(x) for block, x in shares.items()} != sizes or any(x.count < 1 for x in each.parts):
            yield "a class does not share out the blocks"
    for name in (each for each in names if not getattr(each, "coarsens", "")):
        for table in _tables(witness, name):
            if any(name.name not in values for _, values in table):
                yield f"no value for {name.name}"
            if getattr(name, "distribution", False) and not is_distribution(table, name.name):
                yield f"{name.name} is not a distribution"


def _tables(witness: Structure, name: s.Name) -> list[list[tuple[int, Values]]]:
    """Where the name has its values, once or in each class: so many statements, and the values there."""
    is_number = isinstance(name, s.Scalar)
    if name.varies is s.Level.WORLD:
        return [[(1, c.numbers)] if is_number else counted(c.parts) for c in witness.classes]
    return [[(1, witness.numbers)] if is_number else counted(witness.blocks)]


def counted(pieces: Iterable[Block | Part]) -> list[tuple[int, Values]]:
    """Each block or part as its number of statements, with its values."""
    return [(each.size if isinstance(each, Block) else each.count, each.values) for each in pieces]


def is_distribution(table: Sequence[tuple[int, Values]], name: str) -> bool:
    """Whether the masses are not negative, and add up to 1."""
    return all(x[name] >= 0 for _, x in table) and sum(count * x[name] for count, x in table) == 1


def tally(parts: Iterable[Part], only: str = "") -> Tally:
    """How many statements there are of each kind; perhaps told apart by `only` one name."""
    counts = Counter[Kind]()
    for part in parts:
        counts[((only, part.values[only]),) if only else tuple(sorted(part.values.items()))] += part.count
    return tuple(sorted((+counts).items()))


def orbit(world_class: WorldClass, only: str = "") -> tuple[Tally, ...]:
    """The tally of each block. With the class's numbers, this says which worlds the class has."""
    blocks = sorted({part.block for part in world_class.parts})
    return tuple(tally((x for x in world_class.parts if x.block == block), only) for block in blocks)


def count_arrangements(*tallies: Tally) -> int:
    """The product of their multinomial coefficients."""
    return prod(comb(sum(n for _, n in x[: i + 1]), n) for x in tallies for i, (_, n) in enumerate(x))


def arrangements(counts: Sequence[tuple[T, int]]) -> Iterator[tuple[T, ...]]:
    """Each distinct order of a multiset.

    >>> ["".join(each) for each in arrangements([("a", 2), ("b", 1)])]
    ['baa', 'aba', 'aab']
    """
    if not counts:
        yield ()
        return
    (last, count), size = counts[-1], sum(count for _, count in counts)
    for places, others in product(combinations(range(size), count), arrangements(counts[:-1])):
        rest = iter(others)
        yield tuple(last if place in places else next(rest) for place in range(size))


def tidy(witness: Structure) -> Structure:
    """Without empty parts and classes of weight 0, and with parts and classes that are alike joined.

    A world has one partition, so a joined class keeps that of its first member.
    """
    alike = grouped(((orbit(c), *sorted(c.numbers.items())), c) for c in witness.classes if c.weight)
    classes = (
        WorldClass(sum((c.weight for c in rest), first.weight), _joined(first.parts), first.numbers)
        for first, *rest in alike.values()
    )
    return replace(witness, classes=tuple(classes))


def _joined(parts: Iterable[Part]) -> tuple[Part, ...]:
    alike = grouped(((x.block, x.cell, *sorted(x.values.items())), x) for x in parts if x.count)
    return tuple(Part(x[0].block, sum(y.count for y in x), x[0].values, x[0].cell) for x in alike.values())


def with_blocks(witness: Structure, blocks: Iterable[Block], places: Sequence[int]) -> Structure:
    """With other blocks. `places` says in which of them each former one now lies."""
    moved = (tuple(replace(x, block=places[x.block]) for x in c.parts) for c in witness.classes)
    classes = (replace(c, parts=parts) for c, parts in zip(witness.classes, moved, strict=True))
    return replace(witness, blocks=tuple(blocks), classes=tuple(classes))


def listed(witness: Structure) -> Structure:
    """The same structure, with a block for each statement and a class for each world.

    Where parts differ only in their cell, the first takes the first such statements.
    """
    blocks = [index for index, block in enumerate(witness.blocks) for _ in range(block.size)]
    worlds = []
    for each in witness.classes:
        weight = each.weight / count_arrangements(*orbit(each))
        one_by_one = (part for part in each.parts for _ in range(part.count))
        cells = grouped(((x.block, tuple(sorted(x.values.items()))), x) for x in one_by_one)
        for pieces in product(*map(arrangements, orbit(each))):
            left = {key: iter(parts) for key, parts in cells.items()}
            chosen = (next(left[key]) for key in zip(blocks, chain(*pieces), strict=True))
            parts = (Part(y, 1, part.values, part.cell) for y, part in enumerate(chosen))
            worlds.append(WorldClass(weight, tuple(parts), each.numbers))
    singles = (Block(1, witness.blocks[index].values) for index in blocks)
    return replace(witness, blocks=tuple(singles), classes=tuple(worlds))


def partition(cells: Iterable[int | None]) -> list[list[int]]:
    """The cells, from the label of each statement. One with no label is a cell alone."""
    return list(grouped(((y,) if cell is None else cell, y) for y, cell in enumerate(cells)).values())


def numbers_to_json(numbers: Values, names: Iterable[s.Name]) -> dict[str, str]:
    """The value of `params`."""
    return {x.name: str(numbers[x.name]) for x in names if isinstance(x, s.Scalar) and x.name in numbers}


def own_to_json(values: Values, names: Iterable[s.Name]) -> dict[str, Any]:
    """The key `own` of a block or a part."""
    kept = (each for each in names if not isinstance(each, s.Scalar))
    own = {x.name: bool(values[x.name]) if isinstance(x, s.SetName) else str(values[x.name]) for x in kept}
    return present(own=own)


def listed_to_json(statements: Sequence[Values], names: Sequence[s.Name]) -> dict[str, Any]:
    """The keys `sets` and `functions`, given the values at each statement. A distribution is a function."""
    sets = [x.name for x in names if isinstance(x, s.SetName)]
    functions = [x.name for x in names if isinstance(x, s.Function)]
    return present(
        sets={name: [y for y, values in enumerate(statements) if values[name]] for name in sets},
        functions={name: [str(values[name]) for values in statements] for name in functions},
    )


def present(**items: object) -> dict[str, Any]:
    """Those that are not empty."""
    return {key: value for key, value in items.items() if value}


def fractions(data: Mapping[str, Any], key: str, **more: Any) -> dict[str, Fraction]:
    """The values under a key of stored JSON, if it is there, and then the model's own."""
    return {name: Fraction(value) for name, value in {**data.get(key, {}), **more}.items()}
