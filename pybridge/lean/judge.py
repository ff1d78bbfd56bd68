"""Whether Lean files that anyone may have edited prove the statements that we give: see `Judge.lean`."""

import json
import os
import re
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from pybridge.lean.check import TIMEOUT, check_source, require_name
from pybridge.lean.library import Library
from pybridge.lean.sources import file_of, imports_of

_CORE_IMPORT = re.compile(r"^import ((?:Lean|Std)[\w.]*)", re.MULTILINE)


@dataclass(frozen=True)
class Submission:
    source: str
    theorem: str
    """Its full name."""
    statement: str
    """A closed proposition, written apart from `source`."""
    opening: str
    """The `open` command that the statement needs."""


@dataclass(frozen=True)
class Objection:
    text: str
    may_be_age: bool = False
    """It does not compile, or states something else, as may befall a file of an earlier release."""

    def __str__(self) -> str:
        return self.text


def objections(submissions: Sequence[Submission], library: Library) -> list[Objection | None]:
    """For each, why it does not prove its statement from the standard axioms; None if it does."""
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        files = [Path(scratch) / f"{index}.olean" for index in range(len(submissions))]
        failures = list(pool.map(lambda each, file: _compile(each, file, library), submissions, files))
        compiled = {
            file: each
            for file, each, failure in zip(files, submissions, failures, strict=True)
            if not failure
        }
        judged = _judge(compiled, library) if compiled else {}
    return [failure or judged[file] for file, failure in zip(files, failures, strict=True)]


def _compile(submission: Submission, file: Path, library: Library) -> Objection | None:
    """Warnings do not count: what matters in them, as `sorry` does, the judge finds again."""
    require_name(submission.theorem)
    checked = check_source(submission.source, against=library, compile_to=file)
    errors = [str(message) for message in checked.messages if message.severity == "error"]
    if errors or not file.is_file():
        return Objection("\n".join(errors) or "Lean wrote no compiled file", may_be_age=True)
    return None


def _judge(compiled: dict[Path, Submission], library: Library) -> dict[Path, Objection | None]:
    texts = [each.source for each in compiled.values()]
    ours = {
        module for text in texts for module in imports_of(text) if (library.root / file_of(module)).is_file()
    }
    core = {module for text in texts for module in _CORE_IMPORT.findall(text)}
    lines = [f"import {module}" for module in ["InnovationAudit.Judge", *sorted(ours | core)]]
    lines += ["set_option maxRecDepth 100000", "set_option linter.all false"]
    first = len(lines) + 1
    for file, each in compiled.items():
        names = " ".join(json.dumps(text, ensure_ascii=False) for text in (str(file), each.theorem))
        lines.append(f"{each.opening} in #judge {names} {' '.join(each.statement.split())}")
    checked = check_source("\n".join(lines), timeout=TIMEOUT * len(compiled), against=library, fresh=True)

    def objection(line: int) -> Objection | None:
        said = [message for message in checked.messages if message.line == line or message.line < first]
        errors = [message.text for message in said if message.severity == "error"]
        accepted = not errors and any(message.text == "accepted" for message in said)
        text = "\n".join(errors) or "Lean gave no answer"
        return None if accepted else Objection(text, text.endswith("states something else"))

    return {file: objection(line) for line, file in enumerate(compiled, first)}
