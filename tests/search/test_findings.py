from pybridge.engines.problem import Answer, Verdict
from pybridge.models.reading import read_claim
from pybridge.search.sizes import sweep_of
from pybridge.search.sweep import Findings, SizeAnswer


def test_one_open_size_of_the_default_sweep_makes_the_verdict_unknown():
    findings = Findings(sweep_of(read_claim("g(H) >= 0"), {}))
    *others, largest = findings.sweep.sizes
    for size in others:
        findings.record(SizeAnswer(size, Answer(Verdict.HOLDS), premise_met=True))
    findings.record(SizeAnswer(largest, Answer(Verdict.UNKNOWN, reason="out of time")))
    assert (findings.verdict, findings.unsettled) == (Verdict.UNKNOWN, [largest])
    findings.record(SizeAnswer(largest, Answer(Verdict.HOLDS), premise_met=True))
    assert findings.verdict is Verdict.HOLDS
