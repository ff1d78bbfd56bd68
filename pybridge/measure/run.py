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
from pybridge.measure.database import DEFAULT_MEMORY, open_database
from pybridge.measure.hallucination import hallucination, regularity_tests
from pybridge.measure.judge import Judge
from pybridge.measure.labels import Labels
from pybridge.measure.model import Measurement, Setting
from pybridge.measure.normalise import Normalisation
from pybridge.measure.prompted import measure_prompts
from pybridge.measure.rates import good_turing, looks_deduplicated, rate
from pybridge.measure.readers import Reader, Reading
from pybridge.measure.readers.columns import Request
from pybridge.measure.readers.source import Location, Source, as_source

if TYPE_CHECKING:
    from pybridge.measure.encoder import Encoder

THRESHOLD = 0.95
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
    corpus, generations = as_source(corpus), as_source(generations)
    facts = None if facts is None else as_source(facts)
    labels = labels if labels is None or isinstance(labels, Labels) else Labels(labels)
    audit = audit if audit is None or isinstance(audit, Audit) else Audit(audit)
    inputs = [each for each in (corpus, generations, facts, labels and as_source(labels.source)) if each]
    if sum(each.name == "-" for each in inputs) > 1:
        raise BadInput("only one input can be standard input")
    rows_file = export.check_rows_target(rows, inputs)
    verdicts = facts or labels or judge
    # Once there are labels, the sheet has done its job.
    sheet = export.check_target(audit.sheet if audit and not verdicts else None, (".csv",), inputs)
    rules = Normalisation(
        ignore_case,
        ignore_punctuation,
        phrases.COMMON * common_abstentions + _listed(abstentions),
        "en" if sentences is True else sentences or None,
    )
    encoder = _encoder(semantic)

    memory = parse_bytes(memory_limit) if isinstance(memory_limit, str) else int(memory_limit)
    with open_database(memory) as database:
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
        false, tests, notes = None, [], []
        if verdicts:
            request = Request(request.columns, prompt=prompt_column if made.prompts else None)
            basis = truth.apply_verdicts(
                replace(reader, request=request, placed=False), known, verdicts, setting
            )
            tally = truth.tally(database)
            false = hallucination(tally, basis, innovation, confidence, audited=bool(audit))
            notes += basis.notes + ([] if false else [basis.why_unusable()])
            if setting and false and tally.size:
                chance = Fraction(setting.sparsity - seen.distinct, setting.omega - seen.distinct)
                tests = regularity_tests(tally, chance, setting.r, confidence)

        far = None
        if encoder:
            from pybridge.measure.semantic import semantic_rate

            far = semantic_rate(
                database, encoder, known, kinds + seen.distinct, generated.total, threshold, confidence
            )
        sample = sample_of(database, audit, sheet) if audit else None
        if sample and sheet:
            export.write_sheet(sample, sheet)
        if rows_file:
            export.write_rows(database, rows_file, semantic=bool(encoder))
        is_deduplicated = looks_deduplicated(seen.singletons, seen.total - seen.abstentions)
        # To Good-Turing, all abstentions are one statement.
        missing = good_turing(seen.singletons + (seen.abstentions == 1), seen.total, confidence)
        result = Measurement(
            corpus=seen,
            generations=generated,
            normalisation=rules.describe() + ["a statement is a prompt with its answer"] * made.prompts,
            prompts_left_out=made.leaves_prompts_out or (known.prompts and not made.prompts),
            confidence=confidence,
            innovation=innovation,
            singleton_rate=seen.singletons / seen.total,
            missing_mass=None if is_deduplicated else missing,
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
