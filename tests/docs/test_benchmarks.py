"""Each benchmark runs to its end at its smallest size, so that none breaks unseen."""

import subprocess
import sys

import pytest

from tests.docs.blocks import ROOT

SCRIPTS = sorted(script.stem for script in (ROOT / "benchmarks").glob("*.py"))
#: For those that take a size in place of `--quick`.
SMALLEST = {"measure": ["1000"], "reach": ["--group", "search/compared", "--sample", "100"]}


@pytest.mark.parametrize("name", SCRIPTS)
def test_it_prints_a_table(name):
    command = [sys.executable, "-m", f"benchmarks.{name}", *SMALLEST.get(name, ["--quick"])]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    _heading, _rule, *rows = (line for line in done.stdout.splitlines() if line.startswith("|"))
    assert rows
