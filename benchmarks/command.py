"""The whole `innovation search` command, start-up included: alone, with Lean, and over the default sweep.

Usage: python -m benchmarks.command [--quick]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

_QUICK = "--quick" in sys.argv
_RUNS = 1 if _QUICK else 5
_SMALL = ["--omega", "7", "--seen", "1", "--sparsity", "3"]
_LARGE = ["--omega", "1000000", "--seen", "1", "--sparsity", "20"]
_FALSE = "Pr[g(H) >= g(U)/(K-|O|)] >= 1 - (K-|O|)/|U|"
_CASES = {
    "a small true claim": ["search", "4.2", *_SMALL, "--no-certify"],
    "a small false claim, both readings": ["search", _FALSE, *_SMALL, "--no-certify"],
    "a small false claim, certified": ["search", _FALSE, *_SMALL],
    "a weakened result, swept and certified": ["search", "4.2", "--drop", "regular-facts"],
    "a million statements, both readings": ["search", _FALSE, *_LARGE, "--no-certify"],
    "a million statements, certified": ["search", _FALSE, *_LARGE],
    "the default sweep, Theorem 4.2": ["search", "4.2"],
    "the default sweep, Corollary 4.5": ["search", "4.5"],
    "a best constant": ["sharpen", "Pr[g(H) < g(U)/2] <= c", *_SMALL, "--no-certify"],
}


def timed(arguments: list[str], folder: str) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "pybridge", *arguments],
        capture_output=True,
        text=True,
        env=os.environ | {"INNOVATION_CERTIFICATES": folder},
    )
    if done.returncode not in (0, 1):
        raise AssertionError(done.stdout + done.stderr)
    return time.perf_counter() - start, done.stdout


def main() -> None:
    print(
        f"| command | result | the search, s | the whole command, s (median of {_RUNS}) |\n|---|---|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in [("`--help`", ["--help"]), *_CASES.items()][: 2 if _QUICK else None]:
            result, seconds = "", ""
            if name in _CASES:
                # This run also builds the library, if it must.
                report = json.loads(timed([*arguments, "--json"], folder)[1])
                result = (report.get("verdict") or report["best"]) + ", certified" * report["certified"]
                seconds = f"{report['seconds']:.3f}"
            whole = statistics.median(timed(arguments, folder)[0] for _ in range(_RUNS))
            print(f"| {name} | {result} | {seconds} | {whole:.2f} |", flush=True)


if __name__ == "__main__":
    main()
