from pathlib import Path

import click

from pybridge.cli import json_option, print_either


@click.command()
@click.argument("folder", type=Path, metavar="DIR")
@click.option("--repository", metavar="URL", help="The library's address; by default git's origin.")
@json_option
def command(folder: Path, repository: str | None, as_json: bool) -> None:
    """Write a site that sets each result beside its Lean statement.

    DIR must be new, empty, or an earlier site. The pages work offline, straight from the folder.
    """
    from pybridge.site import build_site

    site = build_site(folder, repository)
    data = {"index": str(site.index), "results": site.results, "unproved": site.unproved}
    print_either(data, str(site), as_json)
