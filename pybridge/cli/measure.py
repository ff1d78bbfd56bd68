from typing import TYPE_CHECKING, Any

import click

from pybridge.cli import json_option, print_json
from pybridge.errors import BadInput

if TYPE_CHECKING:
    from pybridge.measure import Judge, Setting, Source

FORMAT = click.Choice(
    ["text", "csv", "tsv", "jsonl", "json", "parquet", "arrow", "xlsx"], case_sensitive=False
)
#: Options that mean nothing without another.
NEEDS = {
    "omega": ["sparsity", "delta", "r", "miscalibration"],
    "prompt_column": ["answers"],
    "audit": ["seed", "audit_sheet"],
    "sparsity": ["omega"],
    "facts": ["facts_column", "facts_format"],
    "labels": ["label_column", "labels_format", "one_means", "true_label", "false_label"],
    "judge": [
        *("judge_model", "judge_prompt", "judge_votes", "judge_key_variable"),
        *("judge_answers", "judge_concurrency", "judge_per_minute"),
    ],
    "semantic": ["threshold"],
    "sentences": ["language"],
}


def _given(options: dict[str, Any], prefix: str, names: list[str]) -> dict[str, Any]:
    return {name: options[prefix + name] for name in names if options[prefix + name] is not None}


def _sources(paths: dict[str, str], options: dict[str, Any]) -> dict[str, "Source"]:
    from pybridge.measure import Source

    if options["whole_row"] and options["column"]:
        raise BadInput("give --whole-row or --column, not both")
    delimiter = {"tab": "\t", "\\t": "\t"}.get(options["delimiter"], options["delimiter"])
    sources = {
        role: Source(
            path,
            column=options.get(f"{role}_column", ()),
            format=options.get(f"{role}_format") or options["format"],
            header=options["header"],
            delimiter=delimiter,
            quotes=options["quotes"],
        )
        for role, path in paths.items()
        if role != "labels"
    }
    if "labels" in paths:
        # A table of labels has a header, unless its columns are given by number.
        header = options["header"] if (options["label_column"] or "").isdecimal() else None
        columns, kind = options["labels_column"], options["labels_format"]
        sources["labels"] = Source(paths["labels"], columns, kind, header, quotes=options["quotes"])
    return sources


def _setting(options: dict[str, Any]) -> "Setting | None":
    from pybridge.measure import Setting
    from pybridge.measure.amounts import parse_count

    if options["omega"] is None:
        return None
    sizes = parse_count(options["omega"], "--omega"), parse_count(options["sparsity"], "--sparsity")
    return Setting(*sizes, **_given(options, "", ["delta", "r", "miscalibration"]))


def _judge(options: dict[str, Any]) -> "Judge | None":
    from pybridge.measure import Judge

    if options["judge"] is None:
        return None
    names = ["prompt", "votes", "key_variable", "answers", "concurrency", "per_minute"]
    return Judge(options["judge"], options["judge_model"] or "", **_given(options, "judge_", names))


