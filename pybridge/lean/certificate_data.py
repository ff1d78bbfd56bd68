"""A structure as data for the checker, in the vocabulary of `Innovation/Witness/Data.lean`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm

from pybridge.grouping import grouped
from pybridge.language import syntax as s
from pybridge.language.structure import Part, Structure, Values
from pybridge.models.claim import Claim
from pybridge.models.witness import Tally, tally


class Indices:
    """The checker knows a name by its place among those of its sort. The model's come first, in its order."""

    def __init__(self, claim: Claim, listed: Sequence[s.Function] = (), means: Sequence[s.Term] = ()) -> None:
        """The functions that are `listed` take the place of the names that vary: see `Encoding`."""
        #: The checker has the values of these as parameters, before the user's.
        self.computed = [*map(claim.model.term, claim.model.lean.checker.computed), *means]
        gone = s.Level.CORPUS if claim.model.signature.corpus_averages else s.Level.WORLD
        kept = (each for each in claim.names if not (each.own and each.varies >= gone))
        names = [
            each
            for each in dict.fromkeys((*claim.model.signature.primitives, *kept, *listed))
            if not getattr(each, "coarsens", "")
        ]
        #: The names of each sort, such as "fixed set".
        self.named = defaultdict(list, grouped((_sort(each), each.name) for each in names))
        #: The distributions that are free of the world.
        self.distributions = [
            x.name for x in names if isinstance(x, s.Function) and x.distribution and variation(x) == "fixed"
        ]

    def of(self, name: s.Name) -> int:
        return self.named[_sort(name)].index(name.name)


def variation(name: s.SetName | s.Function) -> str:
    """The checker's word for whether the name depends on the world."""
    return "varying" if name.varies is s.Level.WORLD else "fixed"


def _sort(name: s.Name) -> str:
    if isinstance(name, s.Scalar):
        return "parameter" if name.own else "count"
    return f"{variation(name)} {'set' if isinstance(name, s.SetName) else 'function'}"


def witness_fields(structure: Structure, indices: Indices) -> str:
    """What follows `def witness : Witness where`."""
    masses, sets = indices.named["varying function"], indices.named["varying set"]
    denominator = lcm(
        *(c.weight.denominator for c in structure.classes),
        *(block.values[name].denominator for block in structure.blocks for name in indices.distributions),
        *(part.values[name].denominator for c in structure.classes for part in c.parts for name in masses),
    )

    def row(number: int, part: Part) -> tuple[object, ...]:
        scaled = [int(part.values[name] * denominator) for name in masses]
        cell = "none" if part.cell is None else f"some {part.cell}"
        return part.block, number, part.count, _members(part.values, sets), scaled, cell

    shapes: dict[Tally, int] = {}
    classes = [
        (
            int(c.weight * denominator),
            shapes.setdefault(tally(c.parts, masses[0]), len(shapes)),
            [row(i, x) for i, x in enumerate(c.parts, 1) if x.cell is not None or any(x.values.values())],
        )
        for c in structure.classes
    ]
    fixed_sets, functions = indices.named["fixed set"], indices.named["fixed function"]
    blocks = [
        (number, block.size, _members(block.values, fixed_sets), _fractions(block.values, functions))
        for number, block in enumerate(structure.blocks)
    ]
    numbers, counts, parameters = structure.numbers, indices.named["count"], indices.named["parameter"]
    fields = {
        "counts": f"{data([str(numbers[name]) for name in counts])}  -- {', '.join(counts)}",
        "parameters": f"{data(_fractions(numbers, parameters))}  -- {', '.join(parameters) or 'none'}",
        "denominator": denominator,
        "blocks": _table(("number", "size", _among(fixed_sets), functions), blocks),
        "classes": _table(
            ("weight", "shape", [("block", "number", "count", _among(sets), masses, "cell"), "..."]), classes
        ),
    }
    return "\n".join(f"  {name} := {value}" for name, value in fields.items())


def listing_fields(witness: Structure, indices: Indices) -> str:
    """What follows `def witness : Witness.Sampled.Listing where`. The model's own names are computed."""
    sets, functions = indices.named["fixed set"][1:], indices.named["fixed function"][2:]
    further, rows = indices.named["varying function"][1:], witness.corpora.items()
    worlds = [(c.weight, *(part.values["p"] for part in c.parts)) for c in witness.classes]
    tables = {X: [[row.at(0, y)[name] for name in further] for y in range(witness.omega)] for X, row in rows}
    masses = [*worlds, *(row.g for _, row in rows), *(each for table in tables.values() for each in table)]
    denominator = lcm(*(x.denominator for each in masses for x in each))

    def scaled(column: Iterable[Fraction]) -> list[int]:
        return [int(mass * denominator) for mass in column]

    def field(value: object) -> str:
        is_table = isinstance(value, list) and any(isinstance(each, tuple) for each in value)
        return data(value, ",\n    ").replace("[", "[\n    ", 1) if is_table else data(value)

    fields = {
        "omega": witness.omega,
        "sparsity": int(witness.numbers["K"]),
        "draws": int(witness.numbers["n"]),
        "parameters": _fractions(witness.numbers, indices.named["parameter"]),
        "own": [
            (_members(x.values, sets), _fractions(x.values, functions))
            for x in witness.blocks
            if sets or functions
        ],
        "denominator": denominator,
        "worlds": [(prior, p) for prior, *p in map(scaled, worlds)],
        "rows": [(list(X), scaled(row.g), list(row.cells)) for X, row in rows],
    } | ({"tables": [(list(X), list(map(scaled, x))) for X, x in tables.items()]} if further else {})
    return "\n".join(f"  {name} := {field(value)}" for name, value in fields.items())


def data(value: object, separator: str = ", ") -> str:
    """A natural number, a text, a fraction, a list, or a tuple, which is a structure."""
    if isinstance(value, Fraction):
        size = f".ratio {abs(value.numerator)} {value.denominator}"
        return f".neg ({size})" if value < 0 else size
    if isinstance(value, list):
        return f"[{separator.join(map(data, value))}]"
    return f"⟨{', '.join(map(data, value))}⟩" if isinstance(value, tuple) else str(value)


def _members(values: Values, sets: Sequence[str]) -> list[int]:
    return [index for index, name in enumerate(sets) if values.get(name)]


def _among(sets: Sequence[str]) -> str:
    return f"sets ({', '.join(f'{index} is {name}' for index, name in enumerate(sets)) or 'none'})"


def _fractions(values: Values, names: Sequence[str]) -> list[Fraction]:
    return [Fraction(values.get(name, 0)) for name in names]


def _table(heading: object, rows: Iterable[object]) -> str:
    return f"[\n    -- {data(heading)}\n    " + ",\n    ".join(map(data, rows)) + "]"
