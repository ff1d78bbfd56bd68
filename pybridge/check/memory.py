"""Verdicts that Lean has checked on this machine, so that a rerun need not ask again.

They are kept beside the built library, and not with the certificates, which others may have written.
"""

import contextlib
import functools
import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pybridge.errors import BadInput
from pybridge.lean import sources
from pybridge.lean.library import Library
from pybridge.lean.store import certificate_folder, write_whole
from pybridge.version import VERSION


class Memory:
    def __init__(self, library: Library) -> None:
        self._folder = library.root / ".lake/checked"
        self._library = functools.cache(lambda *modules: sources.inputs(library.root, modules))

    def recall(self, question: str) -> tuple[dict[str, Any], str] | None:
        """The report and its text, if each of its certificates and all that they import is as it was."""
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            record = json.loads(self._file(question).read_bytes())
            if record["state"] == self._state(record["report"]):
                return record["report"], record["text"]
        return None

    def keep(self, question: str, report: Mapping[str, Any], text: str) -> None:
        # To forget costs only time.
        with contextlib.suppress(OSError, BadInput):
            record = json.dumps({"state": self._state(report), "report": report, "text": text})
            write_whole(self._file(question), record, overwrite=True)

    def _file(self, question: str) -> Path:
        return self._folder / f"{_digest(VERSION, str(certificate_folder().resolve()), question)}.json"

    def _state(self, report: Mapping[str, Any]) -> list[str]:
        texts = [Path(file).read_text("utf-8") for file in _certificates(report)]
        return [_digest(text, repr(self._library(*sources.imports_of(text)))) for text in texts]


def _certificates(report: Mapping[str, Any]) -> Iterator[str]:
    """Its own, and those of its steps and of a verdict under another reading."""
    for key, value in report.items():
        if key in ("steps", "every_corpus_search"):
            yield from (x for part in (value if key == "steps" else [value]) for x in _certificates(part))
        elif key.endswith("certificate") and value:
            yield value


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:32]
