"""What a word means at one place in a text."""

from collections.abc import Mapping
from dataclasses import dataclass

from pybridge.language import syntax as s
from pybridge.language.signature import Definition
from pybridge.language.vocabulary import Vocabulary


@dataclass(frozen=True)
class Scope:
    """A bound statement hides an argument of the same name, which hides a name of the vocabulary."""

    vocabulary: Vocabulary
    local: Mapping[str, s.Node]
    """The arguments of the definition whose body is read."""
    bound: tuple[tuple[str, s.Variable], ...] = ()
    """The bound statements, each with the word that was typed for it. The outermost comes first."""

    def find(self, word: str) -> s.Node | None:
        argument = self.local.get("eps" if word == "epsilon" else word)
        return dict(self.bound).get(word) or argument or self.vocabulary.find(word)

    def forms(self, word: str) -> list[Definition]:
        return [] if word in self.local else self.vocabulary.forms(word)

    def takes_arguments(self, word: str) -> bool:
        found = self.find(word)
        return isinstance(found, s.AnyFunction) or is_general(found)

    def is_taken(self, word: str) -> bool:
        return word in self.local or self.vocabulary.is_taken(word)


def is_general(node: s.Node | None) -> bool:
    """Whether it is one of the user's definitions at its own parameters, and so still needs arguments."""
    return isinstance(node, s.Defined) and node.own and bool(node.arguments) and not node.general
