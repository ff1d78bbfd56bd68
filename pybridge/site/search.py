"""What the search box knows. `site.js` ranks a whole name first, and earlier names above later ones."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

from pybridge.catalogue import Result
from pybridge.catalogue.papers import PAPERS, WORKS, credit, keys_in
from pybridge.site.forms import label
from pybridge.site.glossary import Term

#: The pages at the top: their titles, and other names for them.
PAGES: Mapping[str, tuple[str, ...]] = {
    "definitions": ("Definitions", "notation", "glossary"),
    "tightness": ("Tightness", "tight"),
    "hypotheses": ("Hypotheses", "assumptions", "counterexamples"),
    "errata": ("Corrections", "errata", "erratum", "mistakes"),
    "remarks": ("Remarks",),
    "departures": ("Departures",),
    "graph": ("Graph", "dependencies"),
}


def index_script(results: Iterable[Result], terms: Iterable[Term]) -> str:
    """A page opened from file:// may load a script, but may not fetch JSON."""
    return f"const SEARCH_INDEX = {json.dumps(list(_entries(results, terms)))};\n"


def _entries(results: Iterable[Result], terms: Iterable[Term]) -> Iterator[dict[str, Any]]:
    for page, names in PAGES.items():
        yield _entry(f"Page: {names[0]}", f"{page}.html", names, "")
    for source, paper in PAPERS.items():
        surnames = [author.split()[-1] for author in paper.authors]
        names = (paper.short, *surnames)
        yield _entry(
            f"Paper: {paper.short}, {paper.title}", f"index.html#{source}", names, " ".join(paper.authors)
        )
    for term in terms:
        lean = (name.removeprefix("Innovation.") for name in term.lean)
        names = (term.title, *term.phrases, *map(_plain, term.symbols), *term.typed, *lean)
        yield _entry(f"Definition: {term.title}", term.file, names, term.text)
    for result in results:
        names = (result.id, result.name, result.printed_as, result.title, result.preprint_as, result.lean)
        authors = (WORKS[key].short for key in keys_in(credit(result)))
        text = " ".join([result.meaning, result.statement, result.standing, *authors, *result.assumes])
        yield _entry(f"{label(result)}: {result.title}", quote(f"result/{result.id}.html"), names, text)


def _entry(title: str, address: str, names: Iterable[str], text: str) -> dict[str, Any]:
    return {"label": title.replace("$", ""), "address": address, "names": list(names), "text": _plain(text)}


def _plain(latex: str) -> str:
    """Without the commands, but for the names of the Greek letters, which a reader may type."""
    return re.sub(r"\\(?!(?:alpha|beta|gamma|[dD]elta|eta|mu|Pi|Omega)(?![a-z]))[A-Za-z]+", " ", latex)
