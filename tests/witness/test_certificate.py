"""The file that a user keeps."""

import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from pybridge.claims.parser import parse
from pybridge.errors import BadInput
from pybridge.lean import certificate
from pybridge.lean.certificate import Counterexample, Rejected, certify, certify_all, lean_objections
from pybridge.lean.check import check_source
from pybridge.lean.header import read_header
from pybridge.lean.library import library
from pybridge.lean.sources import inputs
from pybridge.lean.statement import statement_of
from pybridge.lean.toolchain import toolchain
from tests.generators.counterexamples import past_best_factor, symmetric

SAMPLE = past_best_factor(10**6, 2)
STORED = sorted(Path(__file__).parents[1].glob("**/format-*/**/*.lean"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("INNOVATION_CERTIFICATES", str(tmp_path))
    return tmp_path


def test_a_certificate_compiles_silently_and_tells_what_it_certifies(folder):
    path = certify(SAMPLE.claim.formula, "sparse,regular-facts", SAMPLE.witness)
    assert path.parent == folder
    header = read_header(path.read_text("utf-8"))
    assert (header.read_claim(), header.read_witness(SAMPLE.claim)) == (SAMPLE.claim, SAMPLE.witness)
    assert (header.assumes, header.regular) == (("sparse", "regular-facts"), "at-corpus")
    run = subprocess.run(
        [toolchain().program("lake"), "env", "lean", "-Dlinter.missingDocs=true", path],
        cwd=library().root,
        env=library().environment(),
        capture_output=True,
    )
    assert (run.returncode, run.stdout) == (0, b"")


def test_a_users_file_is_never_replaced(folder):
    mine = folder / "Mine.lean"
    mine.write_text("mine")
    with pytest.raises(BadInput, match="already exists"):
        certify(SAMPLE.claim.formula, "sparse,regular-facts", SAMPLE.witness, path=mine)
    assert mine.read_text() == "mine"


def test_a_batch_keeps_its_order_and_may_repeat(folder):
    batch = [SAMPLE, symmetric(10, 2, 2), SAMPLE]
    assert [path.read_text("utf-8") for path in certify_all(batch)] == [each.source for each in batch]


def test_a_witness_that_does_not_refute_is_refused_with_the_reason(folder):
    with pytest.raises(Rejected, match="not known to be regular at every corpus"):
        certify(SAMPLE.claim.formula, "sparse,regular-facts", SAMPLE.witness, every_corpus=True)
    assert not list(folder.iterdir())


def test_nothing_is_saved_on_the_word_of_python_alone(folder, monkeypatch):
    monkeypatch.setattr(certificate.Counterexample, "objection", lambda *_: None)
    with pytest.raises(Rejected, match="Lean did not accept"):
        certify_all([SAMPLE, replace(SAMPLE, claim=SAMPLE.claim.with_formula(parse("g(H) >= 0")))])
    assert not list(folder.iterdir())


def test_running_out_of_time_certifies_nothing():
    assert all("did not finish" in fault for fault in lean_objections([SAMPLE, symmetric(10, 2, 2)], 0.01))


@pytest.mark.parametrize(
    ("printed", "forged"),
    [("≥ 1 - ((K : R) - (card (O X) : R))", "≥ 1 - (K : R)"), ("RegularFactsAt D X", "RegularFacts D")],
)
def test_the_statement_cannot_differ_from_what_the_checker_checked(printed, forged):
    assert printed in SAMPLE.source
    assert "mismatch" in check_source(SAMPLE.source.replace(printed, forged), [SAMPLE.theorem]).report


def test_each_stored_counterexample_is_certified_afresh_with_its_statement_and_holds_of_the_reals():
    examples = {}
    for source in (path.read_text("utf-8") for path in STORED):
        if (header := read_header(source)).verdict == "refuted":
            claim = header.read_claim()
            assert f"¬\n{statement_of(claim).text} :=" in source
            example = Counterexample(claim, header.read_witness(claim))
            examples[example.theorem] = example
    assert len(examples) >= 6 and not any(each.objection() for each in examples.values())
    modules = {"Innovation.Math.Real", *(x for each in examples.values() for x in each.imports)}
    source = "".join(f"import {module}\n" for module in sorted(modules))
    source += "".join(f"{each.body}example := {name} Innovation.Real\n" for name, each in examples.items())
    assert check_source(source, list(examples)).report == ""


def test_the_checker_imports_only_the_framework():
    modules = inputs(library().root, SAMPLE.imports)
    assert {module.split(".")[1] for module in modules} == {"Math", "Probability", "Framework", "Witness"}
    assert not any(module.startswith("Innovation.Math.Real") for module in modules)
    for module in modules:
        lines = (
            (library().root / module.replace(".", "/")).with_suffix(".lean").read_text("utf-8").splitlines()
        )
        assert all(line.startswith("import Innovation.") for line in lines if line.startswith("import "))
