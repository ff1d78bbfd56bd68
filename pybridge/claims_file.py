"""Reading a TOML file of claims, and of the names that they share."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pybridge.errors import BadInput
from pybridge.language.signature import DECLARED, Names

MAX_MEGABYTES = 5
VERDICTS = ("proved", "refuted", "unknown", "vacuous")
#: The keys of a claim that say how to prove it.
OUTLINE = ("steps", "uses", "without")

_TEXTS, _LISTS = ("name", "claim", "title", "expect", "regular"), ("assume", "drop", "given", *OUTLINE)
_ABOVE = (*DECLARED, "without")
_SIZES = ("omega", "seen", "sparsity", "draws", "valid", "errors")
_STRING = re.compile(r"#.*|'''(?s:.*?)'''|'[^'\n]*'|" r'(?P<basic>"""(?s:\\.|.)*?"""|"(?:\\.|[^"\\\n])*")')
_ESCAPE = re.compile(
    r"""\\(?:[\\"]|[ \t]*\n|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[nt](?![a-zA-Z])|(?P<tex>[a-zA-Z]+|.))"""
)


@dataclass(frozen=True)
class Entry:
    name: str
    claim: str
    options: Mapping[str, Any]
    """Arguments of `prove`."""
    expect: str | None = None
    title: str = ""
    """For a citation."""
    sharpen: bool = False
    """Then it has the unknown `c`, and what is proved is the claim with the best formula for that."""


@dataclass(frozen=True)
class ClaimsFile:
    path: Path
    names: Names
    entries: tuple[Entry, ...]


def read_claims_file(path: str | os.PathLike[str]) -> ClaimsFile:
    """Checks the form of the file, and not yet its formulas."""
    path = Path(path)
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise BadInput(f"it is larger than {MAX_MEGABYTES} MB")
        text = path.read_text("utf-8-sig")
        _refuse_eaten_backslashes(text)
        # A decimal stays as it was typed, and so exact.
        data = tomllib.loads(text, parse_float=lambda typed: typed.replace("_", ""))
        _require_known(data, (*_ABOVE, "let", "assumptions", "claims"), "the file")
        lists = {key: _texts(data.get(key, []), key) for key in DECLARED}
        names = Names.from_json({**lists, **{key: _table(data, key) for key in ("let", "assumptions")}})
        return ClaimsFile(
            path, names, _entries(data.get("claims", []), _texts(data.get("without", []), "without"))
        )
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8, as TOML requires; save it as that") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path} is not valid TOML: {error}") from error
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from error


def _refuse_eaten_backslashes(text: str) -> None:
    r"""Between double quotes, TOML would read `\nu` as a new line and `u`."""
    for string in _STRING.finditer(text):
        for escape in _ESCAPE.finditer(string["basic"] or ""):
            if escape["tex"]:
                line = text.count("\n", 0, string.start() + escape.start()) + 1
                raise BadInput(
                    f"line {line}: TOML does not keep {escape[0][:20]} between double quotes; "
                    "put the formula in single quotes"
                )


def _require_known(table: Mapping[str, Any], known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            hint = "".join(f" Did you mean {near}?" for near in get_close_matches(key.lower(), known, 1))
            hint = " It must stand above every [table]." if key in _ABOVE else hint
            raise BadInput(f"{where} has the key {key[:40]!r}, which is not one of {', '.join(known)}.{hint}")


def _text(value: object, what: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        hint = "; declarations such as sets and random stand above every [table]" * what.endswith(_ABOVE)
        raise BadInput(f"{what} must be text in quotes{hint}")
    return str(value).strip()


def _texts(value: object, what: str) -> list[str]:
    return [_text(item, f"each of `{what}`") for item in (value if isinstance(value, list) else [value])]


def _table(data: Mapping[str, Any], key: str) -> dict[str, str]:
    table = data.get(key, {})
    if not isinstance(table, dict):
        raise BadInput(f'{key} must be a table: a line [{key}], then lines such as name = "..."')
    return {name: _text(value, f"{key}.{name}") for name, value in table.items()}


def _entries(tables: object, withheld: list[str]) -> tuple[Entry, ...]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadInput("each claim must start with a line [[claims]], in double brackets")
    entries, faults = [], []
    for number, table in enumerate(tables, 1):
        try:
            entries.append(_entry(table, withheld))
        except BadInput as fault:
            faults.append(f"claim {str(table.get('name') or f'number {number}')[:80]}: {fault}")
    counts = Counter(entry.name for entry in entries)
    faults += [f"{count} claims are named {name}" for name, count in counts.items() if count > 1]
    if faults:
        raise BadInput("\n".join(faults))
    return tuple(entries)


def _entry(table: Mapping[str, Any], withheld: list[str]) -> Entry:
    _require_known(table, (*_TEXTS, *_LISTS, *_SIZES, "timeout", "sharpen"), "it")
    options: dict[str, Any] = {key: _text(table[key], key) for key in _TEXTS if key in table}
    options |= {key: _texts(table[key], key) for key in _LISTS if key in table}
    options |= {key: ",".join(_texts(table[key], key)) for key in _SIZES if key in table}
    if withheld:
        options["without"] = [*withheld, *options.get("without", ())]
    if "timeout" in table:
        if not re.fullmatch(r"\d{1,9}(\.\d+)?", seconds := _text(table["timeout"], "timeout")):
            raise BadInput("timeout must be a number of seconds")
        options["timeout"] = float(seconds)
    for key in ("name", "claim"):
        if not options.get(key):
            raise BadInput(f"it has no {key}")
    name, claim, title, expect = (options.pop(key, None) for key in ("name", "claim", "title", "expect"))
    if not name.isprintable() or len(name) > 80:
        raise BadInput("a name is one line of at most 80 characters")
    if expect is not None and expect.lower() not in VERDICTS:
        raise BadInput(f"expect is {expect[:40]!r}, which is not one of {', '.join(VERDICTS)}")
    if not isinstance(sharpen := table.get("sharpen", False), bool):
        raise BadInput("sharpen must be true or false, without quotes")
    return Entry(name, claim, options, expect and expect.lower(), title or "", sharpen)
