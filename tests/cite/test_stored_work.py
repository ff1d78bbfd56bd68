"""What earlier releases wrote still passes `cite --check`. The files in format-2/ are never edited."""

import json
from pathlib import Path

import pytest

from pybridge.check import check
from pybridge.cite import check_paper

#: Written at commit 2790b5c. Some certificates rest on its side conditions, or declare later words.
FORMAT_2 = Path(__file__).parent / "format-2"


@pytest.mark.parametrize(
    ("paper", "count"),
    [("paper.tex", 18), ("appendix.tex", 4), ("appendix.md", 4), ("results.md", 7)],
)
def test_a_paper_of_format_2_checks_under_its_old_keys(paper, count):
    findings = check_paper(FORMAT_2 / paper)
    assert [finding.status for finding in findings] == ["ok"] * count, findings.to_text()


def test_a_proof_by_hand_is_run_only_when_that_is_allowed(innovation):
    for flags, code, status in [((), 1, "needs-run-lean"), (("--run-lean",), 0, "ok")] * 2:
        run = innovation("cite", "--check", FORMAT_2 / "by-hand.md", "--json", *flags)
        assert (run.exit_code, json.loads(run.stdout)["citations"][0]["status"]) == (code, status)
    run = innovation("cite", FORMAT_2 / "by-hand.lean")
    assert (run.exit_code, run.stdout) == (2, "")
    assert "needs-run-lean" in run.stderr and "--run-lean" in run.stderr


def test_a_file_of_claims_of_format_2_ends_as_it_did():
    assert [each.verdict for each in check(FORMAT_2 / "claims.toml").claims] == [
        "proved",
        "proved",
        "refuted",
    ]
