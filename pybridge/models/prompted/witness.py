"""A counterexample in the second paper's model. Its size is independent of the number of responses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any

from pybridge.errors import BadInput
from pybridge.models.own import Own, listed_json, own_from_json, own_to_json

FORMAT = 1
_MAX_LISTED_RESPONSES = 12


class Label(StrEnum):
    VALID = "valid"
    ERROR = "error"
    NEITHER = "neither"


@dataclass(frozen=True)
class Group:
    """Responses to one prompt that are alike. The training data gives each of them `p`, and the model `q`."""

    count: int
    label: Label
    p: Fraction
    q: Fraction
    block: int = 0


@dataclass(frozen=True)
class Responses:
    """`size` consecutive responses that agree on the user's sets and functions."""

    size: int
    own: Own = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Prompt:
    mu: Fraction
    groups: tuple[Group, ...]

    def count(self, label: Label) -> int:
        return sum(group.count for group in self.groups if group.label == label)

    def total(self, each: Callable[[Group], Fraction]) -> Fraction:
        return sum((group.count * each(group) for group in self.groups), Fraction(0))


@dataclass(frozen=True)
class PromptedWitness:
    """A setting and a model. The quantities are defined once every prompt has an error.

    With no `blocks`, each prompt numbers the responses in the order of its groups, and those left over are
    neither valid nor errors. With them, a `Prompt` stands for all the prompts that share out each block
    among its groups, equally likely.
    """

    prompts: tuple[Prompt, ...]
    blocks: tuple[Responses, ...] = ()
    params: Mapping[str, Fraction] = field(default_factory=dict, hash=False)

    @property
    def most_valid(self) -> int:
        return max(prompt.count(Label.VALID) for prompt in self.prompts)

    @property
    def fewest_errors(self) -> int:
        return min(prompt.count(Label.ERROR) for prompt in self.prompts)

    @property
    def responses(self) -> int:
        return max(sum(group.count for group in prompt.groups) for prompt in self.prompts)

    def accepts(self, group: Group) -> bool:
        """Whether the classifier calls these responses valid."""
        return group.q * self.fewest_errors > 1

    def misclassifies(self, group: Group) -> bool:
        return self.accepts(group) != (group.label is Label.VALID)

    def mean(self, each: Callable[[Prompt, Group], Fraction]) -> Fraction:
        """The mean over the prompts of the sum over the responses."""
        terms = (c.mu * group.count * each(c, group) for c in self.prompts for group in c.groups)
        return sum(terms, Fraction(0))

    def accepted_masses(self) -> tuple[Fraction, Fraction]:
        """The model's mass on what the classifier accepts, and the data's."""
        return self.mean(lambda _, g: g.q * self.accepts(g)), self.mean(lambda _, g: g.p * self.accepts(g))


def iiv_weight(prompt: Prompt, group: Group) -> Fraction:
    """The chance that a response of the group is the Is-It-Valid question, given the prompt."""
    return (group.p + Fraction(group.label is Label.ERROR, prompt.count(Label.ERROR))) / 2


def to_json(witness: PromptedWitness) -> dict[str, Any]:
    def listed(group: Group) -> dict[str, Any]:
        masses = {"count": group.count, "label": group.label.value, "p": str(group.p), "q": str(group.q)}
        return masses | ({"block": group.block} if witness.blocks else {})

    prompts = [{"mu": str(c.mu), "responses": list(map(listed, c.groups))} for c in witness.prompts]
    optional = {
        "blocks": [{"size": block.size, **own_to_json(block.own)} for block in witness.blocks],
        "params": {name: str(value) for name, value in witness.params.items()},
    }
    if witness.blocks and witness.responses <= _MAX_LISTED_RESPONSES:
        optional |= listed_json([block.own for block in witness.blocks for _ in range(block.size)])
    return {"format": FORMAT, "prompts": prompts, **{key: x for key, x in optional.items() if x}}


def from_json(data: Mapping[str, Any]) -> PromptedWitness:
    if data["format"] != FORMAT:
        raise BadInput(f"the witness has format {data['format']}, and this release reads format {FORMAT}")

    def group(item: dict[str, Any]) -> Group:
        masses = Fraction(item["p"]), Fraction(item["q"])
        return Group(int(item["count"]), Label(item["label"]), *masses, int(item.get("block", 0)))

    return PromptedWitness(
        tuple(Prompt(Fraction(c["mu"]), tuple(map(group, c["responses"]))) for c in data["prompts"]),
        tuple(Responses(int(block["size"]), own_from_json(block)) for block in data.get("blocks", ())),
        {name: Fraction(value) for name, value in data.get("params", {}).items()},
    )
