"""A witness as a structure of the language, and what makes a witness well formed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise

from pybridge.language.structure import Block, Part, Structure, WorldClass
from pybridge.models.claim import Claim
from pybridge.models.own import own_of, params_of, values_of
from pybridge.models.prompted.witness import Group, Label, Prompt, PromptedWitness, Responses

_ZERO = Fraction(0)


def with_blocks(witness: PromptedWitness) -> PromptedWitness:
    """The same witness, with its responses cut wherever a group of some prompt ends."""
    if witness.blocks:
        return witness
    ends = [list(accumulate(group.count for group in prompt.groups)) for prompt in witness.prompts]
    spans = list(pairwise(sorted({0, *(end for each in ends for end in each)})))
    prompts = []
    for prompt, own_ends in zip(witness.prompts, ends, strict=True):
        padded = (*prompt.groups, Group(0, Label.NEITHER, _ZERO, _ZERO))
        groups = (
            replace(padded[sum(end <= start for end in own_ends)], count=stop - start, block=index)
            for index, (start, stop) in enumerate(spans)
        )
        prompts.append(Prompt(prompt.mu, tuple(groups)))
    return replace(witness, prompts=tuple(prompts), blocks=tuple(Responses(b - a) for a, b in spans))


def structure(given: PromptedWitness) -> Structure:
    def part(group: Group) -> Part:
        sets = {"V_c": Fraction(group.label is Label.VALID), "E_c": Fraction(group.label is Label.ERROR)}
        return Part(group.block, group.count, {**sets, "p": group.p, "phat": group.q})

    witness = with_blocks(given)
    return Structure(
        {"maxV": Fraction(witness.most_valid), "minE": Fraction(witness.fewest_errors), **witness.params},
        tuple(Block(block.size, values_of(block.own)) for block in witness.blocks),
        tuple(WorldClass(prompt.mu, tuple(map(part, prompt.groups))) for prompt in witness.prompts),
    )


def from_structure(given: Structure, claim: Claim) -> PromptedWitness:
    """Where no prompt attains maxV or minE, one of probability 0 is added that does."""

    def group(part: Part) -> Group:
        label = Label.VALID if part.values["V_c"] else Label.ERROR if part.values["E_c"] else Label.NEITHER
        return Group(part.count, label, part.values["p"], part.values["phat"], part.block)

    prompts = [
        Prompt(c.weight, tuple(group(x) for x in c.parts if x.count)) for c in given.classes if c.weight
    ]
    blocks = tuple(Responses(block.size, own_of(block.values, claim)) for block in given.blocks)
    witness = PromptedWitness(tuple(prompts), blocks, params_of(given.numbers, claim))
    valid, errors = int(given.numbers["maxV"]), int(given.numbers["minE"])
    if (witness.most_valid, witness.fewest_errors) == (valid, errors) or valid + errors > witness.responses:
        return witness
    return replace(witness, prompts=(*prompts, _attaining(blocks, valid, errors)))


def _attaining(blocks: tuple[Responses, ...], valid: int, errors: int) -> Prompt:
    mass = Fraction(1, valid or errors)
    kinds = [(valid, Label.VALID, mass), (errors, Label.ERROR, mass * (not valid))]
    kinds.append((sum(block.size for block in blocks) - valid - errors, Label.NEITHER, _ZERO))
    groups, start = [], 0
    for count, label, p in kinds:
        for index, (low, high) in enumerate(pairwise(accumulate((b.size for b in blocks), initial=0))):
            if (shared := min(high, start + count) - max(low, start)) > 0:
                groups.append(Group(shared, label, p, p, index))
        start += count
    return Prompt(_ZERO, tuple(groups))


def malformations(witness: PromptedWitness) -> Iterator[str]:
    if any(prompt.mu < 0 for prompt in witness.prompts) or sum(prompt.mu for prompt in witness.prompts) != 1:
        yield "mu is not a distribution"
    for prompt in witness.prompts:
        if any(group.count < 1 or group.p < 0 or group.q < 0 for group in prompt.groups):
            yield "a group is empty, or has a negative mass"
        if prompt.total(lambda group: group.p) != 1 or prompt.total(lambda group: group.q) != 1:
            yield "the responses to a prompt are not a distribution"
        if not prompt.count(Label.ERROR):
            yield "a prompt has no error"
        sizes: Counter[int] = Counter()
        for group in prompt.groups:
            sizes[group.block] += group.count
        if witness.blocks and dict(sizes) != {i: block.size for i, block in enumerate(witness.blocks)}:
            yield "a prompt does not share out the blocks"


def is_one_prompt(witness: PromptedWitness) -> bool:
    (first, *others), blocks = witness.prompts, witness.blocks
    return not others and (not blocks or len(first.groups) == len(blocks))
