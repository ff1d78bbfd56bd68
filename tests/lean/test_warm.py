"""A warm Lean answers as a new one would, within the same limits, and ends with its program."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from pybridge.lean import warm
from pybridge.lean.check import check_source

SMALL, LARGE = "import Innovation.Witness.Corpus.Check\n", "import Innovation.Prover\n"
ENDLESS = SMALL + "partial def spin (n : Nat) : Nat := spin (n + 1)\n#eval spin 0"


def lean_id(imports=SMALL, **options):
    (message,) = check_source(imports + "#eval IO.Process.getPID", **options).messages
    return int(message.text)


@pytest.fixture(autouse=True)
def snapshots():
    """One is saved when its imports are asked for again."""
    for imports in (SMALL, LARGE) * 2:
        check_source(imports)


def test_one_lean_serves_all_imports_unless_a_fresh_one_is_asked_for():
    first = lean_id()
    assert lean_id(LARGE) == first
    assert lean_id(fresh=True) != first
    with warm.unwanted():
        assert lean_id() != first


def test_a_file_sees_only_its_own_imports_and_nothing_of_an_earlier_file():
    first = lean_id()
    declares = 'axiom a : False\nnotation "⊥⊥" => False\ninstance : Inhabited Empty := a.elim\n'
    assert check_source(LARGE + declares + "set_option autoImplicit true\nopen Innovation\nnamespace N").ok
    for user in [
        LARGE + "theorem t : False := a",
        LARGE + "#check ⊥⊥",
        LARGE + "#synth Inhabited Empty",
        LARGE + "theorem t : x = x := rfl",
        LARGE + "#check FiniteType",
        LARGE + "#check Lean.Elab.runFrontend",
        SMALL + "#check Innovation.Prover.Chance",
        SMALL + "@[prover_fact] theorem t : True := trivial",
    ]:
        checked = check_source(user)
        assert not checked.ok
        assert checked == check_source(user, fresh=True)
    assert lean_id() == first


def test_what_a_file_prints_does_not_end_its_answer():
    source = SMALL + '#eval IO.println "\\n0\\n"\ntheorem t (δ : Nat) : False := sorry'
    assert check_source(source, ["t"]) == check_source(source, ["t"], fresh=True)


def test_imports_that_the_snapshot_lacks_are_still_read():
    assert check_source(SMALL + "/- . -/ import Innovation.Prover\n#check Innovation.Prover.Chance").ok


def test_the_limits_hold_and_cost_only_their_own_file():
    first = lean_id()
    assert "did not finish" in check_source(ENDLESS, timeout=0.5).report
    assert not psutil.pid_exists(first)
    checked = check_source(SMALL + "#eval (List.range 100000000).length", memory_mb=800)
    assert checked.report == "Lean needed more than 800 MB"
    assert lean_id() == lean_id()


def test_one_that_has_died_or_grown_is_replaced(monkeypatch):
    first = lean_id()
    psutil.Process(first).kill()
    assert lean_id() != first
    assert check_source(SMALL + "#eval (IO.Process.exit 7 : IO Unit)").report.endswith("exit code 7")
    monkeypatch.setattr(warm, "_RETIRE_MB", 0)
    assert not psutil.pid_exists(lean_id())


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda n: check_source(f"{SMALL}#eval {n}").messages[0].text, range(12))
    assert list(map(int, answers)) == list(range(12))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_has_its_own():
    first = lean_id()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(lean_id) != first
    assert lean_id() == first


@pytest.mark.parametrize(
    "last",
    [
        "",
        "os.kill(os.getpid(), 9)",
        f"threading.Timer(1, os.kill, [os.getpid(), 9]).start(); check_source({ENDLESS!r})",
    ],
    ids=["returns", "killed-idle", "killed-busy"],
)
def test_it_ends_with_its_program(last):
    program = (
        "import os, threading; from pybridge.lean.check import check_source\n"
        f"print(check_source({SMALL + '#eval IO.Process.getPID'!r}).messages[0].text, flush=True)\n"
        f"input(); {last}"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdin=-1, stdout=-1, text=True) as caller:
        lean = psutil.Process(int(caller.stdout.readline()))
        caller.communicate("\n")
    _, alive = psutil.wait_procs([lean], timeout=2)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_it_outlives_neither_a_rebuilt_library_nor_a_damaged_snapshot(make_checkout):
    clone = make_checkout()
    value = clone.root / "Innovation/Value.lean"
    value.write_text("/-- . -/ def Innovation.value := 1")
    user = "-- A comment\nimport Innovation.Value\n\ntheorem t : Innovation.value = 1 := rfl\n#check absent"
    cold = check_source(user, ["t"], against=clone)
    assert [(message.line, message.severity) for message in cold.messages] == [(5, "error")]
    assert check_source(user, ["t"], against=clone) == cold
    warm.stop_idle()
    for saved in clone.root.glob(".lake/snapshots/*.snapshot"):
        saved.write_bytes(saved.read_bytes()[:100000])
    assert all(check_source(user, ["t"], against=clone) == cold for _ in range(2))
    first = lean_id("import Innovation.Value\n", against=clone)
    assert lean_id("import Innovation.Value\n", against=clone) == first
    value.write_text("/-- . -/ def Innovation.value := 2")
    assert all("line 4: error" in check_source(user, ["t"], against=clone).report for _ in range(2))
    assert not psutil.pid_exists(first)
