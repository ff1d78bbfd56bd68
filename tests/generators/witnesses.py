"""Seeded random witnesses, and claims that pin their values, for comparing Lean's checker with Python's."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, permutations
from math import prod
from random import Random

from pybridge.engines.summaries import CORPUS_QUANTITIES
from pybridge.language.analysis import conjunction, depends_on_world
from pybridge.language.evaluation import Valuation
from pybridge.language.structure import Structure, WorldClass
from pybridge.language.syntax import Comparison, Expectation, Formula, Not, Number, Power, Term
from pybridge.models.corpus.prior import corpus, count_seen
from pybridge.models.witness import tidy
from tests.generators.structures import block_of, having, part_of, with_values, witness_of

#: The basic model's assumptions.
ASSUMPTIONS = ["r-regular-facts", "regular-facts", "regular-probabilities", "sparse"]


def valuation(witness: Structure) -> Valuation:
    return Valuation(witness)


def random_witness(random: Random, largest: int = 3) -> Structure:
    """Any posterior, on a few blocks of at most `largest` statements."""
    empty = _without_classes(random, largest)
    weights = [random.randint(1, 4) for _ in range(random.randint(1, 3))]
    classes = []
    for weight in weights:
        parts = [
            part_of(
                index,
                count,
                Fraction(random.choice([1, 2, 5] + [0] * 3 * (not block.values["O"]))),
                _cell(random),
            )
            for index, block in enumerate(empty.blocks)
            for count in split(random, block.size)
        ]
        parts[0] = with_values(parts[0], p=parts[0].values["p"] or 1)
        total = sum(part.count * part.values["p"] for part in parts)
        scaled = tuple(
            with_values(part, p=part.values["p"] / total) for part in random.sample(parts, len(parts))
        )
        classes.append(WorldClass(Fraction(weight, sum(weights)), scaled))
    return tidy(replace(empty, classes=tuple(classes)))


def random_symmetric_witness(random: Random) -> Structure:
    """The posterior of a symmetric prior, by Bayes' rule over every one of its worlds."""
    empty = _without_classes(random, 2)
    while empty.omega > 6:
        empty = _without_classes(random, 2)
    if empty.blocks[0].size > 1:
        empty = having(empty, n=count_seen(empty))
    blocks = [index for index, block in enumerate(empty.blocks) for _ in range(block.size)]
    posterior: Counter[tuple[tuple[int, Fraction], ...]] = Counter()
    for _ in range(random.randint(1, 2)):
        facts = random.randint(max(1, count_seen(empty)), empty.omega)
        masses = [random.choice([1, 1, 3]) for _ in range(facts)] + [0] * (empty.omega - facts)
        for world in set(permutations(Fraction(mass, sum(masses)) for mass in masses)):
            posterior[tuple(sorted(zip(blocks, world, strict=True)))] += prod(world[y] for y in corpus(empty))
    classes = tuple(
        WorldClass(
            Fraction(weight, posterior.total()),
            tuple(part_of(block, count, p, _cell(random)) for (block, p), count in Counter(table).items()),
        )
        for table, weight in sorted(posterior.items())
    )
    return tidy(replace(empty, classes=classes, symmetric=True))


def denial_of_values(witness: Structure) -> Formula:
    """A claim that the witness refutes only if Lean gives every quantity the value that Python does."""
    values = valuation(witness)
    terms: list[Term] = [each for each in CORPUS_QUANTITIES if not depends_on_world(each)]
    for quantity in CORPUS_QUANTITIES:
        if depends_on_world(quantity):
            terms += [Expectation(quantity), Expectation(Power(quantity, 2))]
    return Not(conjunction([Comparison("=", term, Number(values.value(term))) for term in terms]))


def _without_classes(random: Random, largest: int) -> Structure:
    seen = random.randint(0, 2)
    sizes = [random.randint(1, largest) for _ in range(seen + random.randint(2 - seen, 2))]
    levels = [random.randint(0, 2) for _ in sizes]
    levels[random.randrange(len(sizes))] += 1
    total = sum(size * level for size, level in zip(sizes, levels, strict=True))
    return witness_of(
        sparsity=random.choice([sum(sizes) - 1, random.randint(1, sum(sizes) - 1)]),
        n=seen and sum(sizes[:seen]) + random.choice([0, 0, 1, 3]),
        blocks=tuple(block_of(size, i < seen, Fraction(levels[i], total)) for i, size in enumerate(sizes)),
        classes=(),
        params={"delta": Fraction(random.randint(-3, 5), 4), "r": Fraction(random.randint(2, 5), 2)},
    )


def split(random: Random, size: int) -> list[int]:
    cuts = sorted({0, size, *(random.randint(0, size) for _ in range(random.randint(0, 2)))})
    return [end - start for start, end in pairwise(cuts)]


def _cell(random: Random) -> int | None:
    return random.choice([None, 0, 1])
