"""How many best bounds `innovation sharpen --formula` finds and proves, with start-up and Lean included.

Usage: python -m benchmarks.formulas [--quick] [GROUP | ROW]... Each row of `formulas.jsonl` is one run of the
command. Its answer is model-labelled, and null where no term of the language is the best value. A formula is
right if it agrees with that answer at each point where it is said to be attained. `--quick` runs one row.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from statistics import median
from typing import Any, cast

from pybridge.search.request import Request, read_request
from pybridge.sharpen.points import Space
from pybridge.sharpen.synthesis import value_at

ROWS = [json.loads(line) for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()]
_FLAGS = {
    "given": "--given",
    "sets": "--set",
    "functions": "--function",
    "distributions": "--distribution",
    "random": "--random",
}


def run(row: Mapping[str, Any], folder: str) -> tuple[dict[str, Any], float]:
    """What the command prints, and its wall time."""
    command = [sys.executable, "-m", "pybridge", "sharpen", row["claim"], "--formula", "--json"]
    command += ["--assume", ",".join(row["assume"]) or "none"] if "assume" in row else []
    command += [word for key, flag in _FLAGS.items() for value in row.get(key, ()) for word in (flag, value)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, env=os.environ | {"INNOVATION_CERTIFICATES": folder})
    return json.loads(done.stdout), time.perf_counter() - start


def agrees(row: Mapping[str, Any], report: Mapping[str, Any]) -> bool:
    """Whether the row's answer has the values that the report says are attained."""
    request = cast(Request, {key: row[key] for key in ("assume", *_FLAGS) if key in row})
    claim, *_ = read_request(row["claim"], request, allow_unknown=True)
    answer = read_request(f"c = {row['formula']}", request, allow_unknown=True)[0].formula.children[1]
    space = Space(claim)
    for each in report["attained"]:
        point = space.point([*each["size"].values()], {x: Fraction(y) for x, y in each["params"].items()})
        if value_at(answer, point.values) != Fraction(each["best"]):  # type: ignore[arg-type]
            return False
    return True


def outcome(row: Mapping[str, Any], report: Mapping[str, Any]) -> str:
    if not report.get("formula"):
        return "missed" if row["formula"] else "none offered"
    return "found" if row["formula"] and agrees(row, report) else "WRONG"


def main(wanted: list[str], *, quick: bool = False) -> None:
    chosen = [(i, x) for i, x in enumerate(ROWS) if not wanted or {str(i), x["group"]} & {*wanted}]
    groups: dict[str, list[tuple[str, float]]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for index, row in chosen[: 1 if quick else None]:
            report, seconds = run(row, folder)
            groups.setdefault(row["group"], []).append((result := outcome(row, report), seconds))
            said = (report.get(x) for x in ("formula", "candidate", "where", "reason", "error"))
            print(f"{index:3} {result:12} {seconds:5.1f} s  {'; '.join(filter(None, said))}", flush=True)
    print("\n| problems | with an answer | found | median (s) | slowest (s) | with none | wrong |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, group in groups.items():
        results = [x for x, _ in group]
        times = [seconds for x, seconds in group if x == "found"] or [float("nan")]
        found, missed, none, wrong = map(results.count, ("found", "missed", "none offered", "WRONG"))
        cells = (name, found + missed, found, f"{median(times):.1f}", f"{max(times):.1f}", none, wrong)
        print(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main([word for word in sys.argv[1:] if word != "--quick"], quick="--quick" in sys.argv)
