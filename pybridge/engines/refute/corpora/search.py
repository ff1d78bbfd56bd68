"""The search that lists corpora. It tries some priors and models, so it never says that a claim holds.

Corpora that differ by a renaming which keeps the prior get the same model, renamed. Given the prior, the
model at one corpus is free of that at another, so each mean can be pushed up or down corpus by corpus.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product, repeat
from operator import mul

from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.refute.conditions import meets
from pybridge.engines.refute.corpora import guesses
from pybridge.engines.refute.corpora.parts import Parts
from pybridge.grouping import grouped
from pybridge.language import syntax as s
from pybridge.language.analysis import walk_unfolded
from pybridge.language.enclosure import ends
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.language.structure import Block, Corpus, Row, Structure
from pybridge.models.claim import Claim
from pybridge.models.sampled.meaning import Joint
from pybridge.models.sampled.prior import MAX_LISTING, Prior, listing_size
from pybridge.models.sizes import Size

INCOMPLETE = "the search over corpora tries only some priors and models, and none of them refutes the claim"
TOO_LARGE = "at this size the corpora are too many to list"
_MOST_PARAMETERS, _MOST_PUSHED, _HUGE = 20, 3, 10**300

#: A model at each corpus that stands for others.
Policy = tuple[Row, ...]


def answer(claim: Claim, size: Size, seconds: float) -> Answer:
    """A later turn at the size goes on where this one stops."""
    deadline, (omega, _, n) = time.monotonic() + seconds, size
    if listing_size(omega, n, [1]) > MAX_LISTING:
        return Answer(Verdict.UNKNOWN, reason=TOO_LARGE)
    parts, searches = _progress(claim)
    for witness in searches.setdefault(size, _attempts(claim, parts, size)):
        if witness:
            searches[size] = repeat(witness)
            return Answer(Verdict.REFUTED, witness)
        if time.monotonic() > deadline:
            break
    return Answer(Verdict.UNKNOWN, reason=INCOMPLETE)


@lru_cache(maxsize=4)
def _progress(claim: Claim) -> tuple[Parts, dict[Size, Iterator[Structure | None]]]:
    """The claim's parts, and the attempts that are left at each size."""
    return Parts(claim), {}


def _roughly(value: Fraction) -> float:
    """The value as a float, by which the models are only ranked."""
    low: Fraction = ends(value)[0]
    return float(max(Fraction(-_HUGE), min(low, Fraction(_HUGE))))


def _attempts(claim: Claim, parts: Parts, size: Size) -> Iterator[Structure | None]:
    """`None` after each short piece of work."""
    omega, sparsity, n = size
    sizes = {"K": Fraction(sparsity), "n": Fraction(n)}
    tuples = guesses.parameters(parts.parameters, [*parts.constants, Fraction(sparsity, omega)])
    allowed = (
        x for x in tuples if meets(Valuation(Structure(sizes | x, (Block(omega, {}),), ())), parts.plain)
    )
    if not (settings := list(islice(allowed, _MOST_PARAMETERS))):
        return
    nodes = (x for each in (*parts.of_model, *parts.refutation) for x in walk_unfolded(each))
    literals = list(dict.fromkeys(x.value for x in nodes if isinstance(x, s.Number)))
    for worlds in guesses.priors(omega, sparsity if claim.assumes("sparse") else omega, n):
        for own in guesses.own_values(parts.own, omega):
            prior = Prior(worlds, own, apart=bool(parts.varying))
            if prior.is_symmetric or not claim.assumes("symmetric"):
                trial = _Trial(parts, prior, sizes | settings[0], literals)
                for params in settings:
                    for policy in trial.refuting(params):
                        found = policy and prior.witness(sizes | params, trial.rows(policy))
                        yield found if found and not claim.model.objection(found, claim) else None
            yield None


