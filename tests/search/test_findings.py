from pybridge.engines.problem import Answer, Verdict
from pybridge.models.reading import read_claim
from pybridge.search.sizes import sweep_of
from pybridge.search.sweep import Findings


def test_one_open_size_of_the_default_sweep_makes_the_verdict_unknown():
    sweep = sweep_of(read_claim("g(H) >= 0"), {})
    answers, largest = dict.fromkeys(sweep.sizes, Answer(Verdict.HOLDS)), sweep.sizes[-1]
    findings = Findings(sweep, answers | {largest: Answer(Verdict.UNKNOWN, reason="out of time")}, True)
    assert (findings.verdict, findings.unsettled) == (Verdict.UNKNOWN, [largest])
    assert Findings(sweep, answers, True).verdict is Verdict.HOLDS
