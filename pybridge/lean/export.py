"""Asking Lean what the library holds: see `InnovationAudit/`."""

import hashlib
import json
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from pybridge.catalogue import Catalogue, Result, Source, Standing
from pybridge.lean.check import STANDARD_AXIOMS, check_source
from pybridge.lean.library import BuildFailed, Library
from pybridge.lean.sources import Part, catalogue_digest, modules_under

_TIMEOUT = 900
_DRIVER = """
{imports}
import InnovationAudit.Export
open Innovation Lean.Grind Std
set_option maxHeartbeats 0
set_option pp.deepTerms true
set_option pp.maxSteps 1000000
#eval Innovation.Audit.exportLibrary {file} #{further}
"""


@dataclass(frozen=True)
class Declaration:
    name: str
    module: str
    is_theorem: bool
    in_namespace: bool
    lines: tuple[int, int] | None
    """First and last; None for what Lean generated."""
    doc: str
    axioms: tuple[str, ...]
    uses: tuple[str, ...]
    """The library's declarations that its type and value mention."""

    @property
    def foreign_axioms(self) -> list[str]:
        return sorted(set(self.axioms) - STANDARD_AXIOMS)


@dataclass(frozen=True)
class Meaning:
    """A statement or definition. `digest` ignores proofs, comments, notation and bound names."""

    digest: str
    pieces: tuple[tuple[str, str], ...]
    """Its text as Lean prints it, each piece with the name that it stands for, if any."""
    mentions: tuple[str, ...]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)


@dataclass(frozen=True, order=True)
class ExampleUse:
    """A theorem tagged `instance_of`."""

    name: str
    id: str
    faults: tuple[str, ...]
    """Why it does not show that the hypotheses of that result can hold."""


@dataclass(frozen=True)
class Export:
    catalogue: Catalogue
    declarations: dict[str, Declaration]
    meanings: dict[str, Meaning]
    """Of each catalogued theorem and instance, and each definition that their statements depend on."""
    instances: tuple[ExampleUse, ...]

    def definitions_under(self, *names: str) -> list[str]:
        """What these statements rest on, nearest first."""
        return reachable(names, lambda name: self.meanings[name].mentions)[len(set(names)) :]

    @property
    def definitions(self) -> list[str]:
        """Those that a catalogued statement rests on."""
        return sorted(self.definitions_under(*(result.lean for result in self.catalogue.results)))


def export(library: Library, modules: Sequence[str] | None = None, further: Sequence[str] = ()) -> Export:
    """Builds these modules, by default all, and loads them together. `further` adds to the meanings."""
    modules = modules_under(library.root) if modules is None else modules
    digests: dict[str, str] = {part: catalogue_digest(library.root, part) for part in get_args(Part)}
    imports = "\n".join(f"import {module}" for module in modules)
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "export.json"
        driver = _DRIVER.format(imports=imports, file=_literal(str(file)), further=_literal(list(further)))
        checked = check_source(driver, timeout=_TIMEOUT, against=library, fresh=True)
        if not checked.ok:
            raise BuildFailed(f"the modules in {library.root} cannot be loaded together:\n{checked.report}")
        data = json.loads(file.read_bytes())
    declarations = {item["name"]: _declaration(item) for item in data["declarations"]}
    meanings = {
        name: Meaning(item["digest"], tuple(map(tuple, item["pieces"])), tuple(item["mentions"]))
        for name, item in data["meanings"].items()
    }
    instances = tuple(sorted(ExampleUse(name, id, tuple(faults)) for name, (id, faults) in data["instances"]))
    results = [_result(declarations[name], entry, meanings, instances) for name, entry in data["entries"]]
    unproved = tuple(sorted(result.id for result in results if declarations[result.lean].foreign_axioms))
    # A library without the prover exports null for its facts.
    catalogue = Catalogue(tuple(sorted(results, key=_reading_order)), data["facts"] or [], unproved, digests)
    return Export(catalogue, declarations, meanings, instances)


def reachable(starts: Iterable[str], following: Callable[[str], Iterable[str]]) -> list[str]:
    """`starts` and all that follows from them, nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for name in found:
        for other in following(name):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def _literal(value: str | list[str]) -> str:
    """Lean writes strings, and lists of them, as JSON does."""
    return json.dumps(value, ensure_ascii=False)


def _declaration(item: dict[str, Any]) -> Declaration:
    return Declaration(
        name=item["name"],
        module=item["module"],
        is_theorem=item["isTheorem"],
        in_namespace=item["inNamespace"],
        lines=item["lines"] and tuple(item["lines"]),
        doc=(item["doc"] or "").strip(),
        axioms=tuple(item["axioms"]),
        uses=tuple(dict.fromkeys(item["uses"])),
    )


def _result(
    theorem: Declaration,
    entry: dict[str, Any],
    meanings: dict[str, Meaning],
    instances: Iterable[ExampleUse],
) -> Result:
    fields = {re.sub("[A-Z]", r"_\g<0>", name).lower(): _unwrapped(value) for name, value in entry.items()}
    place = fields["printed_as"]
    if not place and entry["standing"] == "printed" and re.fullmatch(r"\w\.\d+", entry["id"]):
        place = f"{entry['kind']} {entry['id']}"
    _, *definitions = reachable([theorem.name], lambda name: meanings[name].mentions)
    meaning = [meanings[theorem.name].digest, *(name + meanings[name].digest for name in sorted(definitions))]
    return Result.from_json(
        fields
        | {
            "printed_as": place,
            "lean": theorem.name,
            "module": theorem.module,
            "signature": meanings[theorem.name].text,
            "fingerprint": hashlib.sha256(" ".join(meaning).encode()).hexdigest()[:12],
            "instances": [instance.name for instance in instances if instance.id == entry["id"]],
        }
    )


def _unwrapped(value: str | list[str]) -> str | list[str]:
    """Prose is wrapped and indented in the source, to fit its lines."""
    return " ".join(value.split()) if isinstance(value, str) else [" ".join(text.split()) for text in value]


def _reading_order(result: Result) -> tuple[bool, int, int, str]:
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(4), result.id)
    source, standing = get_args(Source).index(result.source), get_args(Standing).index(result.standing)
    return result.is_textbook, source, standing, padded
