from pybridge.engines.problem import Answer, Verdict
from pybridge.search.sizes import corpus_sweep
from pybridge.search.sweep import Findings, Step


def test_one_open_size_of_the_default_sweep_makes_the_verdict_unknown():
    findings = Findings(corpus_sweep(None, None, None, sparse=True))
    *others, largest = findings.sweep.sizes
    for size in others:
        findings.record(Step(size, Answer(Verdict.HOLDS), premise_met=True))
    findings.record(Step(largest, Answer(Verdict.UNKNOWN, reason="out of time")))
    assert (findings.verdict, findings.unsettled) == (Verdict.UNKNOWN, [largest])
    findings.record(Step(largest, Answer(Verdict.HOLDS), premise_met=True))
    assert findings.verdict is Verdict.HOLDS
