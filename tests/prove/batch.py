"""Finding proofs in this process, and having Lean check many in one run."""

from itertools import zip_longest

from pybridge.catalogue import load
from pybridge.engines.proof import Goal, Proof
from pybridge.engines.provers import find_proof
from pybridge.lean.check import check_source
from pybridge.lean.theorem import Theorem


def outcome(claim, seconds=120, sizes=None):
    return find_proof(Goal(claim, sizes or {}, load().facts), seconds)


def assert_proved(claims, sizes=()):
    """The proofs. `sizes` has those of each claim, if any are fixed."""
    sources, names, proofs = [], [], []
    for claim, fixed in zip_longest(claims, sizes, fillvalue={}):
        proof = outcome(claim, sizes=fixed)
        assert isinstance(proof, Proof), (claim.to_json(), proof)
        names.append(f"claim{len(names)}")
        proofs.append(proof)
        theorem = Theorem(names[-1], claim.assuming(*proof.conditions), fixed)
        sources.append(theorem.proved(proof.imports, proof.tactics, proof.argument, ()))
    lines = "".join(sources).splitlines()
    imports = sorted({line for line in lines if line.startswith("import ")})
    checked = check_source("\n".join([*imports, *(x for x in lines if x not in imports)]), names, timeout=900)
    assert names and checked.ok, checked.report
    return proofs
