from pathlib import Path
from typing import Any

import click

from pybridge.cli import _claims as options
from pybridge.cli import conclude, json_option


@click.command(context_settings=options.claim_settings)
@options.claim_argument
@options.request_options
@click.option("--step", "steps", multiple=True, metavar='"FORMULA [by LEMMA]"', help="A step of your proof.")
@click.option("--uses", multiple=True, metavar="LEMMA", help="A result's id, or a claim of a --define file.")
@click.option("--without", multiple=True, metavar="ID", help="Withhold a result from the prover.")
@click.option(
    "--timeout", type=float, default=30, show_default=True, help="A limit for each step, in seconds."
)
@click.option("--name", default="claim", show_default=True, help="The name of the Lean theorem.")
@click.option("--output", "-o", type=click.Path(path_type=Path), help="Where to keep the certificate.")
@click.option("--starter", type=click.Path(path_type=Path), help="On unknown, write the Lean statement here.")
@options.expect_option
@json_option
def command(claim: str, expect: str | None, as_json: bool, **arguments: Any) -> None:
    """Turn a true claim into a Lean theorem, for every size.

    CLAIM is in the paper's notation, or is the id of a catalogued result. If no proof is found, the search
    looks for a counterexample. Give the steps of a proof, and each is proved or refuted.

    \b
      innovation prove "Pr[g(H) >= g(U)^2/(K+1)] >= 1 - K/|U|"
      innovation prove 4.3 --drop sparse

    Exit status: 0 proved, 1 refuted, 2 bad input, 3 unknown, 4 vacuous.
    """
    from pybridge.solver import worker

    worker.start()  # It loads the solver while the rest is imported.
    from pybridge.prove import prove

    with options.steps("Proving") as on_step:
        result = prove(claim, on_step=on_step, **arguments)
    conclude(result, as_json, int(result.verdict != expect) if expect else result.verdict.exit_code)
