"""Only the authors' own slips are called corrections, and the README says no more than the theorems."""

import re
from pathlib import Path

import pytest

from pybridge.catalogue import find, load
from pybridge.catalogue.papers import credit
from pybridge.cite import check_paper, cite
from pybridge.version import VERSION

ROOT = Path(__file__).parents[2]
SLIPS = {"rate", "mass-removed", "union-bound"}
RENAMED = re.findall(
    r"\| `(erratum-\S+)` \| `(\S+)` \| `(\S+)` \|", (ROOT / "CHANGELOG.md").read_text("utf-8")
)
BLAME = re.compile(r"errat|correct(s|ed|ion)", re.IGNORECASE)


def test_a_correction_names_the_version_that_has_the_slip(innovation):
    assert len(RENAMED) == 19
    for slip in SLIPS:
        assert find(f"erratum-{slip}").standing == "erratum"
        assert "corrects a sentence" in innovation("show", f"erratum-{slip}").stdout
    for result in load().results:
        assert ("the newest version that we have read" in credit(result)) == (result.standing == "erratum")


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


def rows_of_sharper_bounds():
    for row in re.findall(
        r"^\| `([\dB]\.\d)` \|(.*g\(H\).*|.*p\(U\).*)\|$",
        (ROOT / "docs/results.md").read_text("utf-8"),
        re.MULTILINE,
    ):
        id, cells = row[0], [cell.strip() for cell in row[1].split("|")]
        yield pytest.param(id, *cells[:3], id=id)
        yield pytest.param(f"{id}-sharp", *cells[3:6], id=f"{id}-sharp")


@pytest.mark.parametrize(("id", "event", "confidence", "condition"), list(rows_of_sharper_bounds()))
def test_each_sharper_bound_of_the_manual_holds_as_it_stands(innovation, id, event, confidence, condition):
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


NATURE, PREPRINT, DAS = "kalai2026evaluating", "kalai2025why", "das2026innovation"
VEMPALA, ORTIZ = "kalai2024calibrated", "mcallester2003concentration"


@pytest.mark.parametrize(
    ("id", "standing", "references"),
    [
        ("2.8", "printed", {VEMPALA: "Corollary 2", DAS: "Corollary 2.8"}),
        ("2.9", "printed", {VEMPALA: "Corollary 1", DAS: "Corollary 2.9"}),
        ("2.9-sharp", "sharper", {VEMPALA: "Corollary 1", DAS: ""}),
        ("4.4-r", "known", {DAS: "Corollary 4.4 with Appendix A.3"}),
        ("4.5-r", "known", {DAS: "Corollary 4.5 with Appendix A.3"}),
        *((id, "corollary", {DAS: "Theorem 4.2"}) for id in ("noisy-corpus", "retrieval", "distance")),
        ("singleton-bound", "corollary", {DAS: "Corollary 4.5", VEMPALA: "", ORTIZ: ""}),
        (
            "good-turing",
            "printed",
            {ORTIZ: "", NATURE: "Corollary 2 of the supplement", "mcallester2000convergence": ""},
        ),
        (
            "confidence-target",
            "known",
            {NATURE: "the section on evaluation incentives", "chow1970optimum": ""},
        ),
        ("cross-entropy-gap", "known", {NATURE: "Methods"}),
        ("reduction-agnostic", "printed", {NATURE: "Methods"}),
        ("reduction-nonsense", "printed", {NATURE: "Methods"}),
        ("singleton-rate", "printed", {NATURE: "Lemma 1 of the supplement", ORTIZ: ""}),
        ("iiv-lower-bound", "printed", {NATURE: "Lemma 2 of the supplement", VEMPALA: "", ORTIZ: ""}),
        ("reduction-unprompted", "printed", {NATURE: "Theorem 1"}),
        ("binary-grading", "printed", {NATURE: "Observation 1"}),
        ("multiple-choice", "printed", {NATURE: "Theorem 5 of the supplement"}),
        ("decryption", "printed", {PREPRINT: "Observation 2"}),
    ],
)
def test_a_citation_names_first_who_proved_it_and_has_bibtex_for_each_work(id, standing, references):
    cited = cite(id)
    *works, _library = re.findall(r"\\cite(?:\[(.*?)\])?\{(.*?)\}", cited.latex)
    assert [(key, place) for place, key in works] == list(references.items())
    assert re.findall(r"@\w+\{(.*),", cited.bibtex)[:-1] == list(references)
    assert find(id).standing == standing


def test_a_citation_names_a_version_that_has_the_result():
    assert f"version {VERSION}" in cite("retrieval").latex
    assert VERSION != "0.1.0"


def test_only_what_nature_lacks_cites_the_preprint():
    assert [result.id for result in load().results if PREPRINT in credit(result)] == ["decryption"]


def test_a_citation_points_to_no_other_entry():
    for result in load().results:
        pasted = " ".join([result.statement, credit(result), *result.departures])
        assert not [name for name in re.findall("`(.+?)`", pasted) if load().get(name)], result.id


def test_a_bound_with_prompts_defines_its_quantities():
    definitions = {
        r"\\mathrm\{err\}(?!_)": "generates an error",
        r"\\mathrm\{err\}_": "uniformly random errors|uniform distribution on",
        r"\\delta": r"\\delta = \|",
    }
    for result in load().results:
        if result.source == "kalaiEtAl" and result.standing in ("printed", "known", "sharper"):
            for symbol, definition in definitions.items():
                assert not re.search(symbol, result.statement) or re.search(definition, result.statement), (
                    result.id
                )


@pytest.mark.parametrize(
    ("id", "why", "instead"),
    [
        ("erratum-penalty", "Nature has mended it", "confidence-target"),
        ("erratum-abstaining", "Nature has mended it", "behavioral-calibration"),
        *((old, "stands as they mean it", new) for old, new, _ in RENAMED),
    ],
)
def test_what_was_wrongly_called_a_correction_fails_and_says_why(innovation, tmp_path, id, why, instead):
    (tmp_path / "paper.md").write_text(f"> A sentence.\n\n(result `{id}`, key `0123456789ab-012345`).")
    (finding,) = check_paper(tmp_path / "paper.md")
    assert finding.status == "missing"
    for message in (finding.detail, innovation("cite", id).stderr):
        assert f"{why}. Cite {find(instead).id} instead" in message


def test_a_statement_shows_one_class_for_its_numbers():
    assert "[OrderedField R]" in find("4.2").signature
    assert not [result.id for result in load().results if "LawfulOrderLT" in result.signature]


def test_a_proof_credits_kalai_and_vempala_for_their_bound_on_the_shortfall(innovation):
    claim = "E[max(p(U) - Mis - g(H), 0)] <= 2*K/|U|"
    run = innovation("prove", claim, "--assume", "sparse,regular-probabilities")
    assert "after Kalai and Vempala" in run.stdout
    assert "mean_shortfall" not in run.stdout
    cited = cite(re.search(r"\S+\.lean", run.stdout)[0])
    assert "The proof uses a result of Kalai and Vempala" in cited.latex
    assert f"{{{VEMPALA}," in cited.bibtex
