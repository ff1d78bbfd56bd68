from typing import Any

import click

from pybridge.cli import json_option, print_either


@click.command()
@click.argument("parts", nargs=-1, metavar="[reviews|tuples|simulation|bounds]...")
@click.option("--data", metavar="FOLDER", help="A copy of the authors' data.  [default: download it]")
@click.option("--out", metavar="FOLDER", help="For the tables and figures.  [default: a new ./replication]")
@click.option("--semantic", is_flag=True, help="Add the semantic rate, with all-MiniLM-L6-v2 from the hub.")
@click.option("--plots/--no-plots", default=True, help="Whether to draw the figures.")
@click.option("--overwrite", is_flag=True, help="Replace files in --out that differ.")
@click.option("--mirror", metavar="URL", help="Download from this copy of the authors' repository.")
@click.option("--seed", default=0, show_default=True, help="For the simulation.")
@json_option
def command(parts: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Rerun Das and Srivastava's experiments, as run and mended.

    By default all four parts run. `simulation` (of the paper's model) and `bounds` (printed against sharper)
    need no data.
    """
    from dataclasses import asdict

    from pybridge.replicate.run import PARTS, replicate

    result = replicate(
        parts or PARTS, **{name: value for name, value in options.items() if value is not None}
    )
    print_either(asdict(result), str(result), as_json)
