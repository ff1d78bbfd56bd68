from pathlib import Path
from typing import Any

import click

from pybridge.cli import conclude, json_option


@click.command()
@click.argument("file", type=Path, metavar="FILE.toml")
@click.option(
    "--timeout", type=float, default=30, show_default=True, help="A limit for each step, in seconds."
)
@click.option(
    "--jobs", "-j", type=int, help="How many claims to work on at once. [default: one for each core]"
)
@click.option("--verbose", "-v", is_flag=True, help="Also print each proof's steps, and each counterexample.")
@json_option
def command(verbose: bool, as_json: bool, **arguments: Any) -> None:
    """Prove or refute every claim of a file.

    A rerun settles only the claims and steps that have changed.

    \b
      sets = ["T"]
      [assumptions]
      near-regular = "forall y, z in U: Pr[y in F] <= Pr[z in F] + eps"
      [[claims]]
      name = "mean"
      claim = "E[g(H)] >= g(U)*(1 - K/|U| - eps)"
      assume = ["sparse", "near-regular"]
      expect = "proved"

    Exit status: 0 if each claim ends as it expects (by default, proved or refuted), 1 if not, 2 bad input.
    """
    from pybridge.check.driver import Interrupted, check

    try:
        result = check(**arguments)
    except Interrupted as stop:
        result = stop.result
    for each in result.claims if verbose and not as_json else ():
        click.echo(f"== {each.name} ==\n{each}\n")
    conclude(result, as_json, 130 if result.unfinished else int(not result.ok))
