"""Finding proofs in this process, and having Lean check many in one run."""

from itertools import zip_longest

from pybridge.catalogue import load
from pybridge.engines.proof import Goal, Proof
from pybridge.engines.provers import find_proof
from pybridge.lean.check import check_source
from pybridge.lean.theorem import Theorem
from pybridge.proof.outline import Outline


def outcome(claim, seconds=60, sizes=None, facts=None, outline=None):
    facts = load().facts if facts is None else facts
    return find_proof(Goal(claim, sizes or {}, facts, outline=outline or Outline()), seconds)


def checked(proved):
    """What Lean says of these claims, each with its sizes and its proof."""
    names = [f"claim{index}" for index, _ in enumerate(proved)]
    sources = (
        Theorem(name, claim.assuming(*x.conditions), sizes).proved(x.imports, x.tactics, (), (), x.before)
        for name, (claim, sizes, x) in zip(names, proved, strict=True)
    )
    lines = "".join(sources).splitlines()
    imports = sorted({line for line in lines if line.startswith("import ")})
    return check_source("\n".join([*imports, *(x for x in lines if x not in imports)]), names, timeout=900)


def assert_proved(claims, sizes=()):
    """The proofs. `sizes` has those of each claim, if any are fixed."""
    proved = [(x, fixed, outcome(x, sizes=fixed)) for x, fixed in zip_longest(claims, sizes, fillvalue={})]
    missed = [(claim.to_json(), proof) for claim, _, proof in proved if not isinstance(proof, Proof)]
    assert not missed, missed
    result = checked(proved)
    assert proved and result.ok, result.report
    return [proof for _, _, proof in proved]
