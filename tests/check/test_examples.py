"""The examples run as a user would run them."""

import shutil
from pathlib import Path

import nbformat
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_notebook_runs_with_its_claims_file_and_shows_formulas(tmp_path):
    shutil.copy(EXAMPLES / "claims.toml", tmp_path)
    notebook = nbformat.read(EXAMPLES / "variants.ipynb", as_version=4)
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": str(tmp_path)}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output.data for output in outputs if output.output_type == "execute_result"]
    assert ["$" in each["text/markdown"] for each in shown] == [True] * 7
    assert ["|---|" in each["text/markdown"] for each in shown] == [
        False,
        False,
        True,
        True,
        False,
        True,
        False,
    ]
    assert shown[0]["text/plain"].startswith("proved\n")
    assert shown[4]["text/plain"].startswith("best c = max(0, 1 - r*k/u)\n")
    assert "4 proved, 4 refuted" in shown[5]["text/plain"]
