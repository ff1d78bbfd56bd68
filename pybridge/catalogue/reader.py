"""Reading `catalogue.json`, and looking a result up in it."""

import functools
import json
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pybridge.catalogue.result import Result
from pybridge.errors import BadInput

CATALOGUE_FILE = Path(__file__).with_name("catalogue.json")

_RELATIONS = {
    "sharpens": ("Sharper forms", "It sharpens"),
    "tightens": ("Tightness", "It shows these to be tight"),
    "varies": ("Under other hypotheses", "It is a form of"),
    "follows_from": ("Corollaries", "It is a case of"),
    "corrects": ("Corrections to the text around it", "The sentence is about"),
    "concerns": ("Remarks and related results", "It concerns"),
}

_KINDS = {"params": "number", "sets": "set", "functions": "function", "distributions": "distribution"}


@dataclass(frozen=True)
class Form:
    """One way in which the prover can use a result."""

    claim: str
    given: list[str]
    """What it assumes with probability 1."""
    names: dict[str, str]
    """What kind of term each of its own names stands for."""

    @property
    def terms(self) -> str:
        """Its names and what it assumes, in words."""
        names = ", ".join(f"{name} a {kind}" for name, kind in self.names.items())
        return "; ".join(filter(None, [names and f"for {names}", *(f"given {each}" for each in self.given)]))


@dataclass(frozen=True)
class Catalogue:
    results: tuple[Result, ...]
    facts: Any
    """What `Innovation.Prover.exportFacts` returned."""
    unproved: tuple[str, ...] = ()
    """The ids of results that rest on `sorry`, or on another axiom than the standard ones."""
    sources: dict[str, str] = field(default_factory=dict)
    """For the results and for the facts, a digest of the sources that they were exported from."""

    def get(self, name: str) -> Result | None:
        """The result with this id or Lean name. Letter case is ignored, and so is a word like "Theorem"."""
        words = name.casefold().replace("~", " ").replace("–", "-").split()
        if len(words) == 2 and words[0].rstrip(".").isalpha():
            del words[0]
        matches = (result for result in self.results if words == [result.id.casefold()])
        return next(matches, None) or next((result for result in self.results if result.lean == name), None)

    def find(self, name: str) -> Result:
        if result := self.get(name):
            return result
        if reason := why_withdrawn(name):
            raise BadInput(reason)
        from difflib import get_close_matches

        near = get_close_matches(name[:80], [result.id for result in self.results], cutoff=0.5)
        hint = f"Did you mean {' or '.join(near)}? " if near else ""
        raise BadInput(f"no result is called {name[:80]!r}. {hint}`innovation list` shows them all.")

    def related(self, result: Result) -> list[tuple[str, list[Result]]]:
        """Its sharper forms, tightness and remarks, and what it is such a thing of, under headings."""
        groups = []
        for name, (naming_it, named_by_it) in _RELATIONS.items():
            groups += [
                (naming_it, [other for other in self.results if result.id in getattr(other, name)]),
                (named_by_it, [other for other in self.results if other.id in getattr(result, name)]),
            ]
        sharper = {other.id for other in self.results if result.id in other.sharpens}
        tight = [
            other for other in self.results if sharper & {*other.tightens} and result.id not in other.tightens
        ]
        groups.insert(2, ("Tightness of the sharper forms", tight))
        return [(heading, results) for heading, results in groups if results]

    def forms(self, result: Result) -> list[Form]:
        """The lemmas that are registered under its id with a claim of their own."""

        def names(fact: dict[str, Any]) -> dict[str, str]:
            kinds = {name: kind for key, kind in _KINDS.items() for name in fact[key]}
            varying = "{} that p may decide" if "D" in fact["binds"] else "random {}"
            return {name: varying.format(x) if name in fact["random"] else x for name, x in kinds.items()}

        written = (fact for fact in self.facts if fact["result"] == result.id and fact["written"])
        return [Form(fact["claim"], fact["given"], names(fact)) for fact in written]

    def to_text(self) -> str:
        data = {
            "generated": "by `innovation catalogue`, from the Lean library; do not edit",
            "sources": self.sources,
            "unproved": self.unproved,
            "results": [vars(result) for result in self.results],
            "facts": self.facts,
        }
        return json.dumps(data, indent=1, ensure_ascii=False) + "\n"


def why_withdrawn(id: str) -> str | None:
    """For an id that was wrongly called a correction, why it is gone and what to cite instead."""
    for group in tomllib.loads(CATALOGUE_FILE.with_name("withdrawn.toml").read_text("utf-8"))["group"]:
        if successor := group["instead"].get(id):
            return f"{id} was wrongly called a correction: {group['why']}. Cite {successor} instead."
    return None


def read(file: Path) -> Catalogue:
    return _parsed(file.read_bytes())


@functools.lru_cache(maxsize=2)
def _parsed(text: bytes) -> Catalogue:
    data = json.loads(text)
    results = tuple(map(Result.from_json, data["results"]))
    return Catalogue(results, data["facts"], tuple(data.get("unproved", ())), data.get("sources", {}))


@functools.cache
def load() -> Catalogue:
    return read(CATALOGUE_FILE)


def find(name: str) -> Result:
    """The result with this id, such as `4.2`; BadInput, naming the nearest ids, if there is none."""
    return load().find(name)
