"""Citations in Markdown."""

import re
from collections.abc import Sequence

from pybridge.catalogue.papers import Paper, written
from pybridge.cite.citation import SETTING, Citation
from pybridge.cite.release import describe
from pybridge.origin import Origin
from pybridge.typeset.markdown import STYLE, code, escape, table


def to_markdown(citations: Sequence[Citation], origin: Origin) -> str:
    return "\n\n".join(_theorem(citation, origin) for citation in citations) + "\n"


def _theorem(citation: Citation, origin: Origin) -> str:
    heading = f"**{escape(citation.kind)}** ({escape(citation.own_title) or STYLE.prose(citation.title)})."
    heading += f'<a id="innovation-{citation.label}"></a>' * (citation.what == "setting")
    setting = f"[the setting](#innovation-{citation.setting})"
    statement = setting.join(map(STYLE.prose, citation.statement.split(SETTING)))
    body = "\n\n".join([f"{heading} {statement.strip()}", *map(table, citation.tables)])
    quotation = "\n".join(f"> {line.strip()}".rstrip() for line in body.split("\n"))
    note = [written(citation.credit, STYLE.prose, _reference)]
    if citation.departures:
        note += ["Departures from the source:", *map(STYLE.prose, citation.departures)]
    library = f"[Innovation]({origin.repository})" if origin.repository else "Innovation"
    key = citation.key(unquoted(quotation))
    if citation.lean:
        note += [f"Checked in Lean as {code(citation.lean)}, in {library} {describe(origin)}"]
    note += [f"({citation.what} {code(citation.name)}, key `{key}`)."]
    anchor = [f'<a id="lemma-{citation.anchor}"></a>', ""] * bool(citation.anchor)
    return "\n".join(
        [*anchor, quotation, "", *filter(None, note), *(_proof(citation) if citation.proof else ())]
    )


def _proof(citation: Citation) -> list[str]:
    opening, *steps = citation.written_proof(
        lambda prose: written(prose, STYLE.prose, _reference),
        lambda anchor, name: f"[{escape(name)}](#lemma-{anchor})",
    )
    numbered = (f"{number}. {step}" for number, step in enumerate(steps, 1))
    return ["", f"*{citation.proof_title}.* {opening}".strip(), *numbered]


def _reference(paper: Paper, place: str) -> str:
    return f" ([{escape(paper.at(place))}]({paper.url}))"


def unquoted(quotation: str) -> str:
    return re.sub(r"(?m)^ *>", "", quotation)
