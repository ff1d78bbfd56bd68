"""A new shorthand, or a new named assumption, is one entry and no other edit."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHORTHAND = 'Definition("recall", "g(F & U)", Spelling("the mass on unseen facts")),'
ASSUMPTION = 'Assumption("half-known", "forall y in U: Pr[y in F] <= 1/2", Spelling("no likely fact")),'


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs the command of a copy of the package that has those two entries."""
    root = tmp_path_factory.mktemp("edited")
    shutil.copytree(ROOT / "pybridge", root / "pybridge")
    for each in ROOT.iterdir():
        if each.name.startswith(("Innovation", "lake", "lean-", ".lake", "statements")):
            (root / each.name).symlink_to(each)
    file = root / "pybridge/models/corpus/definitions.py"
    text = file.read_text("utf-8").replace("definitions=(\n", f"definitions=({SHORTHAND}\n")
    file.write_text(text.replace("ASSUMPTIONS = (\n", f"ASSUMPTIONS = ({ASSUMPTION}\n"), "utf-8")

    def command(*arguments):
        environment = os.environ | {"PYTHONPATH": str(root)}
        words = [sys.executable, "-m", "pybridge", *arguments]
        return subprocess.run(words, cwd=root, env=environment, capture_output=True, text=True, check=False)

    return command


def test_show_prints_the_definitions(run, innovation):
    assert "g(F & U)" in run("show", "recall").stdout
    assert "Pr[y in F] <= 1/2" in run("show", "Half known").stdout
    assert innovation("show", "recall").exit_code == 2


def test_they_are_searched_certified_and_cited(run):
    found = json.loads(run("search", "E[recall] <= g(U)/3", "--assume", "half-known", "--json").stdout)
    assert (found["verdict"], found["certified"]) == ("refuted", True)
    assert "Pr[p ~ D, F p y | X] ≤ 1 / 2" in Path(found["certificate"]).read_text("utf-8")
    cited = run("cite", found["certificate"])
    text = cited.stdout.replace(r"\allowbreak{}", "")
    assert cited.returncode == 0 and "half-known" in text and r"g(F \cap U)" in text


def test_the_assumption_is_not_taken_for_another(run):
    assert run("prove", "E[recall] <= g(U)/2", "--assume", "half-known").returncode == 0
    assert run("search", "4.2", "--assume", "sparse,half-known", "--no-certify").returncode == 1


def test_stored_work_that_declares_the_new_name_keeps_its_meaning(run):
    stored = ROOT / "tests/cite/format-2"
    assert run("cite", "--check", stored / "appendix.md").returncode == 0
    assert run("check", stored / "claims.toml").returncode == 0
    assert run("prove", "recall <= 1").returncode == 0
    assert run("prove", "recall <= 1", "--param", "recall").returncode == 1
