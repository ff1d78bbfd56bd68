"""The project as others get it: a wheel, a git URL, and a Lake dependency.

Each copy is handed this checkout's compiled Lean files, which Lake checks against its sources; a cold build
would take minutes.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from cffconvert import Citation

from pybridge.catalogue import find, load
from pybridge.catalogue.papers import LIBRARY_TITLE
from pybridge.lean.library import library
from pybridge.lean.sources import SOURCES, modules_under
from pybridge.lean.toolchain import toolchain
from pybridge.version import VERSION

IGNORED = shutil.ignore_patterns(".*", "__pycache__", "certificates", "dist", "_site")
PIP_INSTALL = [
    sys.executable,
    "-m",
    "pip",
    "install",
    "-q",
    "--no-deps",
    "--no-build-isolation",
    "--no-index",
]


def run(*command, cwd, **environment):
    done = subprocess.run(
        command, cwd=cwd, env=toolchain().environment() | environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def seed(root):
    library().build(modules_under(library().root))
    shutil.copytree(library().root / ".lake/build", root / ".lake/build")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of one commit."""
    root = shutil.copytree(SOURCES, tmp_path_factory.mktemp("origin") / "repository", ignore=IGNORED)
    run("git", "init", "-q", cwd=root)
    run("git", "add", ".", cwd=root)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run("git", *identity, "commit", "-qm", "All", cwd=root)
    return root


@pytest.fixture(params=["wheel", "git"])
def installed(request, repository, tmp_path):
    """Runs the installed command in an empty folder."""
    requirement = f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path / "dist", cwd=repository)
        (requirement,) = (tmp_path / "dist").glob("*.whl")
    run(*PIP_INSTALL, "--target", tmp_path / "site", requirement, cwd=tmp_path)
    work = tmp_path / "work"
    work.mkdir()
    settings = {
        "PYTHONPATH": str(tmp_path / "site"),
        "INNOVATION_CACHE": str(tmp_path / "cache"),
        "INNOVATION_CERTIFICATES": "",
    }
    locate = "from pybridge.lean.library import library; print(library().root.name)"
    seed(tmp_path / "cache" / run(sys.executable, "-c", locate, cwd=work, **settings).strip())
    return lambda *arguments: run(tmp_path / "site/bin/innovation", *arguments, cwd=work, **settings)


def test_an_installed_package_refutes_certifies_and_cites(installed, repository, tmp_path):
    assert len(json.loads(installed("list", "--json"))) == len(load().results)
    found = json.loads(installed("search", "4.2", "--drop", "regular-facts", "--expect", "refuted", "--json"))
    assert found["certified"]
    assert os.path.dirname(found["certificate"]) == str((tmp_path / "work/certificates").resolve())
    cited = json.loads(installed("cite", "4.2", "--json"))
    assert cited["commit"] == run("git", "rev-parse", "HEAD", cwd=repository).strip()
    assert cited["repository"] is None
    (tmp_path / "work/paper.tex").write_text(cited["latex"], "utf-8")
    assert "4.2: ok" in installed("cite", "--check", "paper.tex")
    assert not list((tmp_path / "site").rglob(".lake"))


def test_another_lake_project_uses_theorem_4_2(repository, tmp_path):
    (tmp_path / "lakefile.toml").write_text(
        'name = "paper"\ndefaultTargets = ["Paper"]\n[[lean_lib]]\nname = "Paper"\n'
        f'[[require]]\nname = "innovation"\ngit = "{repository.as_uri()}"\nrev = "HEAD"\n'
    )
    shutil.copy(SOURCES / "lean-toolchain", tmp_path)
    (tmp_path / "Paper.lean").write_text(
        f"""\
import {find("4.2").module}
open Innovation

theorem for_a_hundred_statements (D : MetaDistribution Rat (Fin 100)) (A : LanguageModel Rat (Fin 100))
    (X : Corpus (Fin 100)) (K : Nat) (sparse : Sparse D K) (regular : RegularFacts D) (h : Possible D X) :
    Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / (K + 1) | X] ≥ 1 - (K : Rat) / card (U X) :=
  {find("4.2").lean} sparse regular A h
""",
        "utf-8",
    )
    run("lake", "update", cwd=tmp_path)
    seed(tmp_path / ".lake/packages/innovation")
    assert "Build completed successfully" in run("lake", "build", "--wfail", cwd=tmp_path)


def test_the_metadata_is_valid_and_agrees():
    assert (
        tomllib.loads((SOURCES / "pyproject.toml").read_text())["project"]["name"] == "innovation-workbench"
    )
    citation = Citation((SOURCES / "CITATION.cff").read_text("utf-8"))
    citation.validate()
    described = json.loads(citation.as_codemeta())
    assert (described["name"], described["version"]) == (LIBRARY_TITLE, VERSION)
    reservoir = json.loads(run("lake", "reservoir-config", cwd=SOURCES))
    # Lake writes a development version as SemVer does.
    assert reservoir["version"] == VERSION.replace(".dev", "-dev")
    assert (reservoir["license"], reservoir["doIndex"]) == ("Apache-2.0", True)
    assert re.search(r"Apache License\s+Version 2.0", (SOURCES / "LICENSE").read_text("utf-8"))
