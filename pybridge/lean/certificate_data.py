"""A structure as data for the checker, in the vocabulary of `Innovation/Witness/Data.lean`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm

from pybridge.language import syntax as s
from pybridge.language.structure import Structure, Values
from pybridge.models.claim import Claim

_ZERO = Fraction(0)


class Indices:
    """The checker knows a name by its place among those of its sort. The model's come first, in its order."""

    def __init__(self, claim: Claim, listed: Sequence[s.Function] = (), means: Sequence[s.Term] = ()) -> None:
        """The functions that are `listed` take the place of the names that vary: see `Encoding`."""
        #: The checker has the values of these as parameters, before the user's.
        self.computed = [*map(claim.model.term, claim.model.lean.checker.computed), *means]
        gone = s.Level.CORPUS if claim.model.signature.corpus_averages else s.Level.WORLD
        kept = (each for each in claim.names if not (each.own and each.varies >= gone))
        self._names = list(dict.fromkeys((*claim.model.signature.primitives, *kept, *listed)))

    @property
    def distributions(self) -> list[str]:
        """Those that are free of the world."""
        return [
            x.name for x in self._names if isinstance(x, s.Function) and x.distribution and not _varies(x)
        ]

    def numbers(self, *, own: bool) -> list[str]:
        return [each.name for each in self._names if isinstance(each, s.Scalar) and each.own == own]

    def sets(self, *, varying: bool) -> list[str]:
        return [x.name for x in self._names if isinstance(x, s.SetName) and _varies(x) == varying]

    def functions(self, *, varying: bool) -> list[str]:
        listed = (each for each in self._names if isinstance(each, s.Function) and not each.coarsens)
        return [each.name for each in listed if _varies(each) == varying]

    def of(self, name: s.Name) -> int:
        match name:
            case s.Scalar():
                return self.numbers(own=name.own).index(name.name)
            case s.SetName():
                return self.sets(varying=_varies(name)).index(name.name)
            case s.Function():
                return self.functions(varying=_varies(name)).index(name.name)


def witness_fields(structure: Structure, indices: Indices) -> str:
    """What follows `def witness : Witness where`."""
    masses, sets = indices.functions(varying=True), indices.sets(varying=True)
    denominator = lcm(
        *(c.weight.denominator for c in structure.classes),
        *(block.values[name].denominator for block in structure.blocks for name in indices.distributions),
        *(part.values[name].denominator for c in structure.classes for part in c.parts for name in masses),
    )
    shapes: dict[frozenset[object], int] = {}
    classes = []
    for world_class in structure.classes:
        parts, shape = [], Counter[object]()
        for number, part in enumerate(world_class.parts, 1):
            scaled = tuple(part.values[name] * denominator for name in masses)
            shape[scaled[0]] += part.count
            if part.cell is not None or any(part.values.values()):
                cell = "none" if part.cell is None else f"some {part.cell}"
                row = part.block, number, part.count, _members(part.values, sets), _list(scaled), cell
                parts.append(_row(*row))
        same_shape = shapes.setdefault(frozenset(shape.items()), len(shapes))
        classes.append(_row(world_class.weight * denominator, same_shape, _list(parts)))
    fixed_sets, functions = indices.sets(varying=False), indices.functions(varying=False)
    blocks = [
        _row(number, block.size, _members(block.values, fixed_sets), _fractions(block.values, functions))
        for number, block in enumerate(structure.blocks)
    ]
    counts, parameters = indices.numbers(own=False), indices.numbers(own=True)
    fields = {
        "counts": f"{_list(structure.numbers[name] for name in counts)}  -- {', '.join(counts)}",
        "parameters": f"{_fractions(structure.numbers, parameters)}  -- {', '.join(parameters) or 'none'}",
        "denominator": denominator,
        "blocks": _table(_row("number", "size", _among(fixed_sets), _list(functions)), blocks),
        "classes": _table(
            f"⟨weight, shape, [{_row('block, number, count', _among(sets), _list(masses), 'cell')}, ...]⟩",
            classes,
        ),
    }
    return "\n".join(f"  {name} := {value}" for name, value in fields.items())


def listing_fields(witness: Structure, indices: Indices) -> str:
    """What follows `def witness : Witness.Sampled.Listing where`. The model's own names are computed."""
    sets, functions = indices.sets(varying=False)[1:], indices.functions(varying=False)[2:]
    further, rows = indices.functions(varying=True)[1:], witness.corpora.items()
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
        "parameters": [witness.numbers.get(name, _ZERO) for name in indices.numbers(own=True)],
        "own": [
            ([i for i, name in enumerate(sets) if x.values[name]], [x.values[name] for name in functions])
            for x in witness.blocks
            if sets or functions
        ],
        "denominator": denominator,
        "worlds": [(prior, p) for prior, *p in map(scaled, worlds)],
        "rows": [(list(X), scaled(row.g), list(row.cells)) for X, row in rows],
    } | ({"tables": [(list(X), list(map(scaled, x))) for X, x in tables.items()]} if further else {})
    return "\n".join(f"  {name} := {field(value)}" for name, value in fields.items())


def data(value: object, separator: str = ", ") -> str:
    """A natural number, a fraction, a list, or a tuple, which is a structure."""
    if isinstance(value, Fraction):
        size = f".ratio {abs(value.numerator)} {value.denominator}"
        return f".neg ({size})" if value < 0 else size
    if isinstance(value, list):
        return f"[{separator.join(map(data, value))}]"
    return _row(*map(data, value)) if isinstance(value, tuple) else str(value)


def _varies(name: s.SetName | s.Function) -> bool:
    return name.varies is s.Level.WORLD


def _members(values: Values, sets: Sequence[str]) -> str:
    return _list(index for index, name in enumerate(sets) if values.get(name))


def _among(sets: Sequence[str]) -> str:
    return f"sets ({', '.join(f'{index} is {name}' for index, name in enumerate(sets)) or 'none'})"


def _fractions(values: Values, names: Sequence[str]) -> str:
    return data([Fraction(values.get(name, _ZERO)) for name in names])


def _list(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


def _row(*items: object) -> str:
    return f"⟨{', '.join(map(str, items))}⟩"


def _table(heading: str, rows: list[str]) -> str:
    return f"[\n    -- {heading}\n    " + ",\n    ".join(rows) + "]"
