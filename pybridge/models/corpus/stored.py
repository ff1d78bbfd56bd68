"""A witness of the basic model as JSON: by classes, as a certificate stores it, or world by world."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pybridge.language.structure import Block, Part, Structure, WorldClass
from pybridge.language.syntax import Level
from pybridge.models.corpus.prior import can_list, corpus, prior_of
from pybridge.models.witness import (
    FORMAT,
    Stated,
    fractions,
    listed,
    listed_to_json,
    numbers_to_json,
    own_names,
    own_to_json,
    partition,
    present,
)


def to_json(witness: Structure, claim: Stated) -> dict[str, Any]:
    """World by world where that is possible, and else by classes."""
    if not can_list(witness):
        return to_stored(witness, claim)
    fixed, random = own_names(claim, Level.FIXED, Level.CORPUS), own_names(claim, Level.WORLD)
    whole = listed(witness)
    worlds = [
        {
            "prior": str(each.weight),
            "p": [str(part.values["p"]) for part in each.parts],
            "partition": partition(part.cell for part in each.parts),
            **present(params=numbers_to_json(each.numbers, random)),
            **listed_to_json([part.values for part in each.parts], random),
        }
        for each in prior_of(whole)
    ]
    return {
        "format": FORMAT,
        "omega": witness.omega,
        "K": int(witness.numbers["K"]),
        "corpus": corpus(witness),
        "g": [str(block.values["g"]) for block in whole.blocks],
        "params": numbers_to_json(witness.numbers, fixed),
        **listed_to_json([block.values for block in whole.blocks], fixed),
        "worlds": worlds,
    }


def to_stored(witness: Structure, claim: Stated) -> dict[str, Any]:
    fixed, random = own_names(claim, Level.FIXED, Level.CORPUS), own_names(claim, Level.WORLD)

    def part(x: Part) -> dict[str, Any]:
        plain = {"block": x.block, "count": x.count, "p": str(x.values["p"]), "cell": x.cell}
        return plain | own_to_json(x.values, random)

    return {
        "format": FORMAT,
        "omega": witness.omega,
        "K": int(witness.numbers["K"]),
        "n": int(witness.numbers["n"]),
        "params": numbers_to_json(witness.numbers, fixed),
        "symmetric": witness.symmetric,
        "blocks": [
            {
                "size": x.size,
                "seen": bool(x.values["O"]),
                "g": str(x.values["g"]),
                **own_to_json(x.values, fixed),
            }
            for x in witness.blocks
        ],
        "classes": [
            {"posterior": str(c.weight), "parts": list(map(part, c.parts))}
            | present(params=numbers_to_json(c.numbers, random))
            for c in witness.classes
        ],
    }


def from_stored(data: Mapping[str, Any]) -> Structure:
    def part(x: Mapping[str, Any]) -> Part:
        return Part(int(x["block"]), int(x["count"]), fractions(x, "own", p=x["p"]), x["cell"])

    blocks = (Block(int(x["size"]), fractions(x, "own", O=bool(x["seen"]), g=x["g"])) for x in data["blocks"])
    classes = (
        WorldClass(Fraction(c["posterior"]), tuple(map(part, c["parts"])), fractions(c, "params"))
        for c in data["classes"]
    )
    numbers = fractions(data, "params", K=int(data["K"]), n=int(data["n"]))
    return Structure(numbers, tuple(blocks), tuple(classes), bool(data["symmetric"]))
