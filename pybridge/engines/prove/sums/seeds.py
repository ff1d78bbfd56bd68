"""Where a search starts: products of strict facts, one of which is to be cancelled entirely."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations

from pybridge.engines.prove.sums.atoms import Total
from pybridge.engines.prove.sums.clauses import Rank
from pybridge.engines.prove.sums.generators import Generators
from pybridge.engines.prove.sums.inequalities import ONE, SignedFact, product

Seeds = Sequence[tuple[int, SignedFact]]

_MOST_FACTS = 21
_MOST_MULTIPLIERS = 4


def groups_of_seeds(generators: Generators) -> Iterator[Seeds]:
    """Each seed has a cost. Each group gets a search of its own."""
    strict = sorted((x for x in generators.facts if x.relation == "<"), key=lambda x: -x.origin.rank)
    plain = [x for x in strict if x.origin.rank is not Rank.MULTIPLIER]
    yield list(_products(plain))
    goals = [x for x in strict if x.origin.rank is Rank.GOAL]
    multipliers = (
        list(dict.fromkeys(_multipliers(generators, strict))) if goals and len(plain) < len(strict) else []
    )
    for factors in sorted(multipliers, key=len)[:_MOST_MULTIPLIERS]:
        yield [(0, _product([goal, *factors])) for goal in goals]


def _product(facts: Sequence[SignedFact]) -> SignedFact:
    return reduce(lambda a, b: product(b, a), facts)


def _products(strict: Sequence[SignedFact]) -> Iterator[tuple[int, SignedFact]]:
    # Where the goal is not strict, the strictness has to come from the rest.
    others = 3 if strict and strict[0].origin.rank is Rank.GOAL else 0
    costs = {Rank.GOAL: 0, Rank.PREMISE: others, Rank.OTHER: others + 2}
    yield costs[Rank.OTHER], ONE
    for count in (1, 2, 3):
        for chosen in combinations(strict[: _MOST_FACTS // count], count):
            yield sum(costs[x.origin.rank] for x in chosen) + count - 1, _product(chosen)


def _multipliers(generators: Generators, strict: Sequence[SignedFact]) -> Iterator[tuple[SignedFact, ...]]:
    """Markov's inequality divides by a term of the event's threshold, so the goal is multiplied by it."""
    atoms = generators.atoms
    positive = {
        m[2][0]: fact
        for fact in strict
        for instance in generators.instances(fact, ())
        if all(len(m[2]) == 1 and value > 0 for m, value in instance.polynomial.items())
        for m in instance.polynomial
    }
    for fact in generators.facts:
        for instance in generators.instances(fact, ()) if fact.in_world and not fact.variables else ():
            for yes, no, numbers in instance.polynomial:
                if (yes or no) and numbers and all(x in positive for x in numbers):
                    masses = [
                        x for x in numbers if isinstance(f := atoms.numbers[x].form, Total) and f.body[2]
                    ]
                    yield from (tuple(positive[x] for x in each) for each in (masses, numbers) if each)
