"""`innovation check`, one step of a proof, and `prove` from Python, against one import of the prover by Lean.

Usage: python -m benchmarks.check [--quick]
"""

import contextlib
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from pybridge.lean.library import library
from pybridge.lean.process import started
from pybridge.lean.snapshot import lean_command

_NEAR = "forall y, z in U: Pr[y in F] <= Pr[z in F] + eps"
#: True and false claims by turns. `{a}` is a number above 1, which differs in every claim.
_KINDS = [
    ("Pr[g(H) >= g(U)/(K + {a})] >= 1 - K/|U|", ["sparse", "regular-facts"], "proved"),
    ("Pr[g(H) >= g(U)/(K + {a})] >= 1 - K/|U|", ["sparse"], "refuted"),
    ("Pr[g(H) >= g(U)^2/(K + 1)] >= 1 - {a}*K/|U|", ["sparse", "regular-facts"], "proved"),
    ("E[g(H)] >= g(U)*(1 - K/(4*{a}*|U|))", ["sparse", "regular-facts"], "refuted"),
    ("E[g(H)] >= g(U)*(1 - {a}*K/|U| - eps)", ["sparse", _NEAR], "proved"),
    ("E[g(H)] >= (1 - q/{a})*g(U)", ["forall y in U: Pr[y in F] <= q"], "refuted"),
    ("g(H) >= g(U) - {a}*K*max(y in U, g(y))", ["sparse"], "proved"),
    ("g(H) <= TV(g, p)/{a}", [], "refuted"),
    ("err >= 2*err_iiv - {a}*maxV/minE - gap", ["valid-data", "plausible"], "proved"),
    ("E[g(H & T)] >= g(T)*(1 - {a}*K/|U|)", ["sparse", "regular-facts"], "refuted"),
]
_STEPS = [
    "forall y in U: Pr[y in F] <= {a}*K/|U|",
    "E[g(F & U)] <= {a}*g(U)*K/|U|",
    "{a}*g(H) >= g(U) - g(F & U)",
    "E[g(H)^2] <= {a}*E[g(H)]",
]
#: The first kinds use only the built-in quantities and assumptions.
_BUILT_IN = 4
_QUICK = "--quick" in sys.argv
_STEP_COUNT, _RUNS = (2, 1) if _QUICK else (12, 3)


def claims(count: int, variety: int = len(_KINDS)) -> list[tuple[str, list[str], str]]:
    numbers = random.Random(count * variety).sample(range(1001, 3000), count)
    kinds = [_KINDS[index % variety] for index in range(count)]
    return [(text.format(a=a / 1000), *rest) for a, (text, *rest) in zip(numbers, kinds, strict=True)]


def import_seconds() -> float:
    library().build(["Innovation.Prover"])
    times = []
    for _ in range(_RUNS):
        start = time.perf_counter()
        with started(lean_command(), library().root, library().environment()) as lean:
            lean.communicate("import Innovation.Prover")
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run_file(folder: Path, count: int, variety: int = len(_KINDS)) -> tuple[float, float, int]:
    """The seconds, the peak GB of all processes together, and how many claims ended as they should."""
    entries = (
        f'[[claims]]\nname = "{index}"\nclaim = "{text}"\n'
        f'assume = {json.dumps(assume)}\nexpect = "{verdict}"\n'
        for index, (text, assume, verdict) in enumerate(claims(count, variety))
    )
    (folder / "claims.toml").write_text('sets = ["T"]\n' + "".join(entries))
    command = [sys.executable, "-m", "pybridge", "check", str(folder / "claims.toml"), "--json"]
    start, peak = time.perf_counter(), 0
    with (folder / "out.json").open("w") as out, psutil.Popen(command, stdout=out) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(True)]))
            with contextlib.suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(0.1)
    seconds = time.perf_counter() - start
    reports = json.loads((folder / "out.json").read_text())["claims"]
    return seconds, peak / 1e9, sum(each["ok"] and each["certified"] for each in reports)


def python_seconds(count: int) -> float:
    from pybridge.prove import prove

    times = []
    for text, assume, _ in claims(count + 1):
        start = time.perf_counter()
        prove(text, assume=assume, sets=["T"])
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def steps_seconds(folder: Path, count: int) -> list[float]:
    """Of `check` on a claim alone, on that with `count` steps, and on that after an edit of its last step."""
    start, times = random.SystemRandom().randrange(10**6), []  # No earlier run may have proved these steps.
    steps = [_STEPS[i % len(_STEPS)].format(a=f"1.{start + i:07}") for i in range(count + 1)]
    for index, typed in enumerate([[], steps[:-1], [*steps[:-2], steps[-1]]]):
        claim = f"E[g(H)] >= g(U)*(1 - 1.{start + bool(index):07}*K/|U|)"
        (folder / "steps.toml").write_text(f'[[claims]]\nname = "a"\nclaim = "{claim}"\nsteps = {typed}')
        command = [sys.executable, "-m", "pybridge", "check", str(folder / "steps.toml")]
        before = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - before)
    return times


def main() -> None:
    small, *large = [2] if _QUICK else [60, 600]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INNOVATION_CERTIFICATES"], folder = scratch, Path(scratch)
        # This builds the library and its snapshots, if it must.
        run_file(folder, 1 if _QUICK else len(_KINDS) + 1)
        unit = import_seconds()
        print(f"One import takes {unit:.2f} s, and there are {os.cpu_count()} cores.\n")
        print("| run | certified as expected | s | imports a claim | CPU s a claim | peak GB |")
        print("|---|--:|--:|--:|--:|--:|")
        runs = [
            ("built-in", small, _BUILT_IN),
            ("mixed", small, len(_KINDS)),
            ("unchanged", small, len(_KINDS)),
        ]
        for name, count, variety in [*runs, *(("mixed", count, len(_KINDS)) for count in large)]:
            before = os.times()
            seconds, peak, right = run_file(folder, count, variety)
            cpu = sum(os.times()[2:4]) - sum(before[2:4])
            row = f"{right} | {seconds:.2f} | {seconds / count / unit:.2f} | {cpu / count:.2f} | {peak:.2f}"
            print(f"| {count} {name} claims | {row} |", flush=True)
        median = python_seconds(small)
        print(f"| Python, median after the first call | | {median:.2f} | {median / unit:.2f} | | |")
        runs_with_steps = [steps_seconds(folder, _STEP_COUNT) for _ in range(_RUNS)]
        alone, whole, edited = map(statistics.median, zip(*runs_with_steps, strict=True))
        for name, seconds in {
            f"One step, in a proof of {_STEP_COUNT}": (whole - alone) / _STEP_COUNT,
            "That whole proof": whole,
            "The same after an edit of one step": edited,
        }.items():
            print(f"| {name} | | {seconds:.2f} | {seconds / unit:.2f} | | |")


if __name__ == "__main__":
    main()
