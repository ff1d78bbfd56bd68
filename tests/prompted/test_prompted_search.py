import json
from fractions import Fraction
from functools import cache
from itertools import islice
from random import Random

import pytest

from pybridge.claims.parser import parse
from pybridge.models.prompted.stored import size_of
from pybridge.search import Verdict, search
from tests.prompted import listed


def searched(claim, **options):
    """Any witness is checked response by response."""
    result = search(claim, certify=False, **options)
    if result.witness and result.witness.omega < 10**4:
        prompts = listed.from_json(result.to_json()["witness"])
        assert listed.valuation(prompts).failing_worlds(result.task.claim.formula)
        assert listed.hypotheses(prompts) >= {each.name for each in result.task.claim.assumptions}
        values = listed.values(prompts)
        assert result.to_json()["size"] == {"valid": values["maxV"], "errors": values["minE"]}
    return result


#: The search is incomplete: this setting needs two prompts, in one exact proportion that it does not guess.
MISSED = pytest.param(39, marks=pytest.mark.xfail(run=False, reason="the search misses this setting"))


@pytest.mark.parametrize("seed", [*range(39), MISSED, *range(40, 120)])
def test_the_quantities_of_any_setting_are_found_again(seed):
    prompts = listed.random_prompts(Random(seed))
    values = listed.values(prompts)
    # Squares take the route of nonlinear claims.
    power = 1 if seed % 4 else 2
    claim = " or ".join(f"{name}^{power} != {value**power}" for name, value in values.items())
    sizes = {"valid": int(values["maxV"]), "errors": int(values["minE"])}
    assert searched(claim, assume=listed.hypotheses(prompts) or "none", **sizes).verdict is Verdict.REFUTED


@cache
def grid_points(valid, errors):
    found = {}
    for prompts in listed.grid(valid, errors):
        found[tuple(listed.values(prompts).values()), frozenset(listed.hypotheses(prompts))] = prompts
    return [(listed.valuation(prompts), met) for (_, met), prompts in found.items()]


def random_questions(random):
    while True:
        claim, sizes = listed.random_claim(random), random.choice([(1, 1), (1, 2), (2, 2), (1, 3)])
        yield claim, sizes, {x for x in ("valid-data", "plausible", "one-prompt") if random.random() < 0.6}


# In four parts, since each true claim needs a proof.
@pytest.mark.parametrize("start", range(0, 100, 25))
def test_random_claims_agree_with_a_grid(start):
    verdicts = []
    for claim, (valid, errors), assumed in islice(random_questions(Random(1)), start, start + 25):
        verdicts.append(searched(claim, assume=assumed or "none", valid=valid, errors=errors).verdict)
        formula = parse(claim)
        points = [values for values, met in grid_points(valid, errors) if met >= assumed]
        if any(values.failing_worlds(formula) for values in points):
            assert verdicts[-1] is Verdict.REFUTED, claim
        if any(values.meets_premise(formula) for values in points):
            assert verdicts[-1] is not Verdict.VACUOUS, claim
    # The prover is incomplete, and may miss a claim that is true on the grid.
    assert verdicts.count(Verdict.UNKNOWN) <= 1
    assert min(verdicts.count(Verdict.REFUTED), verdicts.count(Verdict.HOLDS)) >= 5


