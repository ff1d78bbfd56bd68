"""`innovation prove` on true and false claims: its verdicts, and the time of the whole command."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from statistics import median

#: A claim, and its flags.
Row = tuple[str, Sequence[str]]

_SECONDS = "20"


def _run(text: str, flags: Sequence[str]) -> tuple[str, float]:
    command = ["prove", *flags, "--timeout", _SECONDS, "--json", "--", text]
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "pybridge", *command], capture_output=True, check=False)
    seconds, result = time.perf_counter() - start, json.loads(done.stdout)
    return result["verdict"] if result.get("certified") else "unknown", seconds


def _table(true: Sequence[Row], false: Sequence[Row], step: int) -> None:
    # Lean saves its imports at their second use.
    for row in (true[0], false[0]) * 2:
        _run(*row)
    missed, everything = [], []
    print("| claims | count | certified | median (s) | slowest (s) |\n|---|--:|--:|--:|--:|")
    for name, rows, expected in (("true", true, "proved"), ("false", false, "refuted")):
        runs = {" ".join([row[0], *row[1]]): _run(*row) for row in rows[::step]}
        assert all(verdict in (expected, "unknown") for verdict, _ in runs.values()), runs
        times, unknown = [x for _, x in runs.values()], [x for x in runs if runs[x][0] != expected]
        print(
            f"| {name} | {len(runs)} | {len(runs) - len(unknown)} | {median(times):.2f} | {max(times):.2f} |"
        )
        missed += unknown
        everything += times
    print(f"\nMedian of all: {median(everything):.2f} s", *(f"Unknown: `{x}`" for x in missed), sep="\n")


def run(true: Sequence[Row], false: Sequence[Row], quick_step: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INNOVATION_CERTIFICATES"] = folder
        _table(true, false, quick_step if "--quick" in sys.argv else 1)
