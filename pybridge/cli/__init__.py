"""The `innovation` command.

Each public module here defines one subcommand, as `command`. Start-up time matters, so a module imports
its machinery inside the command's body.
"""

import importlib
import json
import pkgutil
from typing import Any, NoReturn, cast

import click

from pybridge.cli._failures import reported, usable_streams
from pybridge.digits import any_length
from pybridge.version import VERSION

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def conclude(result: Any, as_json: bool, exit_code: int = 0) -> NoReturn:
    """Prints the result, by its `to_json` or its `to_text`, and ends the command."""
    click.echo(json.dumps(result.to_json(), indent=2) if as_json else result.to_text())
    raise SystemExit(exit_code)


def print_either(data: object, text: str, as_json: bool) -> None:
    """For a command that has no class of results."""
    click.echo(json.dumps(data, indent=2) if as_json else text)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return cast(click.Command, importlib.import_module(f"{__name__}.{cmd_name}").command)

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        usable_streams()
        # A usage error comes before the subcommand has read its own flag.
        as_json = "--json" in args
        with reported(as_json):
            ctx = super().make_context(info_name, args, parent, **extra)
        ctx.meta["as_json"] = as_json
        return ctx

    def invoke(self, ctx: click.Context) -> Any:
        with reported(ctx.meta["as_json"]), any_length():
            return super().invoke(ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION)
def main() -> None:
    """Refute, prove, measure and cite lower bounds on hallucination in language models."""
