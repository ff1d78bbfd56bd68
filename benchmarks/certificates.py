"""The time that Lean takes to check a counterexample, beside a file that only imports the library.

Usage: python -m benchmarks.certificates [--quick]
"""

import resource
import sys
import time
from collections.abc import Iterator

from pybridge.lean import warm
from pybridge.lean.certificate import Counterexample
from pybridge.lean.check import check_source
from pybridge.models.reading import read_claim
from tests.generators.counterexamples import listed, past_best_factor, symmetric

_QUICK = "--quick" in sys.argv
_RUNS = 1 if _QUICK else 3
_SPELLED_OUT = ["|F| <= K", "forall y, z in U: Pr[y in F] = Pr[z in F]"]
_PAIRS = "forall y, z in U: y != z -> Pr[y in F and z in F] < 2/|U|^2"


def cases() -> Iterator[tuple[str, Counterexample]]:
    for omega in (10, 10**3, 10**6, 10**12):
        yield "at the corpus", past_best_factor(omega, 2)
    yield "at the corpus, n = 10^12", past_best_factor(10**12, 10**9, 10**12)
    for omega, k in ((10, 2), (10**6, 2), (10**6, 1000)):
        yield "every corpus", symmetric(omega, k, 2)
    yield "every corpus, two masses, a partition", symmetric(10**6, 5, 2, heavy=2)
    yield "every corpus, many classes", symmetric(10**6, 20, 20)
    for omega in (6, 12, 24):
        yield "every world listed", listed(omega)
    large = listed(24)
    for quantity in ("Mis", "TV"):
        yield (
            f"every world listed, {quantity}",
            Counterexample(read_claim(f"E[{quantity}] < 0"), large.witness),
        )
    spelled_out = read_claim(large.claim.formula, assume="none", given=_SPELLED_OUT)
    yield "every world listed, assumptions spelled out", Counterexample(spelled_out, large.witness)
    yield "two bound statements", Counterexample(read_claim(_PAIRS), symmetric(10**6, 2, 2).witness)


def seconds(source: str, theorems: list[str]) -> tuple[float, float]:
    """The least wall time and CPU time of a few runs."""
    runs = []
    for _ in range(_RUNS):
        start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
        checked = check_source(source, theorems)
        wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        if not checked.ok:
            raise AssertionError(checked.report)
        runs.append((wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime))
    return min(wall for wall, _ in runs), min(cpu for _, cpu in runs)


def main() -> None:
    wall_0, cpu_0 = seconds(f"import {listed(6).imports[0]}\n", [])
    print(r"| file | \|Ω\| | K | blocks | classes | wall, s | CPU, s | wall ratio | CPU ratio |")
    print("|---|---|---|---|---|---|---|---|---|")
    print(f"| only the import | | | | | {wall_0:.2f} | {cpu_0:.2f} | 1.0 | 1.0 |")
    for name, case in list(cases())[: 1 if _QUICK else None]:
        wall, cpu = seconds(case.source, [case.theorem])
        w = case.witness
        print(
            f"| {name} | {w.omega:,} | {int(w.numbers['K']):,} | {len(w.blocks)} | {len(w.classes)} "
            f"| {wall:.2f} | {cpu:.2f} | {wall / wall_0:.1f} | {cpu / cpu_0:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    # A process for each file, as one command has: the CPU time of a warm Lean is known only when it ends.
    with warm.unwanted():
        main()
