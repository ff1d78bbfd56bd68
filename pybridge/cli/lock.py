import click

from pybridge.cli import json_option, print_either


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Accept the statements as they are now, in a clone.

    Rewrites statements.lock and the catalogue, and prints what changed.
    """
    from pybridge.lean.checkout import write_lock

    changes = write_lock()
    print_either(
        {"changes": changes}, "\n".join([*changes, f"Locked, with {len(changes)} changes."]), as_json
    )
