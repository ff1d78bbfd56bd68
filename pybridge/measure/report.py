"""A measurement as text: the conclusion first, then the rates, then what was read."""

from collections.abc import Iterator
from textwrap import fill

from pybridge.measure.counts import Input
from pybridge.measure.hallucination import Hallucination
from pybridge.measure.labels import meanings_text
from pybridge.measure.model import Measurement
from pybridge.measure.rates import Rate
from pybridge.measure.wording import at_most, conditional_bounds, interval, one_line, theorem_3

_INDENT = 15


def _line(label: str, text: str) -> str:
    return f"{label:<{_INDENT}}{text}"


def _rate(rate: Rate, confidence: float) -> str:
    return f"{rate.count:,}/{rate.total:,} = {rate.rate:.4g}, {interval(rate, confidence)}"


def _input(label: str, given: Input) -> Iterator[str]:
    files = f"{given.files} files; " if given.files > 1 else ""
    path = "standard input" if given.path == "-" else given.path
    yield _line(
        label, f"{given.total:,} statements, {given.distinct:,} distinct, in {path} ({files}{given.read_as})"
    )
    parts = [f"{given.rows_read:,} of {given.rows:,} rows read"]
    parts += [f"{count:,} skipped: {reason}" for reason, count in given.skipped.items()]
    parts += [f"{count:,} parts of rows skipped: {reason}" for reason, count in given.skipped_parts.items()]
    parts += [f"{given.abstentions:,} statements are abstentions"] * bool(given.abstentions)
    parts += [f"{given.cut_off:,} marked as cut off"] * bool(given.cut_off)
    yield _line("", "; ".join(parts))


def _estimate(false: Hallucination) -> str:
    return f"from {false.rate:.4g} to {false.rate_at_most:.4g}" if false.unlabelled else f"{false.rate:.4g}"


def conclusion(result: Measurement) -> Iterator[str]:
    """What needs no assumption on the world."""
    novel, false = result.innovation, result.hallucination
    yield f"{novel.count:,} of {novel.total:,} generations are novel: the corpus lacks them."
    premise = (
        "the corpus's answers are true whatever the prompt"
        if result.prompts_left_out
        else "the corpus is true"
    )
    most = f"at most these {novel.count:,} are" if novel.count else "none is"
    yield (
        f"If {premise}, {most} hallucinated, and the model's hallucination rate is at most "
        f"{at_most(novel.ci[1])} ({result.confidence * 100:g}% confidence)."
    )
    if abstentions := result.generations.abstentions:
        yield f"{abstentions:,} of the {novel.total:,} are abstentions, which are never novel."
    if false:
        source = f"an audit of {false.total:,} novel generations" if false.audited else "the verdicts given"
        yield f"By {source} it is {_estimate(false)}, {interval(false, result.confidence)}."
    elif result.audit and result.audit.sheet:
        yield (
            f"To find the rate, put 1 (true) or 0 (false) under is_true in {result.audit.sheet}, "
            f"and run this again with --labels {result.audit.sheet}."
        )
    elif result.audit:
        yield "To label the sample, add --judge or --labels, or --audit-sheet FILE for a sheet to fill in."
    elif novel.count:
        yield "It may be as low as 0. To find it, label a sample: --audit 100."


def _cautions(result: Measurement) -> Iterator[str]:
    yield from result.notes
    if result.hallucination and result.audit and result.audit.sheet:
        yield f"The sample is also in {result.audit.sheet}, without labels, for you to fill in."
    if cut_off := result.generations.cut_off:
        yield (
            f"The log marks {cut_off:,} of the generations as cut off. What text they have is compared as it "
            "stands, so it is likely to count as novel."
        )
    if result.prompts_left_out:
        yield (
            "A seen answer to another prompt may be false, and is not counted here. "
            "If both inputs have prompts, --prompt-column compares the pairs."
        )
    if any(each.total > each.rows_read for each in (result.corpus, result.generations)):
        yield (
            "Some rows gave several statements. The intervals take them for independent draws, and are too "
            "narrow if those of one row go together."
        )


