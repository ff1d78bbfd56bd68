import click

from pybridge.cli import json_option, print_json


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the results that the library proves: those of the papers, and then the textbook."""
    from pybridge.lean.current import current

    results = current().results
    if as_json:
        print_json([{"id": result.id, "lean": result.lean, "title": result.title} for result in results])
        return
    from pybridge.catalogue.text import STYLE

    width = max((len(result.id) for result in results), default=0)
    for result in results:
        standing = "textbook" if result.is_textbook else result.standing
        click.echo(f"{result.id:<{width}}  {standing:<9}  {STYLE.prose(result.title)}")
