"""What the user asks about: a claim or a catalogued result, with its assumptions and a time limit."""

import math
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import TypedDict, cast

from pybridge.claims_file import ClaimsFile, read_claims_file
from pybridge.errors import BadInput
from pybridge.language.printing import to_text
from pybridge.language.signature import DECLARED, Names
from pybridge.language.syntax import Formula
from pybridge.lean.header import read_header
from pybridge.models import MODELS
from pybridge.models.claim import Claim, names_of
from pybridge.models.reading import Chosen, check_names, read_claim, refuse_fixed_events
from pybridge.models.sizes import SizeOption

#: A text in the claim language, the id of a catalogued result, a formula, or a claim that is already read.
Asked = str | Formula | Claim
#: Where to write a file.
Destination = str | os.PathLike[str] | None

_SIZE_FLAGS = {axis.flag for model in MODELS for axis in model.axes}


class Request(TypedDict, total=False):
    """The keyword arguments that `search`, `prove` and `sharpen` share. Each is the flag of that name."""

    assume: Chosen | None
    drop: Chosen
    given: str | Iterable[str]
    params: str | Iterable[str]
    sets: str | Iterable[str]
    functions: str | Iterable[str]
    distributions: str | Iterable[str]
    random: str | Iterable[str]
    let: str | Iterable[str] | Mapping[str, str]
    names: Names | None
    define: Destination | Iterable[str | os.PathLike[str]]
    regular: str | None
    omega: SizeOption
    seen: SizeOption
    sparsity: SizeOption
    draws: SizeOption
    valid: SizeOption
    errors: SizeOption


def read_request(
    asked: Asked, request: Request, *, allow_unknown: bool = False
) -> tuple[Claim, Mapping[str, SizeOption], Names]:
    """The claim; the sizes by flag; and all the names that are declared, in which its steps are read."""
    if unknown := request.keys() - Request.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    sizes = {flag: cast(SizeOption, value) for flag, value in request.items() if flag in _SIZE_FLAGS}
    if isinstance(asked, Claim):
        if others := [key for key, value in request.items() if key not in sizes and value not in (None, ())]:
            raise BadInput(f"a claim that is already read takes no {', '.join(others)}")
        return asked, sizes, names_of(asked.formula, *asked.hypotheses)
    if not isinstance(asked, str | Formula):
        raise BadInput(f"a claim is text, such as 'g(H) > 0' or '4.2'; not {asked!r:.40}")
    assume, regular, lets = request.get("assume"), request.get("regular"), _lets(request)
    names = _names(request) | lets
    if isinstance(asked, str) and re.fullmatch(r"\s*\w[\w.\s~–-]{0,80}", asked):
        asked, own, names = _catalogued(asked, names)
        assume = own if assume is None else assume
    claim = read_claim(
        asked,
        assume=assume,
        drop=request.get("drop", ()),
        given=request.get("given", ()),
        names=names,
        regular=regular,
        allow_unknown=allow_unknown,
    )
    refuse_fixed_events(claim.formula, *claim.hypotheses)
    for abbreviation in lets.lets:
        check_names(names, abbreviation)
    if regular and not claim.model.has_readings:
        raise BadInput(f"{claim.model.prose.title} has no --regular")
    return claim, sizes, names


def _catalogued(text: str, names: Names) -> tuple[str, Chosen | None, Names]:
    """The claim with this id and its own assumptions; and the names, with those that it declares."""
    from pybridge.catalogue import find

    if text.strip() in names.lets or re.match(r"\s*not\s", text):
        return text, None, names
    try:
        result = find(text)
    except BadInput as error:
        raise BadInput(f"{error} A claim needs a comparison, such as `g(H) > 0`.") from None
    if not result.claim:
        raise BadInput(f"the claim language cannot express {result.name}; see `innovation show {result.id}`")
    return result.claim, result.assumes, result.names | names


def _names(request: Request) -> Names:
    def listed(texts: str | Iterable[str]) -> tuple[str, ...]:
        return tuple(x for text in _several(texts) for x in re.split(r"[,;\s]+", text.strip()))

    declared = Names.from_json({key: listed(request.get(key, ())) for key in DECLARED})  # type: ignore[arg-type]
    for file in defining_files(request):
        declared |= file.names
    return declared | (request.get("names") or Names())


def defining_files(request: Request) -> list[ClaimsFile]:
    files = request.get("define") or ()
    return list(map(read_claims_file, [files] if isinstance(files, str | os.PathLike) else files))


def _lets(request: Request) -> Names:
    lets = request.get("let", ())
    pairs = lets.items() if isinstance(lets, Mapping) else map(_abbreviation, _several(lets))
    return reduce(Names.__or__, (Names(lets={name: str(body)}) for name, body in pairs), Names())


def _several(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _abbreviation(text: str) -> tuple[str, str]:
    if not (match := re.fullmatch(r"\s*([^=<>!:≔]+?)\s*(?::=|≔|=)(.*)", text, re.DOTALL)):
        raise BadInput(f'--let takes a name and what it stands for, as in "S = F & U"; not {text[:60]!r}')
    return match[1], match[2].strip()


def read_output(destination: Destination, claim: Claim) -> Path | None:
    """The certificate of an earlier run on this claim may be written again."""
    return read_destination("--output", destination, lambda x: read_header(x).claim == to_text(claim.formula))


def read_destination(
    flag: str, destination: Destination, is_own: Callable[[str], bool] = lambda _: False
) -> Path | None:
    """Refuses before the work a file that could not be written after it.

    One that exists is refused too, unless `is_own` knows its text as that of an earlier run.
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
    with suppress(OSError, ValueError):
        if path.is_file() and is_own(path.read_bytes().decode()):
            return path
    raise BadInput(f"{flag}: {path} already exists; choose another name, or remove it")


def read_timeout(seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise BadInput(f"--timeout must be a positive number of seconds, not {seconds}")
    return seconds
