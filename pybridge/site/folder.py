"""Writing the site without touching a file that it did not write."""

import json
from collections.abc import Mapping
from pathlib import Path

from pybridge.errors import BadInput

MANIFEST = ".innovation-site.json"


def own_files(folder: Path) -> set[str]:
    """What an earlier run wrote there. A folder that holds other things, and no site, is refused."""
    try:
        if not folder.exists() or not any(folder.iterdir()):
            return set()
        return set(map(str, json.loads((folder / MANIFEST).read_bytes())["files"]))
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError) as error:
        raise BadInput(
            f"{folder} exists and was not made by `innovation site`; name a new or an empty folder"
        ) from error
    except OSError as error:
        raise BadInput(f"cannot read {folder}: {error.strerror}") from error


def write_site(folder: Path, pages: Mapping[str, str | bytes]) -> None:
    """Replaces the earlier site. Files that the user has added, such as CNAME or .git, stay."""
    old = own_files(folder)
    for name in old | pages.keys():
        if Path(name).is_absolute() or (folder / name).resolve() != folder.resolve() / name:
            raise BadInput(f"{folder / name} leads elsewhere, so it will not be written")
        if name not in old and (folder / name).exists():
            raise BadInput(f"{folder / name} was not made by `innovation site`; move it away")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Claimed first, so that an interrupted run leaves a folder that the next one accepts.
        _claim(folder, old | pages.keys())
        for name in old - pages.keys():
            (folder / name).unlink(missing_ok=True)
        for name, content in pages.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        _claim(folder, set(pages))
    except OSError as error:
        raise BadInput(f"cannot write {error.filename}: {error.strerror}") from error


def _claim(folder: Path, files: set[str]) -> None:
    (folder / MANIFEST).write_text(json.dumps({"format": 1, "files": sorted(files)}, indent=1), "utf-8")
