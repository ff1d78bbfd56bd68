"""The authors' data, from a folder or by download. Either way, a file is used only if its hash is right."""

import hashlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from pybridge.cache import cache_folder
from pybridge.errors import BadInput, InnovationError
from pybridge.progress import progress_bar
from pybridge.replicate.pins import ORIGIN, Pinned

#: Ten times the largest file.
_MOST_BYTES = 15_000_000


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _download(url: str) -> bytes:
    import httpx

    content = bytearray()
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=30) as response:
            if not response.is_success:
                raise httpx.HTTPError(f"status {response.status_code}")
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > _MOST_BYTES:
                    raise httpx.HTTPError("it is far too large")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InnovationError(
            f"cannot download {url}: {error}\nWith a copy of the authors' repository, pass --data FOLDER."
        ) from error
    return bytes(content)


@dataclass(frozen=True)
class Data:
    folder: Path | None = None
    origin: str = ORIGIN

    def text(self, file: Pinned) -> str:
        return (self._from_folder(self.folder, file) if self.folder else self._fetched(file)).decode()

    @staticmethod
    def _from_folder(folder: Path, file: Pinned) -> bytes:
        path = next((folder / name for name in (file.name, file.upstream) if (folder / name).is_file()), None)
        if path is None:
            raise BadInput(f"{folder} has neither {file.name} nor {file.upstream}")
        content = path.read_bytes()
        # Git may have changed the line endings on checkout.
        plain = content.replace(b"\r\n", b"\n")
        for spelling in (content, plain, plain.replace(b"\n", b"\r\n")):
            if digest(spelling) == file.sha256:
                return spelling
        raise BadInput(f"{path} is not the authors' file: its SHA-256 should be {file.sha256}")

    def _fetched(self, file: Pinned) -> bytes:
        path = cache_folder() / "data" / file.name
        if path.is_file() and digest(content := path.read_bytes()) == file.sha256:
            return content
        url = f"{self.origin.rstrip('/')}/{file.upstream}"
        with progress_bar(f"Downloading {path.name}", None):
            content = _download(url)
        if digest(content) != file.sha256:
            raise InnovationError(f"{url} is not the authors' file: its SHA-256 should be {file.sha256}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as partial:
            partial.write(content)
        os.replace(partial.name, path)
        return content
