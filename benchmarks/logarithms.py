"""`innovation prove` on claims with logarithms: its verdicts, and the time of the whole command.

Usage: python -m benchmarks.logarithms [--quick]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests.prove.logarithms import FALSE, FIRST, TRUE

_SECONDS = "20"


def _run(assumed: str, text: str) -> tuple[str, float]:
    command = ["prove", "--assume", assumed, "--timeout", _SECONDS, "--json", "--", text]
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "pybridge", *command], capture_output=True, check=False)
    seconds, result = time.perf_counter() - start, json.loads(done.stdout)
    return result["verdict"] if result.get("certified") else "unknown", seconds


def main(step: int) -> None:
    # Lean saves its imports at their second use.
    for row in (FIRST[0], FALSE[0]) * 2:
        _run(*row)
    missed, everything = [], []
    print("| claims | count | certified | median (s) | slowest (s) |\n|---|--:|--:|--:|--:|")
    for name, rows, expected in (("true", FIRST + TRUE, "proved"), ("false", FALSE, "refuted")):
        runs = {row[1]: _run(*row) for row in rows[::step]}
        assert all(verdict in (expected, "unknown") for verdict, _ in runs.values()), runs
        times, unknown = [x for _, x in runs.values()], [x for x in runs if runs[x][0] != expected]
        print(
            f"| {name} | {len(runs)} | {len(runs) - len(unknown)} | {median(times):.2f} | {max(times):.2f} |"
        )
        missed += unknown
        everything += times
    print(f"\nMedian of all: {median(everything):.2f} s", *(f"Unknown: `{x}`" for x in missed), sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INNOVATION_CERTIFICATES"] = folder
        main(4 if "--quick" in sys.argv else 1)
