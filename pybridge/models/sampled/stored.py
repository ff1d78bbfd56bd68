"""A witness to a claim about a random corpus, as JSON: a listed prior, and a model for each corpus."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from pybridge.language import syntax as s
from pybridge.language.structure import Column, Row, Structure
from pybridge.models.sampled.prior import Prior, World
from pybridge.models.witness import (
    Stated,
    fractions,
    listed_to_json,
    numbers_to_json,
    own_names,
    partition,
    present,
)


def to_json(witness: Structure, claim: Stated) -> dict[str, Any]:
    fixed, at_corpus, random = (own_names(claim, level) for level in s.Level)

    def own(row: Row, world: int, names: Sequence[s.Name]) -> dict[str, Any]:
        values = [row.at(world, y) for y in range(witness.omega)]
        return present(params=numbers_to_json(values[0], names)) | listed_to_json(values, names)

    def model(row: Row) -> dict[str, Any]:
        worlds = [own(row, index, random) for index in range(len(witness.classes)) if random]
        more = present(partition=partition(row.cells), worlds=worlds)
        return {"g": list(map(str, row.g)), **own(row, 0, at_corpus), **more}

    return {
        "omega": witness.omega,
        "K": int(witness.numbers["K"]),
        "n": int(witness.numbers["n"]),
        "params": numbers_to_json(witness.numbers, fixed),
        "worlds": [
            {"prior": str(c.weight), "p": [str(x.values["p"]) for x in c.parts]} for c in witness.classes
        ],
        "models": [{"corpus": list(corpus), **model(row)} for corpus, row in witness.corpora.items()],
        **listed_to_json([block.values for block in witness.blocks], fixed),
    }


def from_stored(data: Mapping[str, Any]) -> Structure:
    worlds = [World(Fraction(x["prior"]), tuple(map(Fraction, x["p"]))) for x in data["worlds"]]
    if any(len(each.p) != data["omega"] for each in worlds):
        raise ValueError("the worlds have another number of statements")
    statements = range(len(worlds[0].p))

    def columns(item: Mapping[str, Any]) -> dict[str, Column]:
        sets = {name: [y in members for y in statements] for name, members in item.get("sets", {}).items()}
        return {
            name: tuple(Fraction(x[y]) for y in statements)
            for name, x in (sets | item.get("functions", {})).items()
        }

    def row(item: Mapping[str, Any]) -> Row:
        labels = {y: label for label, cell in enumerate(item.get("partition", ())) for y in cell}
        by_world = [
            columns(each) | {name: (x,) * len(statements) for name, x in fractions(each, "params").items()}
            for each in item.get("worlds", ())
        ]
        own: dict[str, tuple[Column, ...]] = {name: (column,) for name, column in columns(item).items()}
        own |= {name: tuple(each[name] for each in by_world) for name in (by_world[0] if by_world else ())}
        cells = tuple(labels[y] for y in range(len(labels)))
        return Row(tuple(map(Fraction, item["g"])), cells, tuple(own.items()))

    fixed = columns(data)
    return Prior(worlds, [{name: x[y] for name, x in fixed.items()} for y in statements]).witness(
        fractions(data, "params", K=int(data["K"]), n=int(data["n"])),
        {tuple(map(int, item["corpus"])): row(item) for item in data["models"]},
    )
