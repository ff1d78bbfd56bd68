from types import SimpleNamespace

import pytest

from pybridge.engines.problem import Verdict
from pybridge.models.reading import read_claim
from pybridge.prove import driver, prove
from pybridge.search.driver import glance


def test_a_glance_finds_only_a_counterexample_that_exists():
    # It is brief, so on a busy machine a first look may miss.
    assert any(glance(read_claim("g(H) > 0"), {}, 30).witness for _ in range(20))
    assert not glance(read_claim("g(H) >= 0"), {}, 30).witness


def test_no_proof_is_sought_of_a_claim_that_is_seen_to_be_false(monkeypatch):
    monkeypatch.setattr(driver, "glance", lambda *_: SimpleNamespace(verdict=Verdict.REFUTED, seconds=0.0))
    monkeypatch.setattr(driver, "try_to_prove", lambda *_: pytest.fail("a proof was sought"))
    result = prove("g(H) > 0")
    assert (result.verdict, result.certified) == ("refuted", True)
