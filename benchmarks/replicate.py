"""Generation against nltk's sampler, and the whole replication without embeddings.

    python -m benchmarks.replicate [DATA_FOLDER | --quick]

Without a folder, the authors' data is downloaded. `--quick` needs no data: it samples from a made-up corpus.
"""

import csv
import io
import subprocess
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path

from nltk.lm import Laplace
from nltk.lm.preprocessing import padded_everygram_pipeline

from pybridge.replicate import pins, reviews, tuples
from pybridge.replicate.data import Data
from pybridge.replicate.ngram import END, START, NgramModel, Sampler, Sentence


def with_nltk(model: Laplace, sampler: Sampler, size: int) -> list[Sentence]:
    attempts = (model.generate(sampler.limit, random_seed=t) for t in count(1))
    ended = (
        tuple(t for t in tokens[: tokens.index(END)] if t != START) for tokens in attempts if END in tokens
    )
    return list(islice((sentence for sentence in ended if sampler.keeps(len(sentence))), size))


def compare(name: str, corpus: list[Sentence], n: int, sampler: Sampler, size: int, peer_size: int) -> None:
    """Our sampler starts cold, and makes as many as the paper does. Neither time includes training."""
    theirs, ours = Laplace(n), NgramModel(n, corpus)
    theirs.fit(*padded_everygram_pipeline(n, corpus))
    start = time.process_time()
    expected = with_nltk(theirs, sampler, peer_size)
    middle = time.process_time()
    generated = ours.generate(sampler, size)
    peer_rate, our_rate = peer_size / (middle - start), size / (time.process_time() - middle)
    assert generated[:peer_size] == expected
    print(
        f"| {name}, n = {n} | {peer_rate:,.1f} | {our_rate:,.0f} | {our_rate / peer_rate:,.0f}× |", flush=True
    )


def replication(*arguments: str) -> None:
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "pybridge", "replicate", *arguments, "--out", out]
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        print(f"\n`innovation replicate {' '.join(arguments)}`: {time.perf_counter() - start:.1f} s")


def main(folder: str | None = None) -> None:
    data = Data(Path(folder) if folder else None)
    sentences = reviews.sentences_of(reviews.corpus_lines(map(data.text, pins.REVIEWS), quotes=True))
    rows = list(map(tuple, csv.reader(io.StringIO(data.text(pins.TUPLE_CORPUS)))))
    for n in (2, 3, 5, 7):
        compare("reviews", sentences, n, reviews.AS_RUN, reviews.SIZE, reviews.SIZE)
    for n in (2, 5):
        compare("tuples", rows, n, tuples.AS_RUN, tuples.SIZE, 30)
    replication(*(["--data", folder] if folder else []))


def quick() -> None:
    corpus = [tuple(f"the {noun} was very good".split()) for noun in ("film", "food", "phone")]
    compare("made up", corpus, 2, reviews.AS_RUN, 20, 20)
    replication("bounds", "--no-plots")


if __name__ == "__main__":
    print("| generations a second (the same ones) | nltk | ours | speed-up |\n|---|---|---|---|")
    if "--quick" in sys.argv:
        quick()
    else:
        main(*sys.argv[1:])
