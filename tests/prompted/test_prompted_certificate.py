from pathlib import Path
from random import Random

import pytest

from pybridge.cite import cite
from pybridge.claims.parser import parse
from pybridge.errors import BadInput
from pybridge.lean.certificate import Counterexample, Rejected, lean_objections
from pybridge.lean.header import read_header
from pybridge.lean.library import library
from pybridge.lean.sources import inputs
from pybridge.models.prompted import PROMPTED
from pybridge.models.reading import read_claim
from pybridge.search import search
from tests.generators.structures import prompts_of
from tests.prompted import listed

STORED = Path(__file__).parents[1] / "cite" / "certificates" / "refuted-prompted.lean"
VALID, ERRORS = (1, "valid", 1, 1), (2, "error", 0, 0)
HONEST = 1, VALID, ERRORS


def example(claim, *prompts, assume=()):
    return Counterexample(read_claim(claim, assume=assume, models=[PROMPTED]), prompts_of(*prompts))


def random_examples(random):
    """The exact values of a random setting are refuted by it, under its own hypotheses and no others."""
    prompts = listed.random_prompts(random)
    rows = [(c.mu, *((1, *each) for each in zip(c.labels, c.p, c.q, strict=True))) for c in prompts]
    claim = " or ".join(f"{name} != {value}" for name, value in listed.values(prompts).items())
    met = listed.hypotheses(prompts)
    yield example(claim, *rows, assume=met), True
    name = random.choice(PROMPTED.assumptions).name
    yield example(claim, *rows, assume=[name]), name in met
    other = listed.random_claim(random)
    yield example(other, *rows), bool(listed.valuation(prompts).failing_worlds(parse(other)))


def test_lean_and_the_evaluator_agree_with_the_definitions():
    cases = [case for seed in range(10) for case in random_examples(Random(seed))]
    malformed = [(2, VALID, ERRORS), (1, VALID), (1, (2, *VALID[1:]), ERRORS), (1, VALID, (2, "error", 0, 1))]
    cases += [(example("err < 0", prompt), False) for prompt in malformed]
    cases += [
        (example("err < 0", HONEST), True),
        (example("1/err < 0", HONEST), False),
        (example("not (-(gap - 2)^3 = 8 and max(err, -1/2) <= min(0, minE^0) and 1 < 2)", HONEST), True),
        (example("gap^-2 > 0 or 1/2 > 2/3", HONEST), False),
    ]
    examples, expected = zip(*cases, strict=True)
    assert tuple(each.objection() is None for each in examples) == expected
    assert tuple(fault is None for fault in lean_objections(examples)) == expected


def test_a_billion_errors_are_certified_and_cited(tmp_path):
    result = search("reduction", drop="plausible", valid=1000, errors=10**9, output=tmp_path / "Large.lean")
    assert result.certified, result.certificate_error
    assert PROMPTED.from_stored(read_header(result.certificate.read_text("utf-8")).witness) == result.witness
    assert r"\min|E| = 1000000000" in cite([result.certificate]).latex


def test_nothing_is_saved_for_a_claim_that_is_true_of_the_witness(tmp_path):
    with pytest.raises(Rejected, match="true of it"):
        example("err = 0", HONEST).certify(tmp_path / "No.lean")
    assert not list(tmp_path.iterdir())


def test_a_header_is_not_taken_on_trust(tmp_path):
    (tmp_path / "Edited.lean").write_text(
        STORED.read_text("utf-8").replace('"q": "1/2"', '"q": "1"'), "utf-8"
    )
    with pytest.raises(BadInput, match="does not refute"):
        cite([tmp_path / "Edited.lean"])


def test_a_certificate_waits_for_neither_the_reals_nor_the_first_paper():
    modules = inputs(library().root, example("err < 0", HONEST).imports)
    assert not [module for module in modules if ".Real" in module or ".Framework" in module]
