"""One catalogued result. `Innovation/Catalogue/Entry.lean` documents the fields that an author writes."""

import shlex
from dataclasses import dataclass
from typing import Any, Literal

from pybridge.language.signature import DECLARED, Names
from pybridge.shown import Shown

Source = Literal["dasSrivastava", "kalaiVempala", "kalaiEtAl", "library"]
Standing = Literal["printed", "known", "corollary", "sharper", "new", "tightness", "erratum", "remark"]


@dataclass(frozen=True)
class Result(Shown):
    id: str
    kind: str
    title: str
    source: Source
    printed_as: str
    """Where the source has it, as in "Theorem 4.2"; empty if it does not."""
    preprint_as: str
    due_to: tuple[str, ...]
    """Who proved it, if not the source's authors: each a BibTeX key, perhaps with a comma and a place."""
    background: str
    standing: Standing
    meaning: str
    statement: str
    sketch: str
    departures: tuple[str, ...]
    notes: tuple[str, ...]
    under: str
    assumes: tuple[str, ...]
    claim: str
    """Empty where the claim language cannot express the result."""
    sets: tuple[str, ...]
    functions: tuple[str, ...]
    params: tuple[str, ...]
    distributions: tuple[str, ...]
    random: tuple[str, ...]
    lets: tuple[str, ...]
    sharpens: tuple[str, ...]
    tightens: tuple[str, ...]
    varies: tuple[str, ...]
    follows_from: tuple[str, ...]
    corrects: tuple[str, ...]
    concerns: tuple[str, ...]
    lean: str
    """The full name of the theorem."""
    module: str
    signature: str
    """The theorem's statement, as Lean prints it."""
    fingerprint: str
    """Changes exactly when the Lean statement does, or a definition that it depends on."""
    instances: tuple[str, ...]
    """Theorems that show a case where the hypotheses hold and the bound says something."""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        fields: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in data.items()
        }
        return cls(**fields)

    @property
    def name(self) -> str:
        return f"{self.kind} {self.id}"

    @property
    def names(self) -> Names:
        """Those that the claim declares."""
        lets = (each.partition(" = ") for each in self.lets)
        return Names.from_json({**vars(self), "let": {name: body for name, _, body in lets}})

    @property
    def flags(self) -> str:
        """Those that declare its names in a shell, each after a space."""
        kinds = [(f"--{key.removesuffix('s')}", getattr(self, key)) for key in (*DECLARED, "lets")]
        return "".join(f" {flag} {shlex.quote(text)}" for flag, texts in kinds for text in texts)

    def to_text(self) -> str:
        from pybridge.catalogue.reader import load
        from pybridge.catalogue.text import describe

        return describe(self, load())

    @property
    def place(self) -> str:
        """Its numbers in the paper and in the preprint, as far as it has any."""
        preprint = self.preprint_as and f"{self.preprint_as} of the preprint"
        return "; ".join(filter(None, [self.printed_as, preprint]))

    @property
    def refers_to(self) -> tuple[str, ...]:
        return self.sharpens + self.tightens + self.varies + self.follows_from + self.corrects + self.concerns

    @property
    def is_textbook(self) -> bool:
        """Whether it is a classical result, which belongs to no paper here."""
        return (self.source, self.standing) == ("library", "known")

    @property
    def needs_instance(self) -> bool:
        """The others are examples themselves."""
        return self.standing not in ("tightness", "erratum", "remark")
