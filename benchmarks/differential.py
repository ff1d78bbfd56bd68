"""The differential test of the fast search, on as many seeds as there is time for.

Usage: python -m benchmarks.differential [SEEDS [FIRST_SEED]]. Exits with 1 on any fault.
"""

import sys
from collections import Counter

from tests.generators.differential import FAULT, outcomes


def main(seeds: int = 100, first: int = 0) -> None:
    tally: Counter[tuple[str, str]] = Counter()
    for seed in range(first, first + seeds):
        for kind, result, problem in outcomes(seed):
            tally[kind, result] += 1
            if result == FAULT:
                print(f"seed {seed}: {problem}", file=sys.stderr, flush=True)
    print("| claims | outcome | count |\n|---|---|--:|")
    for (kind, result), number in sorted(tally.items()):
        print(f"| {kind} | {result} | {number} |")
    sys.exit(any(result == FAULT for _, result in tally))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
