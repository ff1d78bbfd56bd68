"""Proofs under a hypothesis on the whole prior, from proofs that use only what it gives at one corpus."""

import time
from collections.abc import Callable
from dataclasses import replace

from pybridge.engines.proof import Failure, Goal, Proof
from pybridge.lean.statement import statement_of
from pybridge.models.claim import Claim, Reading

FINITE_SUPPORT, _SYMMETRIC = "finite-support", "symmetric"
_MODULE = "Innovation.Prover"
_FORCES_SYMMETRY = ("sparse", "regular-facts", FINITE_SUPPORT)
_FROM_SYMMETRY = {
    "regular-facts": "regularFacts",
    "regular-probabilities": "regularProbabilities",
}

_AtCorpus = Callable[[Goal, float], Proof | Failure]


def find_proof(at_corpus: _AtCorpus, goal: Goal, seconds: float) -> Proof | Failure:
    """Finite support is assumed only if no proof is found without it, and the proof then says so."""
    finite, deadline = replace(goal, claim=goal.claim.assuming(FINITE_SUPPORT)), time.monotonic() + seconds
    if goal.quick or is_symmetric(goal.claim) or not is_symmetric(finite.claim):
        return _lifted(at_corpus, goal, seconds)
    if isinstance(found := _lifted(at_corpus, goal, seconds / 2), Proof):
        return found
    found = _lifted(at_corpus, finite, deadline - time.monotonic())
    return (
        replace(found, conditions=(*found.conditions, FINITE_SUPPORT)) if isinstance(found, Proof) else found
    )


def is_symmetric(claim: Claim) -> bool:
    """Whether its assumptions make the prior so."""
    forced = claim.reading is Reading.EVERY_CORPUS and all(map(claim.assumes, _FORCES_SYMMETRY))
    return forced or claim.assumes(_SYMMETRIC)


def _lifted(at_corpus: _AtCorpus, goal: Goal, seconds: float) -> Proof | Failure:
    claim, symmetric = goal.claim, is_symmetric(goal.claim)
    if not symmetric and not (claim.reading is Reading.EVERY_CORPUS and claim.has_two_readings):
        return at_corpus(replace(goal, claim=replace(claim, reading=Reading.AT_CORPUS)), seconds)
    implied = (_SYMMETRIC, *_FROM_SYMMETRY) if symmetric else ()
    lowered = replace(claim.assuming(*implied), reading=Reading.AT_CORPUS)
    found = at_corpus(replace(goal, claim=lowered), seconds)
    if isinstance(found, Failure):
        return found

    outer, inner = statement_of(claim, goal.sizes), statement_of(lowered, goal.sizes)
    label = {text: name for name, text in outer.assumed.items()}
    stated = {text: name for name, text in outer.hypotheses.items()}
    forced = symmetric and _SYMMETRIC not in label
    if forced:
        sparse, regular, finite = (label[name] for name in _FORCES_SYMMETRY)
        label[_SYMMETRIC] = f"(RegularFacts.symmetric {regular} {finite} {sparse} K_lt)"

    def reason(name: str, text: str) -> str:
        if text in stated:
            return stated[text]
        if (assumption := inner.assumed[name]) not in label:
            return f"({label[_SYMMETRIC]}.{_FROM_SYMMETRY[assumption]} X possible)"
        return label[assumption] if assumption == _SYMMETRIC else f"({label[assumption]} X possible)"

    reasons = [reason(*each) for each in inner.hypotheses.items()]
    tactics = (
        "suffices atCorpus :",
        *inner.text.splitlines()[:-1],
        f"{inner.text.splitlines()[-1]} by",
        f"  {outer.intro}",
        " ".join(["  exact atCorpus", *inner.types, *inner.variables, *reasons]),
        *found.tactics,
    )
    gained = [name for name in implied if name not in found.unused and not claim.assumes(name)]
    needed = (_FORCES_SYMMETRY if forced else (_SYMMETRIC,)) if gained else ()
    steps = [
        *["Regular Facts at every corpus makes a sparse prior of finite support symmetric."] * forced,
        *["A symmetric prior is regular at every corpus."] * any(x in _FROM_SYMMETRY for x in gained),
    ]
    return replace(
        found,
        imports=tuple(dict.fromkeys((*found.imports, _MODULE))),
        tactics=tactics,
        argument=(*(steps if gained else ()), *found.argument),
        uses=(*["symmetry"] * bool(forced and gained), *found.uses),
        unused=tuple(x for x in found.unused if x in outer.assumed.values() and x not in needed),
    )
