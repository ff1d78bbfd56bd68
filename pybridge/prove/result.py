"""The outcome of `prove`, as data, JSON and text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pybridge.claims.assumptions import in_order
from pybridge.claims.printing import to_text
from pybridge.digits import any_length
from pybridge.prove.certificate import Theorem
from pybridge.search import SearchResult, Verdict


@dataclass(frozen=True)
class ProofResult:
    verdict: Verdict
    theorem: Theorem
    seconds: float
    """The searches alone, without start-up or Lean."""
    certificate: Path | None = None
    """The proof or the refutation. Set only once Lean has accepted the file."""
    argument: tuple[str, ...] = ()
    """The proof in words; without one, what was established on the way."""
    lemmas: tuple[str, ...] = ()
    identities: int = 0
    """How many identities of the proof sympy has confirmed."""
    reason: str = ""
    """The step that is missing, or why the claim is vacuous."""
    search: SearchResult[Any] | None = None
    """The search for a counterexample, which runs when no proof is found."""
    starter: Path | None = None

    @property
    def certified(self) -> bool:
        return self.certificate is not None

    @any_length()
    def to_json(self) -> dict[str, Any]:
        proved = self.verdict is Verdict.PROVED
        optional = {
            "theorem": proved and self.theorem.name,
            "argument": list(self.argument),
            "lemmas": list(self.lemmas),
            "identities": self.identities,
            "reason": self.reason,
            "starter": self.starter and str(self.starter),
        }
        return {
            **(self.search.to_json() if self.search else {}),
            "verdict": self.verdict,
            "claim": to_text(self.theorem.claim),
            "assume": in_order(self.theorem.assumptions),
            "certified": self.certified,
            "certificate": self.certificate and str(self.certificate),
            "seconds": self.seconds,
            **{key: value for key, value in optional.items() if value},
        }

    @any_length()
    def to_text(self) -> str:
        from pybridge.search.report import render

        if self.search and self.verdict is not Verdict.UNKNOWN:
            return render(self.search)
        assumed = ", ".join(in_order(self.theorem.assumptions)) or "nothing"
        lines = [f"{self.verdict}: {to_text(self.theorem.claim)}", f"Assuming: {assumed}"]
        steps = [f"  {number}. {line}" for number, line in enumerate(self.argument, 1)]
        if self.verdict is Verdict.PROVED:
            lines += [
                "Scope: every finite Omega, K < |Omega|, possible corpus, model, prior and ordered field",
                "",
            ]
            lines += [*steps, ""]
            if self.identities:
                lines.append(f"sympy confirmed each identity of the algebra ({self.identities} in all).")
            lines.append(f"Lean checked the theorem `{self.theorem.name}` and its axioms: {self.certificate}")
        elif self.verdict is Verdict.VACUOUS:
            lines.append(f"Nothing is asserted: {self.reason}.")
        else:
            lines += [f"No proof: {self.reason}.", *(["Established so far:", *steps] if steps else [])]
            if self.search:
                findings = self.search.findings
                lines.append("No counterexample was found either, at these sizes:")
                lines += [f"  {sizes}" for sizes in self.search.task.describe(findings.settled) or ["none"]]
                lines += [f"That search stopped short: {findings.reason}"] * bool(findings.reason)
            hint = "`--starter FILE` writes the Lean statement, for a proof by hand."
            lines.append(f"The Lean statement, for a proof by hand: {self.starter}" if self.starter else hint)
        return "\n".join(lines)
