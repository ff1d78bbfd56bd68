from pathlib import Path

import click

from pybridge.cli import json_option, print_json


@click.command()
@click.argument("names", nargs=-1, metavar="[ID | CERTIFICATE.lean]...")
@click.option(
    "--format",
    "style",
    type=click.Choice(["latex", "markdown", "bibtex", "document"], case_sensitive=False),
    default="latex",
    show_default=True,
    help="latex includes the BibTeX; document is a whole paper.",
)
@click.option("--markdown", is_flag=True, help="Short for --format markdown.")
@click.option("--repository", metavar="URL", help="The library's address; by default git's origin.")
@click.option(
    "--check", "paper", type=Path, metavar="PAPER", help="Check the citations in a .tex or .md file."
)
@click.option("--allow-edits", is_flag=True, help="With --check, accept statements that you have reworded.")
@click.option("--allow-unread", is_flag=True, help="With --check, accept inputs that cannot be read.")
@json_option
def command(
    names: tuple[str, ...],
    style: str,
    markdown: bool,
    repository: str | None,
    paper: Path | None,
    allow_edits: bool,
    allow_unread: bool,
    as_json: bool,
) -> None:
    """Print results or certificates for a paper, or check a paper's citations.

    With --check, exits with 1 if a cited statement is gone, has changed, or was edited in the paper, or if a
    part of the paper cannot be read.
    """
    from pybridge.cite import cite

    if paper is not None:
        if names:
            raise click.UsageError("--check takes one paper, and no ids")
        raise SystemExit(0 if _report(paper, allow_edits, allow_unread, as_json) else 1)
    cited = cite(names, repository)
    if as_json:
        print_json(cited.to_json())
        return
    style = "markdown" if markdown else style
    click.echo(cited.latex_with_bibtex if style == "latex" else getattr(cited, style), nl=False)


def _report(paper: Path, allow_edits: bool, allow_unread: bool, as_json: bool) -> bool:
    from pybridge.cite import check_paper

    findings = check_paper(paper, allow_edits, allow_unread)
    ok = all(finding.ok for finding in findings)
    if as_json:
        print_json({"ok": ok, "citations": [vars(finding) for finding in findings]})
    else:
        for finding in findings:
            click.echo(f"{finding.place}: {finding.id}: {finding.status}: {finding.detail}")
    return ok
