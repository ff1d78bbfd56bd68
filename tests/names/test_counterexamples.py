"""Counterexamples with random names and second models: found, certified, shown, stored and cited."""

from fractions import Fraction
from math import prod

import pytest

from pybridge.cite import cite
from pybridge.language.syntax import Not
from pybridge.lean.certificate import Counterexample, lean_objections
from pybridge.search import search
from pybridge.sharpen import sharpen
from tests.cite.latex import compile_paper

SET, NUMBER = {"sets": "Q", "random": "Q"}, {"params": "Z", "random": "Z"}
FUNCTION, MODEL = {"functions": "v", "random": "v"}, {"distributions": "h"}
TAUGHT, MILLION = MODEL | {"random": "h"}, {"omega": 10**6, "seen": 2, "sparsity": 5}
SMALL = {"omega": 2, "seen": 0, "sparsity": 1}
ONE_P = {"given": "forall y in Omega: Var[p(y)] = 0", "assume": "none"}
MEAN = "E[h(H)] >= E[h(U)]*(1 - K/|U|)"

#: Each is true where the names are fixed.
NEEDS_CHANCE = {
    "a verifier": ("E[g(H & Q)] >= E[g(U & Q)]*(1 - K/|U|)", SET | MILLION),
    "a model after feedback": (MEAN, TAUGHT | MILLION),
    "a negative number": ("E[Z*g(H)] = E[Z]*E[g(H)]", NUMBER | MILLION | {"given": "Z < 0"}),
    "a function": ("forall y in U: E[v(y)*p(y)] = E[v(y)]*E[p(y)]", FUNCTION | MILLION),
    "at every corpus": (MEAN, TAUGHT | {"regular": "every-corpus"}),
    "a symmetric prior": (MEAN, TAUGHT | {"assume": "sparse,symmetric,finite-support"}),
    "a coin": ("Var[Z] = 0", NUMBER | ONE_P),
    "a prompt's number": ("E[Z*phat(E_c)] = E[Z]*err", NUMBER),
    "a prompt's set": ("E[|Q|^2] = E[|Q|]^2 or err < 0", SET | {"valid": 3, "errors": 10**6}),
    "a prompt's model": ("E[h(Q)^2] = E[h(Q)]^2 or err < 0", TAUGHT | {"sets": "Q"}),
    "Jensen's inequality reversed": ("E[ln(Z)] >= ln(E[Z])", NUMBER | {"given": "Z >= 1"}),
    "an irrational mean over corpora": ("E_X[ln(Z)] >= ln(E_X[Z])", NUMBER | {"given": "2 <= Z <= 3"}),
    "a set that reads the corpus": ("E_X[sum(y in Q, count(y))] = n*E_X[p(Q)]", SET),
    "a number that reads the world": ("E_X[Z*p(U)] = E_X[Z*E[p(U)]]", NUMBER),
    "a function over corpora": ("E_X[Var[v(Omega)]] = 0", FUNCTION | {"given": "v(O) <= 0"}),
}
FALSE = NEEDS_CHANCE | {
    "two models": ("E[g(H)*h(H)] >= E[g(H)]*E[h(H)]", MODEL | MILLION),
    "a model's whole mass": ("h(Omega) < 1 or KL(h, g) <= 1", MODEL | {"given": "defined"}),
    "a second model of prompts": ("E[h(E_c)] <= err", MODEL),
    "a second model of the corpus": ("n >= 1 -> E_X[h(O)] <= E_X[g(O)]", MODEL | {"given": "h(U) = 0"}),
    "a taught model over corpora": ("E_X[h(H)] >= E_X[g(H)]", TAUGHT),
    "a partition that follows a coin": ("Var[pPi(Q)] = 0 or Var[Z] = 0", NUMBER | ONE_P | {"sets": "Q"}),
    "random cells": ("coarsen(g, v)(H) >= g(H)", FUNCTION | MILLION),
    "a mixture": ("mix(H) <= g(H)", {"let": "mix(y) = (1 - eps)*g(y) + eps/|Omega|", "given": "0 < eps < 1"}),
}


