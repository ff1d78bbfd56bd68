"""In a browser, what a referee who knows no Lean does."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from pybridge.catalogue import find, load
from pybridge.cite import check_paper


@pytest.fixture
def visit(site, page):
    return lambda file: page.goto((site / file).as_uri())


def follow(page, link):
    """The title of the page that it leads to."""
    file = Path(
        url2pathname(
            urlsplit(link.first.evaluate("link => new URL(link.getAttribute('href'), location).href")).path
        )
    )
    return re.search("<h1>(.*)</h1>", file.read_text("utf-8"))[1]


def test_the_notation_leads_to_its_definitions_on_both_sides(visit, page):
    def from_words(text):
        return follow(page, page.locator(".statement [href]").filter(has_text=re.compile(f"^{text}$")))

    def from_lean(text):
        return follow(page, page.locator("pre.lean").get_by_role("link", name=text, exact=True))

    visit("result/4.4-mis.html")
    assert from_words("Regular Facts") == from_lean("RegularFacts") == "Regular Facts"
    assert from_words("Mis") == from_lean("Mis") == "Calibration and miscalibration"
    assert from_words("Pr") == from_lean("Pr[") == "Probability and mean, given the corpus"
    assert from_words("H") == from_lean("H") == "Hallucination rate"
    assert "ordered field" in from_lean("OrderedField")
    assert "whole number" in from_lean("↑")
    assert "axioms" in follow(page, page.locator(".kicker .proved"))
    assert "printed" in follow(page, page.locator(".kicker .printed"))
    assert "chances of failure" in from_words("δ")
    visit("result/arbitrary-facts-lower.html")
    assert from_words("δ") == from_lean("gap") == "Miscalibration δ, at a threshold"
    assert from_words("ln") == from_lean("log") == from_lean("sqrt")
    visit("result/erratum-rate.html")
    assert from_lean("Surely[") == "Probability and mean, given the corpus"
    page.locator(".statement mi[href]", has_text="U").first.click()
    expect(page.locator("h1")).to_have_text("Missing mass")


def test_a_letter_leads_to_what_it_means_in_this_result(visit, page):
    def terms_of(id, letter):
        visit(f"result/{id}.html")
        symbols = page.locator(".statement mi[href]").filter(has_text=re.compile(f"^{letter}$"))
        return {symbol.get_attribute("title") for symbol in symbols.all()}

    assert "Language model" in terms_of("4.2", "g")
    assert terms_of("feedback", "g") == {"Learner with feedback", "Hallucination rate", "Innovation rate"}
    assert terms_of("reduction-nonsense", "err") == {"Rate of invalid responses", "Is-It-Valid error"}
    assert terms_of("good-turing", "N") == set()


def test_the_keyboard_reaches_a_symbol_and_follows_it(visit, page):
    visit("result/4.2.html")
    page.locator(".meaning").click(position={"x": 1, "y": 1})
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.statement mi[title=Sparsity]')"):
            break
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Sparsity")


@pytest.mark.parametrize(("id", "letters"), [("4.4", ["r-Regular", "Δ, ", "η, "]), ("4.5", ["k, ", "Δ, "])])
def test_a_sketch_has_its_letters_defined(visit, page, id, letters):
    visit(f"result/{id}.html")
    page.get_by_text("The terms of this page").click()
    titles = " ".join(page.locator("#terms dt").all_inner_texts())
    assert all(letter in titles for letter in letters)


def test_corrections_stand_apart_from_remarks(visit, page):
    for name, standing in (("Corrections", "erratum"), ("Remarks", "remark")):
        visit("index.html")
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.locator("h1")).to_have_text(name)
        titles = {result.title for result in load().results if result.standing == standing}
        assert set(page.locator("article h3").all_inner_texts()) == titles
        expect(page.locator("main")).to_contain_text("We read the text on arXiv")
    for id in ("4.2", "random-models", "remark-chain"):
        visit(f"result/{id}.html")
        assert not re.search("errat|correct", page.locator("main").text_content(), re.IGNORECASE)


@pytest.mark.parametrize("id", ["4.2", "4.5"])
def test_a_result_leads_to_its_best_form_under_each_set_of_hypotheses(visit, page, id):
    visit(f"result/{id}.html")
    forms = {
        text.split()[1]
        for text in page.locator("#best + p + ul > li > div:first-child > a:first-child").all_inner_texts()
    }
    assert {f"{id}-sharp", f"{id}-sharp-r", f"{id}-symmetric"} <= forms
    assert not forms & {id, "A.3", "4.5-r"}


def test_a_counterexample_states_its_numbers(visit, page):
    visit("result/2.9.html")
    card = page.locator(".cards section").filter(has=page.locator("h3", has_text="Regular Probabilities"))
    assert "δ=1/2" in card.locator("p").first.text_content()
    assert not re.search(r"\d{7}", card.text_content())
    for id in ("reduction", "4.2"):
        visit(f"result/{id}.html")
        expect(page.locator(".cards .chart")).to_have_count(len(find(id).assumes))
    expect(page.locator(".numbers").first).to_contain_text("statement 0")


FIRST_MATCH = {
    "Theorem 2": "result/reduction.html",
    "Theorem 3": "result/arbitrary-facts-lower.html",
    "Observation 1": "result/binary-grading.html",
    "Regular Facts": "definition/regular-facts.html",
    "Good–Turing": "result/good-turing.html",
    "errata": "errata.html",
    "Srivastava": "index.html#dasSrivastava",
    "thm 4.2": "result/4.2.html",
    "Cor. 4.4": "result/4.4.html",
    "b.1": "result/B.1.html",
    "corollary_4_5_sharp": "result/4.5-sharp.html",
    "calibrat": "definition/miscalibration.html",
    "g(H)": "definition/hallucination.html",
    "p(U)": "definition/missing-mass.html",
    "Mis(g,p)": "definition/miscalibration.html",
    "delta": "definition/failure.html",
    "δ": "definition/failure.html",
    "benchmark": "result/binary-grading.html",
    "RAG": "result/retrieval.html",
    "Lemma 1 of the supplement": "result/singleton-rate.html",
    "constructor": None,
}


def test_the_search_puts_the_right_page_first(visit, page):
    visit("index.html")
    found = {}
    for query in FIRST_MATCH:
        page.locator("#search").fill(query)
        found[query] = page.evaluate("document.querySelector('#matches a')?.getAttribute('href')")
    assert found == FIRST_MATCH


def test_the_matches_close_on_escape_and_when_the_focus_leaves(visit, page):
    visit("index.html")
    for leave in (lambda: page.locator("main a").first.focus(), lambda: page.keyboard.press("Escape")):
        page.locator("#search").fill("")
        page.locator("#search").fill("trigram")
        page.evaluate("document.activeElement.blur()")
        expect(page.locator("#matches")).to_be_visible()
        leave()
        expect(page.locator("#matches")).to_be_hidden()


def test_enter_follows_the_first_match_of_a_text_that_has_not_changed(visit, page):
    visit("index.html")
    page.locator("#search").fill("Theorem 4.2")
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(find("4.2").title)


def test_by_keyboard_from_search_to_a_checked_citation(site, page, tmp_path):
    page.goto((site / "index.html").as_uri())
    page.keyboard.press("/")
    page.keyboard.type("4.2")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(find("4.2").title)
    page.wait_for_load_state()
    for _ in range(120):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "Copy LaTeX":
            break
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Copied the LaTeX.")
    expect(page.get_by_role("status")).to_be_empty()
    (tmp_path / "paper.tex").write_text(page.evaluate("navigator.clipboard.readText()"), "utf-8")
    assert [(finding.id, finding.status) for finding in check_paper(tmp_path / "paper.tex")] == [
        ("4.2", "ok")
    ]
