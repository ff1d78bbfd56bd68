"""What each built-in name means, for `innovation show NAME`."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

from pybridge.grouping import grouped
from pybridge.language.signature import FORMS, Definition
from pybridge.models import MODELS
from pybridge.models.model import Model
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
    models: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def to_text(self) -> str:
        titles = " and ".join(model.prose.title for model in MODELS if model.name in self.models)
        rows = {"definition": self.definition, "in Lean": self.lean, "part of": titles}
        head = f"{self.name}: {self.meaning.replace('$', '')}" if self.meaning else self.name
        return "\n".join([head, *(f"  {label + ':':<12}{text}" for label, text in rows.items() if text)])


def _defined(each: Definition) -> Gloss:
    name = f"{each.name}({', '.join(each.parameters)})" if each.parameters else each.name
    lean = each.spelling.lean.format(*each.parameters)
    return Gloss(name.replace("[](x)", "[x]"), "definition", each.spelling.words, each.body, lean)


def _of_model(model: Model) -> list[Gloss]:
    signature, forms = model.signature, [x for x in FORMS if x.name.removesuffix("[]").isidentifier()]
    return [
        *(Gloss(x.name, "primitive", x.spelling.words, None, x.spelling.lean) for x in signature.primitives),
        *map(_defined, (*signature.definitions, *forms)),
        *(Gloss(x.name, "assumption", x.spelling.words, x.body, x.spelling.lean) for x in model.assumptions),
    ]


def entries() -> Iterator[Gloss]:
    """Each once, with all the models that have it."""
    found = grouped((entry, model.name) for model in MODELS for entry in _of_model(model))
    return (replace(entry, models=tuple(models)) for entry, models in found.items())


def look_up(typed: str) -> Gloss | None:
    """A single letter must be in its own case, since `k` is not `K`."""
    for entry in entries():
        word = entry.name.partition("(")[0].partition("[")[0]
        if typed.strip() == word or (len(word) > 1 and plain_assumption(typed) == plain_assumption(word)):
            return entry
    return None
