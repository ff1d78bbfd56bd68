"""How messages and papers speak of a model. The texts for a paper may have `$LaTeX$`."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Prose:
    title: str
    """What a message calls the model."""
    size_rule: str
    """A sentence that says which sizes are skipped."""
    conditioned_on: str
    """What `Pr` and `E` are given, in LaTeX."""
    paper: str
    """The source whose setting and notation it is."""
    setting: str
    """Sentences that say what every claim takes for granted."""
    items: str
    """What a set has."""
    surely: str
    """What a claim about the world asserts."""
    random: str
    """How random names are related to the rest: the end of the sentence that introduces them."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """By name: a sentence for any claim that uses it."""
