"""Machines on which Lean cannot run, and clones with other line ends."""

import shutil
import subprocess
import sys

import pytest

from pybridge.errors import InnovationError
from pybridge.lean import sources
from pybridge.lean.check import check_source
from pybridge.lean.library import library


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_too_little_address_space_is_named_as_the_cause():
    library().build(["Innovation.Prover"])
    command = [sys.executable, "-m", "pybridge", "prove", "g(H) <= 2", "--assume", "none"]
    limited = ["bash", "-c", 'ulimit -v 3000000; exec "$@"', "bash", *command]
    run = subprocess.run(limited, capture_output=True, text=True)
    assert run.returncode == 5 and "failed to create thread" in run.stderr and "ulimit -v" in run.stderr


def test_windows_line_ends_do_not_make_the_catalogue_stale(tmp_path):
    shutil.copytree(sources.SOURCES / "Innovation", tmp_path / "Innovation")
    for name in sources.CONFIGURATION:
        shutil.copy(sources.SOURCES / name, tmp_path)
    before = sources.catalogue_digest(tmp_path, "results")
    for file in filter(lambda path: path.is_file(), list(tmp_path.rglob("*"))):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert sources.catalogue_digest(tmp_path, "results") == before


def test_windows_is_pointed_to_wsl(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(InnovationError, match="WSL"):
        check_source("example : True := trivial")
