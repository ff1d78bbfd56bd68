import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from pybridge.check import check, driver
from pybridge.check.memory import Memory
from pybridge.lean.library import Library

FILE = """\
[[claims]]
name = "true"
claim = "K >= 4 -> K^2 <= K^3/4"

[[claims]]
name = "false"
claim = "4.2"
drop = "regular-facts"
expect = "refuted"
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("INNOVATION_CERTIFICATES", str(tmp_path / "certificates"))
    (tmp_path / "claims.toml").write_text(FILE)
    return tmp_path / "claims.toml"


def reused(file):
    return [each.reused for each in check(str(file)).claims]


def test_verdicts_exit_codes_and_reruns(file, innovation):
    run = innovation("check", file, "--json")
    claims = json.loads(run.stdout)["claims"]
    assert run.exit_code == 0
    assert [(c["name"], c["verdict"], c["certified"], c["reused"]) for c in claims] == [
        ("true", "proved", True, False),
        ("false", "refuted", True, False),
    ]
    assert claims[1]["witness"]["omega"] >= 2
    assert innovation("check", file).stdout == f"{check(file)}\n"

    file.write_text(FILE.replace('"refuted"', '"proved"').replace("K^2 <=", "K²  ≤"), "utf-8")
    assert reused(file) == [True, True]
    run = innovation("check", file)
    assert (run.exit_code, "refuted, EXPECTED proved" in run.stdout) == (1, True)

    file.write_text(FILE.replace("K^3/4", "K^3/3"))
    certificate = check(file)["false"].certificate
    times = certificate.stat()
    certificate.write_text(certificate.read_text("utf-8").replace("theorem", "axiom  "), "utf-8")
    os.utime(certificate, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert reused(file) == [True, False]


def test_a_verdict_is_forgotten_when_the_library_under_it_changes(tmp_path):
    (tmp_path / "Innovation").mkdir()
    for name in ("lakefile.lean", "lake-manifest.json", "lean-toolchain", "Innovation/B.lean"):
        (tmp_path / name).write_text("")
    (tmp_path / "Innovation/A.lean").write_text("import Innovation.B")
    (tmp_path / "proof.lean").write_text("import Innovation.A")
    report = {"certificate": str(tmp_path / "proof.lean")}
    Memory(Library(tmp_path)).keep("question", report, "text")
    assert Memory(Library(tmp_path)).recall("question") == (report, "text")
    (tmp_path / "Innovation/B.lean").write_text("-- changed")
    assert Memory(Library(tmp_path)).recall("question") is None


def test_a_crash_or_a_timeout_costs_one_verdict(file, monkeypatch):
    real = driver.prove
    monkeypatch.setattr(
        driver, "prove", lambda claim, **rest: real(claim, **rest) if claim.assumptions else 1 / 0
    )
    # Only an irrational number refutes this claim, so no engine can settle it.
    extra = '[[claims]]\nname = "{}"\nclaim = "delta^2 != 2"\nexpect = "unknown"\n{}\n'
    file.write_text(extra.format("crash", "assume = []") + extra.format("slow", "timeout = 0.2") + FILE)
    result = check(file)
    assert [each.summary for each in result.claims] == ["FAILED", "unknown", "proved", "refuted"]
    assert not result.ok
    assert "ZeroDivisionError" in result["crash"].to_json()["error"]


def test_ctrl_c_keeps_what_is_done(file):
    entry = '[[claims]]\nname = "{0}"\nclaim = "K >= 4 -> K^2 <= {0}*K^3"\n'
    file.write_text("".join(map(entry.format, range(1, 200))))
    command = [sys.executable, "-m", "pybridge", "check", file, "--json", "--jobs", "1"]
    with psutil.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as run:
        while len(list(file.parent.glob("certificates/*.lean"))) < 2:
            assert run.poll() is None
            time.sleep(0.05)
        children = run.children(recursive=True)
        run.send_signal(signal.SIGINT)
        report = json.loads(run.communicate()[0])
    assert run.returncode == 130
    assert (report["claims"][0]["verdict"], report["unfinished"][-1]) == ("proved", "199")
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(children, timeout=5)[1])
    file.write_text(entry.format(1))
    assert reused(file) == [True]