class _Trial:
    """One prior. Its valuations are kept from one setting of the parameters to the next."""

    def __init__(
        self, parts: Parts, prior: Prior, numbers: dict[str, Fraction], literals: list[Fraction]
    ) -> None:
        self.parts, self.prior, self.numbers, self.literals = parts, prior, numbers, literals
        self.orbits = grouped(
            (tuple(sorted(map(self._renaming(corpus).__getitem__, corpus))), corpus)
            for corpus in prior.corpora(int(numbers["n"]))
        )
        self.chances = [prior.chance(first) * len(orbit) for first, orbit in self.orbits.items()]
        self.outer = Joint(prior, numbers, parts.given)
        self._values: dict[tuple[Corpus, Row], Valuation] = {}
        self._options: list[list[Row]] = []

    def _renaming(self, corpus: Corpus) -> dict[int, int]:
        """It takes the corpus to the one that stands for it."""
        kinds = self.prior.kinds
        by_kind = sorted(range(len(kinds)), key=kinds.__getitem__)
        return dict(zip(sorted(by_kind, key=lambda y: (kinds[y], -corpus.count(y))), by_kind, strict=True))

    def rows(self, policy: Policy) -> dict[Corpus, Row]:
        found = {}
        for row, orbit in zip(policy, self.orbits.values(), strict=True):
            for corpus in orbit:
                names = [name for _, name in sorted(self._renaming(corpus).items())]
                found[corpus] = Row(
                    tuple(row.g[y] for y in names), tuple(row.cells[y] for y in names if row.cells), row.own
                )
        return dict(sorted(found.items()))

    def _at(self, corpus: Corpus, row: Row) -> Valuation:
        if (corpus, row) not in self._values:
            self._values[corpus, row] = self.outer.at_corpus(corpus, row)
        return self._values[corpus, row]

    def refuting(self, params: dict[str, Fraction]) -> Iterator[Policy | None]:
        """The policies that seem to refute the claim, and `None` now and then."""
        parts = self.parts
        self.numbers.update(params)
        for each in self._values.values():
            each.forget(parts.volatile)
        if not all(meets(self._at(corpus, self.prior.uniform), parts.of_prior) for corpus in self.orbits):
            return
        self._options = self._options or [self._rows_at(corpus) for corpus in self.orbits]
        tables: list[dict[Valuation, tuple[Row, list[float]]]] = []
        for corpus, rows in zip(self.orbits, self._options, strict=True):
            tables.append({})
            for values, row in {self._at(corpus, row): row for row in rows}.items():
                with suppress(ZeroDivisionError, Undecided):
                    if all(map(values.truth, parts.of_model)):
                        tables[-1][values] = row, [_roughly(values.value(parts.given(x))) for x in parts.flat]
            if not tables[-1]:
                return
            yield None
        for chosen in self._policies(tables):
            self.outer.corpora = list(zip(self.chances, chosen, strict=True))
            for each in (self.outer, *chosen) if parts.is_nested else [self.outer]:
                each.forget(parts.volatile)
            is_met = not parts.is_nested or all(meets(each, parts.nested) for each in chosen)
            if is_met and meets(self.outer, parts.refutation):
                yield tuple(table[each][0] for table, each in zip(tables, chosen, strict=True))

    def _rows_at(self, corpus: Corpus) -> list[Row]:
        shares = [each for each in self.parts.constants if 0 < each < 1]
        models = guesses.models(self.prior, corpus, shares)[: None if self.parts.has_model else 1]
        rows = list(guesses.with_cells(models, corpus) if self.parts.has_cells else map(Row, models))
        return guesses.with_own(rows, self.parts.varying, self.prior, corpus, self.literals)

    def _policies(self, tables: list[dict[Valuation, tuple[Row, list[float]]]]) -> Iterator[list[Valuation]]:
        """One rule for all corpora; then the models that push each mean up, or down. None comes twice."""
        rules = (
            [
                x if (x := self._at(corpus, row)) in table else next(iter(table))
                for corpus, row, table in items
            ]
            for rows in zip(*self._options, strict=True)
            for items in [zip(self.orbits, rows, tables, strict=True)]
        )

        def best(table: dict[Valuation, tuple[Row, list[float]]], push: Sequence[int]) -> Valuation:
            return max(table, key=lambda each: sum(map(mul, push, table[each][1])))

        def effect(chosen: list[Valuation]) -> tuple[object, ...]:
            pairs = zip(tables, chosen, strict=True)
            return tuple(x if self.parts.is_nested else tuple(table[x][1]) for table, x in pairs)

        pushes = product((-1, 1, 0), repeat=min(len(self.parts.flat), _MOST_PUSHED))
        policies = (*rules, *([best(table, push) for table in tables] for push in pushes))
        return (alike[0] for alike in grouped((effect(each), each) for each in policies).values())
