import click

from pybridge.cli import _claims as options
from pybridge.cli import json_option, print_either


@click.command()
@click.option("--step", metavar="CLAIM", help="Check this step alone, written `assumptions -> conclusion`.")
@click.option("--verbose", "-v", is_flag=True, help="Also show what each step assumes, and its evidence.")
@json_option
def command(step: str | None, verbose: bool, as_json: bool) -> None:
    """Check the algebra of both papers, step by step, with sympy.

    Exit status: 0 if every step is confirmed, 1 if one is rejected, 2 for bad input, 3 if one is left open.
    """
    from pybridge.algebra import algebra

    with options.steps("Checking") as on_step:
        report = algebra(step, on_step)
    print_either(report.to_json(), report.to_text(verbose), as_json)
    raise SystemExit(report.exit_code)
