import click

from pybridge.cli import json_option, print_either


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Export the catalogue from Lean again, in a clone."""
    from pybridge.lean.checkout import write_catalogue

    count = len(write_catalogue().results)
    text = f"Exported {count} results to pybridge/catalogue/catalogue.json."
    print_either({"results": count}, text, as_json)
