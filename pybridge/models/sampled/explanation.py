"""A witness as one table: the worlds of the prior, and then the model at each corpus."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TypeVar

from pybridge.grouping import grouped
from pybridge.language import syntax as s
from pybridge.language.analysis import walk_unfolded
from pybridge.language.printing import to_text
from pybridge.language.structure import Corpus, Structure
from pybridge.models.explanation import Explanation, braced, cell, failure, has_cells, pointwise, shown
from pybridge.models.sampled.meaning import given_the_corpus, valuation
from pybridge.models.sampled.prior import Prior
from pybridge.models.witness import Stated, own_names, partition

T = TypeVar("T")

#: In a longer table, rows that differ by a renaming become one.
_MAX_ROWS = 16


def explain(witness: Structure, claim: Stated) -> Explanation:
    values, prior = valuation(witness), Prior.of(witness)
    kinds, cells, statements = prior.kinds, has_cells(claim), range(witness.omega)
    merged = len(prior.worlds) + len(witness.corpora) > _MAX_ROWS and len(set(kinds)) < len(kinds)

    def by_row(items: Iterable[T], features: Callable[[T], Iterable[object]]) -> list[list[T]]:
        if not merged:
            return [[item] for item in items]
        return list(grouped((tuple(sorted(zip(kinds, features(x), strict=True))), x) for x in items).values())

    def features(corpus: Corpus) -> list[object]:
        row = witness.corpora[corpus]
        return [(corpus.count(y), mass, row.cells[y : y + 1]) for y, mass in enumerate(row.g)]

    averages = (x for x in walk_unfolded(claim.formula) if isinstance(x, s.CorpusAverage))
    columns = list(dict.fromkeys(map(given_the_corpus, averages)))
    blank = [""] * (cells + len(columns))

    def start(label: str, chances: list[Fraction]) -> list[str]:
        return [label, *[str(len(chances))] * merged, str(sum(chances))]

    rows = [
        [x.name, *[""] * (1 + merged), *(shown(x, each) for each in prior.own), *blank]
        for x in pointwise(claim, s.Level.FIXED)
    ]
    for index, worlds in enumerate(by_row(prior.worlds, lambda each: each.p), 1):
        rows.append([*start(f"p{index}", [each.prior for each in worlds]), *map(str, worlds[0].p), *blank])
    at = dict(zip(witness.corpora, values.corpora, strict=True))
    for corpora in by_row(witness.corpora, features):
        row, label = witness.corpora[corpora[0]], f"at ({', '.join(map(str, corpora[0]))})"
        given = [cell(at[corpora[0]][1], each, 0) for each in columns]
        chances = [at[each][0] for each in corpora]
        shares = [braced(partition(row.cells)) or "each alone"] * cells
        rows.append([*start(f"g {label}", chances), *map(str, row.g), *shares, *given])
        for name in own_names(claim, s.Level.CORPUS, s.Level.WORLD):
            for index, world in enumerate(prior.worlds if name.varies is s.Level.WORLD else prior.worlds[:1]):
                place = f"{name.name} {label}" + f", p{index + 1}" * (name.varies is s.Level.WORLD)
                if name.varies is s.Level.CORPUS or all(world.p[y] for y in corpora[0]):
                    rows.append([place, "", *(shown(name, row.at(index, y)) for y in statements), *blank])
    header = ["", *["renamings"] * merged, "chance", *map(str, range(witness.omega))]
    header += [*["cells"] * cells, *map(to_text, columns)]
    setting = [
        f"The statements are 0..{witness.omega - 1}, "
        f"K = {witness.numbers['K']}, and n = {witness.numbers['n']}.",
        "The table has the worlds of the prior, and then the model at each corpus, drawn in any order.",
        *[_renamings(kinds)] * merged,
    ]
    return Explanation(setting, [header, *rows], failure(claim, values, 0, "", str, s.Level.FIXED))


def _renamings(kinds: list[int]) -> str:
    groups = partition(kinds)
    within = f" within {braced(x for x in groups if x[1:])}" if groups[1:] else ""
    return f"A row stands for so many renamings of the statements{within}, which share its chance equally."
