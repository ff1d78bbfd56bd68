import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from pybridge.errors import BadInput
from pybridge.lean import sources
from pybridge.lean.check import check_source
from pybridge.lean.header import Header, header_line, read_header
from pybridge.lean.library import BuildFailed, Library, library
from pybridge.lean.store import save_certificate
from pybridge.models.reading import read_claim

ENDLESS = "partial def spin (n : Nat) : Nat := spin (n + 1)\n#eval spin 0"


def leans_under(pid):
    return [child for child in psutil.Process(pid).children(recursive=True) if child.name() == "lean"]


def test_a_proof_passes_with_its_axioms():
    checked = check_source("namespace A\ntheorem t (p : Prop) : p ∨ ¬p := Classical.em p", ["A.t"])
    assert checked.ok
    assert not checked.messages


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("theorem t : False := sorry", "t depends on sorryAx"),
        ("axiom a : False\ntheorem t : False := a", "t depends on a"),
        ("theorem t : 2 ^ 10 = 1024 := by native_decide", "native_decide"),
        ("theorem other : True := trivial", "t was not proved"),
        ("theorem t : True := trivial\n/- never closed", "t was not proved"),
        ("theorem t : True := by\n  trivial\n  done\ndef f (unused : Nat) := 1", "line 4: warning"),
    ],
)
def test_what_is_not_a_clean_proof_fails(source, reason):
    checked = check_source(source, ["t"])
    assert not checked.ok
    assert reason in checked.report


def test_a_theorem_name_stays_a_name():
    with pytest.raises(BadInput):
        check_source("", ["t\n#eval 1"])


def test_the_time_limit_leaves_no_process():
    before = leans_under(os.getpid())
    checked = check_source(ENDLESS, timeout=0.5)
    assert "did not finish" in checked.report
    assert not checked.ok
    assert set(leans_under(os.getpid())) <= set(before)


def test_the_memory_limit_fires_inside_compiled_code():
    checked = check_source("#eval (List.range 100000000).length", memory_mb=800)
    assert checked.report == "Lean needed more than 800 MB"


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL][: 2 if sys.platform == "linux" else 1])
def test_lean_ends_with_its_caller(ending):
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from pybridge.lean.check import check_source; check_source({ENDLESS!r})"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.DEVNULL) as caller:
        while not (leans := leans_under(caller.pid)):
            assert caller.poll() is None
            time.sleep(0.05)
        time.sleep(0.5)
        caller.send_signal(ending)
    _, alive = psutil.wait_procs(leans, timeout=3)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_only_imports_are_built_and_only_when_they_change(make_checkout, monkeypatch):
    clone = make_checkout()
    (clone.root / "Innovation/Broken.lean").write_text("not Lean")
    value = clone.root / "Innovation/Value.lean"
    value.write_text("/-- . -/ def Innovation.value := 1")
    (clone.root / "Innovation/Above.lean").write_text(
        "import Innovation.Value\nexample : Innovation.value = 1 := rfl"
    )
    clone.build(["Innovation.Above"])
    user = "import Innovation.Value\ntheorem t : Innovation.value = 1 := rfl"
    with monkeypatch.context() as patch:
        patch.setattr(Library, "lake_build", lambda *_: pytest.fail("Lake was started"))
        assert check_source(user, ["t"], against=clone).ok
    value.write_text("/-- . -/ def Innovation.value := 2")
    assert not check_source(user, ["t"], against=clone).ok
    with pytest.raises(BuildFailed):
        clone.build(["Innovation.Above"])


def test_a_first_certificate_needs_neither_the_reals_nor_all_of_lean():
    root = library().root
    needed = sources.inputs(root, ["Innovation.Witness.Corpus.Check"])
    assert "Innovation.Framework.Posterior" in needed
    assert not [module for module in needed if {"Real", "Exp"} & set(module.split("."))]
    assert not [m for m in needed if "import Lean\n" in (root / sources.file_of(m)).read_text("utf-8")]


def test_a_certificate_never_replaces_another_file(tmp_path):
    first = save_certificate("one", "Stem")
    assert save_certificate("one", "Stem") == first
    first.write_text("edited by its owner")
    assert save_certificate("one", "Stem").read_text() == "one"
    with pytest.raises(BadInput, match="already exists"):
        save_certificate("one", "Stem", first)
    assert first.read_text() == "edited by its owner"
    with pytest.raises(BadInput, match="cannot write"):
        save_certificate("one", "Stem", first / "below-a-file.lean")


def test_a_header_is_one_line_and_reads_back():
    claim = read_claim("δ ≥ 1", assume="sparse")
    line = header_line("refuted", "A.δ\n-/", claim, witness={"K": 1})
    assert "\n" not in line and line.isascii()
    assert read_header(f"import A\r\n{line}\r\n") == Header(
        "refuted", "A.δ\n-/", "delta >= 1", ("sparse",), witness={"K": 1}, context={"model": "corpus"}
    )
    with pytest.raises(BadInput, match="format 4"):
        read_header(line.replace('"format": 3', '"format": 4'))
    with pytest.raises(BadInput, match="damaged"):
        read_header(line[:-5])


def test_a_second_copy_works_with_lakes_artifact_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LAKE_ARTIFACT_CACHE", "true")
    monkeypatch.setenv("LAKE_CACHE_DIR", str(tmp_path / "cache"))
    for root in (tmp_path / "first", tmp_path / "second"):
        (root / "Innovation").mkdir(parents=True)
        for name in sources.CONFIGURATION:
            shutil.copy(sources.SOURCES / name, root)
        (root / "Innovation/Value.lean").write_text("/-- . -/ def Innovation.value := 1")
        assert check_source("import Innovation.Value\n#check Innovation.value", against=Library(root)).ok