def _hallucination(false: Hallucination, confidence: float) -> Iterator[str]:
    if false.audited or false.unlabelled:
        yield _line("Hallucination", f"{_estimate(false)}, {interval(false, confidence)}")
    else:
        yield _line("Hallucination", _rate(false, confidence))
    counts = {
        "false": false.count,
        "true": false.true,
        "not attempted": false.abstained,
        "with no usable label": false.unlabelled,
    }
    told = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or "none"
    yield _line("", f"{'audited' if false.audited else 'novel'} generations: {told}")
    yield _line("", false.basis)
    if false.meanings:
        yield _line("", meanings_text(false.meanings))
    if false.seen_but_false:
        yield _line("", f"not counted: {false.seen_but_false:,} more are false, but are in the corpus")


def _rates(result: Measurement) -> Iterator[str]:
    corpus, missing = result.corpus, result.missing_mass
    yield _line("Innovation", _rate(result.innovation, result.confidence))
    if semantic := result.semantic:
        yield _line("Semantic", _rate(semantic, result.confidence))
        yield _line("", f"no cosine reaches {semantic.threshold:g} under {semantic.model}")
        if semantic.unreadable or semantic.unreadable_in_corpus:
            yield _line(
                "",
                f"the model cuts or cannot read {semantic.unreadable:,} novel generations and "
                f"{semantic.unreadable_in_corpus:,} corpus statements: none is called similar",
            )
    if result.hallucination:
        yield from _hallucination(result.hallucination, result.confidence)
    if prompted := result.prompted:
        share = f"{prompted.singletons:,}/{prompted.total:,} = {prompted.singleton_rate:.4g}"
        yield _line("Singleton rate", f"{share}: the prompts answered exactly once, per example")
    if not prompted or prompted.singletons != corpus.singletons:
        share = f"{corpus.singletons:,}/{corpus.total:,} = {result.singleton_rate:.4g}"
        yield _line("", f"{share} for statements") if prompted else _line("Singleton rate", share)
    if missing is None:
        yield _line(
            "Missing mass", "no estimate: the corpus looks deduplicated, as hardly a statement repeats"
        )
    else:
        yield _line(
            "Missing mass",
            f"{missing.estimate:.4g} +/- {missing.error:.4g} with probability {missing.confidence:g} "
            f"for an i.i.d. corpus ({missing.result}){': vacuous' if missing.vacuous else ''}",
        )


def _inputs(result: Measurement) -> Iterator[str]:
    yield from _input("Corpus", result.corpus)
    yield from _input("Generations", result.generations)
    if (false := result.hallucination) and false.source:
        yield from _input("Verdicts", false.source)
    yield _line("Normalised", "; ".join(result.normalisation))


def _lists(result: Measurement) -> Iterator[list[str]]:
    if (audit := result.audit) and not (audit.sheet or result.hallucination):
        drawn = (f"{each.times:>7}  {one_line(each.prompt, each.text)}" for each in audit.sample)
        yield [
            f"A sample of {audit.size:,} novel generations (seed {audit.seed}), after the times drawn",
            *drawn,
        ]
    if result.novel is not None:
        novel = (f"{times:>7}  {one_line(*text.split(chr(9)))}" for text, times in result.novel.items())
        yield ["Novel statements, after the number of times that each was generated", *novel]


def render(result: Measurement, all_bounds: bool = False) -> str:
    sections = [
        [
            fill(sentence, 110, break_long_words=False, break_on_hyphens=False)
            for sentence in (*conclusion(result), *_cautions(result))
        ],
        list(_rates(result)),
        list(conditional_bounds(result, all_bounds)),
        list(theorem_3(result.prompted, all_bounds)) if result.prompted else [],
        list(_inputs(result)),
        *_lists(result),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)
