"""How many true claims `innovation search` certifies at their sizes, and what that adds to its time.

Usage: python -m benchmarks.certified [--quick]. The first two groups are the true rows of
tests/search/reference.py. Those of the third stand at their exact best constant, which `sharpen` finds.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median

from pybridge.search import search
from pybridge.sharpen import sharpen
from tests.search.reference import HOLDS, LARGE, R_REGULAR, REGULAR, SMALL, Case

_MILLION = 10**6
_Q = "(K-|O|)/|U|"
#: A claim with an unknown, its assumptions, and |Ω|, |O| and K.
_TO_SHARPEN = [
    ("Pr[g(H) < g(U)/2] <= c", REGULAR, 5, 1, 3),
    ("Pr[g(H) < g(U)/2] <= c", REGULAR, 8, 1, 4),
    ("Pr[g(H) < g(U)/3] <= c", REGULAR, 9, 2, 6),
    ("Pr[g(H) < 0.6*g(U)] <= c", REGULAR, _MILLION, 1, 4),
    ("Pr[g(H) < 0.9*g(U)] <= c", REGULAR, 100, 3, 5),
    ("Pr[g(H) < 0.7*g(U)] <= c", REGULAR, 12, 0, 1),
    ("g(U) > 0 -> Pr[g(H) <= g(U)/2] <= c", REGULAR, 11, 1, 3),
    ("g(U) > 0 -> Pr[g(H) > g(U)/3] >= c", REGULAR, 30, 2, 5),
    (f"Pr[g(H) >= c*g(U)] >= 1 - {_Q}", REGULAR, 7, 1, 5),
    (f"Pr[g(H) >= c*g(U)] >= 1 - {_Q}", REGULAR, 50, 1, 4),
    ("Pr[g(H) >= c*g(U)] >= 1/2", REGULAR, 10, 1, 3),
    ("g(U) >= 1/2 -> Pr[g(H) < 1/4] <= c", REGULAR, 10, 1, 4),
    ("Pr[g(U) - g(H) > 2/3] <= c", REGULAR, 20, 1, 4),
    ("r = 3/2 -> Pr[g(H) < g(U)/2] <= c", R_REGULAR, 12, 1, 3),
    ("r <= 5/4 -> Pr[g(H) < g(U)/3] <= c", R_REGULAR, 6, 1, 4),
    ("g(U) > 0 -> Pr[g(H) = 0] + Pr[g(H) < g(U)/2] <= c", REGULAR, 12, 1, 3),
    ("E[g(H)] >= c*g(U)", REGULAR, 9, 2, 5),
    ("E[g(H)^2] >= c*g(U)^2", REGULAR, 7, 1, 3),
    ("E[min(g(H), g(U)/2)] >= c*g(U)", REGULAR, 9, 1, 3),
    ("E[max(g(U)/2 - g(H), 0)] <= c", REGULAR, 11, 1, 4),
    ("pPi(U) >= c*p(U)", "sparse", 6, 2, 4),
    ("p(U) <= 1/2 -> pPi(U) >= c*p(U)", "sparse", 8, 2, 4),
    ("pPi(U) <= c", "sparse", 5, 3, 3),
    ("p(U) = 0 -> pPi(U) <= c", "sparse", 5, 1, 3),
    ("Mis = 0 -> g(H) <= c", "sparse", 6, 1, 3),
    ("g(H) - TV <= c", "sparse", 7, 1, 2),
    ("g(U) + Mis >= c*p(U)", "sparse", 6, 2, 4),
    ("g(U) - p(U) - Mis <= c", "sparse", 5, 1, 3),
    (f"Pr[g(H) >= c*(p(U) - Mis)] >= 1 - {_Q}", REGULAR, 8, 1, 3),
    ("Pr[g(H) < (p(U) - Mis)/3] <= c", REGULAR, 10, 1, 3),
]


def _sharpest(step: int) -> Iterator[Case]:
    for text, *setting in _TO_SHARPEN[::step]:
        case = Case(text, *setting, HOLDS)
        result = sharpen(text, certify=False, timeout=10, **case.options)
        if result.holds_at_best:
            yield case._replace(
                claim=text.replace("c*", f"({result.best})*").replace(" c", f" {result.best}")
            )
        else:
            print(f"no best value that holds: `{text}`", file=sys.stderr)


def main(step: int) -> None:
    groups = {
        "small sizes": [case for case in SMALL if case.verdict == HOLDS][::step],
        "a million statements": [case for case in LARGE if case.verdict == HOLDS][::step],
        "at the best constant": list(_sharpest(step)),
    }
    missed = []
    print("| true claims | count | certified | median (s) | slowest (s) |\n|---|--:|--:|--:|--:|")
    for name, cases in groups.items():
        times, certified = [], 0
        for case in cases:
            start = time.perf_counter()
            result = search(case.claim, **case.options)
            times.append(time.perf_counter() - start)
            assert result.verdict != "refuted", case
            certified += result.certified
            missed += [] if result.certified else [f"`{case.claim}` at {case[2:5]}, {times[-1]:.1f} s"]
        print(f"| {name} | {len(cases)} | {certified} | {median(times):.2f} | {max(times):.2f} |", flush=True)
    print("", *(f"Not certified: {each}" for each in missed), sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INNOVATION_CERTIFICATES"] = folder
        main(3 if "--quick" in sys.argv else 1)
