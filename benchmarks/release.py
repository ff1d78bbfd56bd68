"""The reference claims in this checkout and at an earlier commit, as written and with every name spelled out.

Usage: python -m benchmarks.release [COMMIT]
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pybridge.models.glossary import look_up
from tests.search.reference import LARGE, SMALL

ROOT = Path(__file__).resolve().parent.parent
_FIRST_RELEASE = "b034bc7"
_SEARCHES = """
import json, sys
from pybridge.search import search
for claim, options in json.load(sys.stdin):
    runs = [search(claim, certify=False, regular="at-corpus", **options) for _ in range(5)]
    print(json.dumps([runs[0].verdict, min(run.seconds for run in runs)]))
"""
_COMMANDS = (
    ("search", "4.2", "--omega", "1000000", "--seen", "1", "--sparsity", "3", "--no-certify"),
    ("search", "4.2", "--drop", "regular-facts"),
    ("prove", "Pr[g(H) >= g(U)^2/(K+1)] >= 1 - K/|U|"),
)


def spelled_out(claim: str, options: dict) -> tuple[str, dict]:
    words = {"g(H)": "sum(y in H, g(y))", "g(U)": "(1 - g(O))", "p(U)": "p(F & U)", "TV": "TV(pPi, g)"}
    for word, text in (words | {"Mis": f"({look_up('Mis').definition})"}).items():
        claim = claim.replace(word, text)
    given = [look_up(name).definition for name in options["assume"].split(",") if name != "none"]
    return claim, options | {"assume": "none", "given": given}


def searched(root: Path, cases: list) -> list:
    done = subprocess.run(
        [sys.executable, "-c", _SEARCHES],
        cwd=root,
        input=json.dumps(cases),
        text=True,
        stdout=subprocess.PIPE,
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def commanded(root: Path, arguments: tuple[str, ...], output: Path) -> float:
    """The median of five runs, after two that build the library and fill the caches."""
    times = []
    for _ in range(7):
        start = time.perf_counter()
        keep = () if "--no-certify" in arguments else ("--output", str(output))
        done = subprocess.run(
            [sys.executable, "-m", "pybridge", *arguments, *keep], cwd=root, capture_output=True, check=False
        )
        times.append(time.perf_counter() - start)
        assert done.returncode in (0, 1), done.stderr
        output.unlink(missing_ok=True)
    return statistics.median(times[2:])


def main(commit: str = _FIRST_RELEASE) -> None:
    cases = [(case.claim, case.options) for case in (*SMALL, *LARGE)]
    with tempfile.TemporaryDirectory() as scratch:
        earlier = Path(scratch) / "earlier"
        subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, earlier], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=earlier, check=True)
        before = searched(earlier, cases)
        print(f"{len(cases)} searches: {1000 * sum(x for _, x in before):.0f} ms in all at {commit}")
        for label, now in (("as written", cases), ("spelled out", [spelled_out(*case) for case in cases])):
            after = searched(ROOT, now)
            assert [verdict for verdict, _ in after] == [verdict for verdict, _ in before]
            ratios = [a / b for (_, a), (_, b) in zip(after, before, strict=True)]
            print(
                f"  {label}: {1000 * sum(x for _, x in after):.0f} ms; ratio to that commit: "
                f"geometric mean {statistics.geometric_mean(ratios):.2f}, worst {max(ratios):.2f}"
            )
        for arguments in _COMMANDS:
            then, now = (commanded(root, arguments, Path(scratch) / "Out.lean") for root in (earlier, ROOT))
            print(f"innovation {' '.join(arguments)}: {now:.2f} s, against {then:.2f} s ({now / then:.2f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
