"""The basic model: a prior over worlds, a corpus drawn from one, and a language model."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from pybridge.language.structure import Block, Part, Structure, WorldClass
from pybridge.models.corpus import definitions, explanation, sizes, stored
from pybridge.models.corpus.prior import is_symmetric
from pybridge.models.model import Axis, Model
from pybridge.models.sizes import Size
from pybridge.models.witness import Stated, tidy, with_blocks


def _plain_case(size: Size) -> Structure:
    """g is uniform, and p is uniform on a random set of facts."""
    omega, seen, sparsity = size
    facts, sides = max(seen, sparsity), ((seen, 1), (omega - seen, 0))
    blocks = [Block(n, {"O": Fraction(x), "g": Fraction(1, omega)}) for n, x in sides if n]
    counts = (0, seen, 1), (len(blocks) - 1, facts - seen, 1), (len(blocks) - 1, omega - facts, 0)
    parts = (Part(block, count, {"p": Fraction(x, facts)}) for block, count, x in counts if count)
    numbers = {"K": Fraction(sparsity), "n": Fraction(seen), "r": Fraction(1)}
    numbers["delta"] = 1 - Fraction(1, 2 * omega)
    return Structure(numbers, tuple(blocks), (WorldClass(Fraction(1), tuple(parts)),))


def _usual(structure: Structure) -> Structure:
    """The seen blocks come first, and it is marked symmetric if it is."""
    order = sorted(range(len(structure.blocks)), key=lambda index: not structure.blocks[index].values["O"])
    places = list(map(order.index, range(len(order))))
    usual = tidy(with_blocks(structure, (structure.blocks[index] for index in order), places))
    return replace(usual, symmetric=_is_possible(usual) and is_symmetric(usual))


def _faults(witness: Structure, claim: Stated) -> Iterator[str]:
    seen = [block.values["O"] for block in witness.blocks]
    if seen != sorted(seen, reverse=True):
        yield "the seen blocks do not come first"
    if not _is_possible(witness):
        yield "a world cannot produce the corpus"
    if len(tidy(witness).classes) < len(witness.classes):
        yield "two classes have the same worlds, or one has posterior 0"
    if witness.symmetric and not is_symmetric(witness):
        yield "the classes are not the posterior of a symmetric prior"
    if claim.assumes("symmetric") and not witness.symmetric:
        yield "the prior is not known to be symmetric"
    if claim.is_at_every_corpus and not witness.symmetric:
        yield "the prior is not known to be regular at every corpus"


def _is_possible(witness: Structure) -> bool:
    seen = {index for index, block in enumerate(witness.blocks) if block.values["O"]}
    return all(part.values["p"] for each in witness.classes for part in each.parts if part.block in seen)


CORPUS = Model(
    name="corpus",
    signature=definitions.SIGNATURE,
    assumptions=definitions.ASSUMPTIONS,
    default_assumptions=frozenset({"sparse", "regular-facts"}),
    standing=definitions.STANDING,
    facts=definitions.FACTS,
    lean=definitions.LEAN,
    prose=definitions.PROSE,
    axes=(Axis("omega", "|Omega|"), Axis("seen", "|O|"), Axis("sparsity", "K")),
    # A condition on n is met by any smaller |O| too, but may be about the shortest corpus.
    derived_sizes={"|U|": "|Omega| - |O|", "n": "|O|"},
    typical_sizes={"|F|": "K", "|F & U|": "K - |O|", "|H|": "|Omega| - K", "|H & U|": "|Omega| - K"},
    sweep=sizes.sweep,
    rank=sizes.rank,
    regimes=sizes.regimes,
    covers=sizes.covers,
    describe=sizes.describe_sizes,
    faults=_faults,
    witness=_usual,
    plain_case=_plain_case,
    explain=explanation.explain,
    to_json=stored.to_json,
    to_stored=stored.to_stored,
    from_stored=stored.from_stored,
)
