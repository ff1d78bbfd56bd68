import json
import shutil
from fractions import Fraction
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from pybridge.catalogue import find, load
from pybridge.cite import check_paper
from pybridge.errors import BadInput
from pybridge.models.corpus.witness import Block, Part, Witness, WorldClass
from pybridge.site import build_site
from pybridge.site.folder import MANIFEST, write_site
from pybridge.site.picture import Bar, picture_of

PHONE = {"width": 360, "height": 740}


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.links, self.ids = [], set()
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.links += [(tag, value) for name, value in attributes if name in ("href", "src", "xlink:href")]
        self.ids |= {value for name, value in attributes if name == "id"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    built = build_site(tmp_path_factory.mktemp("site"))
    assert built.unproved == ()
    return built.index.parent


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """Fails the test on any console error, failed request or request that is not for a file."""
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    context.close()
    assert faults == []


def test_every_result_is_there_and_no_link_is_dead(site):
    pages = {file: Page(file) for file in site.rglob("*.html")}
    assert {("a", f"result/{result.id}.html") for result in load().results} <= {
        *pages[site / "index.html"].links
    }
    for file, page in pages.items():
        for tag, link in page.links:
            address = urlsplit(link)
            if address.scheme:
                assert (tag, address.scheme) in (("a", "https"), ("a", "http"), ("link", "data"))
                continue
            target = (file.parent / unquote(address.path)).resolve() if address.path else file
            assert target.is_file(), (file, link)
            assert not address.fragment or address.fragment in pages[target].ids, (file, link)


def test_the_graph_follows_the_proofs(site):
    ancestors = {link for _, link in Page(site / "result/4.2.html").links}
    drawing = (site / "result/4.2.html").read_text("utf-8").partition('class="graph"')[2]
    assert "../result/4.2-sharp-r.html" in ancestors
    assert "result/4.2-sharp-r.html" in drawing
    assert "result/4.5.html" not in drawing


def test_formulas_are_drawn_and_every_page_fits_a_phone(site, page):
    page.set_viewport_size(PHONE)
    samples = [min((site / folder).iterdir()) for folder in ("source", "definition")]
    for file in [*site.glob("*.html"), *(site / "result").iterdir(), *samples]:
        page.goto(file.as_uri())
        width, heights, prose = page.evaluate("""() => {
            document.querySelectorAll("details").forEach((details) => (details.open = true));
            const width = document.documentElement.scrollWidth;
            const formulas = [...document.querySelectorAll("math")];
            const heights = formulas.map((formula) => formula.getBoundingClientRect().height);
            document.querySelectorAll("pre, math, code").forEach((element) => element.remove());
            return [width, heights, document.body.textContent];
        }""")
        assert width <= PHONE["width"], file
        assert all(heights), file
        assert "$" not in prose and "\\" not in prose, file


def test_a_fraction_is_stacked(site, page):
    page.goto((site / "result/4.2.html").as_uri())
    top, bottom = (part.bounding_box() for part in page.locator(".statement mfrac > *").all()[:2])
    assert top["y"] + top["height"] <= bottom["y"]


def test_by_keyboard_from_search_to_a_checked_citation(site, page, tmp_path):
    page.goto((site / "index.html").as_uri())
    page.keyboard.press("/")
    page.keyboard.type("4.2")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(find("4.2").title)
    page.wait_for_load_state()
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "Copy the citation":
            break
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Copied.")
    (tmp_path / "paper.tex").write_text(page.evaluate("navigator.clipboard.readText()"), "utf-8")
    assert [(finding.id, finding.status) for finding in check_paper(tmp_path / "paper.tex")] == [
        ("4.2", "ok")
    ]


def test_a_definition_is_one_click_away(site, page):
    page.goto((site / "result/4.2.html").as_uri())
    page.locator("pre").get_by_role("link", name="Sparse").click()
    expect(page.locator("pre").first).to_contain_text("def Sparse")


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path, innovation):
    (tmp_path / "index.html").write_text("mine")
    for target in (tmp_path, tmp_path / "index.html"):
        run = innovation("site", target)
        assert run.exit_code == 2
        assert "was not made by" in run.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_rebuild_replaces_only_its_own_files(tmp_path):
    write_site(tmp_path, {"index.html": "old", "result/gone.html": "old"})
    (tmp_path / "CNAME").write_text("mine")
    write_site(tmp_path, {"index.html": "new"})
    files = {file.name: file.read_text() for file in tmp_path.rglob("[!.]*") if file.is_file()}
    assert files == {"index.html": "new", "CNAME": "mine"}
    with pytest.raises(BadInput, match="CNAME was not made by"):
        write_site(tmp_path, {"CNAME": "new"})


def test_nothing_outside_the_folder_is_touched(tmp_path):
    (tmp_path / "mine").write_text("mine")
    site = tmp_path / "site"
    write_site(site, {"index.html": ""})
    for name in ("../mine", str(tmp_path / "mine")):
        (site / MANIFEST).write_text(json.dumps({"files": [name]}))
        with pytest.raises(BadInput, match="leads elsewhere"):
            write_site(site, {})
    assert (tmp_path / "mine").read_text() == "mine"


@pytest.mark.parametrize("id", ["4.2", "reduction"])
def test_each_hypothesis_has_its_counterexample(site, page, id):
    page.goto((site / f"result/{id}.html").as_uri())
    expect(page.locator(".cards section")).to_have_count(len(find(id).assumes))
    expect(page.locator(".cards .chart")).to_have_count(len(find(id).assumes))


def test_a_picture_of_a_million_statements_has_a_column_for_each_run():
    half, zero = Fraction(1, 2), Fraction(0)
    parts = Part(2, 999_997, zero), Part(1, 1, half), Part(0, 1, half), Part(1, 1, zero)
    blocks = Block(1, True, zero), Block(2, False, half), Block(999_997, False, zero)
    picture = picture_of(Witness(2, 1, blocks, (WorldClass(Fraction(1), parts),)))
    assert (picture.columns, picture.seen_columns) == (("0", "1", "2", "3…999999"), 1)
    assert picture.rows[1].bars == (Bar(half), Bar(half), Bar(zero, half), Bar(zero))
