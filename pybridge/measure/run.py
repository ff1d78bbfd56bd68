"""One measurement, from the inputs to the rates and bounds."""

import os
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from pybridge.errors import BadInput
from pybridge.measure import abstentions as phrases
from pybridge.measure import export, truth
from pybridge.measure.amounts import Count, as_count, parse_bytes
from pybridge.measure.audit import Audit, draw, sample_of
from pybridge.measure.counts import Input, count_corpus, load_generations, novel_statements
from pybridge.measure.database import DEFAULT_MEMORY, Database, open_database
from pybridge.measure.hallucination import RegularityTest, hallucination, regularity_test
from pybridge.measure.judge import Judge
from pybridge.measure.labels import Labels
from pybridge.measure.model import Measurement, SemanticRate, Setting
from pybridge.measure.normalise import Normalisation
from pybridge.measure.prompted import measure_prompts
from pybridge.measure.rates import good_turing, looks_deduplicated, rate
from pybridge.measure.readers import Reader, Reading
from pybridge.measure.readers.columns import Request
from pybridge.measure.readers.source import Location, Source, as_source

if TYPE_CHECKING:
    from pybridge.measure.encoder import Encoder

THRESHOLD = 0.95
_UNPAIRED = (
    "Answers are compared without their prompts, so one that the corpus gives to another prompt is taken "
    "for true. If both inputs have prompts, --prompt-column compares the pairs."
)
File = str | os.PathLike[str]


def _encoder(semantic: bool | File) -> "Encoder | None":
    if not semantic:
        return None
    from pybridge.measure.encoder import DEFAULT_MODEL, load_encoder

    return load_encoder(DEFAULT_MODEL if semantic is True else os.fspath(semantic))


def _count(generations: Reader, corpus: Source, originals: bool) -> tuple[Reading, Input, Reading, Input]:
    database = generations.database

    def load(reading: Reading) -> tuple[Reading, Input]:
        reading = truth.keep_originals(database, reading) if originals else reading
        return reading, load_generations(database, reading)

    made, generated = generations.run(load)
    request = replace(generations.request, needs_prompt=True)
    reader = Reader(database, corpus, generations.rules, request, paired=made.prompts)
    return made, generated, *reader.run(lambda reading: (reading, count_corpus(database, reading)))


def _verdicts(
    reader: Reader, corpus: Reading, source: Source | Labels | Judge, setting: Setting | None
) -> truth.Basis:
    """`reader` is the generations' own, and asks for a prompt if they have one."""
    database = reader.database
    if isinstance(source, Judge):
        return truth.apply_judge(database, source)
    if isinstance(source, Labels):
        request = Request(label=source.column, prompt=reader.request.prompt)
        table = Reader(database, as_source(source.source), replace(reader.rules, sentences=None), request)
        return table.run(lambda reading: truth.apply_labels(database, reading, source))
    facts, basis = replace(reader, source=source).run(lambda each: (each, truth.apply_facts(database, each)))
    if setting:
        truth.check_facts_fit(database, facts, corpus, setting.sparsity, setting.omega)
    return basis


def _tests(setting: Setting, seen: int, tally: truth.Tally, confidence: float) -> list[RegularityTest]:
    chance = Fraction(setting.sparsity - seen, setting.omega - seen)
    factors = {"regular-facts": 1} | ({"r-regular-facts": setting.r} if setting.r else {})
    return [
        regularity_test(name, tally, chance * Fraction(str(r)), confidence) for name, r in factors.items()
    ]


