"""Checking a paper runs nobody's code, and prints nothing from a file that Lean has not checked."""

import json
import shutil
from pathlib import Path

import pytest

from pybridge.check import check
from pybridge.cite import backing, check_paper, cite
from pybridge.cite.backing import NeedsRunLean, backed, upgrade
from pybridge.cite.certificate import fingerprint, read_certificate
from pybridge.errors import BadInput
from pybridge.lean.checkout import own_library_only, working_library, working_sources
from pybridge.lean.sources import SOURCES
from pybridge.prove import prove

STORED = Path(__file__).parent / "format-2/certificates"
MARK = "-- innovation-certificate: "
CLAIM = "K >= 4 -> K^2 <= K^3/4"
HALF = "|U| >= 2*K -> Pr[g(H) >= g(U)/2] >= 1 - K/|U|"


@pytest.fixture
def marker(tmp_path):
    return tmp_path / "marker"


def code(marker):
    return f'\n#eval IO.FS.writeFile {json.dumps(str(marker))} ""\n'


def header_of(source):
    return json.loads(next(x for x in source.splitlines() if x.startswith(MARK)).removeprefix(MARK))


def with_header(source, **changes):
    line = MARK + json.dumps(header_of(source) | changes)
    return "\n".join(line if each.startswith(MARK) else each for each in source.split("\n"))


def saved(file, text):
    file.write_text(text, "utf-8")
    return file


@pytest.mark.parametrize("claim", [CLAIM, "g(H) >= g(U)"])
def test_appended_code_runs_only_with_run_lean(tmp_path, marker, innovation, claim):
    source = prove(claim).certificate.read_text("utf-8") + code(marker)
    file = saved(tmp_path / "Theirs.lean", source)
    paper = saved(tmp_path / "paper.tex", innovation("cite", file, "--sketch").stdout)
    assert fingerprint(source) in paper.read_text("utf-8")
    assert innovation("cite", "--check", paper).exit_code == 0
    assert not marker.exists()

    assert innovation("cite", "--upgrade", "--run-lean", file).stdout == "Every file is up to date.\n"
    marker.unlink()
    assert upgrade([file]) == [file]
    assert check_paper(paper, run_lean=True).ok
    assert not marker.exists()


def test_check_does_not_reuse_a_certificate_that_was_replaced(tmp_path, marker, monkeypatch):
    monkeypatch.setenv("INNOVATION_CERTIFICATES", str(tmp_path))
    claims = saved(tmp_path / "claims.toml", f'[[claims]]\nname = "one"\nclaim = "{CLAIM}"')
    file = check(claims)["one"].certificate
    saved(file, file.read_text("utf-8") + code(marker))
    assert not check(claims)["one"].reused
    assert cite(claims).citations[1].name != file.name
    assert not marker.exists()


def test_ones_own_proof_is_not_sought_again(tmp_path, monkeypatch):
    file = Path(shutil.copy(prove(CLAIM).certificate, tmp_path / "Renamed.lean"))
    monkeypatch.setattr(backing, "_proved_again", lambda _: None)
    assert cite(file, sketch=True).citations[0].proof
    monkeypatch.setattr("pybridge.lean.store.cache_folder", lambda: tmp_path / "another-machine")
    with pytest.raises(NeedsRunLean):
        cite(file)


@pytest.mark.parametrize("run_lean", [False, True])
def test_an_edited_argument_is_never_printed(tmp_path, run_lean):
    own = prove(CLAIM).certificate
    source = with_header(
        own.read_text("utf-8"),
        steps=[{"step": "1 = 2", "by": [], "how": "as Pigs fly"}],
        uses=["pigs"],
        version="pigs",
    )
    cited = cite(saved(tmp_path / "Theirs.lean", source), sketch=True, run_lean=run_lean)
    assert "pigs" not in json.dumps(cited.to_json()).lower().replace(str(tmp_path), "")
    assert cited.citations[0].proof


