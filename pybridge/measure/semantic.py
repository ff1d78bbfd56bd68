"""The paper's semantic innovation: a cosine to every statement of the corpus below a threshold."""

import hashlib
import sqlite3
import tempfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from pybridge.cache import cache_folder
from pybridge.errors import InnovationError
from pybridge.measure.database import Database
from pybridge.measure.encoder import Encoder, Vectors
from pybridge.measure.model import SemanticRate
from pybridge.measure.rates import rate
from pybridge.measure.readers import LogReading
from pybridge.progress import progress_bar

BATCH = 1024


def _embedded(encoder: Encoder, cache: sqlite3.Connection, texts: Sequence[str]) -> Vectors:
    """Unit vectors, each computed once for a model and then kept on disk."""
    digests = [hashlib.sha256(text.encode()).digest() for text in texts]
    query = f"SELECT digest, vector FROM vectors WHERE digest IN ({','.join('?' * len(digests))})"
    known = dict(cache.execute(query, digests))
    if missing := {d: text for d, text in zip(digests, texts, strict=True) if d not in known}:
        vectors = encoder.encode(list(missing.values()))
        units = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)).astype("<f4")
        new = {digest: unit.tobytes() for digest, unit in zip(missing, units, strict=True)}
        with cache:
            cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
        known |= new
    return np.frombuffer(b"".join(known[digest] for digest in digests), "<f4").reshape(len(texts), -1)


@contextmanager
def _open_cache(encoder: Encoder) -> Iterator[sqlite3.Connection]:
    path = cache_folder() / "embeddings-1" / f"{encoder.fingerprint}.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (digest BLOB PRIMARY KEY, vector BLOB)")
            yield cache
    except (OSError, sqlite3.Error) as error:
        raise InnovationError(f"cannot use the cache {path}, which is safe to delete: {error}") from error


def batched(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[start : start + BATCH] for start in range(0, len(texts), BATCH))


def nearest(
    encoder: Encoder, statements: Iterable[Sequence[str]], corpus: Iterable[Sequence[str]], total: int
) -> tuple[Vectors, list[str | None]]:
    """For each statement, its highest cosine to the corpus, and the text that has it. Both come in batches,
    of `total` texts in all.

    The statements' vectors wait in a file, so only one batch of each side is in memory.
    """
    best: list[tuple[Vectors, NDArray[np.object_]]] = []
    done = 0
    with (
        _open_cache(encoder) as cache,
        tempfile.TemporaryFile() as waiting,
        progress_bar("Embedding", total) as report,
    ):
        for batch in statements:
            np.save(waiting, _embedded(encoder, cache, batch))
            best.append((np.full(len(batch), -np.inf, np.float32), np.full(len(batch), None, object)))
            report(done := done + len(batch))
        if not best:
            return np.empty(0, np.float32), []
        for batch in corpus:
            seen, texts = _embedded(encoder, cache, batch), np.array(batch, object)
            waiting.seek(0)
            for highest, closest in best:
                cosines = np.load(waiting) @ seen.T
                top = cosines.max(axis=1)
                is_closer = top > highest
                highest[is_closer], closest[is_closer] = (
                    top[is_closer],
                    texts[cosines.argmax(axis=1)[is_closer]],
                )
            report(done := done + len(batch))
    return np.concatenate([highest for highest, _ in best]), [text for _, closest in best for text in closest]


def find_nearest(database: Database, encoder: Encoder, corpus: LogReading, total: int) -> int:
    """Makes the table `nearest(statement, readable, nearest, cosine)` of the novel statements.

    A text that the model cannot read whole is compared with none. Returns the number of those in the corpus.
    """
    unread: Counter[str] = Counter()

    def readable(query: str) -> Iterator[Sequence[str]]:
        for batch in database.batches(query, BATCH):
            texts = [text for (text,) in batch]
            kept = list(compress(texts, encoder.can_read(texts)))
            unread[query] += len(texts) - len(kept)
            yield from batched(kept)

    # A statement of the corpus has cosine 1 to itself, so only the novel ones are embedded.
    known = f"SELECT DISTINCT statement FROM ({corpus.sql}) WHERE statement NOTNULL ORDER BY statement"
    novel, seen = list(readable("SELECT statement FROM novel")), readable(known)
    cosines, closest = nearest(encoder, novel, seen, total)
    deque(seen, maxlen=0)  # Counts the rest, if there was nothing to compare it with.
    rows = zip(chain(*novel), closest, map(repr, cosines.clip(-1, 1).tolist()), strict=True)
    found = database.relation(rows, dict.fromkeys(["statement", "nearest", "cosine"], "VARCHAR"))
    database.rows(
        f"""CREATE TABLE nearest AS SELECT novel.statement, found.statement NOTNULL AS readable, nearest,
            if(nearest NOTNULL, cosine::DOUBLE, NULL) AS cosine
        FROM novel LEFT JOIN {found} AS found USING (statement)"""
    )
    return unread[known]


def semantic_rate(
    database: Database,
    encoder: Encoder,
    corpus: LogReading,
    texts: int,
    total: int,
    threshold: float,
    confidence: float,
) -> SemanticRate:
    """Of `total` generations, where both sides have `texts` distinct statements to embed.

    Makes the view `far` of the rows of `nearest` that count.
    """
    unread_corpus = find_nearest(database, encoder, corpus, texts)
    database.rows(f"CREATE VIEW far AS FROM nearest WHERE cosine ISNULL OR cosine < {float(threshold)!r}")
    [(far, unread)] = database.rows(
        """SELECT coalesce(sum(times), 0), coalesce(sum(times) FILTER (NOT readable), 0)
        FROM novel JOIN far USING (statement)"""
    )
    return SemanticRate(
        **vars(rate(far, total, confidence)),
        model=encoder.description,
        threshold=threshold,
        unreadable=unread,
        unreadable_in_corpus=unread_corpus,
    )
