"""What each built-in name means, for `innovation show NAME`."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from pybridge.language.signature import FORMS, Definition
from pybridge.models import MODELS
from pybridge.models.reading import plain_assumption
from pybridge.shown import Shown


@dataclass(frozen=True)
class Gloss(Shown):
    name: str
    kind: str
    """`primitive`, `definition` or `assumption`."""
    meaning: str
    definition: str | None
    lean: str
    models: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def to_text(self) -> str:
        titles = " and ".join(model.title for model in MODELS if model.name in self.models)
        rows = {"definition": self.definition, "in Lean": self.lean, "part of": titles}
        head = f"{self.name}: {self.meaning.replace('$', '')}" if self.meaning else self.name
        return "\n".join([head, *(f"  {label + ':':<12}{text}" for label, text in rows.items() if text)])


def _defined(each: Definition) -> tuple[str, str, str, str | None, str]:
    name = f"{each.name}({', '.join(each.parameters)})" if each.parameters else each.name
    return name, "definition", each.spelling.words, each.body, each.spelling.lean.format(*each.parameters)


def entries() -> Iterator[Gloss]:
    """Each once, with all the models that have it."""
    found: dict[tuple[str, str, str, str | None, str], list[str]] = {}
    for model in MODELS:
        rows = [
            (x.name, "primitive", x.spelling.words, None, x.spelling.lean) for x in model.signature.primitives
        ]
        forms = [form for form in FORMS if form.name.removesuffix("[]").isidentifier()]
        assumed = [
            (x.name, "assumption", x.spelling.words, x.body, x.spelling.lean) for x in model.assumptions
        ]
        for row in (*rows, *map(_defined, (*model.signature.definitions, *forms)), *assumed):
            found.setdefault(row, []).append(model.name)
    return (Gloss(row[0].replace("[](x)", "[x]"), *row[1:], tuple(models)) for row, models in found.items())


def look_up(typed: str) -> Gloss | None:
    """A single letter must be in its own case, since `k` is not `K`."""
    for entry in entries():
        word = entry.name.partition("(")[0].partition("[")[0]
        if typed.strip() == word or (len(word) > 1 and plain_assumption(typed) == plain_assumption(word)):
            return entry
    return None
