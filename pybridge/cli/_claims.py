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
_REQUEST = (
    click.option(
        "--assume",
        multiple=True,
        metavar="A,B",
        callback=lambda ctx, param, names: names or None,
        help="Named assumptions, or none; `innovation show NAME` defines each. "
        "[default: the result's own, else sparse,regular-facts or valid-data,plausible]",
    ),
    click.option("--drop", multiple=True, metavar="A", help="Remove an assumption."),
    click.option("--given", multiple=True, metavar="FORMULA", help="Add an assumption of your own."),
    click.option("--set", "sets", multiple=True, metavar="T", help="Declare a set of statements."),
    click.option(
        "--function", "functions", multiple=True, metavar="w", help="Declare a number for each one."
    ),
    click.option("--param", "params", multiple=True, metavar="NAME", help="Declare a number."),
    click.option(
        "--distribution", "distributions", multiple=True, metavar="h", help="Declare a second model."
    ),
    click.option("--random", multiple=True, metavar="NAME", help="Let a declared name vary with the world."),
    click.option(
        "--let",
        multiple=True,
        metavar='"S = F & U"',
        help='Define a set, number or formula; with arguments, as in "h(y) = g(y)/2".',
    ),
    click.option("--define", multiple=True, metavar="FILE.toml", help="Take a file's names and assumptions."),
    click.option(
        "--regular",
        metavar="at-corpus|every-corpus",
        help="Where regularity is assumed. [default: at-corpus]",
    ),
    *(
        click.option(f"--{flag}", metavar="N|A..B|LIST", help=f"The size {meaning}.")
        for flag, meaning in {
            **{"omega": "|Omega|", "seen": "|O|", "sparsity": "K", "draws": "n, with Pr_X or E_X"},
            **{"valid": "maxV, in the prompted model", "errors": "minE, in the prompted model"},
        }.items()
    ),
)
certify_option = click.option("--certify/--no-certify", default=True, help="Have Lean check the answer.")
expect_option = click.option(
    "--expect",
    type=click.Choice(["proved", "holds-in-scope", "refuted", "unknown", "vacuous"], case_sensitive=False),
    help="Exit with 0 on this verdict, and with 1 on any other.",
)


def request_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The flags that say what is assumed and named, and at which sizes."""
    for option in reversed(_REQUEST):
        command = option(command)
    return command


@contextlib.contextmanager
def steps(task: str) -> Iterator[Callable[[str], None] | None]:
    """Around the work on one claim: a spinner on a terminal, and nothing elsewhere."""
    from pybridge.lean import warm
    from pybridge.progress import progress

    with warm.unwanted(), progress(task) if sys.stderr.isatty() else contextlib.nullcontext() as report:
        yield report
