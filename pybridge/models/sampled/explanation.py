"""A witness as one table: the worlds of the prior, and then the model at each corpus."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import TypeVar

from pybridge.language import syntax as s
from pybridge.language.analysis import walk_unfolded
from pybridge.language.printing import to_text
from pybridge.models.claim import Claim
from pybridge.models.explanation import Explanation, Table, cell, failure, own_value
from pybridge.models.sampled.meaning import given_the_corpus, valuation
from pybridge.models.sampled.prior import Prior
from pybridge.models.sampled.witness import Corpus, Row, SampledWitness, partition

T = TypeVar("T")

#: In a longer table, rows that differ by a renaming become one.
_MAX_ROWS = 16


def explain(claim: Claim, witness: SampledWitness) -> Explanation:
    values, kinds = valuation(witness), Prior(witness.worlds, witness.own).kinds
    merged = len(witness.worlds) + len(witness.rows) > _MAX_ROWS and len(set(kinds)) < len(kinds)

    def grouped(items: Iterable[T], features: Callable[[T], Iterable[object]]) -> list[list[T]]:
        groups: dict[Hashable, list[T]] = defaultdict(list)
        for index, item in enumerate(items):
            groups[tuple(sorted(zip(kinds, features(item), strict=True))) if merged else index].append(item)
        return list(groups.values())

    def features(corpus: Corpus) -> list[object]:
        row = witness.rows[corpus]
        return [(corpus.count(y), mass, row.cells[y : y + 1]) for y, mass in enumerate(row.g)]

    averages = (x for x in walk_unfolded(claim.formula) if isinstance(x, s.CorpusAverage))
    columns = list(dict.fromkeys(map(given_the_corpus, averages)))
    has_cells = any(each.name == "pPi" and not each.own for each in claim.names)
    blank = [""] * (has_cells + len(columns))

    def start(label: str, chances: list[Fraction]) -> list[str]:
        return [label, *[str(len(chances))] * merged, str(sum(chances))]

    rows = [
        [name, *[""] * (1 + merged), *(own_value(each[name]) for each in witness.own), *blank]
        for name in witness.own[0]
    ]
    for index, worlds in enumerate(grouped(witness.worlds, lambda each: each.p), 1):
        rows.append([*start(f"p{index}", [each.prior for each in worlds]), *map(str, worlds[0].p), *blank])
    at = dict(zip(witness.rows, values.corpora, strict=True))
    for corpora in grouped(witness.rows, features):
        row, label = witness.rows[corpora[0]], f"g at ({', '.join(map(str, corpora[0]))})"
        given = [cell(at[corpora[0]][1], each, 0) for each in columns]
        chances = [at[each][0] for each in corpora]
        rows.append([*start(label, chances), *map(str, row.g), *[_cells(row)] * has_cells, *given])
    header = ["", *["renamings"] * merged, "chance", *map(str, range(witness.omega))]
    header += [*["cells"] * has_cells, *map(to_text, columns)]
    setting = [
        f"The statements are 0..{witness.omega - 1}, K = {witness.sparsity}, and n = {witness.n}.",
        "The table has the worlds of the prior, and then the model at each corpus, drawn in any order.",
        *[_renamings(kinds)] * merged,
    ]
    return Explanation(setting, Table(header, rows), failure(claim, values, 0, "", str, s.Level.FIXED))


def _braced(sets: Iterable[Iterable[int]]) -> str:
    return " ".join("{" + ",".join(map(str, members)) + "}" for members in sets)


def _cells(row: Row) -> str:
    return _braced(partition(row)) or "each alone"


def _renamings(kinds: list[int]) -> str:
    groups = [[y for y, kind in enumerate(kinds) if kind == each] for each in dict.fromkeys(kinds)]
    within = f" within {_braced(x for x in groups if x[1:])}" if groups[1:] else ""
    return f"A row stands for so many renamings of the statements{within}, which share its chance equally."
