"""Where certificates are kept: among the user's files, and in the cache, which no stranger can supply."""

import contextlib
import hashlib
import os
import shutil
import tempfile
from itertools import count
from pathlib import Path

from pybridge.cache import cache_folder
from pybridge.errors import BadInput


def certificate_folder() -> Path:
    return Path(os.environ.get("INNOVATION_CERTIFICATES") or "certificates")


def save_certificate(text: str, stem: str, path: Path | None = None) -> Path:
    """Writes `text` to `path`, or under a name made of `stem` and a digest, and returns the full path.

    A file with other contents is never replaced.
    """
    keep_copy(text, text)
    if path is not None:
        if not write_whole(path, text):
            kept = save_certificate(text, stem)
            raise BadInput(f"{path} already exists, with other contents; the new file is kept as {kept}")
        return path.resolve()
    name = f"{stem}_{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    paths = (certificate_folder() / f"{name}{f'_{copy}' if copy > 1 else ''}.lean" for copy in count(1))
    return next(each for each in paths if write_whole(each, text)).resolve()


def keep_copy(text: str, certificate: str) -> None:
    """Keeps `text`, which this machine wrote, to be run in place of any file that holds `certificate`."""
    # To forget costs only time.
    with contextlib.suppress(BadInput):
        write_whole(record("certificates", certificate.strip()), text, overwrite=True)


def kept_copy(certificate: str) -> str | None:
    with contextlib.suppress(OSError, ValueError):
        return record("certificates", certificate.strip()).read_text("utf-8")
    return None


def record(kind: str, subject: str) -> Path:
    """The file in which this machine keeps what it knows of `subject`."""
    return cache_folder() / "own" / kind / hashlib.sha256(subject.encode(errors="replace")).hexdigest()


def write_whole(path: Path, text: str, overwrite: bool = False) -> bool:
    """Creates `path` unless it exists, or else may `overwrite` it, and says whether it now holds `text`."""
    try:
        if overwrite or not os.path.lexists(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            # A concurrent run of the same claim must never see half a file.
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
                draft = Path(scratch) / path.name
                draft.write_bytes(text.encode())
                if overwrite and path.exists():
                    shutil.copymode(path, draft)
                if overwrite or not os.path.lexists(path):
                    draft.replace(path)
        return path.is_file() and path.read_bytes() == text.encode()
    except OSError as error:
        remedy = "" if overwrite else " INNOVATION_CERTIFICATES names another folder."
        raise BadInput(f"cannot write {path}: {error.strerror}.{remedy}") from error
