"""The fast search beside the direct encoding, and at sizes that only it reaches.

Usage: python -m benchmarks.search
"""

import json
import os
import statistics
import subprocess
import sys
import time
from random import Random
from typing import Any

from pybridge.engines.problem import Verdict
from pybridge.engines.summary_problem import Problem
from pybridge.search import search
from tests.generators.claims import large_sizes, middle_sizes, random_problem, tight_problems
from tests.generators.differential import fast_verdict
from tests.search import reference

_SECONDS = 20
_RUNS = 3
_Q = "(K-|O|)/|U|"
_REGULAR = "sparse,regular-facts"
_BOTH = f"{_REGULAR},regular-probabilities"

#: A claim with |Ω|, |O| and K, at sizes that take a direct encoding seconds.
_COMPARED = [
    ("Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", 16, 1, 4),
    (f"Pr[g(H) >= g(U)/(K-|O|)] >= 1 - {_Q}", 18, 1, 4),
    ("Pr[g(H) >= g(U)*(1 - 2*K/|U|)] >= 1/2", 14, 1, 4),
    ("Pr[3*g(H) < g(U)] <= 4/|U|", 14, 1, 4),
    ("Pr[3*g(H) < g(U)] < 4/|U|", 18, 1, 4),
    ("Pr[g(H) < g(U)/2] <= 27/(5*|U|)", 12, 1, 4),
    ("g(U) > 0 -> Pr[g(H) = 0] + Pr[g(H) < g(U)/2] <= 2*K/|U|", 12, 1, 4),
    ("pPi(U) >= p(U)/(K+1)", 6, 1, 4),
    ("pPi(U) >= p(U)/(K-2)", 11, 2, 4),
    ("g(U) >= p(U)/(K+1) - TV", 6, 1, 3),
    ("Pr[g(H) >= p(U)/(K+1)^2 - Mis/(K+1)] >= 1 - K/|U|", 6, 1, 3),
    (f"Pr[g(H) >= (p(U) - Mis)/K] >= 1 - {_Q}", 8, 1, 3),
]
_ADDITIVE = "0 < delta <= 1 -> Pr[g(H) >= p(U) - Mis - {}/(delta*|U|)] >= 1 - delta"
#: A claim with its assumptions, |O| and K, at a million statements.
_LARGE = [
    (f"Pr[g(H) < g(U)*4/5] <= 4.99*{_Q}", _REGULAR, 1, 4),
    (f"Pr[g(H) < g(U)*4/5] < 5*{_Q}", _REGULAR, 1, 4),
    (f"Pr[g(H) < g(U)*2/3] <= 44/15*{_Q}", _REGULAR, 1, 4),
    ("g(U) >= p(U)/(K+1) - TV", "sparse", 1, 21),
    (f"Pr[g(H) >= (p(U) - (|O|+1)*TV)/(K+1)] >= 1 - {_Q}", _REGULAR, 10, 30),
    (f"Pr[g(H) >= (p(U) - TV)/(K+1)] >= 1 - {_Q}", _REGULAR, 10, 30),
    (_ADDITIVE.format("2*K"), _BOTH, 100, 1000),
    (_ADDITIVE.format("K/2"), _BOTH, 100, 1000),
]


def _cell(claim: str) -> str:
    return "`" + claim.replace("|", "\\|") + "`"


def _direct(claim: str, omega: int, seen: int, sparsity: int) -> tuple[str, float]:
    result = search(
        claim,
        omega=omega,
        seen=seen,
        sparsity=sparsity,
        regular="at-corpus",
        certify=False,
        timeout=_SECONDS,
        direct=True,
    )
    return result.verdict, result.seconds


def _command(claim: str, assume: str, omega: int, seen: int, sparsity: int) -> tuple[dict[str, Any], float]:
    """The command's report from a new process, and the megabytes of its largest process."""
    flags = {"assume": assume, "omega": omega, "seen": seen, "sparsity": sparsity, "regular": "at-corpus"}
    arguments = [f"--{flag}={value}" for flag, value in flags.items()]
    command = [sys.executable, "-m", "pybridge", "search", claim, *arguments, "--no-certify", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        report = json.load(process.stdout)
        return report, os.wait4(process.pid, 0)[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _timed(problem: Problem) -> tuple[Verdict, float]:
    start = time.perf_counter()
    return fast_verdict(problem, 1), 1000 * (time.perf_counter() - start)


def compare() -> None:
    ratios = []
    print("| claim | Ω, O, K | verdict | fast, ms | direct, s | times |\n|---|---|---|--:|--:|--:|")
    for claim, *sizes in _COMPARED:
        reports = [_command(claim, _REGULAR, *sizes)[0] for _ in range(_RUNS)]
        verdict, ours = reports[0]["verdict"], statistics.median(report["seconds"] for report in reports)
        answer, seconds = _direct(claim, *sizes)
        assert answer in (verdict, Verdict.UNKNOWN), f"the direct encoding says {answer} of {claim}"
        ratios.append(seconds / ours)
        more = "over " * (answer != verdict)
        row = f"| {_cell(claim)} | {', '.join(map(str, sizes))} | {verdict} | {1000 * ours:.1f} |"
        print(f"{row} {more}{seconds:.1f} | {more}{ratios[-1]:.0f} |", flush=True)
    print(f"\nRatio: geometric mean {statistics.geometric_mean(ratios):.0f}, least {min(ratios):.0f}.")


def large() -> None:
    cases = [(claim, assume, 10**6, seen, sparsity, None) for claim, assume, seen, sparsity in _LARGE]
    cases += reference.LARGE
    print(
        "| claim, at a million statements | assumes | O, K | verdict | ms | MB |\n|---|---|---|---|--:|--:|"
    )
    for claim, assume, omega, seen, sparsity, expected in cases:
        report, megabytes = _command(claim, assume, omega, seen, sparsity)
        assert expected in (None, report["verdict"]), claim
        measured = f"{report['verdict']} | {1000 * report['seconds']:.1f} | {megabytes:.0f}"
        print(f"| {_cell(claim)} | {assume} | {seen}, {sparsity} | {measured} |", flush=True)


def coverage() -> None:
    """Claims that nobody chose, without the direct encoding to fall back on."""
    print("| claims | sizes | count | settled in 1 s | median, ms | 90th percentile, ms |")
    print("|---|---|--:|--:|--:|--:|")
    for name, sizes in {"Ω from 5 to 16": middle_sizes, "Ω up to a million": large_sizes}.items():
        random = Random(0)
        drawn = {
            "random": [random_problem(random, sizes) for _ in range(300)],
            "at or just past the tight constant": [
                problem
                for _ in range(40)
                for problem in tight_problems(random, lambda p: _timed(p)[0], sizes)
            ],
        }
        for kind, problems in drawn.items():
            verdicts, times = zip(*map(_timed, problems), strict=True)
            settled, tenths = (
                len(problems) - verdicts.count(Verdict.UNKNOWN),
                statistics.quantiles(times, n=10),
            )
            print(
                f"| {kind} | {name} | {len(problems)} | {settled} | {tenths[4]:.1f} | {tenths[8]:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    compare()
    print()
    large()
    print()
    coverage()
