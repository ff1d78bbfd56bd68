from pathlib import Path
from typing import Any

import click

from pybridge.cli import _claims as options
from pybridge.cli import conclude, json_option


@click.command(context_settings=options.claim_settings)
@options.claim_argument
@options.request_options
@click.option("--timeout", type=float, default=30, show_default=True, help="A hard limit, in seconds.")
@options.certify_option
@click.option("--output", type=click.Path(path_type=Path), help="Where to keep the certificate.")
@click.option("--direct", is_flag=True, help="Use only the direct encoding: slow, but the reference.")
@options.expect_option
@json_option
def command(claim: str, expect: str | None, as_json: bool, **arguments: Any) -> None:
    """Look for a counterexample to a claim, and have Lean check it.

    CLAIM is in the paper's notation, or is the id of a catalogued result. Sizes that are not given are
    swept, smallest first.

    \b
      innovation search "Pr[g(H) >= g(U)/K] >= 1 - (K-|O|)/|U|"
      innovation search 4.2 --drop regular-facts
      innovation search reduction --drop plausible

    A claim about err, err_iiv, gap, maxV and minE is in the prompted model. Its assumptions are
    valid-data and plausible, the defaults, and one-prompt.

    Exit status: 0 holds-in-scope, 1 refuted, 2 bad input, 3 unknown, 4 vacuous.
    """
    from pybridge.solver import worker

    worker.start()
    from pybridge.search import search

    with options.steps("Searching") as on_step:
        result = search(claim, on_step=on_step, **arguments)
    conclude(result, as_json, int(result.verdict != expect) if expect else result.verdict.exit_code)
