"""How a paper would introduce a model. The texts may have `$LaTeX$`."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Prose:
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
