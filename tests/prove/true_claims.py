"""True claims of the open language. Those in `true-claims.jsonl` are model-written.

The group `follow-up` was written once the prover worked, and `further` after it had been tuned to that group.
"""

import json
from pathlib import Path

from tests.search.refute.reference import rows

_LINES = Path(__file__).with_name("true-claims.jsonl").read_text("utf-8").splitlines()
GROUPS = {
    "core": rows("core", true=True),
    **{name: [x for x in map(json.loads, _LINES) if x["group"] == name] for name in ("follow-up", "further")},
}
