"""Brings table.json, which the site shows, up to date with the catalogue. Run it in a checkout."""

import os
import tempfile
from collections.abc import Sequence

import click

from pybridge import catalogue
from pybridge.hypotheses.settle import settle
from pybridge.hypotheses.table import TABLE_FILE, HypothesisRow, load, questions, to_file_text
from pybridge.lean.certificate import lean_objections
from pybridge.lean.checkout import is_checkout


def rejections(rows: Sequence[HypothesisRow]) -> list[str]:
    """What Lean has against the rows' witnesses, from one run."""
    examples = {row: refutation for row in rows if (refutation := row.refutation)}
    verdicts = zip(examples, lean_objections(list(examples.values())), strict=True)
    return [f"{row.id} without {row.dropped}: {objection}" for row, objection in verdicts if objection]


@click.command(help=__doc__)
@click.option("--again", multiple=True, metavar="ID", help="Settle this result's rows afresh, open ones too.")
def main(again: tuple[str, ...]) -> None:
    if not is_checkout(TABLE_FILE.parents[2]):
        raise click.UsageError("this works only in a checkout")
    known = {row.question: row for row in load() if row.id not in again}
    asked, fresh = list(questions(catalogue.load().results)), []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INNOVATION_CERTIFICATES"] = scratch
        for question in asked:
            if question not in known:
                row = known[question] = settle(question)
                click.echo(f"{row.id} without {row.dropped}: {row.status}", err=True)
                fresh.append(row)
    if rejected := rejections(fresh):
        raise click.ClickException("\n".join(rejected))
    rows = [known[question] for question in asked]
    TABLE_FILE.write_bytes(to_file_text(rows).encode())


if __name__ == "__main__":
    main()
