"""The entries of a file as claims. Every fault is found here, before any work starts."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from pybridge.claims_file import Entry, read_claims_file
from pybridge.errors import BadInput
from pybridge.language.signature import Names
from pybridge.models.claim import Claim
from pybridge.models.reading import check_names, read_claim
from pybridge.search.request import Request, read_request, read_timeout
from pybridge.search.sizes import theorem_at


@dataclass(frozen=True)
class Question:
    entry: Entry
    claim: Claim
    options: Mapping[str, Any]
    """Arguments of `prove`."""
    key: str
    """The same for two entries only if they ask the same, in the language and in Lean."""


def read_questions(path: str | Path, timeout: float) -> list[Question]:
    read_timeout(timeout)
    file = read_claims_file(path)
    if not file.entries:
        raise BadInput(f"{path} has no claim; each starts with a line [[claims]]")
    faults, questions = list(_faults_of(file.names)), []
    # A bad definition would be reported again for each claim that uses it.
    for entry in () if faults else file.entries:
        try:
            questions.append(_question(entry, file.names, timeout))
        except BadInput as fault:
            faults.append(f"claim {entry.name}: {fault}")
    if faults:
        raise BadInput(f"{path}: " + "\n".join(faults))
    return questions


def _question(entry: Entry, names: Names, timeout: float) -> Question:
    request = {**entry.options, "names": names}
    seconds = read_timeout(request.pop("timeout", timeout))
    claim, sizes = read_request(entry.claim, cast(Request, request))
    key = json.dumps([claim.to_json(), entry.options.get("regular"), theorem_at(claim, sizes).unproved()])
    return Question(entry, claim, {**sizes, "timeout": seconds}, key)


def _faults_of(names: Names) -> Iterator[str]:
    """Even of a definition that no claim uses. It must make sense in some model."""
    for name in ("", *names.lets):
        try:
            check_names(names, name)
        except BadInput as fault:
            yield f"let {name}: {fault}" if name else str(fault)
            return
    for name, body in names.assumptions.items():
        try:
            read_claim(body, assume=(), names=names)
        except BadInput as fault:
            yield f"assumption {name}: {fault}"
