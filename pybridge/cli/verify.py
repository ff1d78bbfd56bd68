import click

from pybridge.cli import json_option, print_json


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Check every proof of the Lean library.

    Builds with warnings as errors, audits the axioms of every declaration, replays the proofs with
    leanchecker, and compares the statements with the lock. Exits with 1 if any of that fails. Inside a
    clone it checks that clone.
    """
    from pybridge.lean.verify import verify

    verification = verify()
    if as_json:
        checks = [{"name": c.name, "ok": not c.problems, "problems": c.problems} for c in verification.checks]
        print_json({"ok": verification.ok, "root": str(verification.root), "checks": checks})
    else:
        click.echo(verification)
    raise SystemExit(0 if verification.ok else 1)
