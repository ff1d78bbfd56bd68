"""The paper's section 5: n-gram models of reviews, as the authors ran them and with faults mended."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pybridge.measure.rates import Rate, rate
from pybridge.measure.run import THRESHOLD
from pybridge.progress import progress_bar
from pybridge.replicate import pins
from pybridge.replicate.data import Data, digest
from pybridge.replicate.exact import Chain, Share
from pybridge.replicate.ngram import NgramModel, Sampler, Sentence

if TYPE_CHECKING:
    from pybridge.measure.encoder import Encoder

ORDERS = range(2, 8)
SIZE = 200
MOST_WORDS = 20
AS_RUN = Sampler(limit=25)
MENDED = Sampler(limit=25, from_start=True)


@dataclass(frozen=True)
class ReviewRow:
    """The first three rates are the paper's. Each of the last three mends one more fault.

    `tails` counts the innovations of `as_tokens` that are the end of a training sentence.
    """

    n: int
    innovation: Share
    semantic: Rate | None
    hallucination: dict[str, Rate]
    matches_authors: bool
    tails: int
    as_tokens: Share
    from_start: Share
    all_reviews: Share


@dataclass(frozen=True)
class Corpus:
    lines: int
    distinct_lines: int
    sentences: int
    distinct_sentences: int
    singletons: int
    words: int
    matches_authors: bool


@dataclass(frozen=True)
class Reviews:
    corpus: Corpus
    mended_corpus: Corpus
    rows: list[ReviewRow]


def corpus_lines(files: Iterable[str], *, quotes: bool) -> list[str]:
    """With `quotes`, a review that opens with a quotation mark runs on into the next lines, as it did."""
    texts = (
        row[0]
        for file in files
        for row in csv.reader(
            io.StringIO(file, newline=""),
            delimiter="\t",
            quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        )
        if row
    )
    return [re.sub(r"[^A-Za-z\s]", "", text).lower() for text in texts if len(text.split()) <= MOST_WORDS]


def sentences_of(lines: Iterable[str]) -> list[Sentence]:
    return [sentence for line in lines if (sentence := tuple(line.split()))]


def _as_file(lines: Iterable[str]) -> str:
    return "".join(line + "\n" for line in lines)


def _corpus(lines: Sequence[str]) -> Corpus:
    counts = Counter(sentences_of(lines))
    return Corpus(
        lines=len(lines),
        distinct_lines=len(set(lines)),
        sentences=counts.total(),
        distinct_sentences=len(counts),
        singletons=list(counts.values()).count(1),
        words=len({word for sentence in counts for word in sentence}),
        matches_authors=digest(_as_file(lines).encode()) == pins.REVIEW_CORPUS_HASH,
    )


def _semantic(encoder: "Encoder", texts: Sequence[str], corpus: Sequence[str]) -> Rate:
    from pybridge.measure.semantic import batched, nearest

    cosines, _ = nearest(encoder, batched(texts), batched(corpus), len(texts) + len(corpus))
    return rate(int((cosines < THRESHOLD).sum()), len(texts))


def _false_statements(table: str) -> set[str]:
    return {row["statement"] for row in csv.DictReader(io.StringIO(table)) if row["consensus"] == "0"}


def _row(
    n: int,
    lines: Sequence[str],
    all_lines: Sequence[str],
    false: Mapping[str, set[str]],
    encoder: "Encoder | None",
    files: dict[str, str],
) -> ReviewRow:
    sentences, all_sentences = sentences_of(lines), sentences_of(all_lines)
    model, full_model = NgramModel(n, sentences), NgramModel(n, all_sentences)
    generated, mended = model.generate(AS_RUN, SIZE), full_model.generate(MENDED, SIZE)
    texts = list(map(" ".join, generated))
    stripped = sorted({line.strip() for line in lines} - {""})
    novel = set(texts) - set(stripped)
    tails = {sentence[i:] for sentence in sentences for i in range(1, len(sentence))} - set(sentences)
    files[f"generations/reviews-n{n}.txt"] = _as_file(texts)
    files[f"generations/reviews-n{n}-mended.txt"] = _as_file(map(" ".join, mended))
    chain = Chain(model)
    return ReviewRow(
        n=n,
        # Split at single spaces, a line with irregular spacing equals no generation.
        innovation=chain.share_outside(AS_RUN, generated, [tuple(line.split(" ")) for line in stripped]),
        semantic=_semantic(encoder, texts, stripped) if encoder else None,
        hallucination={
            judge: rate(sum(text in novel and text in false[judge] for text in texts), SIZE)
            for judge in false
        },
        matches_authors=digest(_as_file(texts).encode()) == pins.REVIEW_GENERATION_HASHES[n],
        tails=sum(sentence in tails for sentence in generated),
        as_tokens=chain.share_outside(AS_RUN, generated, sentences),
        from_start=chain.share_outside(MENDED, model.generate(MENDED, SIZE), sentences),
        all_reviews=Chain(full_model).share_outside(MENDED, mended, all_sentences),
    )


def run_reviews(data: Data, encoder: "Encoder | None", files: dict[str, str]) -> Reviews:
    """Adds the corpora and the generations to `files`."""
    raw = list(map(data.text, pins.REVIEWS))
    false = {judge: _false_statements(data.text(file)) for judge, file in pins.LABELS.items()}
    lines, all_lines = corpus_lines(raw, quotes=True), corpus_lines(raw, quotes=False)
    files["reviews-corpus.txt"], files["reviews-corpus-mended.txt"] = _as_file(lines), _as_file(all_lines)
    rows = []
    with progress_bar("Reviews", len(ORDERS)) as report:
        for n in ORDERS:
            rows.append(_row(n, lines, all_lines, false, encoder, files))
            report(len(rows))
    return Reviews(_corpus(lines), _corpus(all_lines), rows)
