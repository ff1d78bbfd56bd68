"""What makes a result print as its command does, and show in a notebook."""

import re
from abc import ABC, abstractmethod


class Shown(ABC):
    @abstractmethod
    def to_text(self) -> str:
        """What the command prints, less the last newline."""

    def to_markdown(self) -> str:
        """For a notebook. A result with formulas or tables overrides this."""
        return fenced(self.to_text())

    def __str__(self) -> str:
        return self.to_text()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # IPython would prefer a dataclass's own `__repr__` to an inherited `_repr_pretty_`.
        return {"text/plain": self.to_text()}

    def _repr_markdown_(self) -> str:
        return self.to_markdown()


def fenced(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}text\n{text}\n{fence}"