@click.command(context_settings={"allow_extra_args": True})
@click.argument("corpus")
@click.argument("generations")
@click.option("--list-novel", is_flag=True, help="List the generations that the corpus lacks.")
@click.option("--rows", metavar="FILE", help="Write a line about each generation, as .csv, .tsv or .jsonl.")
@click.option(
    "--audit", type=int, metavar="N", help="Find the rate from N novel generations, drawn at random."
)
@click.option(
    "--audit-sheet", metavar="FILE", help="Write them to this CSV, to fill in and pass as --labels."
)
@click.option("--seed", type=int, help="For the audit's sample.  [default: 0]")
@click.option("--sentences", is_flag=True, help="Split each text into sentences.")
@click.option("--language", metavar="CODE", help="Whose rules to split by.  [default: en]")
@click.option("--prompt-column", metavar="NAME", help="Adds the singleton rate of Kalai et al.")
@click.option(
    "--answers", metavar="N", help="The number of possible answers to a prompt: adds their Theorem 3."
)
@click.option(
    "--abstention", "abstentions", metavar="TEXT", multiple=True, help='One more way to say "I don\'t know".'
)
@click.option(
    "--common-abstentions/--no-common-abstentions", default=True, help="Whether to set the usual ones apart."
)
@click.option("--confidence", default=0.95, show_default=True, help="Of each interval.")
@click.option("--ignore-case", is_flag=True, help="Compare in lower case.")
@click.option("--ignore-punctuation", is_flag=True, help="Compare without punctuation.")
@click.option(
    "--sparsity", "-K", metavar="K", help="At most this many facts. With --omega, gives the bounds."
)
@click.option("--omega", metavar="N", help="The number of possible statements, such as 1e12.")
@click.option("--all-bounds", is_flag=True, help="Show every bound, not only the best of each kind.")
@click.option("--delta", type=float, help="The failure probability of the Markov bounds.  [default: 0.05]")
@click.option("--r", type=float, help="Add the bounds under r-Regular Facts.")
@click.option("--miscalibration", type=float, help="A ceiling on Mis: adds the bounds from the missing mass.")
@click.option("--semantic", is_flag=True, help="Also measure innovation by sentence embeddings.")
@click.option(
    "--semantic-model", metavar="NAME", help="A hub model or a folder.  [default: all-MiniLM-L6-v2]"
)
@click.option("--threshold", type=float, help="The cosine below which it is novel.  [default: 0.95]")
@click.option("--facts", metavar="FILE", help="All the true statements: gives the hallucination rate.")
@click.option("--labels", metavar="FILE", help="A table of statements marked 1 (true) or 0: likewise.")
@click.option("--label-column", metavar="NAME", help="The column of marks in --labels.")
@click.option(
    "--one-means", type=click.Choice(["true", "false"]), help="What a mark of 1 says of a statement."
)
@click.option("--true-label", metavar="VALUE", multiple=True, help="A value in --labels that means true.")
@click.option("--false-label", metavar="VALUE", multiple=True, help="One that means false.")
@click.option("--judge", metavar="URL", help="Send the novel statements to this OpenAI-compatible API.")
@click.option("--judge-model", metavar="NAME", help="The model to ask there.")
@click.option("--judge-prompt", metavar="TEXT", help="A question about {text}, answered 1 (true) or 0.")
@click.option("--judge-votes", type=int, help="Take the majority of this many answers.  [default: 5]")
@click.option("--judge-key-variable", metavar="NAME", help="Holds the key.  [default: INNOVATION_JUDGE_KEY]")
@click.option("--judge-answers", metavar="FILE", help="Keeps the answers.  [default: in your data folder]")
@click.option("--judge-concurrency", type=int, help="Requests at once.  [default: 4]")
@click.option("--judge-per-minute", type=float, help="At most this many requests a minute.")
@click.option(
    "--column", metavar="NAME", multiple=True, help="The statement's column: a name, number or pointer."
)
@click.option("--corpus-column", metavar="NAME", multiple=True, help="The same, for the corpus alone.")
@click.option("--generations-column", metavar="NAME", multiple=True, help="For the generations alone.")
@click.option("--facts-column", metavar="NAME", multiple=True, help="For --facts alone.")
@click.option(
    "--labels-statement-column", "labels_column", metavar="NAME", multiple=True, help="For --labels."
)
@click.option("--whole-row", is_flag=True, help="A statement is all the columns of a row.")
@click.option("--format", type=FORMAT, help="Instead of going by the suffix.")
@click.option("--corpus-format", type=FORMAT, metavar="FORMAT", help="The same, for the corpus alone.")
@click.option("--generations-format", type=FORMAT, metavar="FORMAT", help="For the generations alone.")
@click.option("--facts-format", type=FORMAT, metavar="FORMAT", help="For --facts alone.")
@click.option("--labels-format", type=FORMAT, metavar="FORMAT", help="For --labels.")
@click.option("--header/--no-header", default=None, help="Whether the first row of CSV or TSV names columns.")
@click.option("--delimiter", metavar="CHAR", help="Between the fields of CSV.")
@click.option("--quotes/--no-quotes", default=None, help="Whether quotes enclose fields, or are text.")
@click.option("--memory-limit", default="1GB", show_default=True, help="Counting spills to disk beyond it.")
@json_option
@click.pass_context
def command(context: click.Context, /, as_json: bool, **options: Any) -> None:
    """Measure how often a model's GENERATIONS are absent from its CORPUS.

    Each is a file or a quoted glob: text with a statement to a line, CSV, TSV, JSON, JSONL, Parquet, Arrow or
    a spreadsheet, compressed or not. Of a conversation, the assistant's turns count. Nothing is sent anywhere
    unless you give --judge.
    """
    from dataclasses import asdict

    from pybridge.measure import Audit, Labels, measure

    if context.args:
        raise BadInput("give one corpus and one set of generations; put a glob in quotes, as in 'data/*.txt'")
    options["semantic"] = options["semantic_model"] or options["semantic"]
    given = {name for name, value in options.items() if value is not False and value not in (None, ())}
    for needed, dependants in NEEDS.items():
        for name in dependants:
            if name in given and needed not in given:
                raise BadInput(f"--{name.replace('_', '-')} needs --{needed.replace('_', '-')}")
    audit = None
    if options["audit"] is not None:
        audit = Audit(options["audit"], options["seed"] or 0, options["audit_sheet"])
    sources = _sources(_given(options, "", ["corpus", "generations", "facts", "labels"]), options)
    one_is_true = None if options["one_means"] is None else options["one_means"] == "true"
    result = measure(
        sources["corpus"],
        sources["generations"],
        column="*" if options["whole_row"] else options["column"],
        sentences=options["language"] or options["sentences"],
        audit=audit,
        setting=_setting(options),
        semantic=options["semantic"],
        facts=sources.get("facts"),
        labels=Labels(
            sources["labels"],
            options["label_column"] or "",
            one_is_true,
            options["true_label"],
            options["false_label"],
        )
        if "labels" in sources
        else None,
        judge=_judge(options),
        **_given(
            options,
            "",
            ["prompt_column", "answers", "abstentions", "common_abstentions", "rows", "memory_limit"],
        ),
        **_given(options, "", ["confidence", "ignore_case", "ignore_punctuation", "threshold", "list_novel"]),
    )
    if as_json:
        print_json(asdict(result))
    else:
        click.echo(result.to_text(options["all_bounds"]))
