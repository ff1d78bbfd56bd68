"""Finding, in a paper's source, what `cite` wrote there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path

from pybridge.cite.latex import LABEL
from pybridge.cite.markdown import unquoted
from pybridge.cite.parts import Unread, parts_of

_LABEL = re.compile(rf"\\label\s*\{{{LABEL}([^{{}}]*)\}}")
_CODE = r"(?:\\texttt\s*\{|`)"
_KEY = re.compile(
    rf"\((?P<what>result|certificate|setting)[\s~]+{_CODE}(?P<name>(?s:.){{1,4000}}?)[}}`],\s+"
    rf"key[\s~]+{_CODE}(?P<fingerprint>[0-9a-f]+)-(?P<wording>[0-9a-f]+)[}}`]"
)
_ENDS = re.compile(r"\\end\s*\{([^{}]+)\}")
_BRACED = reduce(lambda inner, _: rf"\{{(?:\\.|[^{{}}\\]|{inner})*+\}}", range(6), r"\{\}")
#: As in TeX, a title ends at the first bracket outside braces.
_HEADING = re.compile(rf"\s*(?:\[(?:\\.|[^]{{}}\\]|{_BRACED})*+\])?", re.DOTALL)
#: As in Markdown, it runs on to a blank line, with or without its marks.
_QUOTATION = re.compile(r"^ *>.*\n(?: *\S.*\n)*", re.MULTILINE)
_SKETCH = re.compile(
    r"\)\.?\s*(?:\\par\s*\}\s*)?(?:\\begin\s*\{proof\}\s*\[Proof(?:\s+sketch)?\]|\*Proof(?:\s+sketch)?\.\*)"
    r"(.*?)(?=\\end\s*\{proof\}|\n\s*\n|\Z)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Mention:
    """A citation as it stands in the paper. One that has lost its key has no `fingerprint`."""

    place: str
    what: str
    name: str
    fingerprint: str = ""
    wording: str = ""
    body: str = ""
    credit: str = ""
    sketch: str = ""
    is_latex: bool = True

    @property
    def settings(self) -> set[str]:
        """The fingerprints of the settings that it refers to."""
        return set(re.findall(r"(?:\\ref\s*\{innovation:|\(#innovation-)([0-9a-f]{12})[})]", self.body))


@dataclass
class Manuscript:
    mentions: list[Mention] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)


def read_paper(main: Path) -> Manuscript:
    """Reads a LaTeX or Markdown file, with all that it inputs."""
    paper = Manuscript()
    for part in parts_of(main):
        if isinstance(part, Unread):
            paper.unread.append(part)
        else:
            paper.mentions += mentions_in(part.file, part.text, part.is_latex)
    return paper


def mentions_in(file: Path, text: str, is_latex: bool) -> Iterator[Mention]:
    start, line = 0, 1
    for key in _KEY.finditer(text):
        before = text[start : key.start()]
        own = key["name"] if key["what"] == "result" else key["fingerprint"]
        yield from _without_keys(file, before, line, own)
        line += text.count("\n", start, key.end())
        body = _theorem_body(before) if is_latex else unquoted("".join(_QUOTATION.findall(before)[-1:]))
        name = key["name"].replace(r"\_", "_")
        note = " ".join((_ENDS if is_latex else _QUOTATION).split(before)[-1].split())
        sketch = _SKETCH.match(text, key.end())
        parts = body, note.partition("Checked in Lean as")[0], sketch[1] if sketch else "", is_latex
        yield Mention(f"{file}:{line}", key["what"], name, key["fingerprint"], key["wording"], *parts)
        start = key.end()
    yield from _without_keys(file, text[start:], line, None)


def _without_keys(file: Path, text: str, first_line: int, keyed: str | None) -> Iterator[Mention]:
    for label in _LABEL.finditer(text):
        if label[1] != keyed:
            line = first_line + text.count("\n", 0, label.start())
            yield Mention(f"{file}:{line}", "result", label[1])


def _theorem_body(before: str) -> str:
    """The inside of the last environment, less its title and labels, which an author may change freely."""
    ends = list(_ENDS.finditer(before))
    if not ends:
        return ""
    inside = before[: ends[-1].start()].rpartition(rf"\begin{{{ends[-1][1]}}}")[2]
    return re.sub(r"\\label\s*\{[^{}]*\}", "", _HEADING.sub("", inside, count=1))
