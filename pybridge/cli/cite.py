from pathlib import Path

import click

from pybridge.cli import conclude, json_option, print_either, print_json


@click.command()
@click.argument("names", nargs=-1, metavar="[ID | CERTIFICATE.lean | CLAIMS.toml]...")
@click.option(
    "--format",
    "style",
    type=click.Choice(["latex", "markdown", "bibtex", "document"], case_sensitive=False),
    default="latex",
    show_default=True,
    help="latex includes the BibTeX; document is a whole paper.",
)
@click.option("--markdown", is_flag=True, help="Short for --format markdown.")
@click.option("--sketch", is_flag=True, help="Where you gave no steps, print the prover's.")
@click.option("--repository", metavar="URL", help="The library's address; by default git's origin.")
@click.option(
    "--check", "paper", type=Path, metavar="PAPER", help="Check the citations in a .tex or .md file."
)
@click.option("--allow-edits", is_flag=True, help="With --check, accept statements that you have reworded.")
@click.option("--allow-unread", is_flag=True, help="With --check, accept inputs that cannot be read.")
@click.option("--upgrade", is_flag=True, help="Rewrite certificates of an earlier release; their keys stay.")
@click.option(
    "--run-lean", is_flag=True, help="Run Lean text that this machine did not write. It can run any code."
)
@json_option
def command(
    names: tuple[str, ...],
    style: str,
    markdown: bool,
    sketch: bool,
    repository: str | None,
    paper: Path | None,
    allow_edits: bool,
    allow_unread: bool,
    upgrade: bool,
    run_lean: bool,
    as_json: bool,
) -> None:
    """Print results, certificates or a file of claims for a paper, or check a paper's citations.

    With --check, exits with 1 if a cited statement is gone, has changed, or was edited in the paper, or if a
    part of the paper cannot be read, or a certificate needs --run-lean.
    """
    from pybridge.cite import check_paper, cite

    if paper is not None:
        if names or upgrade:
            raise click.UsageError("--check takes one paper, and nothing to cite or upgrade")
        findings = check_paper(paper, allow_edits, allow_unread, run_lean)
        conclude(findings, as_json, 0 if findings.ok else 1)
    if upgrade:
        _upgrade(names, run_lean, as_json)
        return
    cited = cite(names, repository, sketch=sketch, run_lean=run_lean)
    if cited.left_out:
        click.echo(f"Left out, as neither proved nor refuted: {', '.join(cited.left_out)}", err=True)
    if as_json:
        print_json(cited.to_json())
        return
    style = "markdown" if markdown else style
    click.echo(cited.latex_with_bibtex if style == "latex" else getattr(cited, style), nl=False)


def _upgrade(names: tuple[str, ...], run_lean: bool, as_json: bool) -> None:
    from pybridge.cite.backing import upgrade

    if not names:
        raise click.UsageError("--upgrade takes the files of certificates")
    rewritten = list(map(str, upgrade(names, run_lean)))
    text = "\n".join(f"Rewrote {file}" for file in rewritten) or "Every file is up to date."
    print_either({"rewritten": rewritten}, text, as_json)
