"""A witness of the basic model, explained: world by world if it is small, and else in words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pybridge.grouping import in_a_phrase
from pybridge.language import syntax as s
from pybridge.language.evaluation import Placed, Valuation
from pybridge.language.printing import to_text
from pybridge.language.structure import Part, Structure, WorldClass
from pybridge.models.corpus.prior import can_list, corpus, count_seen, count_worlds, prior_of
from pybridge.models.explanation import (
    Explanation,
    braced,
    cell,
    failure,
    has_cells,
    pointwise,
    shown,
    span,
    spans,
    world_columns,
)
from pybridge.models.witness import Stated, listed, own_names, partition

_MAX_ROWS = 24
_MAX_CORPUS = 20
_SYMMETRIC = "The prior is symmetric: renaming the statements does not change it."
#: These phrases have commas of their own.
_listed = partial(in_a_phrase, between="; ", before_last="; and ")


def explain(witness: Structure, claim: Stated) -> Explanation:
    is_small = can_list(witness) and count_worlds(witness) <= _MAX_ROWS
    return _by_worlds(listed(witness), claim) if is_small else _by_classes(witness, claim)


def _sizes(witness: Structure) -> str:
    seen, n = count_seen(witness), witness.numbers["n"]
    if n > _MAX_CORPUS:
        drawn = span("statement", 0, seen) + f", then 0 another {n - seen} times" * (n > seen)
    else:
        drawn = f"({', '.join(map(str, corpus(witness)))})" if seen else "empty"
    return (
        f"The statements are 0..{witness.omega - 1}, and K = {witness.numbers['K']}. The corpus is {drawn}."
    )


def _symmetry(witness: Structure, claim: Stated) -> str:
    """With random names, only the law of p is meant."""
    is_joint = bool(own_names(claim, s.Level.WORLD))
    return _SYMMETRIC.replace("prior", "prior of p" if is_joint else "prior") * witness.symmetric


def _by_worlds(witness: Structure, claim: Stated) -> Explanation:
    values, columns, cells, prior = (
        Valuation(witness),
        world_columns(claim),
        has_cells(claim),
        prior_of(witness),
    )
    header = ["", "prior", "posterior", *map(str, range(witness.omega)), *["cells"] * cells]
    blank = [""] * (cells + len(columns))
    rows = [
        [x.name, "", "", *(shown(x, block.values) for block in witness.blocks), *blank]
        for x in (s.Function("g"), *pointwise(claim, s.Level.FIXED, s.Level.CORPUS))
    ]
    for index, world in enumerate(witness.classes):
        numbers = map(str, (prior[index].weight, world.weight, *(x.values["p"] for x in world.parts)))
        shares = [braced(partition(part.cell for part in world.parts))] * cells
        rows.append([f"p{index + 1}", *numbers, *shares, *(cell(values, c, index) for c in columns)])
        rows += [
            [f"{x.name} at p{index + 1}", "", "", *(shown(x, part.values) for part in world.parts), *blank]
            for x in pointwise(claim, s.Level.WORLD)
        ]
    hidden = len(prior) - len(witness.classes)
    left_out = f" The worlds that cannot give this corpus, {hidden} in all, are left out." * bool(hidden)
    failing = claim.failing_worlds(values)[0]
    return Explanation(
        list(filter(None, [_sizes(witness), _symmetry(witness, claim) + left_out])),
        [[*header, *map(to_text, columns)], *rows],
        failure(claim, values, failing, f"world p{failing + 1}", lambda y: f"statement {y.block}"),
    )


def _by_classes(witness: Structure, claim: Stated) -> Explanation:
    values, columns, names = Valuation(witness), world_columns(claim), spans(witness, "statement")
    places, random = list(zip(names, witness.blocks, strict=True)), pointwise(claim, s.Level.WORLD)
    masses = [f"{x.values['g']} to {'each of ' * (x.size > 1)}{name}" for name, x in places if x.values["g"]]
    rest = ", and 0 to the rest" * (len(masses) < len(names))
    setting = [_sizes(witness), f"The model g gives {', '.join(masses)}{rest}."]
    for own in pointwise(claim, s.Level.FIXED, s.Level.CORPUS):
        if isinstance(own, s.SetName):
            members = ", ".join(name for name, x in places if x.values[own.name])
            setting.append(f"{own.name} holds {members or 'no statement'}.")
        else:
            setting.append(
                f"{own.name} is {', '.join(f'{x.values[own.name]} on {name}' for name, x in places)}."
            )
    setting += [_symmetry(witness, claim), "Given the corpus, the world is drawn from one of these classes."]

    def said(part: Part) -> str:
        others = (
            f"{'in' if part.values[x.name] else 'outside'} {x.name}"
            if isinstance(x, s.SetName)
            else f"{x.name} = {part.values[x.name]}"
            for x in random
        )
        return ", ".join([f"with p = {part.values['p']}", *others])

    rows = []
    for index, each in enumerate(witness.classes):
        drawn = _listed(_drawn(witness, names, each, said))
        words = f"{'the world has' if random else 'the facts are'} {drawn}."
        words += f" {_cells(witness, names, each, said)}" if has_cells(claim) else ""
        setting.append(f"Class {index + 1}, with probability {each.weight}: {words}")
        rows.append([str(index + 1), str(each.weight), *(cell(values, c, index) for c in columns)])
    failing = claim.failing_worlds(values)[0]

    def place(y: Placed) -> str:
        more = "" if y.part is None else f" {said(witness.classes[failing].parts[y.part])}"
        return names[y.block] if witness.blocks[y.block].size == 1 else f"one of {names[y.block]}{more}"

    table = [["class", "posterior", *map(to_text, columns)], *rows]
    lines = failure(claim, values, failing, f"class {failing + 1}", place)
    return Explanation(list(filter(None, setting)), table, lines)


def _drawn(
    witness: Structure, names: Sequence[str], world_class: WorldClass, said: Callable[[Part], str]
) -> Iterator[str]:
    """The parts of a class. Where the world has nothing but p, only the facts."""
    used = Counter[int]()
    for part in sorted(world_class.parts, key=lambda part: part.block):
        name, size = names[part.block], witness.blocks[part.block].size
        pool = f"what is left of {name}" if part.block in used else f"the {size} {name}"
        if part.values["p"] or len(part.values) > 1:
            used[part.block] += part.count
            chosen = f"a uniform {part.count}-subset of {pool}" if part.count < size else name
            chosen = f"the rest of {name}" if part.count < size == used[part.block] else chosen
            yield f"{chosen}, {said(part)}{' each' * (part.count > 1 and len(part.values) == 1)}"


def _cells(
    witness: Structure, names: Sequence[str], world_class: WorldClass, said: Callable[[Part], str]
) -> str:
    def members(part: Part) -> str:
        is_whole = part.count == witness.blocks[part.block].size
        return names[part.block] if is_whole else f"{part.count} of {names[part.block]} {said(part)}"

    cells = ([world_class.parts[i] for i in each] for each in partition(x.cell for x in world_class.parts))
    joined = [parts for parts in cells if parts[0].cell is not None and sum(x.count for x in parts) > 1]
    others = [f"Every {'other ' * bool(joined)}statement is a cell alone."]
    others *= sum(map(len, joined)) < len(world_class.parts)
    return " ".join([*(f"One cell holds {_listed(map(members, parts))}." for parts in joined), *others])
