"""A witness of the first paper's model, explained: world by world if it is small, and else in words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from pybridge.language.evaluation import Statement, Valuation
from pybridge.language.printing import to_text
from pybridge.models.claim import Claim
from pybridge.models.corpus.listing import World, can_list, corpus, list_worlds, model, own_values
from pybridge.models.corpus.meaning import structure
from pybridge.models.corpus.orbits import count_worlds
from pybridge.models.corpus.witness import Block, Part, Witness, WorldClass
from pybridge.models.explanation import Explanation, Table, cell, failure, own_value, world_columns

_MAX_ROWS = 24
_MAX_CORPUS = 20
_SYMMETRIC = "The prior is symmetric: renaming the statements does not change it."


def explain(claim: Claim, witness: Witness) -> Explanation:
    if can_list(witness) and sum(count_worlds(witness, c) for c in witness.classes) <= _MAX_ROWS:
        return _by_worlds(claim, witness)
    return _by_classes(claim, witness)


def _sizes(witness: Witness) -> str:
    return f"The statements are 0..{witness.omega - 1}, and K = {witness.sparsity}. {_corpus(witness)}"


def _has_cells(claim: Claim) -> bool:
    return any(each.name == "pPi" and not each.own for each in claim.names)


def _corpus(witness: Witness) -> str:
    if not witness.seen:
        return "The corpus is empty."
    if witness.n <= _MAX_CORPUS:
        return f"The corpus is ({', '.join(map(str, corpus(witness)))})."
    repeats = f", then 0 another {witness.n - witness.seen} times" if witness.n > witness.seen else ""
    return f"The corpus is {_span(0, witness.seen)}{repeats}."


def _span(start: int, size: int) -> str:
    return f"statement {start}" if size == 1 else f"statements {start}..{start + size - 1}"


def _listed_classes(witness: Witness, worlds: Sequence[World]) -> Witness:
    """The same witness, with a block for each statement and a class for each world."""
    blocks = [Block(1, block.seen, block.g, block.own) for block in witness.blocks for _ in range(block.size)]
    classes = []
    for world in worlds:
        cells = {y: index for index, members in enumerate(world.partition) for y in members}
        parts = (Part(y, 1, mass, cells[y]) for y, mass in enumerate(world.p))
        classes.append(WorldClass(world.posterior, tuple(parts)))
    return replace(witness, blocks=tuple(blocks), classes=tuple(classes))


def _by_worlds(claim: Claim, witness: Witness) -> Explanation:
    listed = list_worlds(witness)
    worlds = [world for world in listed if world.posterior]
    values, columns = Valuation(structure(_listed_classes(witness, worlds))), world_columns(claim.formula)
    cells, own = _has_cells(claim), own_values(witness)
    header = [
        "",
        "prior",
        "posterior",
        *map(str, range(witness.omega)),
        *["cells"] * cells,
        *map(to_text, columns),
    ]
    fixed = {"g": list(map(str, model(witness)))} | {
        name: [own_value(y[name]) for y in own] for name in own[0]
    }
    rows = [[name, "", "", *row, *[""] * (cells + len(columns))] for name, row in fixed.items()]
    for index, world in enumerate(worlds):
        partition = " ".join("{" + ",".join(map(str, members)) + "}" for members in world.partition)
        numbers = map(str, (world.prior, world.posterior, *world.p))
        rows.append(
            [f"p{index + 1}", *numbers, *[partition] * cells, *(cell(values, c, index) for c in columns)]
        )
    setting = [_sizes(witness)]
    if witness.symmetric:
        hidden = len(listed) - len(worlds)
        setting.append(
            _SYMMETRIC + f" Its worlds that cannot give this corpus ({hidden}) are left out." * bool(hidden)
        )
    failing = claim.failing_worlds(values)[0]
    lines = failure(claim, values, failing, f"world p{failing + 1}", lambda y: f"statement {y.block}")
    return Explanation(setting, Table(header, rows), lines)


def _by_classes(claim: Claim, witness: Witness) -> Explanation:
    values, columns = Valuation(structure(witness)), world_columns(claim.formula)
    starts = accumulate((block.size for block in witness.blocks), initial=0)
    names = [_span(start, block.size) for start, block in zip(starts, witness.blocks, strict=False)]
    masses = [
        f"{block.g} to {'each of ' * (block.size > 1)}{name}"
        for name, block in zip(names, witness.blocks, strict=True)
        if block.g
    ]
    rest = ", and 0 to the rest" * (len(masses) < len(names))
    setting = [_sizes(witness), f"The model g gives {', '.join(masses)}{rest}."]
    for label, first in witness.blocks[0].own.items():
        places = [(name, block.own[label]) for name, block in zip(names, witness.blocks, strict=True)]
        if isinstance(first, bool):
            setting.append(f"{label} holds {', '.join(name for name, x in places if x) or 'no statement'}.")
        else:
            setting.append(f"{label} is {', '.join(f'{x} on {name}' for name, x in places)}.")
    setting += [_SYMMETRIC] * witness.symmetric + [
        "Given the corpus, the world is drawn from one of these classes."
    ]
    rows = []
    for index, world_class in enumerate(witness.classes):
        words = _facts(witness, names, world_class)
        if _has_cells(claim):
            words += " " + _cells(witness, names, world_class)
        setting.append(f"Class {index + 1}, with probability {world_class.posterior}: {words}")
        rows.append([str(index + 1), str(world_class.posterior), *(cell(values, c, index) for c in columns)])
    failing = claim.failing_worlds(values)[0]
    table = Table(["class", "posterior", *map(to_text, columns)], rows)

    def place(y: Statement) -> str:
        mass = "" if y.part is None else f" with p = {witness.classes[failing].parts[y.part].p}"
        return names[y.block] if witness.blocks[y.block].size == 1 else f"one of {names[y.block]}{mass}"

    return Explanation(setting, table, failure(claim, values, failing, f"class {failing + 1}", place))


def _listed(phrases: Iterable[str]) -> str:
    *first, last = phrases
    return f"{'; '.join(first)}; and {last}" if first else last


def _facts(witness: Witness, names: Sequence[str], world_class: WorldClass) -> str:
    phrases, used = [], set()
    for part in sorted((part for part in world_class.parts if part.p), key=lambda part: part.block):
        name, size = names[part.block], witness.blocks[part.block].size
        if part.count < size:
            pool = f"what is left of {name}" if part.block in used else f"the {size} {name}"
            name = f"a uniform {part.count}-subset of {pool}"
        used.add(part.block)
        phrases.append(f"{name}, with p = {part.p}{' each' * (part.count > 1)}")
    return f"the facts are {_listed(phrases)}."


def _cells(witness: Witness, names: Sequence[str], world_class: WorldClass) -> str:
    def members(part: Part) -> str:
        if part.count == witness.blocks[part.block].size:
            return names[part.block]
        return f"{part.count} of {names[part.block]} with p = {part.p}"

    cells: dict[int, list[Part]] = {}
    for part in world_class.parts:
        if part.cell is not None:
            cells.setdefault(part.cell, []).append(part)
    joined = [parts for parts in cells.values() if sum(part.count for part in parts) > 1]
    sentences = [f"One cell holds {_listed(map(members, parts))}." for parts in joined]
    if sum(map(len, joined)) < len(world_class.parts):
        sentences.append(f"Every {'other ' * bool(joined)}statement is a cell alone.")
    return " ".join(sentences)
