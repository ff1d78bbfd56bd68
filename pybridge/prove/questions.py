"""The entries of a file as claims, with their steps and lemmas. Faults are found before any work."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, cast

from pybridge.claims_file import OUTLINE, ClaimsFile, Entry
from pybridge.errors import BadInput
from pybridge.language.reader import OUTSIDE
from pybridge.language.signature import UNKNOWN, Names
from pybridge.models.claim import Claim
from pybridge.models.reading import check_names, read_claim
from pybridge.proof.outline import OwnLemma
from pybridge.proof.reading import lemma_names, outline_to_json, read_outline
from pybridge.search.request import Request, read_request, read_timeout
from pybridge.search.sizes import theorem_at


@dataclass(frozen=True)
class AskedClaim:
    entry: Entry
    claim: Claim
    options: Mapping[str, Any]
    """Arguments of `prove`."""
    lemma: OwnLemma
    """What it is to the claims after it."""
    key: str
    """The same for two entries only if they ask the same, in the language and in Lean, by the same steps."""


def read_questions(
    file: ClaimsFile, timeout: float, wanted: Collection[str] | None = None
) -> list[AskedClaim]:
    """In the file's order. With `wanted`, only the claims of those names and the lemmas under them."""
    cited: set[str] = set(wanted or ())
    for entry in reversed(file.entries):
        cited |= lemma_names(**entry.options) if wanted is None or entry.name in cited else set()
    entries = [each for each in file.entries if wanted is None or each.name in cited]
    faults, questions = list(_faults_of(file.names)) if entries else [], []
    lemmas, later = dict[str, OwnLemma](), {each.name for each in entries}
    # A bad definition would be reported again for each claim that uses it.
    for entry in () if faults else entries:
        later.remove(entry.name)
        try:
            if ahead := later & lemma_names(**entry.options):
                raise BadInput(f"its lemma {min(ahead)} must stand above it")
            questions.append(_question(entry, file.names, lemmas, timeout, entry.name in cited))
            lemmas[entry.name] = questions[-1].lemma
        except BadInput as fault:
            faults.append(f"claim {entry.name}: {fault}")
    if faults:
        raise BadInput(f"{file.path}: " + "\n".join(faults))
    return questions


def _question(
    entry: Entry, names: Names, lemmas: Mapping[str, OwnLemma], timeout: float, is_lemma: bool
) -> AskedClaim:
    request = {**entry.options, "names": names}
    seconds = read_timeout(request.pop("timeout", 2 * timeout if entry.sharpen else timeout))
    typed = [request.pop(key, ()) for key in OUTLINE]
    try:
        claim, sizes, names = read_request(entry.claim, cast(Request, request), allow_unknown=entry.sharpen)
    except BadInput as fault:
        if not (is_lemma and OUTSIDE in str(fault)):
            raise
        # A lemma may speak of the corpus as a step does: it then holds at every possible one.
        claim, sizes, names = read_request(f"Pr_X[{entry.claim}] = 1", cast(Request, request))
    if entry.sharpen and (is_lemma or UNKNOWN not in claim.names):
        raise BadInput("a claim to sharpen needs the unknown c. To use it as a lemma, write out c")
    theorem, outline = theorem_at(claim, sizes), read_outline(claim, names, lemmas, *typed)
    key = [claim.to_json(), entry.options.get("regular"), theorem.unproved(), outline_to_json(outline)]
    lemma = OwnLemma(entry.name, theorem.claim, theorem.sizes, outline)
    return AskedClaim(entry, claim, {**sizes, "timeout": seconds, "steps": outline}, lemma, json.dumps(key))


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
