import json
import re
import subprocess
import sys
from fractions import Fraction
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from pybridge import hypotheses
from pybridge.catalogue import find, load
from pybridge.claims_file import read_claims_file
from pybridge.errors import BadInput
from pybridge.language.structure import WorldClass
from pybridge.lean.sources import SOURCES
from pybridge.models.reading import read_claim
from pybridge.site.folder import MANIFEST, write_site
from pybridge.site.forms import Forms, beside
from pybridge.site.glossary import data
from pybridge.site.picture import Bar, picture_of, rounded
from tests.generators.structures import block_of, part_of, witness_of


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.links, self.ids = [], set()
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.links += [(tag, value) for name, value in attributes if name in ("href", "src", "xlink:href")]
        self.ids |= {value for name, value in attributes if name == "id"}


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


@pytest.mark.parametrize("name", data("front.toml")["worked"])
def test_a_worked_paper_has_each_claim_and_step_and_marks_the_false_claims(site, name):
    entries, file = read_claims_file(SOURCES / f"examples/{name}.toml").entries, site / f"worked/{name}.html"
    assert ("a", f"worked/{name}.html") in Page(site / "index.html").links
    main = text_of(file).partition("<main")[2]
    for entry, section in zip(entries, main.split('<h2 id="')[1:], strict=True):
        assert section.startswith(f'{entry.name}"')
        assert section.count("<li>") == len(entry.options.get("steps", ()))
        assert ("is false" in section) == (entry.expect == "refuted")


def text_of(file):
    return file.read_text("utf-8")


def graphs_of(file):
    """For each graph, the kind of each node by its label."""
    return [
        {
            label: kind
            for kind, label in re.findall(
                r'class="(\w+)[^"]*">\s*<title>.*?<text[^>]*>(.*?)<', svg, re.DOTALL
            )
        }
        for svg in re.findall(r'class="graph".*?</svg>', text_of(file), re.DOTALL)
    ]


def test_a_graph_has_results_and_definitions_and_lemmas_on_request(site):
    plain, with_lemmas = graphs_of(site / "result/4.4.html")
    assert [label for label, kind in plain.items() if kind == "result"].count("4.4-sharp-r") == 1
    assert (plain["Regular Facts"], plain["Sparsity"]) == ("definition", "definition")
    assert "4.5" not in plain
    assert "lemma" not in plain.values()
    assert with_lemmas["printed_markov"] == "lemma"
    drawn = {label for graph in graphs_of(site / "graph.html")[::2] for label in graph}
    assert {result.id for result in load().results if result.standing == "printed"} <= drawn


def test_every_definition_is_given_in_words_and_in_mathematics(site):
    for file in (site / "definition").iterdir():
        statement = re.search(r'<p class="statement">(.*?)</p>', text_of(file), re.DOTALL)[1]
        words = re.sub(r"<[^>]+>", "", re.sub(r"<math.*?</math>", "", statement))
        assert len(words.split()) >= 5, file.name
        assert "<math" in statement or file.stem in ("axioms", "standing"), file.name


def test_every_definition_under_a_statement_has_a_page(site):
    locked = re.findall(
        r"^## definition Innovation\.(\S+)", text_of(SOURCES / "statements.lock"), re.MULTILINE
    )
    pages = "".join(map(text_of, (site / "definition").iterdir()))
    assert set(locked) == set(re.findall(r"<pre>([\w.]+)(?: :)?\n", pages)) - {"noncomputable"}


def test_each_bound_says_where_it_says_something_in_numbers(site):
    for result in filter(lambda result: result.needs_instance, load().results):
        section = text_of(site / f"result/{result.id}.html").split('id="numbers"')[1].split("<details")[0]
        words = re.sub(r"<[^>]+>", "", section)
        assert re.search(r"\d|half", words), result.id
        assert not re.search("<li|<code", section), result.id
        assert not re.search(r"(holds|promises)[^.]* with probability \d", words), result.id


def test_each_bound_says_in_words_what_it_means(site):
    for result in filter(lambda result: result.needs_instance, load().results):
        assert 'class="lead meaning"' in text_of(site / f"result/{result.id}.html"), result.id


def test_the_front_page_answers_each_question_and_shows_the_printed_numbers(site):
    front = text_of(site / "index.html")
    for question in data("front.toml")["question"]:
        assert all(load().get(id) for id in question["results"])
    for label in (
        "Theorem 2 (reduction)",
        "Theorem 3 (arbitrary-facts-lower)",
        "Theorem 1 (kv-1)",
        "Theorem 4.2",
    ):
        assert f">{label}</a>" in front


def test_a_shortened_statement_leaves_out_only_what_the_page_has_said():
    assert "an error or nonsense" in beside(find("reduction-nonsense"), find("reduction"))
    assert beside(find("3.3-sharp"), find("3.3-sharp")).startswith("If $g(U) > 0$, then $$")
    forms = Forms(load().results)
    for page in load().results:
        for form in forms.best(page):
            short = beside(form, page)
            lost = [
                each
                for each in form.statement.split(". ")
                if each not in short and each not in page.statement
            ]
            assert (lost, short.count("$$")) == ([], form.statement.count("$$")), (page.id, form.id)


def test_each_graph_has_the_results_that_its_proof_names(site):
    for result in load().results:
        named = set(filter(load().get, re.findall("`(.+?)`", result.sketch)))
        assert named <= graphs_of(site / f"result/{result.id}.html")[0].keys(), result.id


def test_a_headline_has_its_badge_its_authors_and_its_meaning(site):
    front = text_of(site / "index.html")
    rows = re.findall(r"<li>.*?</li>", "".join(re.findall(r'answers">.*?</ul>', front, re.DOTALL)), re.DOTALL)
    ids = [id for question in data("front.toml")["question"] for id in question["results"]]
    for id, row in zip(ids, rows, strict=True):
        assert f'class="badge {find(id).standing}"' in row
        assert re.search("Vempala|Srivastava", row)
        assert find(id).meaning, id


def test_the_pages_list_every_departure_and_every_hypothesis(site):
    departures = text_of(site / "departures.html")
    assert all(f"<code>{result.id}</code>" in departures for result in load().results if result.departures)
    statuses = re.findall(r'class="badge ([\w-]+)"', text_of(site / "hypotheses.html"))
    assert [each.replace("defines", "not-needed") for each in statuses] == [
        row.status for row in hypotheses.load()
    ]


def test_a_long_fraction_is_rounded():
    assert rounded("p = 20357/468329259266, 31/32") == "p ≈0.00000004347, 31/32"


def test_drawing_a_graph_prints_nothing():
    draw = (
        "from pybridge.site.graph import Node, _laid_out; _laid_out([Node('a', 'lemma', 'a', '')], [], 'LR')"
    )
    run = subprocess.run([sys.executable, "-c", draw], capture_output=True, check=True)
    assert run.stderr == b""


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


def test_a_picture_of_a_million_statements_has_a_column_for_each_run():
    half, zero = Fraction(1, 2), Fraction(0)
    parts = part_of(2, 999_997, zero), part_of(1, 1, half), part_of(0, 1, half), part_of(1, 1, zero)
    blocks = block_of(1, True, zero), block_of(2, False, half), block_of(999_997, False, zero)
    picture = picture_of(witness_of(2, 1, blocks, (WorldClass(Fraction(1), parts),)), read_claim("0 > 1"))
    assert (picture.columns, picture.seen_columns) == (("0", "1", "2", "3…999999"), 1)
    assert picture.rows[1].bars == (Bar(half), Bar(half), Bar(zero, half), Bar(zero))
