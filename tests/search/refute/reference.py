"""Open claims with known verdicts. A true one has a proof on paper, and a false one an exact witness.

The groups `follow-up` and `logarithms` are model-written. Each false one has a `size` that refutes it.
"""

import json
from pathlib import Path

from pybridge.engines import refute

ROWS = [json.loads(line) for line in Path(__file__).with_name("claims.jsonl").read_text("utf-8").splitlines()]


def decide(claim, size, seconds):
    return refute.decide(claim, size, seconds)


def decide_directly(claim, size, seconds):
    return refute.decide(claim, size, seconds, direct=True)


def rows(group, true):
    return [row for row in ROWS if row["group"] == group and row["true"] == true]
