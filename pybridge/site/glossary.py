"""The terms of the site: those of `glossary.toml`, and every other definition under a statement."""

import re
import tomllib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import resources
from typing import Any

from pybridge.catalogue import Result
from pybridge.lean.export import Export

GROUPS = {
    "corpus": "Worlds, corpora and hallucination",
    "prompts": "Prompts, errors and abstention",
    "probability": "Probability",
    "mathematics": "General mathematics",
    "lean": "Reading Lean",
}
#: The groups that are a paper's model. A letter may mean one thing in each.
MODELS = ("corpus", "prompts")


@dataclass(frozen=True)
class Term:
    group: str
    name: str
    title: str
    text: str
    """Prose, with its formula."""
    lean: tuple[str, ...] = ()
    """The library's declarations that it explains."""
    symbols: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return f"definition/{self.name}.html"


class Glossary:
    def __init__(self, exported: Export) -> None:
        self.terms: dict[str, Term] = {}
        self.of_lean: dict[str, Term] = {}
        definitions = exported.definitions
        for group, entries in data("glossary.toml").items():
            for name, entry in entries.items():
                named = entry.get("lean", [])
                own = tuple(full for short in named if (full := f"Innovation.{short}") in definitions)
                names = (tuple(entry.get(key, ())) for key in ("symbols", "phrases", "typed"))
                self._add(Term(group, name, entry["title"], entry["text"], own, *names), named)
        for name in definitions:
            if name not in self.of_lean:
                self._add(_from_docstring(name, exported), [])

    def _add(self, term: Term, core_names: Iterable[str]) -> None:
        self.terms[term.name] = term
        self.of_lean |= dict.fromkeys([*term.lean, *core_names], term)

    def in_group(self, group: str) -> list[Term]:
        return [term for term in self.terms.values() if term.group == group]

    def seen_from(self, group: str) -> list[Term]:
        """The terms that a text of this group may use, those of its own model first."""
        own = self.in_group(group) if group in MODELS else []
        return own + [term for term in self.terms.values() if term.group not in MODELS]

    def explaining(self, names: Iterable[str]) -> list[Term]:
        return list(dict.fromkeys(self.of_lean[name] for name in names if name in self.of_lean))


def model_of(result: Result) -> str:
    return "prompts" if result.source == "kalaiEtAl" else "corpus"


def data(file: str) -> dict[str, Any]:
    return tomllib.loads((resources.files("pybridge.site") / file).read_text("utf-8"))


def _from_docstring(name: str, exported: Export) -> Term:
    declaration, short = exported.declarations[name], name.removeprefix("Innovation.")
    folders = {
        "Math": "mathematics",
        "Probability": "probability",
        "Prompted": "prompts",
        "KalaiEtAl": "prompts",
    }
    group = next((folders[part] for part in declaration.module.split(".") if part in folders), "corpus")
    # Lean names may differ only in letter case, which many file systems ignore.
    file = f"{re.sub(r'[^A-Za-z0-9.]', '_', short)}-{zlib.crc32(name.encode()):08x}"
    return Term(group, file, short.removeprefix("Prompted."), declaration.doc, (name,))
