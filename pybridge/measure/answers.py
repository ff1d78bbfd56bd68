"""The judge's answers, appended to a file of JSON lines as each arrives, so that none is paid for twice."""

import ast
import hashlib
import json
import os
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from pybridge.errors import BadInput, InnovationError
from pybridge.measure.readers.nested import spoken

FORMAT = 1
_HEADER = {"kind": "innovation judge answers", "format": FORMAT}


def default_path(address: str, model: str) -> Path:
    """Among the user's data and not in a cache, which a clean-up may empty."""
    digest = hashlib.sha256(json.dumps([address, model]).encode()).hexdigest()
    return user_data_path("innovation", appauthor=False) / "answers" / f"{digest[:16]}.jsonl"


class Answers:
    """What one model at one address has answered to each prompt."""

    def __init__(self, stream: BinaryIO, address: str, model: str) -> None:
        self._stream = stream
        self._judge = {"address": address, "model": model}
        self._lock = threading.Lock()
        self._answers: dict[str, list[str]] = defaultdict(list)
        stream.seek(0)
        first = stream.readline(1000)
        if not first:
            self._append(_HEADER)
            return
        header = _record(first)
        if header.get("kind") != _HEADER["kind"]:
            raise BadInput(f"{stream.name} is not a file of a judge's answers, so it is left alone")
        if header.get("format") != FORMAT:
            raise BadInput(f"{stream.name} was written by a later release (format {header.get('format')})")
        line = first
        for line in stream:
            record = _record(line)
            answer = _text(str(record.get("answer") or ""))
            if self._judge.items() <= record.items() and "prompt" in record and answer.strip():
                self._answers[str(record["prompt"])].append(answer)
        if not line.endswith(b"\n"):
            stream.write(b"\n")

    def to(self, prompt: str) -> list[str]:
        return list(self._answers.get(prompt, []))

    def add(self, prompt: str, answer: str) -> None:
        with self._lock:
            self._append({**self._judge, "prompt": prompt, "answer": answer})
            self._answers[prompt].append(answer)

    def _append(self, record: object) -> None:
        self._stream.write(json.dumps(record).encode() + b"\n")
        self._stream.flush()
        os.fsync(self._stream.fileno())


def _text(answer: str) -> str:
    """Format 1 may hold an answer that came in parts as Python prints their list."""
    if answer.startswith("[{'"):
        with suppress(ValueError, SyntaxError):
            return spoken(ast.literal_eval(answer)) or ""
    return answer


def _record(line: bytes) -> dict[str, object]:
    """Empty for a line that a crash cut short."""
    try:
        record = json.loads(line)
    except ValueError:
        return {}
    return record if isinstance(record, dict) else {}


@contextmanager
def open_answers(path: Path, address: str, model: str) -> Iterator[Answers]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock", timeout=0), path.open("a+b") as stream:
            yield Answers(stream, address, model)
    except Timeout:
        raise InnovationError(f"another run is asking this judge, and holds {path}") from None
    except OSError as error:
        raise InnovationError(f"cannot keep the judge's answers in {path}: {error.strerror}") from error
