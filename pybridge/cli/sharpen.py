from pathlib import Path
from typing import Any

import click

from pybridge.cli import _claims as options
from pybridge.cli import conclude, json_option


@click.command(context_settings=options.claim_settings)
@options.claim_argument
@options.request_options
@click.option(
    "--formula", is_flag=True, help="Find it as a term in the sizes and parameters, and prove that."
)
@click.option("--timeout", type=float, default=60, show_default=True, help="A hard limit, in seconds.")
@options.certify_option
@click.option(
    "--plot", type=click.Path(path_type=Path), help="Draw the values in a new PNG, SVG or PDF file."
)
@json_option
def command(claim: str, as_json: bool, **arguments: Any) -> None:
    """Find the exact best value of the constant c in a claim, at given sizes or as a formula.

    \b
      innovation sharpen "Pr[g(H) < g(U)/2] <= c" --omega 8 --seen 1 --sparsity 3
      innovation sharpen "Pr[g(H) < g(U)/2] <= c" --omega 6..12 --seen 1 --sparsity 3
      innovation sharpen "E[g(H)] >= c*g(U)" --formula --assume sparse,r-regular-facts
      innovation sharpen "err >= 2*err_iiv - c - gap" --valid 2 --errors 10

    Exit status: 0 found, 2 bad input, 3 unknown or no best value, 4 vacuous.
    """
    from pybridge.solver import worker

    worker.start()
    from pybridge.sharpen import sharpen

    with options.steps("Sharpening") as on_step:
        result = sharpen(claim, on_step=on_step, **arguments)
    conclude(result, as_json, result.exit_code)
