"""Where certificates are kept."""

import hashlib
import os
import tempfile
from pathlib import Path

from pybridge.errors import BadInput


def certificate_folder() -> Path:
    return Path(os.environ.get("INNOVATION_CERTIFICATES") or "certificates")


def save_certificate(text: str, stem: str, path: Path | None = None) -> Path:
    """Writes `text` to `path`, or under a name made of `stem` and a digest, and returns the full path.

    A file with other contents is never replaced.
    """
    if path is not None:
        if not write_whole(path, text):
            kept = save_certificate(text, stem)
            raise BadInput(f"{path} already exists, with other contents; the new file is kept as {kept}")
        return path.resolve()
    name = f"{stem}_{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    path, copy = certificate_folder() / f"{name}.lean", 1
    while not write_whole(path, text):
        copy += 1
        path = path.with_name(f"{name}_{copy}.lean")
    return path.resolve()


def write_whole(path: Path, text: str) -> bool:
    """Creates `path` unless it exists, and says whether it now holds `text`."""
    try:
        if not os.path.lexists(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            # A concurrent run of the same claim must never see half a file.
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
                draft = Path(scratch) / path.name
                draft.write_bytes(text.encode())
                if not os.path.lexists(path):
                    draft.rename(path)
        return path.is_file() and path.read_bytes() == text.encode()
    except OSError as error:
        raise BadInput(
            f"cannot write {path}: {error.strerror}. INNOVATION_CERTIFICATES names another folder."
        ) from error
