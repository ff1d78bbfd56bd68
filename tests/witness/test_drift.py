"""The claim language and the library say the same thing."""

import re

import pytest

from pybridge.catalogue import load
from pybridge.language.analysis import depends_on_world
from pybridge.lean.check import check_source
from pybridge.lean.statement import OPEN, statement_of
from pybridge.models.claim import Reading
from pybridge.models.reading import read_claim
from tests.witness.translations import DRIFTS, LEMMAS, TRANSLATIONS

#: Their claims say with random names what the theorems say with worlds of their own.
#: The prover's tests prove those claims.
RESTATED = ("feedback", "noisy-corpus", "retrieval")
RESULTS = [result for result in load().results if result.claim and result.id not in RESTATED]


def reading_of(result):
    return Reading.AT_CORPUS if re.search(r"Regular\w+At\b", result.signature) else Reading.EVERY_CORPUS


def closed_by(result, claim, assumes, reading):
    """The generated statement, proved by applying the result's theorem once."""
    read = read_claim(claim, assume=assumes, names=result.names, regular=reading)
    formula, stated = read.formula, statement_of(read)
    steps = [stated.intro]
    translation, arguments = TRANSLATIONS.get(
        result.id, (None, "(D.posterior X possible)" * bool(result.random))
    )
    if translation is None and depends_on_world(formula):
        worlds = "sparse.mono fun _ _" if "sparse" in assumes else "D.surely_of_forall fun _"
        steps.append(f"refine surely_given possible ({worlds} _ => ?_)")
    # The paper says "calibrated" where a claim says `Mis = 0`.
    steps += ["try simp only [Mis_eq_zero_iff, and_assoc]", "intros"] if translation is None else translation
    steps.append(f"apply {result.lean} {arguments} <;> supplied")
    return f"example {stated.field_binders} :\n{stated.text} := by\n" + "".join(
        f"  {step}\n" for step in steps
    )


def failures(proofs):
    """What Lean says against each proof, from one run."""
    modules = {"Innovation.Math.Exp.Power", "Innovation.Prover.Joint", "Innovation.Prover.Models.Corpus"}
    source = "".join(f"import {module}\n" for module in sorted(modules | {each.module for each in RESULTS}))
    source += f"{OPEN}\nset_option maxHeartbeats 20000\nset_option linter.unusedSimpArgs false\n"
    source += (
        'macro "supplied" : tactic => `(tactic| first | assumption | exact ‹_ ∧ _›.1 | exact ‹_ ∧ _›.2)\n'
    )
    source += LEMMAS
    lines = {}
    for key, proof in proofs.items():
        start = source.count("\n") + 1
        lines[key] = range(start, start + proof.count("\n"))
        source += proof
    problems = check_source(source, timeout=600).problems
    assert all(any(problem.line in span for span in lines.values()) for problem in problems), problems
    return {
        key: [problem.text for problem in problems if problem.line in span] for key, span in lines.items()
    }


DRIFTED = {
    "another constant": (
        "Pr[g(H) >= g(U)/(K+2)] >= 1 - K/|U|",
        ["sparse", "regular-facts"],
        Reading.EVERY_CORPUS,
    ),
    "another quantity": (
        "Pr[g(H) >= p(U)/(K+1)] >= 1 - K/|U|",
        ["sparse", "regular-facts"],
        Reading.EVERY_CORPUS,
    ),
    "an assumption lost": ("Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", ["sparse"], Reading.EVERY_CORPUS),
    "another reading": (
        "Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|",
        ["sparse", "regular-facts"],
        Reading.AT_CORPUS,
    ),
}


PROMPTED = {
    "the gap with another sign": ("err >= 2*err_iiv - maxV/minE + gap", ["valid-data", "plausible"]),
    "any response allowed": ("err >= 2*err_iiv - maxV/minE - gap", ["valid-data"]),
}


@pytest.fixture(scope="module")
def said():
    proofs = {
        result.id: closed_by(result, result.claim, result.assumes, reading_of(result)) for result in RESULTS
    }
    proofs |= {name: closed_by(load().get("4.2"), *drift) for name, drift in DRIFTED.items()}
    proofs |= {name: closed_by(load().get("reduction"), *drift, None) for name, drift in PROMPTED.items()}
    for drifted, (old, new) in DRIFTS.items():
        result = load().get(drifted)
        claim = result.claim.replace(old, new)
        proofs[f"{drifted}, altered"] = closed_by(result, claim, result.assumes, reading_of(result))
    return failures(proofs)


@pytest.mark.parametrize("name", [result.id for result in RESULTS])
def test_a_catalogued_claim_is_closed_by_its_own_theorem(said, name):
    assert said[name] == []


@pytest.mark.parametrize("name", [*DRIFTED, *PROMPTED])
def test_a_claim_that_has_drifted_is_not(said, name):
    assert said[name]


@pytest.mark.parametrize("name", TRANSLATIONS)
def test_no_translation_closes_an_altered_claim(said, name):
    assert said[f"{name}, altered"]


def test_the_papers_results_all_have_claims():
    assert {"3.2", "3.3", "3.4", "4.1", "4.2", "4.3", "4.4", "4.5", "A.2", "A.3", "B.1", "reduction"} <= {
        r.id for r in RESULTS
    }