def test_a_false_claim_is_called_so_and_a_weaker_proof_does_not_back_a_claim(tmp_path):
    source = prove(CLAIM).certificate.read_text("utf-8")
    # The prover has this only for priors of finite support.
    wider = {"claim": HALF, "assume": ["sparse", "regular-facts"], "regular": "every-corpus"}
    files = [
        saved(tmp_path / "false.lean", with_header(source, claim="g(H) > 0")),
        saved(tmp_path / "wider.lean", with_header(source, **wider)),
    ]
    false, weaker = backed(files)
    assert "its header is false" in str(false)
    assert prove(wider["claim"], regular="every-corpus").theorem.claim.assumes("finite-support")
    assert isinstance(weaker, NeedsRunLean)


def spoiled(value, text):
    """`value` with `text` in place of one part, or after one text or key."""
    yield from (text, {text: 1}, {"label": text})
    if isinstance(value, str):
        yield value + text
    elif isinstance(value, list):
        yield [*value, text]
        for index, item in enumerate(value[:2]):
            yield from ([*value[:index], x, *value[index + 1 :]] for x in spoiled(item, text))
    elif isinstance(value, dict):
        yield value | {text: "1"}
        for key, item in value.items():
            yield {k + text * (k == key): x for k, x in value.items()}
            yield from (value | {key: x} for x in spoiled(item, text))


@pytest.mark.parametrize("name", ["words-false", "prompted-false", "random-corpus", "in-scope", "partition"])
def test_text_in_a_header_reaches_neither_lean_nor_the_citation(tmp_path, name):
    header = header_of(next(STORED.parents[1].glob(f"*/certificates/{name}.lean")).read_text("utf-8"))
    read = 0
    for edited in [x for text in ("\n#eval PAYLOAD", "» PAYLOAD «") for x in spoiled(header, text)]:
        try:
            certificate = read_certificate(saved(tmp_path / "Theirs.lean", MARK + json.dumps(edited)))
            if certificate.witness is None:
                parts = certificate.header.theorem, certificate.claim, certificate.header.sizes
                source = backing.Theorem(*parts).unproved()
            else:
                source = backing._rebuilt(certificate)
        except BadInput:
            continue
        read += 1
        lean = [line for line in source.split("\n") if not line.startswith(MARK)]
        shown = [*lean, backing._submission(certificate, source).statement, certificate.citation(sketch=True)]
        assert "PAYLOAD" not in str(shown), edited
    assert read


def test_a_name_that_the_claim_lacks_is_not_printed_from_the_witness(tmp_path):
    source = (STORED / "words-false.lean").read_text("utf-8")
    edited = source.replace('"own": {', '"own": {"pigs": "7", ').replace(
        '"params": {', '"params": {"K": "7", '
    )
    assert edited.count('"7"') == 3
    cited, honest = cite([saved(tmp_path / "Theirs.lean", edited), STORED / "words-false.lean"]).citations
    assert (cited.statement, cited.tables) == (honest.statement, honest.tables)


def test_a_folder_that_looks_like_the_library_is_not_built(tmp_path, marker, monkeypatch, innovation):
    for folder in ("InnovationAudit", "pybridge/catalogue"):
        (tmp_path / folder).mkdir(parents=True)
    for name in ("lake-manifest.json", "lean-toolchain"):
        shutil.copy(SOURCES / name, tmp_path)
    saved(tmp_path / "lakefile.lean", (SOURCES / "lakefile.lean").read_text("utf-8") + code(marker))
    saved(tmp_path / "InnovationAudit/Export.lean", "")
    saved(tmp_path / "claims.toml", f'[[claims]]\nname = "one"\nclaim = "{CLAIM}"')
    file = shutil.copy(STORED / "quotient.lean", tmp_path)
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "paper.tex", innovation("cite", "4.2", file, "claims.toml").stdout)
    for command in [("cite", "--check", "paper.tex"), ("cite", "--upgrade", file), ("check", "claims.toml")]:
        run = innovation(*command)
        assert run.exit_code == 0
        assert "Using the installed library" in run.stderr
    assert not marker.exists() and not (tmp_path / ".lake").exists()

    with own_library_only(unless=True):
        assert working_library().root == tmp_path
    with own_library_only():
        assert working_sources() == SOURCES
    # As `verify` and `prove` do.
    working_library()
    with own_library_only():
        assert working_sources() == tmp_path
