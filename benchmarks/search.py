"""The search beside the direct encoding, at sizes that take that encoding seconds. Lean is not run.

Usage: python -m benchmarks.search [--quick]
"""

import statistics
import sys

from benchmarks.reach import rows
from pybridge.search import search

_QUICK = "--quick" in sys.argv
_SECONDS = 3 if _QUICK else 20


def main() -> None:
    ratios = []
    print("| claim | Ω, O, K | verdict | ms | direct, s | times |\n|---|---|---|--:|--:|--:|")
    for row in rows("search/compared")[: 1 if _QUICK else None]:
        claim, options = row["claim"], row["options"]
        ours, direct = (search(claim, **options, timeout=_SECONDS, direct=x) for x in (False, True))
        assert len({ours.verdict, direct.verdict} - {"unknown"}) < 2, claim
        ratios += [direct.spent / ours.spent] * (ours.verdict != "unknown")
        cell, sizes = claim.replace("|", "\\|"), [options[flag] for flag in ("omega", "seen", "sparsity")]
        more = "over " * (direct.verdict == "unknown")
        times = f"{1000 * ours.spent:.0f} | {more}{direct.spent:.1f} | {more}{direct.spent / ours.spent:.0f}"
        print(f"| `{cell}` | {sizes} | {ours.verdict} | {times} |", flush=True)
    mean = statistics.geometric_mean(ratios)
    print(f"\nOf {len(ratios)} that are settled: geometric mean {mean:.0f}, least {min(ratios):.0f}.")


if __name__ == "__main__":
    main()
