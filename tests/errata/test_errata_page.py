import re
from dataclasses import replace
from pathlib import Path

from pybridge.catalogue import find, load
from pybridge.errata import errata_page

DOCS = Path(__file__).parents[2] / "docs"


def page_of(*results):
    return errata_page(replace(load(), results=results))


def test_the_page_is_the_catalogues():
    page = (DOCS / "errata.md").read_text(encoding="utf-8")
    assert page == errata_page(load()), "run: python -m pybridge.errata > docs/errata.md"


def test_every_erratum_appears_once_and_links_to_its_theorem():
    links = re.findall(r"^`(\S+)`, proved as \[`(\S+)`\]\((\S+?)\)", errata_page(load()), re.MULTILINE)
    assert sorted(id for id, _, _ in links) == sorted(
        r.id for r in load().results if r.kind in ("Erratum", "Remark")
    )
    assert links
    for _, theorem, source in links:
        name = theorem.rpartition(".")[2]
        assert re.search(rf"^theorem (\S+\.)?{name}\b", (DOCS / source).read_text("utf-8"), re.MULTILINE)


def test_every_result_that_the_pages_name_exists():
    for page in ("errata.md", "tightness.md"):
        named = set(re.findall(r"`((?:\d|[AB]\.|[a-z]+-)[\w.-]*)`", (DOCS / page).read_text("utf-8")))
        assert named
        assert named <= {result.id for result in load().results}


def test_an_erratum_goes_under_its_own_paper_with_its_notes():
    erratum = replace(find("erratum-rate"), source="kalaiEtAl", notes=("Read $a_i$ for a_j.",))
    page = page_of(erratum, find("4.2"))
    assert re.findall(r"^#{2,3} (.*)", page, re.MULTILINE) == [
        "Kalai, Nachum, Vempala and Zhang",
        "Corrections",
        "Wording and notation",
    ]
    assert page.endswith("- Read $a_i$ for a\\_j.\n")


def test_a_remark_is_not_called_a_correction():
    page = page_of(replace(find("erratum-rate"), kind="Remark", notes=()))
    assert re.findall(r"^### (.*)", page, re.MULTILINE) == ["Remarks"]
