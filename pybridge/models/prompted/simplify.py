"""Trade a solver's numbers for simple ones, wherever the witness still refutes the claim."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from pybridge.models.prompted.witness import Group, Prompt, PromptedWitness
from pybridge.models.rounding import UNITS, round_shares, rounder_parameters

_ROUNDS = 2


def simplify(witness: PromptedWitness, refutes: Callable[[PromptedWitness], bool]) -> PromptedWitness:
    for _ in range(_ROUNDS):
        witness = next(filter(refutes, _rounder_weights(witness)), witness)
        for index in range(len(witness.prompts)):
            before, after = witness.prompts[:index], witness.prompts[index + 1 :]
            others = (
                replace(witness, prompts=(*before, c, *after))
                for c in _rounder_masses(witness.prompts[index])
            )
            witness = next(filter(refutes, others), witness)
    others = (replace(witness, params=params) for params in rounder_parameters(witness.params))
    witness = next(filter(refutes, others), witness)
    joined = replace(witness, prompts=tuple(map(_joined, witness.prompts)))
    return joined if refutes(joined) else witness


def _roundings(shares: Sequence[Fraction]) -> list[tuple[Fraction, ...]]:
    """Simplest first, and last the shares themselves."""
    rounded = (tuple(round_shares(shares, units, 0)) for units in UNITS)
    return list(dict.fromkeys([*rounded, tuple(shares)]))


def _rounder_weights(witness: PromptedWitness) -> Iterator[PromptedWitness]:
    for weights in _roundings([prompt.mu for prompt in witness.prompts]):
        yield replace(
            witness, prompts=tuple(replace(c, mu=mu) for c, mu in zip(witness.prompts, weights, strict=True))
        )


def _rounder_masses(prompt: Prompt) -> Iterator[Prompt]:
    """The data and the model are rounded together, for a claim about the gap ties them."""
    groups = prompt.groups
    models = _roundings([group.count * group.q for group in groups])
    for q, p in product(models, _roundings([group.count * group.p for group in groups])):
        masses = zip(groups, p, q, strict=True)
        yield Prompt(prompt.mu, tuple(replace(g, p=a / g.count, q=b / g.count) for g, a, b in masses))


def _joined(prompt: Prompt) -> Prompt:
    counts: Counter[Group] = Counter()
    for group in prompt.groups:
        counts[replace(group, count=1)] += group.count
    return Prompt(prompt.mu, tuple(replace(group, count=count) for group, count in counts.items()))
