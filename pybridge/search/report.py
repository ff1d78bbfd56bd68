"""The parts of a printed verdict that `search`, `prove` and `sharpen` share."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from pybridge.engines.everywhere import FINITE_SUPPORT
from pybridge.language.printing import to_text
from pybridge.language.syntax import Formula
from pybridge.models.claim import Claim, Reading, names_of
from pybridge.models.explanation import Explanation, Table
from pybridge.models.model import ARCHIMEDEAN

if TYPE_CHECKING:
    from pybridge.lean.theorem import Theorem
    from pybridge.proving import Attempt

NO_INSTANCE = "no case was found that meets its hypotheses, so it may be vacuous"
_READINGS = {
    Reading.AT_CORPUS: "regularity at the corpus in hand",
    Reading.EVERY_CORPUS: "regularity at every corpus",
}


def render_table(table: Table, indent: str = "  ") -> list[str]:
    """Never wrapped or cut: a table with a digit missing cannot be checked."""
    widths = [max(map(len, column)) for column in zip_longest(*table, fillvalue="")]
    return [indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def render_explanation(explanation: Explanation) -> list[str]:
    return [*explanation.setting, "", *render_table(explanation.table), "", *explanation.failure]


def claim_lines(claim: Claim, *steps: Formula) -> list[str]:
    """The claim as it was read, with all that it assumes, and the definitions that it and its steps use."""
    reading = f" ({claim.reading}: {_READINGS[claim.reading]})" if claim.has_two_readings else ""
    named = [each.name for each in claim.assumptions if each.name]
    own = [(each.name, to_text(each.formula)) for each in claim.assumptions if each.own and each.formula]
    return [
        f"  claim:    {to_text(claim.formula)}",
        f"  assuming: {', '.join(named) or 'none'}{reading}",
        *(f"  given:    {f'{name}: ' * bool(name)}{text}" for name, text in own),
        *(f"  {key + ':':<9} {text}" for key, texts in claim.unsaid.items() for text in texts),
        *(f"  {key + ':':<9} {', '.join(names)}" for key, names in claim.variation.items()),
        *(
            f"  where:    {head} = {body}"
            for head, body in names_of(*claim.hypotheses, claim.formula, *steps).lets.items()
        ),
    ]


def undefined_lines(conditions: Sequence[str]) -> list[str]:
    return [
        "",
        "Every term must be defined where it is reached, and this could not be shown:",
        *(f"  {each}" for each in conditions),
        "Guard the term, as in `b != 0 -> a/b <= 1`; or assume this with `--given defined`.",
    ]


def scope_of(theorem: "Theorem") -> str:
    """What a theorem covers."""
    sizes = theorem.only or "every size that the assumptions allow"
    priors = ", for a prior of finite support" * theorem.claim.assumes(FINITE_SUPPORT)
    functions = " with ln, exp and sqrt" * theorem.claim.has_logarithms
    ordered = "Archimedean " * theorem.claim.assumes(ARCHIMEDEAN.name) + "ordered"
    return f"{sizes}, in every {ordered} field{functions}{priors}"


def proof_lines(attempt: "Attempt") -> list[str]:
    assert attempt.proof
    unused, identities = attempt.proof.unused, attempt.identities
    return [
        "",
        *(f"  {number}. {line}" for number, line in enumerate(attempt.argument, 1)),
        "",
        *[f"Not used: {'; '.join(unused)}."] * bool(unused),
        *[f"sympy confirmed each identity of the algebra ({identities} in all)."] * bool(identities),
        f"Lean checked the theorem `{attempt.theorem.name}` and its axioms: {attempt.certificate}",
    ]


def certificate_line(certificate: Path | None, error: str) -> str:
    if certificate:
        return f"Certified: Lean checked {certificate}"
    return (
        f"Not certified: {error}" if error else "Not certified: evaluated exactly, but not checked by Lean."
    )