@pytest.mark.parametrize(
    ("claim", "options", "verdict"),
    [
        ("reduction", {}, "holds-in-scope"),
        ("reduction", {"valid": 1000, "errors": 10**9}, "holds-in-scope"),
        ("reduction", {"drop": "plausible"}, "refuted"),
        ("reduction", {"drop": "valid-data"}, "refuted"),
        ("err >= 2*err_iiv - gap", {}, "refuted"),
        ("err >= 2*err_iiv - maxV/minE", {}, "refuted"),
        ("err >= 2*err_iiv - (maxV - 1/2)/minE - gap", {"valid": 7, "errors": 10**6}, "refuted"),
        ("err >= (2*err_iiv - maxV/minE - gap) * (1 - gap)", {"valid": 1, "errors": 20}, "holds-in-scope"),
        ("(err + gap + maxV/minE)/err_iiv >= 2", {"valid": "1..2", "errors": 10**6}, "holds-in-scope"),
        ("err*err_iiv <= 1", {"assume": "none", "valid": 4, "errors": 12}, "holds-in-scope"),
        ("err*gap < 1", {}, "refuted"),
        ("minE = 37 -> err > 0", {}, "refuted"),
        ("err > 1 -> gap = 5", {"valid": 1}, "vacuous"),
        ("1/(minE - 3) > err", {"errors": 3}, "vacuous"),
        ("maxV >= 1", {}, "holds-in-scope"),
        ("maxV >= 1", {"drop": "valid-data"}, "refuted"),
        ("err >= 0", {"errors": 0}, "vacuous"),
        ("2*err^2 != 1", {"valid": 1, "errors": 2}, "unknown"),
    ],
)
def test_verdicts(claim, options, verdict):
    assert searched(claim, **options).verdict == verdict


def test_some_counterexamples_need_several_prompts():
    # With one prompt and one valid response, 2*err_iiv is a multiple of 1/minE.
    claim, options = "err_iiv != 1/100", {"valid": 1, "errors": 3}
    assert not searched(claim, assume="valid-data,plausible,one-prompt", timeout=5, **options).witness
    assert len(searched(claim, **options).witness.classes) == 2


def test_a_counterexample_may_need_more_errors_than_the_least():
    result = searched("err = 1 and gap = 1 -> err_iiv > 1/2 + 1/1000", valid=1, errors=2)
    assert max(size_of(prompt, "E_c") for prompt in result.witness.classes) >= 500


def test_the_table_adds_up():
    result = searched("err != 1/3 or err_iiv != 1/10", valid=2, errors=3)
    rows = result.task.claim.model.explain(result.witness, result.task.claim).table[1:]
    assert [sum(Fraction(row[i]) for row in rows) for i in (-2, -1)] == [Fraction(1, 3), Fraction(1, 10)]


@pytest.mark.parametrize(
    "pasted",
    [
        "Err ≥ 2·err_iiv − max_c |V_c| / min_c |E_c| − Gap",
        r"\mathrm{err} \ge 2\mathrm{err}_{\mathrm{iiv}} - \frac{\max_c |\mathcal{V}_c|}{\min_{c}|E_c|} - gap",
    ],
)
def test_the_papers_notation_is_the_same_claim(pasted):
    assert parse(pasted) == parse("err >= 2*err_iiv - maxV/minE - gap")


def test_the_command(innovation):
    done = innovation(
        "search", "reduction", "--drop", "Plausible", "--errors", "2..9", "--no-certify", "--json"
    )
    answer = json.loads(done.stdout)
    assert (done.exit_code, answer["assume"], answer["size"]) == (
        1,
        ["valid-data"],
        {"valid": 1, "errors": 2},
    )
    assert "every_corpus" not in answer


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search", "err >= g(H)"], "different papers"),
        (["search", "err >= 2*err_iiv - δ"], "written gap"),
        (["search", "reduction", "--omega", "5"], "no --omega; its sizes are --valid and --errors"),
        (["search", "reduction", "--seen", "0"], "no --seen"),
        (["search", "reduction", "--regular", "every-corpus"], "no --regular"),
        (["search", "4.2", "--errors", "5"], "no --errors"),
        (["search", "reduction", "--drop", "sparse"], "valid-data, plausible, one-prompt"),
        (["search", "reduction", "--drop", "one-prompt"], "cannot drop"),
        (["search", "reduction", "--valid", "many"], "--valid takes a whole number"),
        (["search", "reduction", "--valid", "1..9000", "--errors", "1..9000"], "too many sizes"),
        (["search", "err > max_c |E_c|"], "only extremes over the prompts"),
    ],
)
def test_bad_input_names_its_cause(innovation, arguments, cause):
    done = innovation(*arguments)
    assert done.exit_code == 2
    assert cause in done.stderr
