import pytest

from pybridge.language.signature import Names
from pybridge.lean.statement import statement_of
from pybridge.models.claim import Reading
from pybridge.models.reading import read_claim


def stated(claim, assumptions=(), reading=Reading.AT_CORPUS):
    return statement_of(read_claim(claim, assume=assumptions, regular=reading))


@pytest.mark.parametrize(
    ("claim", "conclusion"),
    [
        ("g(U) > 0", "(A X).mass (U X) > 0"),
        ("p(U) > 0 -> K > 1", "Surely[p ~ D, p.mass (U X) > 0 → (K : R) > 1 | X]"),
        ("Pr[Mis = 0] < 0.25", "Pr[p ~ D, Mis (A X) p = 0 | X] < 1 / 4"),
        ("E[Pr[Mis = 0]] = 1", "𝔼[_ ~ D, Pr[p ~ D, Mis (A X) p = 0 | X] | X] = 1"),
        ("Mis <= E[Mis]", "Surely[p ~ D, Mis (A X) p ≤ 𝔼[p ~ D, Mis (A X) p | X] | X]"),
        ("1/3 < 1/2", "(1 / 3 : R) < 1 / 2"),
        ("r - (r - delta) = (-delta)^2", "r - (r - δ) = (-δ) ^ 2"),
        ("-(-r) != max(r, delta + 1)", "-(-r) ≠ maxOf r (δ + 1)"),
        ("(r > 1 -> r > 2) -> not r > 3", "(r > 1 → r > 2) → ¬(r > 3)"),
    ],
)
def test_conclusion(claim, conclusion):
    assert stated(claim).conclusion == conclusion


@pytest.mark.parametrize(
    ("claim", "variables"),
    [("K > 0", "D X K"), ("g(H) > delta", "D A X K δ"), ("pPi(U) > r", "D X K r π"), ("TV > 0", "D A X K π")],
)
def test_only_what_the_claim_uses_is_bound(claim, variables):
    assert list(stated(claim).variables) == variables.split()


def test_a_proviso_is_assumed_once_and_an_obligation_never():
    hypotheses = stated("Pr[1/p(U) > 1/delta] > 1/2 + K/delta").hypotheses
    assert list(hypotheses.values())[3:] == ["δ ≠ 0"]


@pytest.mark.parametrize(
    ("reading", "regular"),
    [(Reading.AT_CORPUS, "RRegularFactsAt D r X"), (Reading.EVERY_CORPUS, "RRegularFacts D r")],
)
def test_r_regular_facts_brings_in_r(reading, regular):
    hypotheses = stated("K > 1", ["r-regular-facts"], reading).hypotheses
    assert list(hypotheses.values()) == ["1 ≤ K", "K < size Ω", "Possible D X", "1 ≤ r", regular]


def test_the_users_names_hide_nothing():
    names = Names(sets=("A", "fun"), params=("card",))
    read = read_claim("forall p in A & fun: g(p) <= card*eps + lambda", assume=(), names=names)
    assert statement_of(read).conclusion == "∀ p' : Ω, A' p' ∧ «fun» p' → A X p' ≤ card' * ε + «lambda»"


def test_declaring_a_parameter_of_the_model_changes_nothing():
    plain, declared = (
        statement_of(read_claim("r > delta", assume="r-regular-facts", names=names))
        for names in (Names(), Names(params=("delta",)))
    )
    assert declared == plain
