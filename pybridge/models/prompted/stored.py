"""A witness of the prompted model as JSON. A class is a kind of prompt, and its parts are responses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from pybridge.errors import BadInput
from pybridge.language.structure import Block, Part, Structure, Values, WorldClass
from pybridge.language.syntax import Level
from pybridge.models.witness import (
    FORMAT,
    MAX_LISTED_STATEMENTS,
    Stated,
    fractions,
    listed_to_json,
    numbers_to_json,
    own_names,
    own_to_json,
    present,
)

_LABELS = {"valid": {"V_c": 1, "E_c": 0}, "error": {"V_c": 0, "E_c": 1}, "neither": {"V_c": 0, "E_c": 0}}


def label(part: Part) -> str:
    return "valid" if part.values["V_c"] else "error" if part.values["E_c"] else "neither"


def size_of(prompt: WorldClass, name: str) -> int:
    """How many responses to the prompt are in the set."""
    return sum(part.count for part in prompt.parts if part.values[name])


def extremes(prompts: Sequence[WorldClass]) -> dict[str, Fraction]:
    """The true values of `maxV` and `minE`."""
    valid, errors = ([Fraction(size_of(c, name)) for c in prompts] for name in ("V_c", "E_c"))
    return {"maxV": max(valid), "minE": min(errors)}


def laid_over(blocks: Sequence[Block], runs: Sequence[tuple[int, Values]]) -> tuple[Part, ...]:
    """The parts of a prompt whose responses come in these runs. Any that are left over are neither."""
    ends = [0, *accumulate(block.size for block in blocks)]
    starts = [0, *accumulate(count for count, _ in runs), ends[-1]]
    kinds = [*(values for _, values in runs), dict.fromkeys(runs[0][1], Fraction(0))]
    return tuple(
        Part(index, shared, values)
        for values, (start, stop) in zip(kinds, pairwise(starts), strict=True)
        for index, (low, high) in enumerate(pairwise(ends))
        if (shared := min(high, stop) - max(low, start)) > 0
    )


def to_json(witness: Structure, claim: Stated) -> dict[str, Any]:
    fixed, random = own_names(claim, Level.FIXED, Level.CORPUS), own_names(claim, Level.WORLD)

    def group(x: Part) -> dict[str, Any]:
        masses = {"count": x.count, "label": label(x), "p": str(x.values["p"]), "q": str(x.values["phat"])}
        return masses | {"block": x.block} | own_to_json(x.values, random)

    prompts = [
        {"mu": str(c.weight), "responses": list(map(group, c.parts))}
        | present(params=numbers_to_json(c.numbers, random))
        for c in witness.classes
    ]
    blocks = [{"size": block.size, **own_to_json(block.values, fixed)} for block in witness.blocks]
    data = present(
        format=FORMAT, prompts=prompts, blocks=blocks, params=numbers_to_json(witness.numbers, fixed)
    )
    if witness.omega > MAX_LISTED_STATEMENTS:
        return data
    return data | listed_to_json([block.values for block in witness.blocks for _ in range(block.size)], fixed)


def from_stored(data: Mapping[str, Any]) -> Structure:
    """With no `blocks`, each prompt numbers the responses in the order of its groups."""
    if data["format"] != FORMAT:
        raise BadInput(f"the witness has format {data['format']}, and this release reads format {FORMAT}")

    def part(x: Mapping[str, Any]) -> Part:
        values = fractions(x, "own", **_LABELS[x["label"]], p=x["p"], phat=x["q"])
        return Part(int(x.get("block", 0)), int(x["count"]), values)

    prompts = [
        WorldClass(Fraction(c["mu"]), tuple(map(part, c["responses"])), fractions(c, "params"))
        for c in data["prompts"]
    ]
    if not (blocks := [Block(int(x["size"]), fractions(x, "own")) for x in data.get("blocks", ())]):
        cuts = sorted({0, *(end for c in prompts for end in accumulate(x.count for x in c.parts))})
        blocks = [Block(stop - start, {}) for start, stop in pairwise(cuts)]
        prompts = [
            replace(c, parts=laid_over(blocks, [(x.count, x.values) for x in c.parts])) for c in prompts
        ]
    return Structure(fractions(data, "params", **extremes(prompts)), tuple(blocks), tuple(prompts))
