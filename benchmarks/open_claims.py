"""False open claims: beside the direct encoding, at a million statements, and through the default sweep.

Usage: python -m benchmarks.open_claims [--quick]
"""

import statistics
import sys
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from pybridge.engines.problem import Answer
from pybridge.engines.refute import decide, decide_directly, forget
from pybridge.models.claim import Claim
from pybridge.models.reading import claim_from_json
from pybridge.models.sizes import Size
from pybridge.search import search
from pybridge.solver.smt import warm_up
from tests.search.refute.reference import rows

_SECONDS = 20
#: |Ω| grows by this factor until the direct encoding takes this many seconds.
_GROWTH, _SLOW = 1.3, 2.0
_RUNS = 3
#: |O| and K. A claim is timed at the first at which it is false.
_OTHER_SIZES = ((1, 4), (0, 3))


def _cell(text: str) -> str:
    return "`" + text.replace("|", "\\|") + "`"


def _timed(
    engine: Callable[[Claim, Size, float], Answer[Any]], claim: Claim, size: Size
) -> tuple[bool, float]:
    forget()
    start = time.process_time()
    refuted = engine(claim, size, _SECONDS).witness is not None
    return refuted, time.process_time() - start


def beside_direct(chosen: list[dict[str, Any]]) -> None:
    print(
        "| claim | \\|Ω\\|, \\|O\\|, K | direct, CPU s | by classes, CPU s | ratio |\n|---|---|--:|--:|--:|"
    )
    ratios = []
    for row in chosen:
        claim = claim_from_json(row)
        others = next(each for each in _OTHER_SIZES if decide(claim, (10**6, *each), 0.5).witness)
        for step in count():
            size = (round(8 * _GROWTH**step), *others)
            refuted, direct = _timed(decide_directly, claim, size)
            if direct >= _SLOW or not refuted:
                break
        runs = [_timed(decide, claim, size) for _ in range(_RUNS)]
        seconds = statistics.median(each for _, each in runs)
        ratios.append(direct / seconds if runs[0][0] else 0)
        shown = f"{direct:.2f}" + ("" if refuted else " (gave up)")
        print(f"| {_cell(row['claim'])} | {size} | {shown} | {seconds:.4f} | {ratios[-1]:.0f} |", flush=True)
    print(f"\nRatio: geometric mean {statistics.geometric_mean(ratios):.0f}, least {min(ratios):.0f}.\n")


def at_a_million(chosen: list[dict[str, Any]]) -> None:
    print("| claim | verdict | classes | the search, s | with Lean, s |\n|---|---|--:|--:|--:|")
    search("g(H) > 0", omega=3)
    for row in chosen:
        claim, start = claim_from_json(row), time.monotonic()
        result = search(claim, omega=10**6)
        verdict = result.verdict + ", certified" * result.certified
        classes = result.witness and len(claim.model.structure(result.witness).classes)
        seconds = f"{result.seconds:.2f} | {time.monotonic() - start:.2f}"
        print(f"| {_cell(row['claim'])} | {verdict} | {classes} | {seconds} |", flush=True)


def swept(chosen: list[dict[str, Any]]) -> None:
    results = [search(claim_from_json(row), certify=False) for row in chosen]
    times = [result.seconds for result in results if result.verdict == "refuted"]
    spread = f"median {statistics.median(times):.2f} s, longest {max(times):.1f} s"
    print(f"\nThe default sweep refutes {len(times)} of {len(chosen)} follow-up claims: {spread}.")


def main() -> None:
    warm_up()
    step = 4 if "--quick" in sys.argv else 1
    core = [row for row in rows("core", False) if claim_from_json(row).model.name == "corpus"][::step]
    beside_direct(core)
    at_a_million(core)
    swept(rows("follow-up", False)[:: step * step])


if __name__ == "__main__":
    main()
