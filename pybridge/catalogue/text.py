"""A result as text for a terminal."""

import textwrap

from pybridge.catalogue.formulas import to_unicode
from pybridge.catalogue.papers import credit, written
from pybridge.catalogue.prose import Style
from pybridge.catalogue.reader import Catalogue
from pybridge.catalogue.result import Result

_WIDTH = 100
STYLE = Style(str, to_unicode, lambda latex: f"\n    {to_unicode(latex)}\n", str)


def describe(result: Result, catalogue: Catalogue) -> str:
    credited = written(credit(result), str, lambda paper, place: f" ({paper.at(place)})")
    if result.printed_as and result.preprint_as:
        credited += f" In the preprint it is {result.preprint_as}."
    related = [f"{heading}: {', '.join(r.id for r in items)}" for heading, items in catalogue.related(result)]
    assuming = f"assuming: {', '.join(result.assumes) or 'none'}"
    sections = {
        f"{result.name}: {STYLE.prose(result.title)}": [_wrapped(credited)],
        "In words": [_wrapped(result.meaning)] if result.meaning else [],
        "Statement": [_wrapped(result.statement)],
        "Claim": [result.claim, *[f"with:{result.flags}"] * bool(result.flags), assuming]
        if result.claim
        else [],
        f"Forms that `by {result.id}` offers": [
            form.claim + f"\n    {form.terms}" * bool(form.terms) for form in catalogue.forms(result)
        ],
        f"In Lean ({result.module})": [result.signature],
        "Departures from the paper": [_wrapped(f"- {departure}") for departure in result.departures],
        "Notes": [_wrapped(f"- {note}") for note in result.notes],
        "Proof": [_wrapped(result.sketch)] if result.sketch else [],
        "Instances": list(result.instances),
        "Related": related,
    }
    return "\n\n".join(
        f"{heading}\n" + textwrap.indent("\n".join(lines), "  ")
        for heading, lines in sections.items()
        if lines
    )


def _wrapped(prose: str) -> str:
    lines = STYLE.prose(prose).rstrip().split("\n")
    return "\n".join(
        textwrap.fill(line if line.startswith("  ") else line.strip(), _WIDTH, break_on_hyphens=False)
        for line in lines
    )
