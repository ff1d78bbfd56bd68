"""The paper's semantic innovation: a cosine to every statement of the corpus below a threshold."""

import hashlib
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager

import numpy as np

from pybridge.errors import InnovationError
from pybridge.lean.sources import cache_folder
from pybridge.measure.encoder import Encoder, Vectors
from pybridge.progress import progress_bar

BATCH = 1024


class Embeddings:
    """Unit vectors, each computed once for a model and then kept on disk."""

    def __init__(self, encoder: Encoder, cache: sqlite3.Connection) -> None:
        self._encoder, self._cache = encoder, cache
        cache.execute("CREATE TABLE IF NOT EXISTS vectors (digest BLOB PRIMARY KEY, vector BLOB)")

    def of(self, texts: Sequence[str]) -> Vectors:
        digests = [hashlib.sha256(text.encode()).digest() for text in texts]
        query = f"SELECT digest, vector FROM vectors WHERE digest IN ({','.join('?' * len(digests))})"
        known = dict(self._cache.execute(query, digests))
        if missing := {d: text for d, text in zip(digests, texts, strict=True) if d not in known}:
            vectors = self._encoder.encode(list(missing.values()))
            units = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)).astype("<f4")
            new = {digest: unit.tobytes() for digest, unit in zip(missing, units, strict=True)}
            with self._cache:
                self._cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
            known |= new
        return np.frombuffer(b"".join(known[digest] for digest in digests), "<f4").reshape(len(texts), -1)


@contextmanager
def open_embeddings(encoder: Encoder) -> Iterator[Embeddings]:
    path = cache_folder() / "embeddings-1" / f"{encoder.fingerprint}.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as cache:
            yield Embeddings(encoder, cache)
    except (OSError, sqlite3.Error) as error:
        raise InnovationError(f"cannot use the cache {path}, which is safe to delete: {error}") from error


def batched(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[start : start + BATCH] for start in range(0, len(texts), BATCH))


def nearest_cosines(
    encoder: Encoder, statements: Iterable[Sequence[str]], corpus: Iterable[Sequence[str]], total: int
) -> Vectors:
    """For each statement, its highest cosine to the corpus. Both come in batches, of `total` texts in all.

    The statements' vectors wait in a file, so only one batch of each side is in memory.
    """
    best: list[Vectors] = []
    done = 0
    with (
        open_embeddings(encoder) as embeddings,
        tempfile.TemporaryFile() as waiting,
        progress_bar("Embedding", total) as report,
    ):
        for batch in statements:
            np.save(waiting, embeddings.of(batch))
            best.append(np.full(len(batch), -1, np.float32))
            report(done := done + len(batch))
        if not best:
            return np.empty(0, np.float32)
        for batch in corpus:
            seen = embeddings.of(batch)
            waiting.seek(0)
            for highest in best:
                np.maximum(highest, (np.load(waiting) @ seen.T).max(axis=1), out=highest)
            report(done := done + len(batch))
    return np.concatenate(best)
