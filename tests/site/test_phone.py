"""At 390 px, in a Chromium that has no system font for mathematics."""

import io

import pytest
from matplotlib.image import imread

WIDTH = 390
#: What reaches past the screen or its own box, what is not drawn, and the text outside formulas and code.
MEASURE = """async (width) => {
    document.querySelectorAll("details").forEach((details) => (details.open = true));
    document.body.offsetWidth;
    await document.fonts.ready;
    const parts = [...document.querySelectorAll("math:not(math math), .numbers > div")];
    const faulty = parts.filter((part) => {
        const box = part.getBoundingClientRect(), last = part.lastElementChild.getBoundingClientRect();
        const frame = part.closest("p, li, dd, dl, h1, h3").getBoundingClientRect();
        const overflow = Math.max(box.right, last.right) - Math.min(width, frame.right + 6);
        return !box.height || box.left < 0 || overflow > 0;
    });
    const cut = faulty.map((part) => part.textContent);
    const scrolls = document.documentElement.scrollWidth > width;
    document.querySelectorAll("pre, math, code, svg").forEach((element) => element.remove());
    return [cut, scrolls, document.body.textContent];
}"""


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": WIDTH, "height": 844})
    return page


def test_no_formula_is_cut_off_on_any_page(site, phone):
    faults = {}
    samples = [min((site / "source").iterdir()), site / "definition/arbitrary-facts.html"]
    for file in [*site.glob("*.html"), *(site / "result").iterdir(), *samples]:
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
    assert depth_of_the_sign() > 0.9
    phone.add_style_tag(content="math { font-family: math }")
    assert depth_of_the_sign() < 0.7


def test_a_graph_opens_on_its_result(site, phone):
    for id in ("4.4", "arbitrary-facts-lower", "monofact"):
        phone.goto((site / f"result/{id}.html").as_uri())
        phone.get_by_text("With the lemmas").click()
        phone.wait_for_function(
            """() => [...document.querySelectorAll(".graph .current")].every((node) => {
                const box = node.getBoundingClientRect();
                return box.left >= 0 && box.right <= innerWidth;
            })""",
            timeout=5000,
        )
