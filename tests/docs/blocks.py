"""The fenced blocks of a Markdown page, and how each kind is run.

A comment on the line before a block can say `saved as FILE`, `one claim`, `tested by FILE[::TEST]` or
`not run: REASON`.
"""

import re
import runpy
import shlex
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner

from pybridge.claims.parser import parse
from pybridge.cli import main
from pybridge.lean.check import check_source

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^(?: *<!-- ([^\n]*) -->\n)?( *)```(\w*)\n(.*?)^\2```$", re.DOTALL | re.MULTILINE)
_VERDICT_CODES = (0, 1, 3, 4)


class Block(NamedTuple):
    note: str
    language: str
    text: str


def blocks(markdown):
    return [Block(note, language, text) for note, _, language, text in FENCED.findall(markdown)]


def run(block):
    """In the current folder."""
    if name := re.fullmatch(r"saved as (\S+)", block.note):
        Path(name[1]).write_text(block.text, "utf-8")
    elif test := re.fullmatch(r"tested by (\S+?)(?:::(\w+))?", block.note):
        assert f"def {test[2] or 'test_'}" in (ROOT / test[1]).read_text("utf-8"), block.note
    elif block.note == "one claim":
        assert len(set(map(parse, block.text.splitlines()))) == 1
    elif not re.fullmatch(r"not run: .{20,}", block.note):
        assert block.language in _RUNNERS and not block.note, f"nothing runs this block:\n{block.text}"
        _RUNNERS[block.language](block.text)


def matches(shown, printed):
    """`...` stands for any text, and all white space is alike."""
    pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
    return re.fullmatch(pattern, " ".join(printed.split())) is not None


def _session(text):
    before, *steps = re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)
    assert steps and not before, text
    for step in steps:
        line, _, shown = step.partition("\n")
        program, *words = shlex.split(line, comments=True)
        assert program == "innovation", line
        words, file = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
        done = CliRunner().invoke(main, words, catch_exceptions=False)
        is_error = shown.startswith("error:")
        printed = (done.stderr if is_error else done.stdout).replace(f"{Path.cwd()}/", "")
        expected = (2,) if is_error else _VERDICT_CODES if shown.strip(". \n") else (0,)
        assert done.exit_code in expected, f"{line}\n{done.output}"
        assert matches(shown or "...", printed), f"{line}\n{printed}"
        if file:
            Path(file).write_text(done.stdout, "utf-8")


def _python(text):
    Path("program.py").write_text(text, "utf-8")
    runpy.run_path("program.py")


def _lean(text):
    checked = check_source(text)
    assert checked.ok, checked.report


_RUNNERS = {"console": _session, "python": _python, "lean": _lean}
