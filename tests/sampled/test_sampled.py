"""Claims with `Pr_X` and `E_X`."""

import json
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from pybridge.cite import cite
from pybridge.engines.problem import Verdict
from pybridge.engines.proof import Failure
from pybridge.engines.refute.corpora import guesses, search
from pybridge.errors import BadInput
from pybridge.language.structure import Row
from pybridge.lean.certificate import Counterexample, lean_objections
from pybridge.models.reading import read_claim
from pybridge.models.sampled import SAMPLED
from pybridge.models.sampled.prior import Prior, World
from pybridge.search.request import read_request
from pybridge.search.sizes import sweep_of, theorem_at
from tests.cite.latex import compile_paper
from tests.generators.structures import having as with_numbers
from tests.prove.batch import assert_proved, outcome
from tests.sampled.claims import FIRST, KINDS

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def having(verdict):
    return [read_request(text, options)[:2] for wanted, text, options in FIRST + KINDS if wanted == verdict]


def refutation(claim, sizes):
    answers = (search.answer(claim, size, 60) for size in sweep_of(claim, sizes).sizes)
    return next(each.witness for each in answers if each.witness)


def listed(worlds, n, rule=0, sparsity=2):
    prior = Prior(worlds, [{}] * len(worlds[0].p))
    rows = {corpus: Row(guesses.models(prior, corpus, [THIRD])[rule]) for corpus in prior.corpora(n)}
    return prior.witness({"K": Fraction(sparsity), "n": Fraction(n)}, rows)


def test_lean_accepts_a_proof_of_each_true_claim():
    theorems = [theorem_at(*each) for each in having("proved")]
    proofs = assert_proved([each.claim for each in theorems], [each.sizes for each in theorems])
    assert proofs[2].uses == ("singleton-bound",)


def test_lean_accepts_a_counterexample_to_each_false_claim():
    examples = [Counterexample(claim, refutation(claim, sizes)) for claim, sizes in having("refuted")]
    assert lean_objections(examples) == [None] * len(examples)
    for each in examples:
        stored = json.dumps(SAMPLED.to_stored(each.witness, each.claim))
        assert SAMPLED.from_stored(json.loads(stored)) == each.witness


def test_lean_checks_each_hypothesis_and_each_mean():
    pairs = tuple(World(THIRD, tuple(HALF * (y != z) for y in range(3))) for z in range(3))
    uneven = tuple(each._replace(prior=x) for each, x in zip(pairs, (HALF, THIRD, THIRD / 2), strict=True))
    false = "E_X[g(H)] >= 1"
    wrong = [
        (read_claim("E_X[g(H)] <= 1"), listed(pairs, 2)),
        (read_claim(false), listed(pairs, 2, sparsity=1)),
        (read_claim(false, given="sr > 0"), listed(pairs, 2)),
        *(
            (read_claim(false, assume=name), with_numbers(listed(uneven, 1), r=1))
            for name in (
                "regular-facts",
                "r-regular-facts",
                "regular-probabilities",
                "r-regular-probabilities",
                "symmetric",
            )
        ),
    ]
    # The denominators of this model are not the prior's.
    right = Counterexample(read_claim(false, assume="sparse,symmetric"), listed(pairs, 2, rule=-1))
    forged = Counterexample(read_claim("E_X[sr] <= 1/4"), listed(pairs, 2))
    assert forged.objection() is None and "\n  .parameter 0]" in forged.body
    vars(forged)["body"] = forged.body.replace("\n  .parameter 0]", "\n  .num 0]")
    examples = [Counterexample(*each) for each in wrong]
    assert all(each.objection() for each in examples)
    accepted, *faults = lean_objections([right, forged, *examples])
    assert accepted is None
    assert all("is false" in fault for fault in faults)


@pytest.mark.parametrize(("omega", "n"), [(3, 3), (4, 2)])
def test_the_means_are_those_over_every_world_and_every_order_of_draws(omega, n):
    terms = [SAMPLED.term(x) for x in ("E_X[sr*p(U)]", "Pr_X[g(H) > 0]", "E_X[sum(y in O, count(y)*p(y))]")]
    for rule, worlds in enumerate(guesses.priors(omega, 3, n)):
        witness, expected = listed(worlds, n, rule % 20), [0, 0, 0]
        for world, draws in product(worlds, product(range(omega), repeat=n)):
            if chance := world.prior * prod(world.p[y] for y in draws):
                g, p = witness.corpora[tuple(sorted(draws))].g, world.p
                rate = Fraction(sum(draws.count(y) == 1 for y in draws), n)
                values = (
                    rate * sum(p[y] for y in range(omega) if y not in draws),
                    any(g[y] and not p[y] for y in range(omega)),
                    sum(p[y] for y in draws),
                )
                expected = [total + chance * value for total, value in zip(expected, values, strict=True)]
        assert list(map(SAMPLED.valuation(witness).value, terms)) == expected


def test_the_search_never_says_that_a_claim_holds():
    claim = read_claim(FIRST[0][1])
    small, large = (search.answer(claim, size, 60) for size in ((3, 2, 1), (10**6, 2, 10**6)))
    assert (small.verdict, small.reason) == (Verdict.UNKNOWN, search.INCOMPLETE)
    assert (large.verdict, large.reason) == (Verdict.UNKNOWN, search.TOO_LARGE)


def test_a_bound_beyond_the_librarys_is_not_proved():
    claim = read_claim("n >= 1 and eps > 0 -> Pr_X[p(U) > sr + eps] <= 2*exp(-n*eps^2)", assume="none")
    assert isinstance(outcome(claim, seconds=2), Failure)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Pr_X[g(H) > 0] >= 1 - K/|U|", "|U|"),
        ("E_X[g(H)] <= g(U)", "g(U)"),
        ("1 >= Pr[g(H) >= sr]", "Pr["),
        ("0 <= sr", "sr"),
        ("E_X[sr] >= k", "k"),
        ("E_X[sum(y in O, Pr_X[y in F])] >= 0", "Pr_X"),
    ],
)
def test_what_cannot_stand_outside_is_pointed_at(text, place):
    with pytest.raises(BadInput, match="outside") as caught:
        read_claim(text)
    assert caught.value.position == text.rindex(place)


def test_the_sizes_are_those_of_this_model(innovation):
    assert "--omega, --sparsity and --draws" in innovation("search", FIRST[3][1], "--seen", 1).stderr
    assert "has no --draws" in innovation("search", "4.2", "--draws", 1).stderr
    found = json.loads(innovation("search", FIRST[4][1], "--draws", 3, "--no-certify", "--json").stdout)
    assert (found["size"]["draws"], found["witness"]["n"]) == (3, 3)
    assert all(len(each["corpus"]) == 3 for each in found["witness"]["models"])


@pytest.mark.parametrize(
    "command",
    [("prove", "singleton-bound"), ("search", FIRST[4][1], "--omega", 5, "--sparsity", 2, "--draws", 2)],
)
def test_both_kinds_of_certificate_can_be_cited(innovation, tmp_path, command):
    cited = cite(json.loads(innovation(*command, "--json").stdout)["certificate"], sketch=True)
    assert "independent draws" in cited.document
    compile_paper(tmp_path, cited.document)


def test_an_assumption_under_a_binder_is_judged_at_each_value_of_a_parameter():
    names = {"functions": "w", "given": "forall y in Omega: w(y) = 1 and w(y) + 1 <= t"}
    claim, *_ = read_request("E_X[g(U)] <= t + 2 -> E_X[sr] > 2", names)
    assert search.answer(claim.where_defined, (2, 1, 1), 30).verdict is Verdict.REFUTED
