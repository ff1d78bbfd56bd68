"""The files that make up a paper. What cannot be read is reported, never passed over."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pybridge.errors import BadInput

MAX_MEGABYTES = 20

_MARKDOWN = (".md", ".markdown", ".qmd", ".rmd")
#: What TeX does not read as commands, and, in the last case, what only looks like the start of a comment.
_INERT = re.compile(
    r"%.*|\\verb\*?([^a-zA-Z\s]).{0,500}?\1"
    r"|\\begin\s*\{(verbatim\*?|Verbatim|lstlisting|minted|comment)\}(?s:.*?)(?:\\end\s*\{\2\}|(?P<open>\Z))"
    r"|(?P<kept>\\(?:url|href|path)\s*\{[^{}\n]*\}|\\.)"
)
_ARGUMENT = r"(?:[^{}]|\{[^{}]*\}){0,1000}"
_OPTIONS = r"\*?\s*(?:\[[^\]]{0,1000}\]\s*)?"
_INPUT = re.compile(
    r"\\(?:(?P<importer>(?:sub)?(?:import|inputfrom|includefrom))"
    rf"\*?\s*\{{(?P<folder>{_ARGUMENT})\}}\s*"
    r"|(?P<command>@{0,2}input@?|include|subfile(?:include)?|includestandalone|InputIfFileExists|IfFileExists"
    rf"|expandableinput|file_input:n|CatchFileE?[Dd]ef\s*\{{?\\\w+\}}?)(?![a-zA-Z@]){_OPTIONS})"
    rf'(?:\{{(?P<braced>{_ARGUMENT})\}}|(?P<bare>"[^"\n]*"|\\?[^\s{{}}\\]+))'
    r"|\\ExecuteMetaData\s*\[(?P<tagged>[^\]]{1,1000})\]|\\\\"
)
_INPUT_PATH = re.compile(rf"\\input@path\}}?\s*\{{({_ARGUMENT})\}}")
_MARKDOWN_INPUT = re.compile(
    r"""\{\{<\s*include\s+["']?([^"'>\n]+?)["']?\s*>\}\}"""
    r"""|^(?:```+\{r.*|#\| *)\bchild *[=:] *["']?([^"'\n}]+)""",
    re.MULTILINE,
)


class Passage(NamedTuple):
    file: Path
    text: str
    """Without comments, and with every line where it was."""
    is_latex: bool


class Unread(NamedTuple):
    place: str
    name: str
    reason: str


class _Input(NamedTuple):
    offset: int
    name: str
    folders: tuple[Path, ...]
    """Where it is looked for, and so are its own inputs."""
    optional: bool = False


def parts_of(main: Path) -> Iterator[Passage | Unread]:
    waiting: list[tuple[Passage, tuple[Path, ...]]] = [(_part(main), (main.parent,))]
    seen = {main.resolve()}
    for part, folders in waiting:
        yield part
        for wanted in (_latex_inputs if part.is_latex else _markdown_inputs)(part, folders):
            try:
                for file in _locate(wanted, main.parent):
                    if file.resolve() not in seen:
                        seen.add(file.resolve())
                        waiting.append((_part(file), wanted.folders))
            except BadInput as error:
                line = part.text.count("\n", 0, wanted.offset) + 1
                yield Unread(f"{part.file}:{line}", wanted.name, str(error))


def read_text(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_MEGABYTES * 10**6:
            raise BadInput(f"{file} is larger than {MAX_MEGABYTES} MB")
        text = file.read_text("utf-8-sig", errors="replace")
    except OSError as error:
        raise BadInput(f"cannot read {file}: {error.strerror}") from error
    if "\0" in text:
        raise BadInput(f"{file} is not text in UTF-8")
    return text


def _part(file: Path) -> Passage:
    def blanked(found: re.Match[str]) -> str:
        return found[0] if found["kept"] or found["open"] is not None else "\n" * found[0].count("\n")

    if file.suffix.lower() in _MARKDOWN:
        return Passage(file, read_text(file), is_latex=False)
    return Passage(file, _INERT.sub(blanked, read_text(file)), is_latex=True)


def _markdown_inputs(part: Passage, folders: tuple[Path, ...]) -> Iterator[_Input]:
    for found in _MARKDOWN_INPUT.finditer(part.text):
        yield _Input(found.start(), found[1] or found[2], (*folders, part.file.parent))


def _latex_inputs(part: Passage, folders: tuple[Path, ...]) -> Iterator[_Input]:
    for paths in _INPUT_PATH.findall(part.text):
        folders += tuple(folders[0] / name for name in re.findall(r"\{([^{}]*)\}", paths))
    tested = set()
    for found in _INPUT.finditer(part.text):
        name = (found["braced"] or found["bare"] or found["tagged"] or "").strip().strip('"')
        command, where = found["command"] or "", folders
        if found["importer"]:
            base = folders[0] if found["importer"].startswith("sub") else folders[-1]
            where = (base / found["folder"].strip(), *folders)
        elif command.startswith("subfile"):
            where = (*folders, *(folder / os.path.dirname(name) for folder in folders[:1]))
        if command == "IfFileExists":
            tested.add(name.removesuffix(".tex"))
        elif name:
            optional = command == "InputIfFileExists" or name.removesuffix(".tex") in tested
            yield _Input(found.start(), name, where, optional)


def _locate(wanted: _Input, root: Path) -> list[Path]:
    """Every file that the name can mean, so that a namesake never hides the one that TeX takes."""
    if re.search(r"[\\#]", f"{wanted.name}{wanted.folders[0].name}"):
        raise BadInput("its name comes from a macro")
    files = []
    for folder in wanted.folders:
        files += [file for end in (".tex", "") if os.path.isfile(file := folder / (wanted.name + end))][:1]
    if files:
        return files
    if installed := _kpsewhich(root, "--", wanted.name):
        # What comes with TeX cites nothing.
        shipped = _kpsewhich(root, "-var-value=TEXMFDIST")
        return [] if shipped and Path(installed).is_relative_to(shipped) else [root / installed]
    if wanted.optional:
        return []
    raise BadInput("it was not found")


def _kpsewhich(folder: Path, *arguments: str) -> str:
    if not (program := shutil.which("kpsewhich")):
        return ""
    done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    return done.stdout.strip()
