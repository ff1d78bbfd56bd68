"""A counterexample as plain data, for a person to check by hand. Any model's witness can be put this way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, walk
from pybridge.language.evaluation import Bound, Placed, Undecided, Valuation
from pybridge.language.placement import NOTHING
from pybridge.language.printing import to_text
from pybridge.language.structure import Structure, Values
from pybridge.models.witness import Stated, own_names

#: Rows of cells, the headings first.
Table = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Explanation:
    """Sentences that set the scene, a table, and sentences that give both sides of what fails."""

    setting: Sequence[str]
    table: Table
    failure: Sequence[str]


def _named(nodes: Sequence[s.Node]) -> list[s.Node]:
    return [node for node in nodes if isinstance(node, s.Quantity | s.DefinedFormula)]


def _sides(nodes: Sequence[s.Node]) -> list[s.Node]:
    return [side for node in nodes if isinstance(node, s.Comparison) for side in node.children]


def world_columns(claim: Stated) -> list[s.Node]:
    """What a reader needs for each world: quantities, sides of comparisons, and the bodies of Pr and E."""
    nodes = [*walk(claim.formula), *own_names(claim, s.Level.WORLD)]
    averaged = [node.children[0] for node in nodes if isinstance(node, s.Probability | s.Expectation)]
    averaged += [part for node in nodes if isinstance(node, s.Defined) for part in node.arguments]
    columns = (x for x in (*_named(nodes), *_sides(nodes), *averaged) if isinstance(x, s.Term | s.Formula))
    return [node for node in dict.fromkeys(columns) if depends_on_world(node) and not node.free]


def cell(values: Valuation, node: s.Node, world: int, bound: Bound = NOTHING) -> str:
    """`?` for a tie between irrational numbers, on which the refutation does not depend."""
    try:
        if isinstance(node, s.Formula):
            return "yes" if values.truth(node, world, bound) else "no"
        assert isinstance(node, s.Term)
        return str(values.value(node, world, bound))
    except Undecided:
        return "?"
    except ZeroDivisionError:
        return "undefined"


def pointwise(claim: Stated, *levels: s.Level) -> list[s.Name]:
    """The user's sets and functions that vary in one of these ways."""
    return [each for each in own_names(claim, *levels) if not isinstance(each, s.Scalar)]


def has_cells(claim: Stated) -> bool:
    """Whether the claim reads the world's partition."""
    return any(getattr(each, "coarsens", "") for each in claim.names)


def shown(name: s.Name, values: Values) -> str:
    """What a set or a function is at a statement."""
    return ("yes" if values[name.name] else "no") if isinstance(name, s.SetName) else str(values[name.name])


def braced(sets: Iterable[Iterable[int]]) -> str:
    return " ".join("{" + ",".join(map(str, members)) + "}" for members in sets)


def span(noun: str, start: int, size: int) -> str:
    return f"{noun} {start}" if size == 1 else f"{noun}s {start}..{start + size - 1}"


def spans(witness: Structure, noun: str) -> list[str]:
    """A name for each block, such as "statements 3..9"."""
    sizes = [block.size for block in witness.blocks]
    return [span(noun, end - size, size) for size, end in zip(sizes, accumulate(sizes), strict=True)]


def failure(
    claim: Stated,
    values: Valuation,
    world: int,
    where: str,
    name: Callable[[Placed], str],
    common: s.Level = s.Level.CORPUS,
) -> list[str]:
    """The values that all worlds share, then both sides of each comparison in the failing world."""
    outer = list(_deciding(claim.formula, values, world, {}))
    shown = {side for part, _ in outer if isinstance(part, s.Comparison) for side in part.children}
    nodes = list(walk(claim.formula))
    averages = [node for node in nodes if isinstance(node, s.Probability | s.Expectation)]
    parameters = [each for each in claim.names if isinstance(each, s.Scalar) and each.own]
    shared = [
        f"{to_text(node)} = {cell(values, node, world)}"
        for node in dict.fromkeys(
            [x for x in nodes if x in _named([x]) or x in averages] + _sides(nodes) + parameters
        )
        if not (isinstance(node, s.Number) or node.level > common or node.free or node in shown)
    ]
    lines = [", ".join(shared) + "."] if shared else []
    # That two statements differ is said where they are named.
    for part, bound in [each for each in outer if not isinstance(each[0], s.Same)] or outer:
        truth = {"yes": "true", "no": "false"}.get(cell(values, part, world, bound), "not settled")
        place = f" in {where}" if where and depends_on_world(part) else ""
        tags = list(dict.fromkeys(bound.values()))
        named = [
            f"{y.name} is "
            + name(x).replace("one of", "another of", any(x[:2] == z[:2] for z in tags[: tags.index(x)]))
            for y, x in bound.items()
            if y in part.free
        ]
        line = f"{to_text(part)}  is {truth}{place}" + f" where {' and '.join(named)}" * bool(named)
        if isinstance(part, s.Comparison):
            left, right = (cell(values, side, world, bound) for side in (part.left, part.right))
            line += f": the left side is {left}, the right side {right}"
        lines.append(line + ".")
    return list(dict.fromkeys(lines))


def _deciding(
    formula: s.Formula, values: Valuation, world: int, bound: Bound
) -> Iterator[tuple[s.Formula, Bound]]:
    """The simple parts of a formula; under a quantifier, at a statement that settles it, if one does."""
    match formula:
        case s.DefinedFormula(body=inner) | s.Not(inner):
            yield from _deciding(inner, values, world, bound)
        case s.Connective(_, left, right):
            for side in (left, right):
                if cell(values, side, world, bound) != "undefined":
                    yield from _deciding(side, values, world, bound)
        case s.Quantified() if cell(values, formula, world, bound) in ("yes", "no") and (
            settled := values.settling(formula, world, bound)
        ):
            yield from _deciding(formula.body, values, world, settled)
        case _:
            yield formula, bound
