"""The manual stays short, and what its prose names exists."""

import importlib
import pkgutil
import re

import pytest

from pybridge.catalogue import load
from pybridge.cli import main
from tests.docs.blocks import FENCED, PAGES, ROOT

README, CHANGELOG, *MANUAL = PAGES
each_current_page = pytest.mark.parametrize("page", [README, *MANUAL], ids=lambda page: page.name)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_manual_is_short():
    assert len(MANUAL) <= 12
    assert sum(len(page.read_text("utf-8").split()) for page in MANUAL) <= 16_000


def test_the_readme_names_every_page():
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in prose(README)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_sources_point_at_pages_that_exist():
    folders = ("pybridge", "Innovation", "benchmarks", "examples", ".github")
    kinds = {".py", ".lean", ".html", ".toml", ".yml"}
    files = [x for folder in folders for x in (ROOT / folder).rglob("*") if x.suffix in kinds]
    texts = (file.read_text("utf-8") for file in [*files, ROOT / "formalization.yaml"])
    named = {name for text in texts for name in re.findall(r"\bdocs/[\w-]+\.md", text)}
    assert named and [name for name in named if not (ROOT / name).exists()] == []


def test_every_flag_that_is_named_exists():
    commands = [main.get_command(None, name) for name in main.list_commands(None)]
    flags = {flag for each in commands for x in each.params for flag in (*x.opts, *x.secondary_opts)}
    spans = (span for page in PAGES for span in re.findall(r"`([^`]+)`", prose(page)))
    named = {flag for span in spans if "python -m" not in span for flag in re.findall(r"--[a-z][\w-]*", span)}
    assert named - flags == {"--help"}


@each_current_page
def test_every_python_name_exists(page):
    for name in re.findall(r"(?:`|-m )((?:pybridge|benchmarks)(?:\.\w+)+)", prose(page)):
        pkgutil.resolve_name(name)


def test_the_guide_to_the_results_names_real_ids():
    guide = prose(ROOT / "docs/results.md").partition("## Where to start")[2].partition("## Citing")[0]
    ids = set(re.findall(r"`([^`]+)`", guide)) - {"sharpen"}
    assert ids and [id for id in ids if load().get(id) is None] == []


def test_each_benchmark_is_in_the_manual_and_needs_only_the_clone():
    manual = "".join(map(prose, MANUAL))
    for script in (ROOT / "benchmarks").glob("*.py"):
        source = script.read_text("utf-8")
        assert "__main__" not in source or f"python -m benchmarks.{script.stem}" in manual
        assert "../shared" not in source
        importlib.import_module(f"benchmarks.{script.stem}")
