"""What the search tries: priors, models, and values for the user's names. The simpler come first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import chain, combinations, islice, product
from operator import mul, not_
from random import Random

from pybridge.grouping import grouped
from pybridge.language import syntax as s
from pybridge.language.analysis import is_numeric
from pybridge.language.structure import Column, Corpus, Row, Values
from pybridge.models.sampled.prior import MAX_LISTING, Prior, World, listing_size

_ZERO, _HALF, _ONE = Fraction(0), Fraction(1, 2), Fraction(1)
_VALUES = tuple(map(Fraction, "1/2 1 1/10 9/10 -1 2 0 1/4 3/4 1/3 1/100 99/100 10 3/2".split()))  # noqa: SIM905
_SHARES = (_HALF, Fraction(1, 10), Fraction(9, 10), Fraction(1, 100))
#: The ends of the range of a random number or function, besides the claim's own numbers.
_LEVELS = (*map(Fraction, (0, 1, 2, 10, 100, -1, -10)), _HALF, Fraction(1, 10))
_MOST_TUPLES, _MOST_OWN, _PLAIN_ROWS, _DRAWN_ROWS = 3000, 12, 20, 20

#: What a name is at one corpus, as a function of the world's `p`. Its values lie from 0 to 1.
_Rule = Callable[[Column], Iterable[Fraction | int]]


def _diagonally(choices: Sequence[Sequence[object]]) -> list[tuple[int, ...]]:
    """Indices into each, small ones first; with many lists, only into the start of each."""
    reach = max(2, int(_MOST_TUPLES ** (1 / max(len(choices), 1))))
    return sorted(islice(product(*(range(min(len(x), reach)) for x in choices)), _MOST_TUPLES), key=sum)


def parameters(names: Sequence[str], constants: Sequence[Fraction]) -> Iterator[dict[str, Fraction]]:
    values = list(dict.fromkeys([*_VALUES, *constants]))
    for indices in _diagonally([values] * len(names)):
        yield {name: values[index] for name, index in zip(names, indices, strict=True)}


def own_values(names: Sequence[s.SetName | s.Function], omega: int) -> Iterator[tuple[Values, ...]]:
    """Each set is the first few statements, and each function is constant on those and 0 elsewhere."""
    ends = list(dict.fromkeys([1, omega, 0, omega - 1, 2]))
    choices: list[list[tuple[int, Fraction]]] = [
        [(end, _ONE) for end in ends]
        if isinstance(each, s.SetName)
        else [(end, Fraction(value)) for value in (1, -1, 10) for end in ends if end]
        for each in names
    ]
    for indices in _diagonally(choices)[:_MOST_OWN]:
        chosen = {x.name: choice[index] for x, choice, index in zip(names, choices, indices, strict=True)}
        yield tuple(
            {name: value if y < end else _ZERO for name, (end, value) in chosen.items()} for y in range(omega)
        )


def _shape(*weights: int) -> Column:
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


def _placed(shape: Column, places: Sequence[int], omega: int) -> Iterator[Column]:
    """Each way to put these masses, of which all but the first are equal, on these statements."""
    for facts in combinations(places, len(shape)):
        for first in facts if shape[0] != shape[-1] else facts[:1]:
            yield tuple(shape[0] if y == first else shape[-1] * (y in facts) for y in range(omega))


def priors(omega: int, most_facts: int, n: int) -> Iterator[tuple[World, ...]]:
    """Those that are small enough to list."""
    counts = [count for count in dict.fromkeys((most_facts, 1, 2, 3)) if count <= most_facts]
    flat = [_shape(*[1] * count) for count in counts]
    odds = ((2, 1), (9, 1), (99, 1), (1, 9))
    tilted = [_shape(first, *[rest] * (k - 1)) for first, rest in odds for k in counts if k > 1 + (rest > 1)]

    def single(shape: Column, start: int = 0) -> list[Column]:
        return [next(_placed(shape, range(start, omega), omega))]

    def everywhere(shape: Column) -> list[Column]:
        return list(islice(_placed(shape, range(omega), omega), MAX_LISTING + 1))

    def mixtures() -> Iterator[list[tuple[Fraction, list[Column]]]]:
        for shape in (*flat, *tilted):
            yield from ([(_ONE, single(shape))], [(_ONE, everywhere(shape))])
        for shape in flat:
            starts = range(0, omega - len(shape) + 1, len(shape))
            yield [(_ONE, [p for start in starts for p in single(shape, start)])]
            yield [(_ONE, [p for p in everywhere(shape) if p[0]])]
        for share in _SHARES[:3]:
            for first, second in combinations([*flat, *tilted[1:2]], 2):
                yield [(share, everywhere(first)), (1 - share, everywhere(second))]
            for shape in flat:
                yield [(share, single(shape)), (1 - share, everywhere(shape))]
                yield [(share, single(flat[0])), (1 - share, single(shape, omega - len(shape)))]

    tried = set()
    for mixture in mixtures():
        weights = grouped((p, share / len(listed)) for share, listed in mixture for p in listed)
        worlds = tuple(World(sum(shares, _ZERO), p) for p, shares in weights.items())
        if (
            worlds not in tried
            and listing_size(omega, n, [sum(map(bool, p)) for p in weights]) <= MAX_LISTING
        ):
            tried.add(worlds)
            yield worlds


def models(prior: Prior, corpus: Corpus, constants: Sequence[Fraction]) -> list[Column]:
    """Each index is one rule for all corpora. `constants` are further masses for the unseen statements."""
    omega = len(prior.own)
    unseen = [y for y in range(omega) if y not in corpus]

    def split(share: Fraction, old: Sequence[int], new: Sequence[int]) -> Column:
        old, new = old or new, new or old
        return tuple(
            (1 - share) * old.count(y) / len(old) + share * new.count(y) / len(new) for y in range(omega)
        )

    posterior, seen = prior.posterior(corpus), sorted(set(corpus))
    once = Fraction(sum(corpus.count(y) == 1 for y in seen), len(corpus) or 1)
    return [
        *(split(_ZERO, old, unseen) for old in (corpus, seen, seen[:1], seen[-1:])),
        *(split(_ONE, corpus, new) for new in (unseen[:1], unseen, unseen[-1:], unseen[:2], unseen[:3])),
        prior.uniform.g,
        tuple(sum((each.prior * each.p[y] for each in posterior), _ZERO) for y in range(omega)),
        *(each.p for each in (posterior[0], max(posterior, key=lambda each: each.prior))),
        *(split(once, seen, new) for new in (unseen, unseen[:1])),
        *(split(_HALF, seen[:1], new) for new in (unseen[:1], unseen[:2])),
        *(
            split(x, corpus, new)
            for x in dict.fromkeys([*_SHARES, *constants])
            for new in (unseen[:1], unseen)
        ),
    ]


def with_cells(listed: Iterable[Column], corpus: Corpus) -> Iterator[Row]:
    """Each statement alone; one cell; the seen and the unseen; the unseen with one seen statement."""
    for g in listed:
        apart = [y + 1 if y in corpus and y != corpus[0] else 0 for y in range(len(g))]
        labels: Sequence[list[int]] = [], [0] * len(g), [int(y in corpus) for y in range(len(g))], apart
        yield from (Row(g, tuple(cells)) for cells in labels)


def with_own(
    rows: list[Row], names: Sequence[s.Name], prior: Prior, corpus: Corpus, literals: Sequence[Fraction]
) -> list[Row]:
    """With values for the user's names that vary. Each index is again one rule for all corpora.

    The simplest rules come first. The others are drawn afresh for each prior, and stretched to other ranges.
    """
    if not names:
        return rows
    rules, random = [_rules(name, prior, corpus) for name in names], Random(str(prior.worlds))
    choices: list[Sequence[object]] = [rows, *rules]
    plain = _diagonally(choices)[:_PLAIN_ROWS]
    drawn = [tuple(random.randrange(len(each)) for each in choices) for _ in range(_DRAWN_ROWS)]

    @cache
    def columns(rule: _Rule, *ends: Fraction) -> tuple[Column, ...]:
        plain = tuple(tuple(map(Fraction, rule(each.p))) for each in prior.worlds)
        stretched = {x: ends[0] + (ends[1] - ends[0]) * x for x in set(chain(*plain)) if ends}
        return tuple(tuple(map(stretched.__getitem__, each)) for each in plain) if ends else plain

    def range_of(name: s.Name, place: int) -> list[Fraction]:
        levels = random.choice([_LEVELS, [*literals, _ONE]])
        return random.choices(levels, k=2) if place >= len(plain) and is_numeric(name) else []

    found = []
    for place, (first, *indices) in enumerate(plain + drawn):
        chosen = zip(names, rules, indices, strict=True)
        own = tuple((x.name, columns(each[i], *range_of(x, place))) for x, each, i in chosen)
        found.append(replace(rows[first], own=own))
    return found


def _rules(name: s.Name, prior: Prior, corpus: Corpus) -> list[_Rule]:
    omega, first = len(prior.own), prior.posterior(corpus)[0].p
    seen = [int(y in corpus) for y in range(omega)]
    if getattr(name, "distribution", False):
        steady: list[_Rule] = [partial(lambda g, _: g, g) for g in models(prior, corpus, ())]
        return [tuple, *steady] if name.varies is s.Level.WORLD else steady
    if isinstance(name, s.Scalar):
        return [
            lambda _: [0 in corpus] * omega,
            lambda p: [p == first] * omega,
            lambda p: [p[0]] * omega,
            lambda _: [1] * omega,
            lambda p: [1 - sum(map(mul, p, seen))] * omega,
            lambda _: [sum(seen) < len(corpus)] * omega,
        ]
    sets: list[_Rule] = [
        lambda _: seen,
        lambda p: map(bool, p),
        lambda p: map(not_, p),
        lambda _: map(not_, seen),
        lambda p: (x > 0 and not y for x, y in zip(p, seen, strict=True)),
        # A verifier that errs in one world.
        lambda p: (x > 0 or p == first for x in p),
        lambda _: [1] * omega,
        lambda _: [0] * omega,
    ]
    return [*sets, tuple] if isinstance(name, s.Function) else sets
