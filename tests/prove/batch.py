"""Finding proofs in this process, and having Lean check many in one run."""

from pybridge.catalogue import load
from pybridge.engines.proof import Goal, Proof
from pybridge.engines.provers import find_proof
from pybridge.lean.check import check_source
from pybridge.lean.theorem import Theorem


def outcome(claim, seconds=120, sizes=None):
    return find_proof(Goal(claim, sizes or {}, load().facts), seconds)


def assert_proved(claims):
    sources, names = [], []
    for claim in claims:
        proof = outcome(claim)
        assert isinstance(proof, Proof), (claim.to_json(), proof)
        names.append(f"claim{len(names)}")
        sources.append(Theorem(names[-1], claim).proved(proof.imports, proof.tactics, proof.argument, ()))
    lines = "".join(sources).splitlines()
    imports = sorted({line for line in lines if line.startswith("import ")})
    checked = check_source("\n".join([*imports, *(x for x in lines if x not in imports)]), names, timeout=900)
    assert names and checked.ok, checked.report
