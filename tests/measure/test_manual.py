"""Every command and program in the manual runs."""

import gzip
import re
import runpy
import shlex
from pathlib import Path

import pytest

from pybridge.measure import Setting, measure

PAGE = (Path(__file__).parents[2] / "docs" / "measure.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("INNOVATION_CACHE", str(tmp_path))
    write("corpus.txt", "Bree\nDale\n")
    write("generations.txt", "Bree\nZed\n")
    write("shards/0.jsonl.gz", gzip.compress(b'{"text": "Bree"}'))
    write("samples.csv", "prompt,reply\nWhere?,Bree\nWhere else?,Zed\n")
    write("train.jsonl", '{"prompt": "Where?", "completion": "Bree"}\n' * 2)


@pytest.mark.parametrize("block", blocks("sh"))
def test_the_commands(block, run, request):
    if "--semantic" in block:
        request.getfixturevalue("model_folder")
    if "--judge" in block:
        address = request.getfixturevalue("server").address
        block = block.replace("http://localhost:8000/v1", f"{address} --judge-answers answers.jsonl")
    for line in block.replace("\\\n", "").splitlines():
        assert run(*shlex.split(line.removeprefix("innovation measure"))).stdout.startswith(
            "1 of 2 generations"
        )


@pytest.mark.parametrize("block", blocks("python"))
def test_the_programs(block, write, capsys):
    runpy.run_path(str(write("program.py", block)))
    assert "1 of 2 generations" in capsys.readouterr().out


def test_the_table_of_the_papers_reviews(shared):
    folder, setting = shared / "data" / "reviews", Setting(1e15, 1e6)
    rows = re.findall(r"^\| (\d) \| (\d+) \| (\S+) \| (\S+) \[(\S+), (\S+)\] \| (\S+) \|", PAGE, re.MULTILINE)
    assert len(rows) == 6
    for n, *printed in rows:
        novel, rate, estimate, low, high, bound = map(float, printed)
        files, labels = (
            (folder / "corpus.txt", folder / "generations" / f"n{n}.txt"),
            folder / "labels" / "human.csv",
        )
        plain, audited = (
            measure(*files, setting=setting),
            measure(*files, setting=setting, labels=labels, audit=50),
        )
        assert (plain.innovation.count, measure(*files, labels=labels).hallucination.rate) == (novel, rate)
        assert audited.hallucination.rate == pytest.approx(estimate, abs=0.00051)
        assert low <= audited.hallucination.ci[0] <= audited.hallucination.ci[1] <= high
        assert [each.lower_bound for each in plain.bounds if each.id == "4.1"] == [
            pytest.approx(bound, abs=0.001)
        ]
        assert audited.regularity[0].p_value < 1e-8
        assert {each.status for each in audited.bounds} == {"withdrawn"}
