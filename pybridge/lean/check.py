"""Checking one Lean file against the library."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pybridge.errors import BadInput, InnovationError
from pybridge.lean import warm
from pybridge.lean.library import Library, library
from pybridge.lean.process import run
from pybridge.lean.snapshot import discard, hoisted, lean_command, snapshot
from pybridge.lean.sources import imports_of

STANDARD_AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})
TIMEOUT = 120.0
MEMORY_MB = 4096

_NAME = re.compile(r"[^\W\d][\w'!?]*(\.[^\W\d][\w'!?]*)*")
#: What Lean's runtime says, outside any message on the source, when the machine denies it something.
_LACK = re.compile(r"^(?!\{).*?(failed to create thread|out of memory|std::bad_alloc)", re.MULTILINE)
_AXIOMS = re.compile(r"'.*' (?:does not depend on any axioms|depends on axioms: \[(.*)\])\s*", re.DOTALL)


@dataclass(frozen=True)
class Message:
    """What Lean said. `line` is 0 for what concerns the whole file."""

    severity: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.severity}: {self.text}" if self.line else self.text


@dataclass(frozen=True)
class Checked:
    messages: tuple[Message, ...]

    @property
    def problems(self) -> tuple[Message, ...]:
        return tuple(message for message in self.messages if message.severity != "information")

    @property
    def ok(self) -> bool:
        """No error, no warning, and each named theorem exists and uses only the standard axioms."""
        return not self.problems

    @property
    def report(self) -> str:
        return "\n".join(map(str, self.problems))


def check_source(
    source: str,
    theorems: Sequence[str] = (),
    timeout: float = TIMEOUT,
    memory_mb: int = MEMORY_MB,
    against: Library | None = None,
    compile_to: Path | None = None,
    fresh: bool = False,
) -> Checked:
    """Runs Lean on `source`, with only its imports in scope, and audits `theorems`, given by full names.

    The modules that it imports are built first, outside the time limit. The audit runs inside the file, so it
    is for files that we wrote; `judge` is for all others. A file can run code, so only a `fresh` process,
    which `compile_to` implies, is out of the reach of those that were checked before.
    """
    for theorem in theorems:
        require_name(theorem)
    against = against or library()
    imports, text = hoisted(source)
    built = against.build(imports_of(source))
    saved = snapshot(against, imports, built)
    text += "\n" + "".join(f"#print axioms _root_.{theorem}\n" for theorem in theorems)
    arguments = [f"--o={compile_to}"] if compile_to else []
    try:
        may_share = not (fresh or compile_to)
        answer = warm.run(against, saved, built, text, timeout, memory_mb) if saved and may_share else None
        code, output = answer or _alone(against, saved, arguments, text, timeout, memory_mb)
    except TimeoutError:
        return Checked((_error(f"Lean did not finish within {timeout:g} s"),))
    except MemoryError:
        return Checked((_error(f"Lean needed more than {memory_mb} MB"),))
    messages = [_read_message(line) for line in output.split("\n") if line]
    kept = _audit(messages, dict(enumerate(theorems, source.count("\n") + 2)))
    if code != 0 and not any(message.severity == "error" for message in kept):
        kept += (_error(f"Lean stopped with exit code {code}"),)
    return Checked(kept)


def require_name(theorem: str) -> None:
    if not _NAME.fullmatch(theorem):
        raise BadInput(f"{theorem!r} is not a Lean name")


def _alone(
    against: Library, saved: Path | None, arguments: list[str], text: str, seconds: float, memory_mb: int
) -> tuple[int, str]:
    command = lean_command(*arguments, *([f"--incr-load={saved}"] if saved else []))
    code, output = run(command, against.root, against.environment(), text, seconds, memory_mb)
    if code != 0 and (lack := _LACK.search(output)):
        raise InnovationError(
            f"Lean could not run: {lack[1]}. It reserves several GB of address space, so raise "
            "any limit on that or on processes (`ulimit -v`, `ulimit -u`)."
        )
    # What Lean says of the source is JSON, so anything else may be the fault of a damaged snapshot.
    if saved and code != 0 and not (code == 1 and output.startswith("{")):
        discard(saved)
        return _alone(against, None, arguments, text, seconds, memory_mb)
    return code, output


def _error(text: str) -> Message:
    return Message("error", 0, text)


def _read_message(line: str) -> Message:
    try:
        message = json.loads(line)
        return Message(message["severity"], message["pos"]["line"], message["data"])
    except (ValueError, KeyError, TypeError):
        return _error(line)


def _audit(messages: Iterable[Message], theorem_at: dict[int, str]) -> tuple[Message, ...]:
    """Takes the answers to `#print axioms` out of the messages, and adds an error for each bad one."""
    axioms: dict[str, set[str]] = {}
    kept = []
    for message in messages:
        if message.line in theorem_at and (answer := _AXIOMS.fullmatch(message.text)):
            axioms[theorem_at[message.line]] = set((answer[1] or "").replace(",", " ").split())
        else:
            kept.append(message)
    for theorem in theorem_at.values():
        if theorem not in axioms:
            kept.append(_error(f"{theorem} was not proved"))
        elif extra := sorted(axioms[theorem] - STANDARD_AXIOMS):
            kept.append(_error(f"{theorem} depends on {', '.join(extra)}"))
    return tuple(kept)
