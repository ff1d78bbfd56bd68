"""A counterexample as a bar chart: a row for the model, and under it the truth."""

import decimal
import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from pybridge.language.printing import to_latex
from pybridge.language.structure import Structure, WorldClass
from pybridge.models.claim import Claim
from pybridge.models.corpus.prior import count_seen
from pybridge.models.prompted.stored import label
from pybridge.models.sampled.prior import Prior
from pybridge.models.witness import count_arrangements, orbit

_MAX_SINGLE_COLUMNS = 10
_MAX_CLASSES = 6


@dataclass(frozen=True)
class Bar:
    mass: Fraction
    hallucinated: Fraction = Fraction(0)
    """What the model gives to the statement, if it is no fact of this world, or is an error."""


@dataclass(frozen=True)
class PictureRow:
    label: str
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class Picture:
    """A column is one statement or, in a large example, a run of statements that look alike."""

    columns: tuple[str, ...]
    seen_columns: int
    rows: tuple[PictureRow, ...]
    omitted_classes: int
    legend: str
    sizes: str
    """Its sizes and parameters, as prose."""

    @property
    def tallest(self) -> Fraction:
        return max(bar.mass for row in self.rows for bar in row.bars)


def picture_of(witness: Structure, claim: Claim) -> Picture:
    """The user's parameters are listed after the sizes."""
    values = claim.model.valuation(witness)
    numbers = {to_latex(axis): values.value(axis) for axis in claim.model.axis_terms}
    numbers |= {
        to_latex(x): witness.numbers[x.name] for x in claim.names if x.own and x.name in witness.numbers
    }
    draw = {"corpus": _of_corpus, "prompted": _of_prompts, "sampled": _of_sample}[claim.model.name]
    return draw(witness, _listed(numbers))


def _of_corpus(witness: Structure, sizes: str) -> Picture:
    classes = witness.classes[:_MAX_CLASSES]
    model = [(block.size, block.values["g"]) for block in witness.blocks]
    worlds = [
        [(part.count, part.values["p"]) for part in sorted(c.parts, key=lambda part: part.block)]
        for c in classes
    ]
    if witness.omega <= _MAX_SINGLE_COLUMNS:
        cuts = list(range(witness.omega + 1))
    else:
        cuts = sorted({0, *(end for runs in [model, *worlds] for end in _ends(runs))})
    starts = cuts[:-1]
    g = _masses(model, starts)
    rows = [PictureRow("the model g", tuple(map(Bar, g)))]
    for world_class, world in zip(classes, worlds, strict=True):
        bars = (Bar(p) if p else Bar(p, mass) for p, mass in zip(_masses(world, starts), g, strict=True))
        rows.append(PictureRow(_label(world_class), tuple(bars)))
    columns = tuple(f"{start}" if end == start + 1 else f"{start}…{end - 1}" for start, end in pairwise(cuts))
    legend = (
        "A column is a statement, shaded if the corpus has it. "
        "A dashed red bar is the model's mass where the world has no fact."
    )
    omitted = len(witness.classes) - len(classes)
    return Picture(columns, starts.index(count_seen(witness)), tuple(rows), omitted, legend, sizes)


def _of_prompts(witness: Structure, sizes: str) -> Picture:
    groups = [(number, group) for number, prompt in enumerate(witness.classes, 1) for group in prompt.parts]
    several = len(witness.classes) > 1
    columns = tuple(f"c{c}: " * several + f"{g.count}×" * (g.count > 1) + label(g) for c, g in groups)
    model = (
        Bar(Fraction(0), g.values["phat"]) if g.values["E_c"] else Bar(g.values["phat"]) for _, g in groups
    )
    rows = (
        PictureRow("the model", tuple(model)),
        PictureRow("the training data", tuple(Bar(g.values["p"]) for _, g in groups)),
    )
    legend = "A column is a response, or each of several. A dashed red bar is the model's mass on an error."
    return Picture(columns, 0, rows, 0, legend, sizes)


def _of_sample(witness: Structure, sizes: str) -> Picture:
    corpus, row = next(iter(witness.corpora.items()))
    worlds = Prior.of(witness).worlds[:_MAX_CLASSES]
    rows = [PictureRow(f"the model g at ({', '.join(map(str, corpus))})", tuple(map(Bar, row.g)))]
    rows += [PictureRow(f"this world: prior {each.prior}", tuple(map(Bar, each.p))) for each in worlds]
    legend = "A column is a statement. The model is drawn at one corpus; the numbers give it at each."
    columns, omitted = tuple(map(str, range(witness.omega))), len(witness.classes) - len(worlds)
    return Picture(columns, 0, tuple(rows), omitted, legend, sizes)


def _listed(numbers: Mapping[str, object]) -> str:
    return ", ".join(f"${name} = {value}$" for name, value in numbers.items())


def rounded(text: str) -> str:
    """Each fraction that is too long to read, to four digits."""
    digits = decimal.Context(prec=4)
    return re.sub(r"(?:= )?(\d+)/(\d{7,})", lambda n: f"≈{digits.divide(int(n[1]), int(n[2])):f}", text)


def _ends(runs: Iterable[tuple[int, Fraction]]) -> list[int]:
    return list(accumulate(length for length, _ in runs))


def _masses(runs: Sequence[tuple[int, Fraction]], statements: Iterable[int]) -> list[Fraction]:
    ends = _ends(runs)
    return [runs[bisect_right(ends, statement)][1] for statement in statements]


def _label(world_class: WorldClass) -> str:
    worlds = "this world" if count_arrangements(*orbit(world_class)) == 1 else "worlds like this"
    return f"{worlds}: posterior {rounded(str(world_class.weight))}"
