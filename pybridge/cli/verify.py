import click

from pybridge.cli import conclude, json_option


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
    conclude(verification, as_json, 0 if verification.ok else 1)
