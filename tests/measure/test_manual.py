"""The manual's table of the paper's reviews is what `measure` gives."""

import re
from pathlib import Path

import pytest

from pybridge.measure import Setting, measure

PAGE = (Path(__file__).parents[2] / "docs" / "measure.md").read_text(encoding="utf-8")


def test_the_table_of_the_papers_reviews(shared):
    folder, setting = shared / "data" / "reviews", Setting(1e15, 1e6)
    rows = re.findall(r"^\| (\d) \| (\d+) \| (\S+) \| (\S+) \[(\S+), (\S+)\] \| (\S+) \|", PAGE, re.MULTILINE)
    assert len(rows) == 6
    for n, *printed in rows:
        novel, rate, estimate, low, high, bound = map(float, printed)
        files, labels = (
            (folder / "corpus.txt", folder / "generations" / f"n{n}.txt"),
            folder / "labels" / "human.csv",
        )
        plain, audited = (
            measure(*files, setting=setting),
            measure(*files, setting=setting, labels=labels, audit=50),
        )
        assert (plain.innovation.count, measure(*files, labels=labels).hallucination.rate) == (novel, rate)
        assert audited.hallucination.rate == pytest.approx(estimate, abs=0.00051)
        assert low <= audited.hallucination.ci[0] <= audited.hallucination.ci[1] <= high
        assert [each.lower_bound for each in plain.bounds if each.id == "4.1"] == [
            pytest.approx(bound, abs=0.001)
        ]
        assert audited.regularity[0].p_value < 1e-8
        assert {each.status for each in audited.bounds} == {"withdrawn"}
