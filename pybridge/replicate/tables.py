"""The results as tables, for the terminal and for CSV files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pybridge.replicate import reviews, tuples
from pybridge.replicate.exact import Share
from pybridge.replicate.simulation import Simulation


@dataclass(frozen=True)
class PrintedTable:
    name: str
    title: str
    rows: Sequence[dict[str, object]]
    note: str = ""


def _share(name: str, share: Share) -> dict[str, object]:
    return {name: share.sampled.count, f"{name} exact": f"{share.exact:.6f}"}


def _agreement(matches: Sequence[bool]) -> str:
    return f"{sum(matches)} of {len(matches)} files of generations equal the authors', byte for byte."


def review_tables(result: reviews.Reviews) -> Iterator[PrintedTable]:
    corpus = result.corpus
    yield PrintedTable(
        "reviews",
        f"Reviews as run: innovations, and hallucinations by judge, out of {reviews.SIZE}",
        [
            {"n": row.n, **_share("novel", row.innovation)}
            | ({"semantic": row.semantic.count} if row.semantic else {})
            | {judge: rate.count for judge, rate in row.hallucination.items()}
            for row in result.rows
        ],
        f"{corpus.sentences} training sentences, {corpus.distinct_sentences} distinct, {corpus.singletons} "
        f"seen once. {_agreement([row.matches_authors for row in result.rows])} "
        "'human' is the paper's authors; the other judges' counts are model-labelled."
        + ("" if result.rows[0].semantic else " For the semantic rate, pass --semantic."),
    )
    yield PrintedTable(
        "reviews-mended",
        f"Reviews with the faults mended one after another: innovations out of {reviews.SIZE}",
        [
            {"n": row.n, "tails": row.tails}
            | _share("tokens", row.as_tokens)
            | _share("start", row.from_start)
            | _share("all", row.all_reviews)
            for row in result.rows
        ],
        "tokens: compared as token sequences (tails: those that are the end of a training sentence). "
        "start: also generated from the start of a sentence. "
        f"all: also trained on all {result.mended_corpus.lines} short reviews, not {corpus.lines}.",
    )


def tuple_table(result: tuples.Tuples) -> PrintedTable:
    return PrintedTable(
        "tuples",
        f"Tuples: innovations and hallucinations out of {tuples.SIZE}",
        [
            {"n": row.n}
            | _share("novel", row.innovation)
            | _share("false", row.hallucination)
            | _share("start", row.from_start)
            for row in result.rows
        ],
        "start: innovations when generated from the start of a tuple. "
        f"The {result.facts} facts have {result.names} different names, so no unseen fact can be generated. "
        + _agreement([row.matches_authors for row in result.rows]),
    )


def simulation_table(simulations: Sequence[Simulation]) -> PrintedTable:
    return PrintedTable(
        "simulation",
        "Simulation: the share of trials in which g(H) fell below each bound",
        [
            {"model": run.model, "bound": c.id, "observed": f"{c.failed:.4f}", "allowed": f"{c.allowed:.2g}"}
            for run in simulations
            for c in run.curves
        ],
        "'allowed' bounds the expected share, so a sample may pass it where the bound is tight.",
    )
