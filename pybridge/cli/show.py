import click

from pybridge.cli import conclude, json_option, print_json


@click.command()
@click.argument("name", metavar="ID|NAME", nargs=-1, required=True)
@json_option
def command(name: tuple[str, ...], as_json: bool) -> None:
    """Show a result, in words and in Lean; or what a name of the claim language means.

    \b
      innovation show 4.2
      innovation show regular-facts
    """
    from pybridge.models.glossary import look_up

    if entry := look_up(" ".join(name)):
        conclude(entry, as_json)
    from pybridge.lean.current import current

    catalogue = current()
    result = catalogue.find(" ".join(name))
    if as_json:
        print_json(vars(result) | {"forms": [vars(form) for form in catalogue.forms(result)]})
        return
    from pybridge.catalogue.text import describe

    click.echo(describe(result, catalogue))
