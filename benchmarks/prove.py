"""How many true claims `innovation prove` proves, and how fast, with start-up and Lean included.

Usage: python -m benchmarks.prove [--quick] [COUNT [SEED]]. Each claim is one run of the command. First come
the claims of the open language, and then COUNT variants of the catalogued theorems. The peer is Lean's
`grind`. It is handed some proofs of variants, with their facts and case splits, and only does the algebra.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from itertools import islice
from math import ceil
from pathlib import Path
from statistics import median
from typing import Any

from pybridge.lean.check import check_source
from tests.generators.true_variants import KINDS, variants
from tests.prove.true_claims import GROUPS

_PEER_SAMPLE = 20
_PEER_SECONDS = 10


def run(row: Mapping[str, Any], folder: str) -> tuple[dict[str, Any], float]:
    command = [sys.executable, "-m", "pybridge", "prove", row["claim"], "--json"]
    command += ["--assume", ",".join(row["assume"]) or "none"]
    for key, flag in (("given", "--given"), ("sets", "--set"), ("functions", "--function")):
        command += [word for value in row.get(key, ()) for word in (flag, value)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, env=os.environ | {"INNOVATION_CERTIFICATES": folder})
    return json.loads(done.stdout), time.perf_counter() - start


def compare_with_grind(proofs: list[str], limit: float) -> None:
    print("\n| algebra by | proofs | accepted by Lean | median Lean time (s) |\n|---|--:|--:|--:|")
    for tactic, replacement in (("sum_to_zero", r"\g<0>"), ("grind", "grind")):
        accepted, seconds = 0, []
        for proof in proofs:
            start = time.perf_counter()
            accepted += check_source(re.sub(r"sum_to_zero .*", replacement, proof), timeout=limit).ok
            seconds.append(time.perf_counter() - start)
        print(f"| `{tactic}` | {len(proofs)} | {accepted} | {median(seconds):.2f} |")


def table(title: str, groups: Mapping[str, Sequence[Mapping[str, Any]]], folder: str) -> list[str]:
    """Prints it, and gives the certificates."""
    results = {name: [(row, *run(row, folder)) for row in rows] for name, rows in groups.items() if rows}
    results["all"] = [each for group in results.values() for each in group]
    print(f"\n| {title} | claims | proved | median search (s) | median (s) | 9th decile (s) | slowest (s) |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, group in results.items():
        proved, seconds = sum(x["verdict"] == "proved" for _, x, _ in group), sorted(x for *_, x in group)
        searched = median(x["seconds"] for _, x, _ in group)
        times = searched, median(seconds), seconds[ceil(0.9 * len(seconds)) - 1], seconds[-1]
        print(f"| {name} | {len(group)} | {proved} | " + " | ".join(f"{taken:.2f}" for taken in times) + " |")
    for row, result, _ in results["all"]:
        if result["verdict"] != "proved":
            print(f"\n{result['verdict']}: `{json.dumps(row)}`")
    return [
        Path(x["certificate"]).read_text("utf-8") for _, x, _ in results["all"] if x["verdict"] == "proved"
    ]


def main(count: int = 200, seed: int = 0, *, quick: bool = False) -> None:
    chosen = list(islice(variants(seed), 1 if quick else count))
    kinds = {
        kind: [{"claim": x.claim, "assume": [x.assume]} for x in chosen if x.kind == kind] for kind in KINDS
    }
    warm_up = [GROUPS["core"][0], {"claim": chosen[0].claim, "assume": [chosen[0].assume]}] * 2
    with tempfile.TemporaryDirectory() as folder:
        # These build the library and Lean's snapshots, if that is still to do.
        for row in [] if quick else warm_up:
            run(row, folder)
        table("open claims", {"core": GROUPS["core"][:1]} if quick else GROUPS, folder)
        proofs = [proof for proof in table("variants", kinds, folder) if "sum_to_zero " in proof]
    sample = proofs[:: max(1, len(proofs) // _PEER_SAMPLE)][:_PEER_SAMPLE]
    compare_with_grind(sample, 1 if quick else _PEER_SECONDS)


if __name__ == "__main__":
    main(*(int(word) for word in sys.argv[1:] if word != "--quick"), quick="--quick" in sys.argv)
