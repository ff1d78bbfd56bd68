"""Only the authors' own slips are called corrections, and the README says no more than the theorems."""

import re
from pathlib import Path

import pytest

from pybridge.catalogue import find, load

ROOT = Path(__file__).parents[2]
SLIPS = {"rate", "mass-removed", "one-sided", "no-innovation", "union-bound"}
RENAMED = re.findall(
    r"\| `(erratum-\S+)` \| `(\S+)` \| `(\S+)` \|", (ROOT / "CHANGELOG.md").read_text("utf-8")
)
BLAME = re.compile(r"errat|correct(s|ed|ion)", re.IGNORECASE)


def test_the_five_slips_are_the_corrections_among_the_first_releases_entries(innovation):
    assert len(RENAMED) == 17
    for slip in SLIPS:
        assert find(f"erratum-{slip}").standing == "erratum"
        assert "corrects a sentence" in innovation("show", f"erratum-{slip}").stdout


@pytest.mark.parametrize(("old", "new", "theorem"), RENAMED)
def test_a_renamed_entry_has_no_alias_and_blames_nobody(innovation, old, new, theorem):
    assert load().get(old) is None
    assert find(new).lean == f"Innovation.{theorem}"
    assert not BLAME.search(innovation("show", new).stdout + innovation("cite", new).stdout)


def test_only_an_erratum_is_named_as_one():
    for result in load().results:
        named = bool(BLAME.search(f"{result.id} {result.kind} {result.title} {result.lean} {result.module}"))
        assert named == (result.standing == "erratum"), result.id


def test_theorem_4_2_has_no_errata(innovation):
    assert not BLAME.search(innovation("show", "4.2").stdout)


def test_what_the_authors_assume_is_no_departure():
    assert not [text for text in find("A.2").departures if r"r \ge 1" in text]
    for id in ("reduction", "reduction-unprompted", "multiple-choice", "arbitrary-facts-lower"):
        assert not [text for text in find(id).departures if re.search("finite|nonempty", text)]


@pytest.mark.parametrize("id", ["symmetry", "weaker-assumptions"])
def test_a_title_keeps_finite_support(id):
    assert "FiniteSupport" in find(id).signature
    assert "finite support" in find(id).title


def rows_of_the_readme():
    for row in re.findall(
        r"^\| `([\dB]\.\d)` \|(.*g\(H\).*|.*p\(U\).*)\|$",
        (ROOT / "README.md").read_text("utf-8"),
        re.MULTILINE,
    ):
        id, cells = row[0], [cell.strip() for cell in row[1].split("|")]
        yield pytest.param(id, *cells[:3], id=id)
        yield pytest.param(f"{id}-sharp", *cells[3:6], id=f"{id}-sharp")


@pytest.mark.parametrize(("id", "event", "confidence", "condition"), list(rows_of_the_readme()))
def test_each_row_of_the_readme_holds_as_it_stands(innovation, id, event, confidence, condition):
    claim = f"{condition or '1 = 1'} -> Pr[{event}] >= {confidence}"
    meanings = {"Δ": "(p(U) - min(Mis, (o+1)*TV))", "η": "(k/(δu))", "δu": "δ*u", r"\bk\b": "(K - o)"}
    for letter, meaning in (meanings | {r"\bo\b": "|O|", r"\bu\b": "|U|"}).items():
        claim = re.sub(letter, meaning, claim)
    sizes = ("--omega", 1000, "--seen", 2, "--sparsity", 5)
    run = innovation(
        "search", claim, "--assume", ",".join(find(id).assumes) or "none", "--no-certify", *sizes
    )
    assert run.stdout.startswith("holds-in-scope"), run.output


@pytest.mark.parametrize(
    ("id", "words"),
    [("monofact", "Due in substance to Kalai and Vempala"), ("pinsker", "A classical result")],
)
def test_a_known_result_is_not_called_the_librarys_own(innovation, id, words):
    assert words in innovation("show", id).stdout


@pytest.mark.parametrize(
    ("id", "key"),
    [
        ("binary-grading", "kalai2025why"),
        ("erratum-penalty", "kalai2025why"),
        ("reduction", "kalai2026evaluating"),
    ],
)
def test_what_was_seen_only_in_the_preprint_cites_the_preprint(innovation, id, key):
    assert set(re.findall(r"kalai\d+\w+", innovation("cite", id).stdout)) == {key}
