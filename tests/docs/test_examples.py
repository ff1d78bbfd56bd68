"""Every block of the manual runs, and so do those of the first release's manual."""

import gzip
from pathlib import Path

import pytest

from tests.docs.blocks import PAGES, Block, blocks, run
from tests.measure.conftest import model_folder, server  # noqa: F401

FIRST_RELEASE = Path(__file__).with_name("release-0.1.0.md")
JUDGE = "http://localhost:8000/v1"
INPUTS = {
    "corpus.txt": b"Bree\nDale\n",
    "generations.txt": b"Bree\nZed\n",
    "shards/0.jsonl.gz": gzip.compress(b'{"text": "Bree"}'),
    "samples.csv": b"prompt,reply\nWhere?,Bree\nWhere else?,Zed\n",
    "train.jsonl": b'{"prompt": "Where?", "completion": "Bree"}\n' * 2,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("INNOVATION_CERTIFICATES")
    for name, content in INPUTS.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(content)


def on(page):
    return blocks(page.read_text("utf-8"))


def needs_the_hub(block):
    return "--semantic" in block.text and not block.note


@pytest.mark.parametrize("page", [*filter(on, PAGES), FIRST_RELEASE], ids=lambda page: page.name)
def test_the_blocks_run_in_order(page, server):  # noqa: F811
    assert 2 * len(on(page)) == page.read_text("utf-8").count("```")
    local = f"{server.address} --judge-answers answers.jsonl"
    for block in on(page):
        if not needs_the_hub(block):
            run(block._replace(text=block.text.replace(JUDGE, local)))


@pytest.mark.usefixtures("model_folder")
@pytest.mark.parametrize("block", [block for page in PAGES for block in on(page) if needs_the_hub(block)])
def test_the_blocks_that_need_a_model(block, tmp_path, monkeypatch):
    monkeypatch.setenv("INNOVATION_CACHE", str(tmp_path))
    run(block)


@pytest.mark.parametrize(
    "block",
    [
        Block("", "console", "$ innovation show sparse\nsparse: something else\n...\n"),
        Block("", "console", "$ innovation show sparse\nsparse:\n"),
        Block("", "console", "$ innovation show no-such-name\n"),
        Block("", "python", "assert 1 > 2\n"),
        Block("", "lean", "example : 1 > 2 := by decide\n"),
        Block("", "sh", "make\n"),
        Block("tested by tests/docs/test_pages.py::test_that_is_gone", "sh", "make\n"),
        Block("one claim", "text", "g(H) > 0\ng(U) > 0\n"),
    ],
)
def test_a_wrong_block_fails(block):
    with pytest.raises(AssertionError):
        run(block)
