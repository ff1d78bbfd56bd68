"""A failure is never taken for a verdict, and loses nothing."""

import json
import os
import subprocess
import sys

import pytest

from pybridge import proving
from pybridge.errors import BadInput
from pybridge.lean.check import Checked, Message
from pybridge.prove import prove
from pybridge.search import search
from pybridge.sharpen import sharpen
from pybridge.solver import worker

COMMAND = [sys.executable, "-m", "pybridge"]
TINY = ["--omega", "3", "--seen", "1", "--sparsity", "2"]
SIZE = {"omega": 3, "seen": 1, "sparsity": 2}


@pytest.mark.parametrize("arguments", [["search", "g(H) >= 0", *TINY], ["--help"]])
def test_a_closed_pipe_is_no_verdict(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.parametrize(("claim", "status", "start"), [("g(H) >= 0", 0, b"holds"), ("g(H) >=", 2, b"")])
def test_a_closed_stderr_changes_nothing(claim, status, start):
    closing = ["sh", "-c", 'exec "$@" 2>&-', "sh"]
    run = subprocess.run([*closing, *COMMAND, "search", claim, *TINY], stdout=subprocess.PIPE)
    assert (run.returncode, run.stdout[:5]) == (status, start)


def test_output_is_utf8_whatever_the_locale(innovation):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run([*COMMAND, "show", "4.2"], env=environment, capture_output=True)
    assert run.returncode == 0 and "Ω" in run.stdout.decode()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["search", "g(H) >"], "ends too early"),
        (["search"], "Missing argument"),
        (["search", "K > 0", "--timeout", "soon"], "--timeout"),
        (["prove", "K > 0", "--omga", "4"], "--omga"),
        (["show", "99.9"], "99.9"),
        (["serch"], "serch"),
        ([], "--json"),
    ],
)
def test_with_json_a_failure_is_json(innovation, arguments, words):
    run = innovation(*arguments, "--json")
    assert run.exit_code == 2 and list(report := json.loads(run.stdout)) == ["error"]
    assert words in report["error"]


@pytest.mark.parametrize(("error", "status"), [(ZeroDivisionError(), 5), (KeyboardInterrupt(), 130)])
def test_a_crash_is_no_verdict(innovation, monkeypatch, error, status):
    def crash():
        raise error

    monkeypatch.setattr(worker, "start", crash)
    run = innovation("search", "K > 0", "--json", "--expect", "refuted")
    assert (run.exit_code, list(json.loads(run.stdout))) == (status, ["error"])


@pytest.mark.parametrize("flag", ["output", "starter"])
@pytest.mark.parametrize("name", ["", "mine.lean", "mine.lean/inner.lean", "x" * 300])
def test_an_unusable_file_is_noticed_before_the_work(tmp_path, flag, name):
    (tmp_path / "mine.lean").write_text("my work")
    steps = []
    with pytest.raises(BadInput, match=f"--{flag}"):
        prove("3.2", on_step=steps.append, **{flag: tmp_path / name})
    with pytest.raises(BadInput, match="--output"):
        search("g(H) > 0", on_step=steps.append, output=tmp_path / name)
    assert steps == [] and (tmp_path / "mine.lean").read_text() == "my work"


def test_paths_may_be_text_and_a_proof_is_never_lost(tmp_path):
    proof, refutation, plot = (str(tmp_path / name) for name in ("a.lean", "b.lean", "c.svg"))
    assert str(prove("3.2", output=proof).certificate) == proof
    with pytest.raises(BadInput, match="kept as") as refusal:
        prove("3.2", output=proof, name="another")
    with open(str(refusal.value).rpartition("kept as ")[2], encoding="utf-8") as kept:
        assert "theorem another" in kept.read()
    assert str(search("g(H) > 0", **SIZE, output=refutation).certificate) == refutation
    sharpen("g(H) <= c", **SIZE, certify=False, plot=plot)
    assert "<svg" in (tmp_path / "c.svg").read_text()


def test_json_takes_numbers_of_any_length():
    limit = sys.get_int_max_str_digits()
    report = search("delta != (10^60)^60 * (10^40)^40", **SIZE, certify=False).to_json()
    assert report["witness"]["params"]["delta"] == "1" + "0" * 5200
    assert sys.get_int_max_str_digits() == limit


def test_a_limit_in_lean_is_not_blamed_on_the_name(monkeypatch):
    """Lean gives up on 95 nested expectations, and says so at the theorem's first line."""
    check = proving.check_source

    def giving_up(source, *arguments, **options):
        if "sum_to_zero" not in source:
            return check(source, *arguments, **options)
        line = next(i for i, text in enumerate(source.splitlines(), 1) if text.startswith("theorem"))
        return Checked((Message("error", line, "maximum number of heartbeats has been reached"),))

    monkeypatch.setattr(proving, "check_source", giving_up)
    result = prove("3.2", refute=False)
    assert result.verdict == "unknown" and "heartbeats" in result.reason
