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
from pybridge.measure.audit import Audit, draw, sample_of, widen_to_all
from pybridge.measure.counts import Input, count_corpus, load_generations, novel_statements
from pybridge.measure.database import DEFAULT_MEMORY, open_database
from pybridge.measure.hallucination import hallucination, regularity_tests
from pybridge.measure.judge import Judge
from pybridge.measure.labels import Labels
from pybridge.measure.model import Measurement, Setting
from pybridge.measure.normalise import Normalisation
from pybridge.measure.prompted import measure_prompts
from pybridge.measure.rates import good_turing, looks_deduplicated, rate
from pybridge.measure.readers import LogReader, LogReading
from pybridge.measure.readers.columns import Wanted
from pybridge.measure.readers.sentences import language_code
from pybridge.measure.readers.source import Location, Source, as_source, listed

if TYPE_CHECKING:
    from pybridge.measure.encoder import Encoder

THRESHOLD = 0.95
File = str | os.PathLike[str]


def _encoder(semantic: bool | File) -> "Encoder | None":
    if not semantic:
        return None
    from pybridge.measure.encoder import DEFAULT_MODEL, load_encoder

    return load_encoder(DEFAULT_MODEL if semantic is True else os.fspath(semantic))


def _count(
    generations: LogReader, corpus: Source, originals: bool, needs_prompts: bool
) -> tuple[LogReading, Input, LogReading, Input]:
    """A statement is a prompt with its answer only if both inputs have prompts."""
    database = generations.database

    def load(reading: LogReading) -> tuple[LogReading, Input]:
        return reading, load_generations(
            database, truth.keep_originals(database, reading) if originals else reading
        )

    def count(known: LogReading) -> tuple[LogReading, Input, LogReading, Input]:
        known = known.in_pairs() if made.prompts else known
        return (
            *(load(made.in_pairs()) if known.paired else (made, generated)),
            known,
            count_corpus(database, known),
        )

    made, generated = generations.run(load)
    request = replace(generations.request, needs_prompt=needs_prompts or not made.prompts, questions=False)
    return LogReader(database, corpus, generations.rules, request).run(count)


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
    `prompt_column` adds the singleton rate of prompts, and `answers` its bounds. `sentences` is true for
    English, or names a language. `setting` asks for the lower bounds. `semantic` is true for the
    default model, or names another. One of `facts`, `labels` and `judge` gives the hallucination rate, from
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
    rows_file = export.check_target(rows, (".csv", ".tsv", ".jsonl"), inputs)
    export.check_untouched(rows_file)
    verdicts, notes = facts or labels or judge, []
    sheet_name = audit.sheet if audit else None
    if sheet_name and labels and os.path.exists(os.path.expanduser(sheet_name)):
        sheet_name, notes = None, [f"The sheet {sheet_name} is left as it is, as there are labels."]
    sheet = export.check_target(sheet_name, (".csv",), inputs)
    if sheet and rows_file and sheet.resolve() == rows_file.resolve():
        raise BadInput(f"{sheet} cannot be both the audit's sheet and the file of rows")
    rules = Normalisation(
        ignore_case,
        ignore_punctuation,
        phrases.COMMON * common_abstentions + listed(abstentions),
        "en" if sentences is True else language_code(sentences) if sentences else None,
    )
    encoder = _encoder(semantic)

    memory = parse_bytes(memory_limit) if isinstance(memory_limit, str) else int(memory_limit)
    with open_database(memory) as database:
        originals = bool(verdicts or audit or rows)
        questions = originals and prompt_column is None
        request = Wanted(listed(column), prompt=prompt_column, needs_prompt=False, questions=questions)
        reader = LogReader(database, generations, rules, request, placed=bool(rows))
        made, generated, known, seen = _count(reader, corpus, originals, needs_prompts=bool(answers))
        if column and not (made.choices or known.choices or facts):
            raise BadInput(
                f"{corpus.name} has no columns, nor has {generations.name}. For a table, pass --format"
            )
        [(novel, kinds)] = database.rows("SELECT coalesce(sum(times), 0), count(*) FROM novel")
        innovation = rate(novel, generated.total, confidence)
        if setting:
            setting.check_sizes(seen.distinct, kinds)

        if originals:
            truth.list_texts(database)
        if audit:
            draw(database, audit, novel)
            if sheet:
                export.write_sheet(database, sample_of(database, audit, sheet), sheet)
        basis = None
        if verdicts:
            prompt = prompt_column if made.prompts else None
            request = Wanted(request.columns, prompt=prompt, needs_prompt=made.paired)
            basis = truth.apply_verdicts(
                replace(reader, request=request, placed=False), known, verdicts, setting
            )
        sample = sample_of(database, audit, sheet) if audit else None

        far = None
        if encoder:
            from pybridge.measure.semantic import semantic_rate

            far = semantic_rate(
                database, encoder, known, kinds + seen.distinct, generated.total, threshold, confidence
            )
        false, tests = None, []
        if basis:
            audited = bool(audit) and not widen_to_all(database)
            tally = truth.tally(database)
            false = hallucination(tally, basis, innovation, confidence, audited)
            notes += basis.notes + ([] if false else [basis.why_unusable()])
            if setting and false:
                chance = Fraction(setting.sparsity - seen.distinct, setting.omega - seen.distinct)
                far_tally = truth.tally(database, "statement IN (SELECT statement FROM far)") if far else None
                tests = regularity_tests(tally, far_tally, chance, setting.r, confidence)
        if rows_file:
            export.write_rows(database, rows_file, semantic=bool(encoder))
        is_deduplicated = looks_deduplicated(seen.singletons, seen.total - seen.abstentions)
        # To Good-Turing, all abstentions are one statement.
        missing = good_turing(seen.singletons + (seen.abstentions == 1), seen.total, confidence)
        result = Measurement(
            corpus=seen,
            generations=generated,
            normalisation=rules.describe() + ["a statement is a prompt with its answer"] * made.paired,
            prompts_left_out=made.leaves_prompts_out or known.prompts != made.prompts,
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
