"""`innovation prove` on claims with logarithms: its verdicts, and the time of the whole command.

Usage: python -m benchmarks.logarithms [--quick]
"""

from benchmarks.common.verdicts import run
from tests.prove.logarithms import FALSE, FIRST, TRUE, needs_defined

if __name__ == "__main__":
    true, false = (
        [(text, ["--assume", assumed, *["--given", "defined"] * needs_defined(text)]) for assumed, text in x]
        for x in (FIRST + TRUE, FALSE)
    )
    run(true, false, quick_step=4)
