"""The library, its certificates and the downstream example, beside stand-ins for Mathlib."""

import json
import re
from pathlib import Path

import pytest

from pybridge.lean.check import check_source

STAND_IN = Path(__file__).with_name("StandIn.lean").read_text("utf-8")
ROOT = Path(__file__).parents[2]
IMPORT = re.compile(r"^import (\S+)\n", re.MULTILINE)


def beside_mathlib(source):
    imports = "".join(f"import {name}\n" for name in IMPORT.findall(source) if name != "Mathlib")
    return check_source(imports + STAND_IN + IMPORT.sub("", source), timeout=300)


def errors(source):
    return [message.text for message in beside_mathlib(source).problems]


def test_the_stand_ins_do_clash():
    found = errors(
        "import Innovation.Math.Sum\nopen Innovation Lean.Grind\n"
        "example (R : Type) [Field R] : True := trivial\n"
        "example (R : Type) [OrderedField R] : (2 : R) = (Lean.Grind.Semiring.ofNat 2).ofNat := rfl\n"
        "example (R : Type) [OrderedField R] (Ω : Type) [FiniteType Ω] (f : Ω → R) := ∑ y, f y\n"
    )
    assert "Ambiguous term" in found[0]
    assert "mismatch" in found[1]
    assert "Fintype" in "".join(found[2:])


def test_the_downstream_example_compiles_with_and_without_mathlib():
    example = (ROOT / "examples/mathlib/Example.lean").read_text("utf-8")
    assert errors(example) == []
    abstract, _ = example.replace("import Mathlib\n", "").split("\nend\n")
    assert check_source(abstract).ok


def test_opening_the_library_leaves_mathlibs_lemmas_unambiguous():
    lemmas = STAND_IN.split("\nlemmas ")[1].split()[:-1]
    checks = "".join(f"#eval (Lean.resolveGlobalConstNoOverloadCore `{n} : Lean.CoreM _)\n" for n in lemmas)
    (found,) = errors(
        f"import Innovation\nopen Innovation\n{checks}open Arithmetic\n{checks.splitlines()[0]}"
    )
    assert "Ambiguous" in found
    assert lemmas[0] in found


@pytest.mark.parametrize(
    "command",
    [
        ("prove", "0 < delta -> Pr[g(H) >= g(U)*max(1 - K/(delta*|U|), 1/(K+2))] >= 1 - delta - K/|U|"),
        ("prove", "Pr[g(H) >= (p(U) - 2*TV*(K+1))/(K+1)] >= 1 - K/|U| and Pr[g(H) >= 1/2] <= 2*E[g(H)]"),
        ("prove", "KL(p, g) <= ln(2)/10 -> g(U) >= p(U) - sqrt(0.035)", "--given", "defined"),
        ("prove", "Pr[g(H) >= max(y in U, g(y))] >= 1 - K/|U| and Var[g(H)] >= 0 and E[1/(1 + TV)] <= 1"),
        ("prove", "err <= E[TV(phat, p)]"),
        ("search", "Pr[g(H) >= g(U)/2 - TV/100] >= 1 - K/|U|", "--regular", "at-corpus"),
        ("search", "Pr[g(H) >= 2*g(U)/3] >= 1 - K/|U|", "--regular", "every-corpus"),
        ("search", "4.2", "--drop", "regular-facts", "--omega", "1000000"),
        ("search", "sum(y in T, Pr[y in F]) <= min(y in U, g(y)) + max(y in F, p(y))", "--set", "T"),
        ("search", "E[|supp(g) & H|] >= sum(y in U, g(y)^2) + max(y in U, g(y))"),
        ("prove", "large-corpus"),
        ("search", "E_X[sr] <= E_X[p(U)]"),
        ("search", "err >= 3*err_iiv - maxV/minE - gap"),
    ],
    ids=lambda command: " ".join(command[:2]),
)
def test_each_kind_of_certificate_compiles(innovation, command):
    certificate = json.loads(innovation(*command, "--json").stdout)["certificate"]
    assert errors(Path(certificate).read_text("utf-8")) == []
