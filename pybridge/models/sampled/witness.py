"""A counterexample to a claim about a random corpus: a listed prior, and a model for each corpus."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Any

from pybridge.language import syntax as s
from pybridge.models.claim import Claim
from pybridge.models.own import Own, listed_json

#: The draws in increasing order. It stands for all their orders.
Corpus = tuple[int, ...]
Masses = tuple[Fraction, ...]


@dataclass(frozen=True)
class World:
    prior: Fraction
    p: Masses


@dataclass(frozen=True)
class Row:
    """What depends on the corpus. `cells` labels each statement in every world; without it each is alone."""

    g: Masses
    cells: tuple[int, ...] = ()


@dataclass(frozen=True)
class SampledWitness:
    """`rows` has each corpus of positive probability, and `own` each statement."""

    sparsity: int
    n: int
    worlds: tuple[World, ...]
    rows: Mapping[Corpus, Row] = field(hash=False)
    own: tuple[Own, ...] = field(hash=False)
    params: Mapping[str, Fraction] = field(default_factory=dict, hash=False)

    @property
    def omega(self) -> int:
        return len(self.own)


def partition(row: Row) -> list[list[int]]:
    return [[y for y, label in enumerate(row.cells) if label == cell] for cell in dict.fromkeys(row.cells)]


def to_json(witness: SampledWitness) -> dict[str, Any]:
    return {
        "omega": witness.omega,
        "K": witness.sparsity,
        "n": witness.n,
        "params": {name: str(value) for name, value in witness.params.items()},
        "worlds": [{"prior": str(each.prior), "p": list(map(str, each.p))} for each in witness.worlds],
        "models": [
            {"corpus": list(corpus), "g": list(map(str, row.g))}
            | ({"partition": partition(row)} if row.cells else {})
            for corpus, row in witness.rows.items()
        ],
        **listed_json(witness.own),
    }


def from_json(data: Mapping[str, Any]) -> SampledWitness:
    def row(item: Mapping[str, Any]) -> Row:
        labels = {y: label for label, cell in enumerate(item.get("partition", ())) for y in cell}
        return Row(tuple(map(Fraction, item["g"])), tuple(labels[y] for y in range(len(labels))))

    worlds = tuple(World(Fraction(x["prior"]), tuple(map(Fraction, x["p"]))) for x in data["worlds"])
    if data["omega"] != len(worlds[0].p):
        raise ValueError("the worlds have another number of statements")
    own = tuple(
        {name: y in members for name, members in data.get("sets", {}).items()}
        | {name: Fraction(values[y]) for name, values in data.get("functions", {}).items()}
        for y in range(data["omega"])
    )
    rows = {tuple(map(int, item["corpus"])): row(item) for item in data["models"]}
    params = {name: Fraction(value) for name, value in data["params"].items()}
    return SampledWitness(int(data["K"]), int(data["n"]), worlds, rows, own, params)


def lean_fields(witness: SampledWitness, claim: Claim) -> Mapping[str, object]:
    """Those of a `Listing`. The user's names go in the order in which the checker knows them."""
    names = [x for x in dict.fromkeys((*claim.model.signature.primitives, *claim.names)) if x.own]
    params, sets, functions = (
        [x.name for x in names if isinstance(x, kind)] for kind in (s.Scalar, s.SetName, s.Function)
    )
    listed = [*((each.prior, *each.p) for each in witness.worlds), *(row.g for row in witness.rows.values())]
    denominator = lcm(*(x.denominator for masses in listed for x in masses))

    def scaled(masses: Iterable[Fraction]) -> list[int]:
        return [int(mass * denominator) for mass in masses]

    return {
        "omega": witness.omega,
        "sparsity": witness.sparsity,
        "draws": witness.n,
        "parameters": [witness.params.get(name, Fraction(0)) for name in params],
        "own": [
            ([i for i, name in enumerate(sets) if own[name]], [Fraction(own[name]) for name in functions])
            for own in witness.own
            if sets or functions
        ],
        "denominator": denominator,
        "worlds": [(int(each.prior * denominator), scaled(each.p)) for each in witness.worlds],
        "rows": [(list(corpus), scaled(row.g), list(row.cells)) for corpus, row in witness.rows.items()],
    }