def _listed(given: str | Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def measure(
    corpus: Location,
    generations: Location,
    *,
    column: str | Sequence[str] = (),
    prompt_column: str | None = None,
    answers: Count | None = None,
    abstentions: str | Sequence[str] = (),
    common_abstentions: bool = True,
    sentences: bool | str = False,
    confidence: float = 0.95,
    ignore_case: bool = False,
    ignore_punctuation: bool = False,
    setting: Setting | None = None,
    semantic: bool | File = False,
    threshold: float = THRESHOLD,
    facts: Location | None = None,
    labels: Labels | Location | None = None,
    judge: Judge | None = None,
    audit: Audit | int | None = None,
    rows: File | None = None,
    list_novel: bool = False,
    memory_limit: int | str = DEFAULT_MEMORY,
) -> Measurement:
    """How often the generations are absent from the corpus, and what follows about hallucination.

    An input is a path, a list, a data frame or a `Source`. `column` is for those that have columns.
    `prompt_column` adds the second paper's singleton rate, and `answers` its bounds. `sentences` is true for
    English, or names a language. `setting` asks for the first paper's bounds. `semantic` is true for that
    paper's model, or names another. One of `facts`, `labels` and `judge` gives the hallucination rate, from
    a sample if there is an `audit`. `rows` is a file for a line about each generation.
    """
    if not 0 < confidence < 1:
        raise BadInput("the confidence must lie strictly between 0 and 1, as 0.95 does")
    if not -1 < threshold <= 1:
        raise BadInput("the threshold is a cosine: above -1, and at most 1")
    if sum(given is not None for given in (facts, labels, judge)) > 1:
        raise BadInput("give only one of facts, labels and a judge")
    answers = None if answers is None else as_count(answers, "the number of answers")
    if answers is not None and (answers < 2 or not prompt_column):
        raise BadInput("the number of answers must be at least 2, and needs a column of prompts")
    if prompt_column and sentences:
        raise BadInput("a prompt has one answer, so give prompts or sentences, not both")
    corpus, generations, facts = (
        as_source(corpus),
        as_source(generations),
        None if facts is None else as_source(facts),
    )
    labels = labels if labels is None or isinstance(labels, Labels) else Labels(labels)
    labels = labels and replace(labels, source=as_source(labels.source))
    audit = audit if audit is None or isinstance(audit, Audit) else Audit(audit)
    inputs = [each for each in (corpus, generations, facts, labels and as_source(labels.source)) if each]
    if sum(each.name == "-" for each in inputs) > 1:
        raise BadInput("only one input can be standard input")
    rows_file = export.check_target(rows, (".csv", ".tsv", ".jsonl"), inputs) if rows else None
    verdicts = facts or labels or judge
    # Once there are labels, the sheet has done its job.
    sheet = (
        export.check_target(audit.sheet, (".csv",), inputs)
        if audit and audit.sheet and not verdicts
        else None
    )
    rules = Normalisation(
        ignore_case,
        ignore_punctuation,
        phrases.COMMON * common_abstentions + _listed(abstentions),
        "en" if sentences is True else sentences or None,
    )
    encoder = _encoder(semantic)

    with open_database(
        parse_bytes(memory_limit) if isinstance(memory_limit, str) else int(memory_limit)
    ) as database:
        request = Request(_listed(column), prompt=prompt_column, needs_prompt=False)
        reader = Reader(database, generations, rules, request, placed=bool(rows))
        made, generated, known, seen = _count(reader, corpus, originals=bool(verdicts or audit or rows))
        if column and not (made.choices or known.choices or facts):
            raise BadInput(
                f"{corpus.name} has no columns, nor has {generations.name}. For a table, pass --format"
            )
        [(novel, kinds)] = database.rows("SELECT coalesce(sum(times), 0), count(*) FROM novel")
        innovation = rate(novel, generated.total, confidence)
        if setting:
            setting.check_sizes(seen.distinct, kinds)

        if verdicts or audit or rows:
            truth.list_texts(database)
        if audit:
            draw(database, audit, novel)
        false, tests, notes = (
            None,
            [],
            _cautions(seen, generated, made.leaves_prompts_out or (known.prompts and not made.prompts)),
        )
        if verdicts:
            request = Request(request.columns, prompt=prompt_column if made.prompts else None)
            basis = _verdicts(replace(reader, request=request, placed=False), known, verdicts, setting)
            tally = truth.tally(database)
            false = hallucination(tally, basis, innovation, confidence, audited=bool(audit))
            notes += basis.notes + ([] if false else [basis.why_unusable()])
            tests = (
                _tests(setting, seen.distinct, tally, confidence) if setting and false and tally.size else []
            )

        far = _semantic(
            database, encoder, known, kinds + seen.distinct, generated.total, threshold, confidence
        )
        sample = sample_of(database, audit, sheet) if audit else None
        if sample and sheet:
            export.write_sheet(sample, sheet)
        if rows_file:
            export.write_rows(database, rows_file, semantic=bool(encoder))
        # To Good-Turing, all abstentions are one statement.
        missing = good_turing(seen.singletons + (seen.abstentions == 1), seen.total, confidence)
        result = Measurement(
            corpus=seen,
            generations=generated,
            normalisation=rules.describe() + ["a statement is a prompt with its answer"] * made.prompts,
            confidence=confidence,
            innovation=innovation,
            singleton_rate=seen.singletons / seen.total,
            missing_mass=None
            if looks_deduplicated(seen.singletons, seen.total - seen.abstentions)
            else missing,
            prompted=measure_prompts(database, known, answers) if known.prompts else None,
            semantic=far,
            audit=sample,
            hallucination=false,
            setting=setting,
            regularity=tests,
            bounds=None,
            notes=notes,
            novel=novel_statements(database) if list_novel else None,
        )
    if not setting:
        return result
    # Imported here, as reading the catalogue's claims would slow a plain measurement.
    from pybridge.measure.bounds import evaluate_bounds

    return replace(result, bounds=evaluate_bounds(setting, result))


def _cautions(corpus: Input, generations: Input, unpaired: bool) -> list[str]:
    notes = [
        f"Some rows of {each.path} gave several statements. The intervals take them for independent draws, "
        "and are too narrow if those of one row go together."
        for each in {each.path: each for each in (corpus, generations)}.values()
        if each.total > each.rows_read
    ]
    return notes + [_UNPAIRED] * unpaired


def _semantic(
    database: Database,
    encoder: "Encoder | None",
    corpus: Reading,
    texts: int,
    total: int,
    threshold: float,
    confidence: float,
) -> SemanticRate | None:
    if not encoder:
        return None
    from pybridge.measure.semantic import find_nearest

    unread_corpus = find_nearest(database, encoder, corpus, texts)
    [(far, unread)] = database.rows(
        f"""SELECT coalesce(sum(times) FILTER (cosine ISNULL OR cosine < {float(threshold)!r}), 0),
            coalesce(sum(times) FILTER (NOT readable), 0) FROM novel JOIN nearest USING (statement)"""
    )
    plain = vars(rate(far, total, confidence))
    return SemanticRate(
        **plain,
        model=encoder.description,
        threshold=threshold,
        unreadable=unread,
        unreadable_in_corpus=unread_corpus,
    )