@pytest.fixture(scope="module")
def found():
    return {name: search(text, certify=False, **options) for name, (text, options) in FALSE.items()}


def test_each_is_refuted_and_lean_agrees_with_what_is_stored(found):
    assert {name: x.verdict for name, x in found.items() if x.verdict != "refuted"} == {}
    examples = []
    for result in found.values():
        claim, model = result.task.claim, result.task.claim.model
        examples.append(Counterexample(claim, model.from_stored(model.to_stored(result.witness, claim))))
        assert examples[-1].objection() is None
    assert dict(zip(found, lean_objections(examples, timeout=600), strict=True)) == dict.fromkeys(found)


def test_lean_rejects_a_witness_for_the_opposite_claim(found):
    examples = [
        Counterexample(x.task.claim.with_formula(Not(x.task.claim.formula)), x.witness)
        for name, x in found.items()
        if name in ("a verifier", "a coin", "a prompt's model", "a number that reads the world")
    ]
    assert all("`decide` proved" in fault for fault in lean_objections(examples, timeout=600))


@pytest.mark.parametrize("name", ["a verifier", "a model after feedback", "a negative number", "a coin"])
def test_a_fixed_name_gives_no_counterexample(name):
    text, options = FALSE[name]
    assert search(text, certify=False, **(options | SMALL | {"random": ()})).verdict == "holds-in-scope"


def test_a_true_claim_about_a_random_name_holds():
    assert search("E[g(H & Q)] <= E[g(H)]", certify=False, **SET, **SMALL).verdict == "holds-in-scope"


def test_the_json_gives_each_world_its_own_values():
    options = {"sets": "Q", "params": "Z", "random": "Q,Z", "omega": 3, "seen": 1, "sparsity": 2}
    report = search(
        "E[Z*g(Q & H)] >= E[Z]*E[g(Q)]*E[g(H)]", given="Z >= 0", certify=False, **options
    ).to_json()
    witness = report["witness"]
    assert (report["random"], witness["params"], "sets" in witness) == (["Z", "Q"], {}, False)
    g, rows = list(map(Fraction, witness["g"])), []
    for world in witness["worlds"]:
        p, members = list(map(Fraction, world["p"])), world["sets"]["Q"]
        weight = Fraction(world["prior"]) * prod(p[y] for y in witness["corpus"])
        z, false = Fraction(world["params"]["Z"]), [y for y in range(3) if not p[y]]
        masses = [sum(g[y] for y in each) for each in (set(members) & set(false), members, false)]
        rows.append([weight * x for x in (1, z * masses[0], z, *masses[1:])])
    total, *means = map(sum, zip(*rows, strict=True))
    assert means[0] / total < prod(x / total for x in means[1:])


def test_the_text_shows_each_random_name_in_each_world(found):
    assert "h at p2" in found["at every corpus"].to_text()
    assert all(words in found["a verifier"].to_text() for words in ("random:   Q", ", outside Q"))
    assert "Q at (0), p1" in found["a set that reads the corpus"].to_text()


def test_a_counterexample_is_cited(tmp_path):
    files = []
    for index, name in enumerate(["at every corpus", "a verifier", "a number that reads the world"]):
        text, options = FALSE[name]
        files.append(search(text, output=tmp_path / f"C{index}.lean", **options).certificate)
    latex = cite(files).document
    assert "any random distribution on statements, under any joint law with the world" in " ".join(
        latex.split()
    )
    compile_paper(tmp_path, latex)


def test_sharpen_finds_the_best_constant_for_a_verifier():
    given = "forall y in U: Pr[y in H and y in Q] <= Pr[y in H]/3"
    result = sharpen("E[g(H & Q)] <= c", given=given, certify=False, **SET, **SMALL)
    assert result.to_json()["best"] == "1/6"
