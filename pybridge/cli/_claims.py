"""The options that the commands which take a claim have in common."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

import click

#: A claim may begin with a minus sign.
claim_settings = {"ignore_unknown_options": True}


def _one_claim(ctx: click.Context, param: click.Parameter, words: tuple[str, ...]) -> str:
    flags = [name for option in ctx.command.params for name in option.opts if name.startswith("--")]
    for word in words:
        if word.startswith("--") and word[2:].partition("=")[0].replace("-", "").isalpha():
            raise click.NoSuchOption(word, possibilities=flags, ctx=ctx)
    if len(words) > 1 and not (len(words) == 2 and words[0].isalpha()):
        raise click.UsageError("give one claim, in quotes", ctx)
    return " ".join(words)


claim_argument = click.argument("claim", nargs=-1, required=True, metavar="CLAIM", callback=_one_claim)
assume_option = click.option(
    "--assume",
    multiple=True,
    metavar="A,B",
    callback=lambda ctx, param, names: names or None,
    help="Some of sparse, regular-facts, r-regular-facts and regular-probabilities; or none. "
    "[default: the result's own, else the first two]",
)
drop_option = click.option("--drop", multiple=True, metavar="A", help="Remove an assumption.")
regular_option = click.option(
    "--regular", metavar="at-corpus|every-corpus", help="Where regularity is assumed. [default: at-corpus]"
)
certify_option = click.option("--certify/--no-certify", default=True, help="Have Lean check the witness.")
expect_option = click.option(
    "--expect",
    type=click.Choice(["proved", "holds-in-scope", "refuted", "unknown", "vacuous"], case_sensitive=False),
    help="Exit with 0 on this verdict, and with 1 on any other.",
)


def size_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for flag, meaning in (("--sparsity", "K"), ("--seen", "|O|"), ("--omega", "|Omega|")):
        command = click.option(flag, metavar="N|A..B", help=f"{meaning}: a number or a range.")(command)
    return command


@contextlib.contextmanager
def steps(task: str) -> Iterator[Callable[[str], None] | None]:
    """A spinner on a terminal, and nothing elsewhere."""
    if sys.stderr.isatty():
        from pybridge.progress import progress

        with progress(task) as report:
            yield report
    else:
        yield None
