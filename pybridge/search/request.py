"""What the user asks about: a claim or a catalogued result, with its assumptions and a time limit."""

import math
import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from pybridge.claims.analysis import is_prompted
from pybridge.claims.assumptions import DEFAULT_ASSUMPTIONS, Assumption, Name, choose_assumptions, parse_names
from pybridge.claims.printing import to_text
from pybridge.claims.syntax import Formula
from pybridge.errors import BadInput

#: `"a,b"`, `"none"`, or a list of names.
Names = str | Iterable[str]
#: Where to write a file.
Destination = str | os.PathLike[str] | None


def read_claim(claim: str | Formula, *, allow_unknown: bool = False) -> tuple[Formula, Names | None]:
    """The claim, and its own assumptions if `claim` is the id of a catalogued result."""
    if not isinstance(claim, str):
        return claim, None
    from pybridge.claims.parser import parse

    if not re.fullmatch(r"\s*\w[\w.\s~–-]{0,80}", claim):
        return parse(claim, allow_unknown=allow_unknown), None
    from pybridge.catalogue import find

    try:
        result = find(claim)
    except BadInput as error:
        raise BadInput(f"{error} A claim needs a comparison, such as `g(H) > 0`.") from None
    if not result.claim:
        raise BadInput(f"the claim language cannot express {result.name}; see `innovation show {result.id}`")
    return parse(result.claim), result.assumes


def read_assumptions(
    kind: type[Name], default: frozenset[Name], own: Names | None, assume: Names | None, drop: Names
) -> frozenset[Name]:
    return choose_assumptions(default if own is None else parse_names(kind, own), kind, assume, drop)


def read_request(
    claim: str | Formula, assume: Names | None = None, drop: Names = (), *, allow_unknown: bool = False
) -> tuple[Formula, frozenset[Assumption]]:
    """A claim of the first paper's model, with its assumptions."""
    formula, own = read_claim(claim, allow_unknown=allow_unknown)
    if is_prompted(formula):
        raise BadInput(
            "this claim is about the second paper's model (err, err_iiv, gap, maxV, minE), "
            "which only `innovation search` takes"
        )
    return formula, read_assumptions(Assumption, DEFAULT_ASSUMPTIONS, own, assume, drop)


def read_destination(flag: str, destination: Destination, claim: Formula | None = None) -> Path | None:
    """Refuses before the work a file that could not be written after it.

    One that exists must be the certificate of an earlier run on this `claim`, which may be written again.
    """
    if destination is None:
        return None
    path = Path(destination)
    try:
        path.lstat()
    except FileNotFoundError:
        folder = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
        try:
            tempfile.TemporaryDirectory(dir=folder, prefix=".").cleanup()
        except OSError as error:
            raise BadInput(f"{flag}: cannot write in {folder}: {error.strerror}") from None
        return path
    except (OSError, ValueError) as error:
        raise BadInput(f"{flag}: cannot write {path}: {getattr(error, 'strerror', error)}") from None
    if not (claim and path.is_file() and _certified_claim(path) == to_text(claim)):
        raise BadInput(f"{flag}: {path} already exists; choose another name, or remove it")
    return path


def _certified_claim(path: Path) -> str | None:
    from pybridge.lean.header import read_header

    try:
        return read_header(path.read_text("utf-8")).claim
    except (OSError, ValueError):
        return None


def read_timeout(seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise BadInput(f"--timeout must be a positive number of seconds, not {seconds}")
    return seconds
