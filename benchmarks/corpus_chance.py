"""`innovation prove` on claims with `Pr_X` and `E_X`: its verdicts, and the time of the whole command.

Usage: python -m benchmarks.corpus_chance [--quick]
"""

from benchmarks.common.verdicts import Row, run
from tests.sampled.claims import FIRST, KINDS, MORE

_FLAGS = {"sets": "set", "functions": "function"}


def _rows(verdict: str) -> list[Row]:
    return [
        (text, [word for key, x in options.items() for word in (f"--{_FLAGS.get(key, key)}", str(x))])
        for wanted, text, options in FIRST + KINDS + MORE
        if wanted == verdict
    ]


if __name__ == "__main__":
    run(_rows("proved"), _rows("refuted"), quick_step=5)
