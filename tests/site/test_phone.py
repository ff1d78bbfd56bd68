"""At 390 px, in a browser that has no system font for mathematics."""

import io
from itertools import pairwise

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

WIDTH = 390
#: What is cut off, not drawn or too small to read, and the text outside formulas and code.
MEASURE = """async (width) => {
    document.querySelectorAll("details").forEach((details) => (details.open = true));
    document.body.offsetWidth;
    await document.fonts.ready;
    const parts = [...document.querySelectorAll("math, .numbers > div, .chart li")];
    const faulty = parts.filter((part) => {
        const box = part.getBoundingClientRect(), last = part.lastElementChild.getBoundingClientRect();
        const frame = part.closest("p, ol, ul, dd, dl, h1, h3").getBoundingClientRect();
        const overflow = Math.max(box.right, last.right) - Math.min(width, frame.right + 6);
        return !box.height || box.left < 0 || overflow > 0;
    });
    const cut = faulty.map((part) => part.textContent);
    const all = (selector) => [...document.querySelectorAll(selector)];
    // Its punctuation is on a line of its own.
    const wrapped = all("math").filter((math) => {
        if (!math.nextSibling) return false;
        const range = new Range();
        range.selectNode(math.nextSibling);
        return range.getBoundingClientRect().left < math.getBoundingClientRect().right - 2;
    });
    const texts = all("a, .chart li, .chart small").filter((part) => part.checkVisibility());
    const small = texts.filter((part) => parseFloat(getComputedStyle(part).fontSize) < 12.5);
    cut.push(...[...wrapped, ...small].map((part) => part.textContent));
    const scrolls = document.documentElement.scrollWidth > width;
    document.querySelectorAll("pre, math, code, svg").forEach((element) => element.remove());
    return [cut, scrolls, document.body.textContent];
}"""


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": WIDTH, "height": 844})
    return page


def test_nothing_is_cut_off_or_too_small_on_any_page(site, phone):
    faults = {}
    samples = [min((site / "source").iterdir()), site / "definition/arbitrary-facts.html"]
    for file in [*site.glob("*.html"), *site.glob("result/*"), *site.glob("worked/*"), *samples]:
        phone.goto(file.as_uri())
        cut, scrolls, prose = phone.evaluate(MEASURE, WIDTH)
        if cut or scrolls or "$" in prose or "\\" in prose:
            faults[file.name] = cut, scrolls
    assert faults == {}


def test_a_root_reaches_down_its_whole_fraction_with_the_shipped_font_and_not_without(site, phone):
    def depth_of_the_sign():
        """How far down the fraction the ink to its left goes, as a share of its height."""
        phone.evaluate("document.fonts.ready")
        root = phone.locator(".statement msqrt").first
        root.scroll_into_view_if_needed()
        whole, fraction = root.bounding_box(), root.locator("mfrac").bounding_box()
        strip = fraction | {"x": whole["x"] + 1, "width": fraction["x"] - whole["x"] - 3}
        inked = imread(io.BytesIO(phone.screenshot(clip=strip)))[:, :, 0].min(axis=1) < 0.7
        return inked.nonzero()[0].max() / len(inked)

    phone.goto((site / "result/good-turing.html").as_uri())
    assert depth_of_the_sign() > 0.85
    # Firefox stretches a sign by itself where the font cannot.
    if phone.context.browser.browser_type.name == "chromium":
        phone.add_style_tag(content="math { font-family: math }")
        assert depth_of_the_sign() < 0.7


def test_a_formula_takes_few_lines_and_keeps_its_left_side_on_the_first(site, phone):
    for id in ("monofact", "monofact-facts", "singleton-bound"):
        phone.goto((site / f"result/{id}.html").as_uri())
        phone.evaluate("document.fonts.ready")
        pieces = phone.locator(".statement .display math").all()
        lefts = [piece.bounding_box()["x"] for piece in pieces]
        assert "≥" in pieces[0].text_content()
        assert sum(after <= before for before, after in pairwise(lefts)) <= 2, id


def test_a_graph_is_a_list_with_every_node(site, phone):
    for id in ("4.4", "arbitrary-facts-lower", "monofact"):
        phone.goto((site / f"result/{id}.html").as_uri())
        expect(phone.locator(".graph").first).to_be_hidden()
        nodes = phone.locator(".graph").first.locator("text").all_text_contents()
        assert set(phone.locator(".graph-list").first.locator("a:visible").all_inner_texts()) == set(nodes)
