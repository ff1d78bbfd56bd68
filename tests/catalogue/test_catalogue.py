import json
import subprocess
import sys

import pytest

from pybridge.catalogue import find, load
from pybridge.catalogue.text import STYLE
from pybridge.lean.check import check_source


def test_list_names_the_first_papers_results(innovation):
    listed = json.loads(innovation("list", "--json").stdout)
    assert {tuple(row) for row in listed} == {("id", "lean", "title")}
    assert {"3.2", "3.3", "3.4", "4.1", "4.2", "4.3", "4.4", "4.5", "A.2", "A.3", "B.1"} <= {
        row["id"] for row in listed
    }
    assert len(innovation("list").stdout.splitlines()) == len(listed)


@pytest.mark.parametrize("name", ["B.1", "b.1", " B.1 ", "Lemma B.1", "lem. B.1", "Lemma~B.1"])
def test_an_id_is_found_as_people_type_it(name):
    assert find(name).id == "B.1"


def test_an_unknown_id_suggests_the_nearest(innovation):
    run = innovation("show", "4.2-shrap")
    assert run.exit_code == 2
    assert "4.2-sharp" in run.stderr


def test_show_gives_the_statement_three_ways(innovation):
    shown = innovation("show", "Theorem", "4.2").stdout
    assert "Pr[g(H) ≥ g(U)/(K+1) | X] ≥ 1 - K/|U|" in shown
    assert find("4.2").claim in shown
    assert "(sparse : Sparse D K)" in shown
    assert json.loads(innovation("show", "4.2", "--json").stdout)["lean"] == find("4.2").lean


TEXTBOOK = """markov chebyshev cantelli paley-zygmund second-moment cauchy-schwarz jensen union-bound
bonferroni bernoulli triangle log-sum data-processing gibbs pinsker hoeffding occupancy"""


def test_list_keeps_the_textbook_apart(innovation):
    rows = [line.split()[:2] for line in innovation("list").stdout.splitlines()]
    first = [standing for _, standing in rows].index("textbook")
    assert {standing for _, standing in rows[first:]} == {"textbook"}
    assert {id for id, _ in rows[first:]} >= set(TEXTBOOK.split())


@pytest.mark.parametrize("id", [*TEXTBOOK.split(), "good-turing"])
def test_a_textbook_result_has_a_claim_an_instance_and_forms(id):
    assert find(id).claim
    assert find(id).instances
    assert load().forms(find(id))


def test_show_lists_each_form_with_its_names(innovation):
    shown = innovation("show", "markov").stdout
    assert "  t*Pr[Z >= t] <= E[Z]\n      for Z a random number, t a number; given Z >= 0\n" in shown
    forms = json.loads(innovation("show", "triangle", "--json").stdout)["forms"]
    assert {"claim": "abs(E[Z]) <= E[abs(Z)]", "given": [], "names": {"Z": "random number"}} in forms


def test_every_form_is_of_a_catalogued_result():
    assert {fact["result"] for fact in load().facts} - {""} <= {result.id for result in load().results}


def test_every_result_can_be_shown(innovation):
    for result in load().results:
        assert result.lean in innovation("show", result.id).stdout


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a+b}{2K}", "(a+b)/(2K)"),
        (r"\frac{1}{\delta|U|}", "1/(δ|U|)"),
        (r"\frac12 x", "(1/2)x"),
        (r"\frac{a}{b}^{n+1}", "(a/b)^(n+1)"),
        (r"e^{-\frac{x}{2}}", "e^(-x/2)"),
        (r"\frac{6\ln N}{\ln(2/x)}", "(6 ln N)/ln(2/x)"),
        (r"x^{2n}", "x^(2n)"),
        (r"\binom{u}{k}", "C(u, k)"),
        (r"a \setminus b \ne \emptyset", "a ∖ b ≠ ∅"),
    ],
)
def test_a_formula_keeps_its_grouping_on_a_terminal(latex, text):
    assert STYLE.inline(latex) == text


def test_a_mistyped_field_is_an_error_where_it_stands():
    checked = check_source(
        "import Innovation.Catalogue.Attribute\n"
        '@[catalogued { id := "a", titel := "A" }] theorem a : True := trivial\n'
        '@[catalogued { id := "b", standing := famous }] theorem b : True := trivial\n'
        '@[catalogued { id := "c" }] theorem c : True := trivial\n'
    )
    assert [problem.line for problem in checked.problems] == [2, 3, 4]
    assert "`titel` is not a field" in checked.report


def test_help_imports_no_machinery():
    program = (
        "import sys; from pybridge.cli import main; main(['--help'], standalone_mode=False); "
        "print(sorted({'z3', 'sympy', 'numpy', 'rich', 'lark', 'jinja2', 'duckdb'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("[]\n")


def test_a_crash_does_not_exit_like_a_refutation(innovation, monkeypatch):
    monkeypatch.setattr("pybridge.lean.current.current", lambda: 1 / 0)
    run = innovation("list")
    assert run.exit_code == 5
    assert "ZeroDivisionError" in run.stderr
