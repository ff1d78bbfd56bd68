"""The time that Lean takes to check a counterexample, beside a file that only imports the library.

Usage: python -m benchmarks.certificates
"""

import resource
import time
from collections.abc import Iterator

from pybridge.lean.certificate import Counterexample
from pybridge.lean.check import check_source
from tests.generators.counterexamples import listed, past_best_factor, symmetric

_RUNS = 3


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
    wall_0, cpu_0 = seconds(f"import {listed(6).module}\n", [])
    print(r"| file | \|Ω\| | K | blocks | classes | wall, s | CPU, s | wall ratio | CPU ratio |")
    print("|---|---|---|---|---|---|---|---|---|")
    print(f"| only the import | | | | | {wall_0:.2f} | {cpu_0:.2f} | 1.0 | 1.0 |")
    for name, case in cases():
        wall, cpu = seconds(case.source, [case.theorem])
        w = case.witness
        print(
            f"| {name} | {w.omega:,} | {w.sparsity:,} | {len(w.blocks)} | {len(w.classes)} "
            f"| {wall:.2f} | {cpu:.2f} | {wall / wall_0:.1f} | {cpu / cpu_0:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
