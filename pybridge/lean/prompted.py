"""A claim about the second paper's model as a Lean statement, and a counterexample to it as a certificate."""

from fractions import Fraction
from math import lcm

from pybridge.engines.summaries import Summary
from pybridge.lean.certificate_data import table, tree, with_numerals
from pybridge.lean.statement import statement_of
from pybridge.models.claim import Claim
from pybridge.models.prompted.witness import Prompt, PromptedWitness

#: Each quantity and hypothesis: its field in `PromptedWitness.Describes`, and its text in a statement.
_QUANTITIES = {
    Summary.ERROR: ("err", "S.err q"),
    Summary.IIV_ERROR: ("errIIV", "S.errIIV q"),
    Summary.GAP: ("gap", "S.gap q"),
    Summary.MOST_VALID: ("maxV", "(S.maxV : R)"),
    Summary.FEWEST_ERRORS: ("minE", "(S.minE : R)"),
}

_DEFINITIONS = """\
/-- The counterexample. Every mass is to be divided by `denominator`. -/
def witness : PromptedWitness where
  responses := {responses}
  denominator := {denominator}
  prompts := {prompts}"""
_PROOF = """\
  fun holds =>
    have ⟨S, q, it⟩ := witness.describes R (by decide +kernel)
    Witness.Decides.absurd (holds _ _ S q)
      ({steps})
      (by decide +kernel)"""


def definitions(witness: PromptedWitness) -> str:
    prompts = witness.prompts
    masses = [mass for c in prompts for group in c.groups for mass in (c.mu, group.p, group.q)]
    denominator = lcm(*(mass.denominator for mass in masses))

    def scaled(mass: Fraction) -> int:
        return int(mass * denominator)

    def row(prompt: Prompt) -> str:
        groups = (f"⟨{g.count}, .{g.label}, {scaled(g.p)}, {scaled(g.q)}⟩" for g in prompt.groups)
        return f"⟨{scaled(prompt.mu)}, [{', '.join(groups)}]⟩"

    rows = table("⟨μ, [⟨count, label, p, q⟩, ...]⟩", list(map(row, prompts)))
    return _DEFINITIONS.format(responses=witness.responses, denominator=denominator, prompts=rows)


def proof(claim: Claim) -> str:
    leaves = {quantity: f"it.{field}" for quantity, (field, _) in _QUANTITIES.items()}
    steps = [f".implies it.{field}" for field in ("hasErrors", *statement_of(claim).assumed)]
    steps += [f".implies ({tree(with_numerals(each), leaves)})" for each in claim.provisos]
    return _PROOF.format(steps=" <|\n        ".join([*steps, tree(with_numerals(claim.formula), leaves)]))
