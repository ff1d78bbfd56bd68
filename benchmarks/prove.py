"""How many true variants `innovation prove` proves, and how fast, with start-up and Lean included.

Usage: python -m benchmarks.prove [COUNT [SEED]]. Each claim is one run of the command. The peer is Lean's
`grind`. It is handed the first proofs, with their facts and case splits, and has only to do the algebra.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from pybridge.lean.check import check_source
from tests.generators.true_variants import KINDS, Variant, variants

_PEER_SAMPLE = 20
_PEER_SECONDS = 10


def run(variant: Variant, folder: str) -> tuple[dict[str, Any], float]:
    command = [sys.executable, "-m", "pybridge", "prove", variant.claim, "--assume", variant.assume, "--json"]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, env=os.environ | {"INNOVATION_CERTIFICATES": folder})
    return json.loads(done.stdout), time.perf_counter() - start


def compare_with_grind(proofs: list[str]) -> None:
    print("\n| algebra by | proofs | accepted by Lean | median Lean time (s) |\n|---|--:|--:|--:|")
    for tactic, replacement in (("sum_to_zero", r"\g<0>"), ("grind", "grind")):
        accepted, seconds = 0, []
        for proof in proofs:
            start = time.perf_counter()
            accepted += check_source(re.sub(r"sum_to_zero .*", replacement, proof), timeout=_PEER_SECONDS).ok
            seconds.append(time.perf_counter() - start)
        print(f"| `{tactic}` | {len(proofs)} | {accepted} | {median(seconds):.2f} |")


def main(count: int = 200, seed: int = 0) -> None:
    chosen = list(islice(variants(seed), count))
    with tempfile.TemporaryDirectory() as folder:
        run(chosen[0], folder)  # Builds the library, if that is still to do.
        results = {variant: run(variant, folder) for variant in chosen}
        files = [
            Path(result["certificate"]) for result, _ in results.values() if result["verdict"] == "proved"
        ]
        proofs = [file.read_text("utf-8") for file in files[:_PEER_SAMPLE]]
    outcomes = {variant: (result["verdict"], seconds) for variant, (result, seconds) in results.items()}
    print("| variants | claims | proved | median (s) | 9th decile (s) | slowest (s) |")
    print("|---|--:|--:|--:|--:|--:|")
    for kind in (*KINDS, "all"):
        rows = [outcome for variant, outcome in outcomes.items() if kind in (variant.kind, "all")]
        proved, seconds = sum(verdict == "proved" for verdict, _ in rows), [taken for _, taken in rows]
        times = (median(seconds), quantiles(seconds, n=10, method="inclusive")[-1], max(seconds))
        print(f"| {kind} | {len(rows)} | {proved} | " + " | ".join(f"{taken:.2f}" for taken in times) + " |")
    compare_with_grind(proofs)
    for variant, (verdict, _) in outcomes.items():
        if verdict != "proved":
            print(f"\n{verdict}, assuming {variant.assume}: `{variant.claim}`")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
