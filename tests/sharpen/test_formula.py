"""`sharpen --formula`, from the command line, Python and a file of claims."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from benchmarks import formulas
from pybridge.check import check
from pybridge.cite import cite
from pybridge.engines.problem import Verdict
from pybridge.engines.proof import Failure
from pybridge.errors import BadInput
from pybridge.lean.header import read_header
from pybridge.models.reading import read_claim
from pybridge.proving import Attempt
from pybridge.sharpen import Bound, formula, sharpen
from pybridge.sharpen.points import Space
from pybridge.sharpen.synthesis import value_at

MEAN = "E[g(H)] >= c*g(U)"
ENTRY = f'[[claims]]\nname = "mean"\nclaim = "{MEAN}"\n'


def test_a_piecewise_formula_is_found_proved_and_drawn(innovation, tmp_path):
    flags = "--formula", "--assume", "sparse,r-regular-facts", "--json", "--plot", tmp_path / "best.svg"
    run = innovation("sharpen", MEAN, *flags)
    report = json.loads(run.stdout)
    assert (run.exit_code, report["status"]) == (0, "formula")
    assert (report["formula"], report["where"]) == ("max(0, 1 - r*k/u)", None)
    for point in report["attained"]:
        omega, seen, sparsity = point["size"].values()
        share = Fraction(point["params"]["r"]) * (sparsity - seen) / (omega - seen)
        assert Fraction(point["best"]) == max(0, 1 - share)
    assert any(x["held_out"] and x["size"]["omega"] > 10**6 for x in report["attained"])
    (tight,) = (x["certificate"] for x in report["attained"] if x["certificate"])
    proof, example = (read_header(Path(x).read_text("utf-8")) for x in (report["certificate"], tight))
    assert (proof.verdict, proof.sizes, example.verdict) == ("proved", {}, "refuted")
    assert proof.read_claim().to_json()["claim"] == "E[g(H)] >= max(0, 1 - r*k/u)*g(U)"
    assert "c = max(0, 1 - r*k/u)" in (tmp_path / "best.svg").read_text("utf-8")


def test_the_answer_leaves_out_the_sizes_where_it_is_not_attained():
    result = sharpen("E[g(F)] <= c", given=["0 <= beta <= 1", "g(O) <= beta"], formula=True)
    assert (result.formula, result.where) == ("(beta*(u - k) + k)/u", "|O| >= 1")
    assert result.to_text().startswith("best c = (beta*(u - k) + k)/u, where |O| >= 1\n")
    assert "the best at every size is not proved" in result.to_text()
    assert r"\frac{\beta\,(u - k) + k}{u}" in result.to_markdown()


@pytest.mark.parametrize(
    ("assume", "given", "best"),
    [
        ("sparse", "forall y, z in U: Pr[y in F] <= r*Pr[z in F]", "max(0, 1 - r*k/(u + r - 1))"),
        ("regular-facts", ["0 <= delta <= 1", "Pr[|F| <= K] >= 1 - delta"], "(1 - k/u)*(1 - delta)"),
    ],
)
def test_an_assumption_of_your_own_is_used_at_its_extreme(assume, given, best):
    assert sharpen(MEAN, assume=assume, given=given, formula=True).formula == best


def test_a_fit_that_is_not_proved_is_only_a_candidate(monkeypatch):
    def give_up(theorem, *_, **__):
        return Attempt(Verdict.UNKNOWN, theorem, 0, failure=Failure("a step is missing"))

    monkeypatch.setattr(formula, "try_to_prove", give_up)
    monkeypatch.setattr(formula, "_ROUNDS", formula._ROUNDS[:1])
    result = sharpen(MEAN, formula=True)
    report = result.to_json()
    assert (result.exit_code, report["status"], report["formula"]) == (3, "unknown", None)
    assert (report["candidate"], report["certificate"]) == ("1 - k/u", None)
    assert result.to_text().startswith("unknown: no proof was found: a step is missing")


@pytest.mark.parametrize(
    ("shift", "reason"),
    [
        (None, r"no exact value was found at .* \(out of time\)"),
        (Fraction(1, 100), "no witness was found that attains it at .*"),
        (Fraction(-1, 100), "it is false at .*"),
    ],
)
def test_a_missed_point_is_blamed_on_the_candidate_only_if_it_refutes_it(shift, reason):
    space = Space(read_claim(MEAN, allow_unknown=True))
    run, term = formula._Synthesis(space, 10, print), space.claim.model.term("1 - k/u")
    run.pieces, run.points = [[term]], [space.point((omega, 17, 40), {}) for omega in (448, 450, 452)]
    for point, off in zip(run.points, (0, 0, shift), strict=True):
        if off is not None:
            point.bound = Bound(point.size, sign=-1, candidate=value_at(term, point.values) + off)
    assert not run.fit() and re.fullmatch(reason, run.result.reason)


def test_without_lean_there_is_no_formula():
    result = sharpen(MEAN, formula=True, certify=False)
    assert (result.formula, result.equation, result.reason) == (None, "c = 1 - k/u", "Lean did not check it")


@pytest.mark.parametrize(
    ("claim", "options"),
    [
        # The best value is 1/binomial(u, k), which at large sizes looks like 0.
        ("|supp(g) & U| >= k -> Pr[g(H) = 0] <= c", {"assume": "sparse,symmetric"}),
        ("K < 0 -> g(H) <= c", {}),
        ("(c - 1/2)^2 <= g(H)", {}),
    ],
)
def test_no_formula_is_made_up(claim, options):
    result = sharpen(claim, formula=True, timeout=4, **options)
    assert (result.formula, result.exit_code) == (None, 3) and result.reason
    assert "best c" not in result.to_text()


def test_the_table_of_a_check_has_what_the_proof_adds(tmp_path):
    step = "forall y, z in U: E[p(y)] = E[p(z)]"
    (file := tmp_path / "a.toml").write_text(
        f'{ENTRY}sharpen = true\nregular = "every-corpus"\nsteps = ["{step}"]'
    )
    assert "assuming finite-support" in check(file)["mean"].conditions


def test_a_false_step_is_named_and_refuted(tmp_path):
    (file := tmp_path / "a.toml").write_text(f'{ENTRY}sharpen = true\nsteps = ["g(H) = g(U)"]')
    outcome = check(file, timeout=5)["mean"]
    assert (outcome.verdict, outcome.evidence) == ("unknown", "step 1 is false: g(H) = g(U)")
    assert outcome.report["steps"][0]["certified"] and "REFUTED" in outcome.text


def test_the_row_of_a_formula_says_what_it_is_confined_to(tmp_path):
    entry = '[[claims]]\nname = "root"\nclaim = "g(U) <= c^2"\nsharpen = true\nsparsity = 2'
    (file := tmp_path / "a.toml").write_text(entry)
    assert check(file)["root"].conditions == ["best c = 1", "among c >= 0", "at K = 2 only"]


def test_a_file_of_claims_cites_the_theorem_and_what_shows_it_tight(tmp_path):
    file = tmp_path / "claims.toml"
    file.write_text(f'{ENTRY}sharpen = true\nsteps = ["E[g(F & U)] <= g(U)*k/u"]\n')
    result = check(file)
    assert result.ok and result["mean"].verdict == "proved" and "best c = 1 - k/u" in result.to_text()
    assert check(file)["mean"].reused
    _, theorem, example = cite(file).citations
    assert r"\left(1 - \frac{k}{u}\right)\,g(U)" in theorem.statement and theorem.proof
    assert (example.kind, example.own_title) == ("Example", "Tightness: mean")
    assert r"1 - \frac{k}{u} + \frac{1}{100}" in example.statement


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ENTRY, "c is the unknown"),
        (f'{ENTRY}sharpen = "yes"', "true or false"),
        (f"{ENTRY.replace('c*', '')}sharpen = true", "needs the unknown c"),
        (f'{ENTRY}sharpen = true\n[[claims]]\nname = "next"\nclaim = "K > 0"\nuses = ["mean"]', "as a lemma"),
    ],
)
def test_a_bad_entry_is_refused_before_any_work(tmp_path, text, message):
    (tmp_path / "claims.toml").write_text(text)
    with pytest.raises(BadInput, match=message):
        check(tmp_path / "claims.toml")


def test_the_benchmark_runs(capsys):
    formulas.main([], quick=True)
    assert "| reference | 1 | 1 |" in capsys.readouterr().out
