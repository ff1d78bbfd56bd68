"""Reading steps and hints, with no prover."""

import json

import pytest

from pybridge.claims_file import read_claims_file
from pybridge.errors import BadInput
from pybridge.language.printing import to_text
from pybridge.proof.reading import MAX_LEMMA_DEPTH, MAX_STEPS, outline_from_json, outline_to_json
from pybridge.prove.questions import read_questions

ABOVE = r"""
sets = ["T", "Q"]
functions = ["w"]
params = ["Z"]
random = ["Z"]
[let]
"half(y)" = "g(y)/2"
Rest = 'U \ F'
Aside = "Q & U"
[[claims]]
name = "tail"
claim = "Pr[g(H & T) >= t] <= E[Z + w(T)]"
[[claims]]
name = "no chance"
claim = "g(T) <= 1 + t^2"
assume = []
[[claims]]
name = "drawn"
claim = "E_X[g(T)] <= 1 + t^2"
"""


@pytest.fixture
def read(tmp_path):
    def outline(claim="E[g(H & T)] <= 1 + eps^2", above=ABOVE, below="", **keys):
        lines = "".join(f"{key} = {json.dumps(x)}\n" for key, x in {"claim": claim, **keys}.items())
        (tmp_path / "claims.toml").write_text(f'{above}\n[[claims]]\nname = "last"\n{lines}{below}', "utf-8")
        questions = read_questions(read_claims_file(tmp_path / "claims.toml"), 1)
        return next(each.lemma for each in questions if each.entry.name == "last")

    return outline


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("g(H) ≥ 0, by Theorem 4.2, tail", "g(H) >= 0 by 4.2, tail"),
        (
            "g(Rest) >= 0 by tail(t = max(ε, 1), T = U & T)",
            "g(Rest) >= 0 by tail(t = max(eps, 1), T = U & T)",
        ),
        ("forall y in U: g(y) >= 0 by tail(t = g(y))", None),
        ("g(H) >= 0 by tail(Z = g(H), w = half)", None),
        ("g(H) >= 0 by no chance(T = F, t = p(U), g = p)", None),
        ("g(H) >= 0 by kv-1(T = O, w = g)", None),
    ],
)
def test_a_step_is_read_and_a_header_gives_it_back(read, typed, printed):
    last = read(steps=[typed], uses=["no chance"], without=["4.1"])
    assert list(map(str, last.outline.steps)) == [printed or typed]
    stored = json.loads(json.dumps(outline_to_json(last.outline)))
    assert outline_from_json(last.claim, stored) == last.outline


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("g(H) >= t", "step 1: t is in neither"),
        ("g(Aside) >= 0", "Q is in neither"),
        ("pPi(U) >= 0", "pPi is in neither"),
        ("g(H) >= 0 by tail(T = Q)", "Q is in neither"),
        ("g(H)", "a comparison"),
        ("by tail", "no formula"),
        ("g(H) >= 0 by", "name of a lemma is missing"),
        ("g(H) >= 0 by tial", "Your own are tail"),
        ("g(H) >= 0 by last", "no result is called 'last'"),
        ("g(H) >= 0 by tail(x = 1)", "has no name x"),
        ("g(H) >= 0 by tail(t = 1, t = 2)", "give each name of tail once"),
        ("g(H) >= 0 by tail(2*eps)", "give each name of tail once"),
        ("g(H) >= 0 by tail(T = 1)", "needs a set for T"),
        ("g(H) >= 0 by tail(t = g(H))", "varies with the world"),
        ("g(H) >= 0 by tail(g = p)", "varies with the world"),
        ("g(H) >= 0 by kv-1(T = F)", "varies with the world"),
        ("g(H) >= 0 by drawn(T = U)", "varies with the corpus"),
        ("exists y in U: g(y) >= 0 by tail(t = g(y))", "unknown name 'y'"),
        ("forall y in U: Pr[y in T] <= 1", "--random T"),
        ("sr <= 1", "unknown name 'sr'"),
    ],
)
def test_a_bad_step_is_named(read, step, message):
    with pytest.raises(BadInput, match=f"(?s)claim last: .*{message}"):
        read(steps=[step])


def test_a_claim_hides_an_id_and_must_come_first(read):
    hiding = '[[claims]]\nname = "4.2"\nclaim = "K >= 1"\n'
    assert [to_text(x.claim.formula) for x in read("K > 0", hiding, uses="4.2").outline.lemmas] == ["K >= 1"]
    with pytest.raises(BadInput, match="must stand above it"):
        read("K > 0", "", hiding, uses="4.2")


def test_without_is_the_file_s_and_the_claim_s(read):
    assert read("K > 0", 'without = ["4.1"]', without=["Theorem 4.2"]).outline.without == ("4.1", "4.2")
    with pytest.raises(BadInput, match="withheld"):
        read("K > 0", 'without = ["4.1"]', uses="4.1")


def test_a_step_or_a_lemma_may_speak_of_a_random_corpus(read):
    lemma = '[[claims]]\nname = "rate"\nclaim = "sr <= 1"\n'
    last = read("E_X[sr] <= 1", lemma, steps=["sr <= 1 by rate"])
    assert to_text(last.outline.lemmas[0].claim.formula) == "Pr_X[sr <= 1] = 1"
    assert to_text(last.outline.claim_of(0, last.claim).formula) == "Pr_X[sr <= 1] = 1"
    with pytest.raises(BadInput, match="must stand inside Pr_X"):
        read("E_X[sr] <= 1", lemma)


def test_a_step_assumes_the_provisos_and_holds_only_under_a_premise_about_the_world(read):
    last = read("g(H) > 0 -> g(F)/delta < 1/delta", "", steps=["g(F) < 1", "E[g(F)] < 1"], assume=[])
    second = last.outline.claim_of(1, last.claim).to_json()
    assert second["claim"] == "g(H) > 0 -> E[g(F)] < 1"
    assert second["given"] == ["delta != 0", "g(H) > 0 -> g(F) < 1"]


def test_the_limits(read):
    with pytest.raises(BadInput, match=f"the limit is {MAX_STEPS}"):
        read(steps=["K > 0"] * (MAX_STEPS + 1))
    entry = '[[claims]]\nname = "a{}"\nclaim = "K > 0"\nuses = {}\n'
    chain = "".join(entry.format(i, [f"a{j}" for j in range(i)]) for i in range(MAX_LEMMA_DEPTH))
    deepest = f"a{MAX_LEMMA_DEPTH - 1}"
    assert len(read("K > 0", chain, uses=deepest).outline.every_lemma) == MAX_LEMMA_DEPTH
    with pytest.raises(BadInput, match="too many lemmas"):
        read("K > 0", chain + entry.format("", [deepest]), uses="a")


@pytest.mark.parametrize(
    "stored",
    [{"steps": [1]}, {"lemmas": [{}]}, {"lemmas": 3}, {"steps": ["K > 0"], "let": {"a": 1}, "uses": 2}],
)
def test_a_damaged_header_is_bad_input(read, stored):
    with pytest.raises(BadInput):
        outline_from_json(read().claim, stored)
