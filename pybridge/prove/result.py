"""The outcome of `prove`, as data, JSON and text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.lean.theorem import Theorem
from pybridge.proving import Attempt
from pybridge.search.result import SearchResult
from pybridge.shown import Shown

_VACUOUS = "Lean checked that nothing meets the assumptions and the premise"


@dataclass(frozen=True)
class ProofResult(Shown):
    attempt: Attempt
    search: SearchResult | None = None
    """The search for a counterexample, which runs when no proof is found."""
    seconds: float = 0.0
    """The searches alone, without start-up or Lean."""
    starter: Path | None = None

    @property
    def refutation(self) -> SearchResult | None:
        return self.search if self.search and self.search.verdict is Verdict.REFUTED else None

    @property
    def verdict(self) -> Verdict:
        """What holds, or is vacuous, at the sizes searched may not at others: that is `unknown` here."""
        return Verdict.REFUTED if self.refutation else self.attempt.verdict

    @property
    def theorem(self) -> Theorem:
        return self.attempt.theorem

    @property
    def certificate(self) -> Path | None:
        """The proof or the refutation. Set only once Lean has accepted the file."""
        return (self.refutation or self.attempt).certificate

    @property
    def certified(self) -> bool:
        return self.certificate is not None

    @property
    def argument(self) -> tuple[str, ...]:
        """The proof in words; without one, what was established on the way."""
        if self.attempt.proof:
            return self.attempt.proof.argument
        return self.attempt.failure.established if self.attempt.failure and not self.refutation else ()

    @property
    def lemmas(self) -> tuple[str, ...]:
        return self.attempt.proof.lemmas if self.attempt.proof else ()

    @property
    def unused(self) -> tuple[str, ...]:
        """The assumptions that the proof does not need."""
        return self.attempt.proof.unused if self.attempt.proof else ()

    @property
    def identities(self) -> int:
        return self.attempt.identities

    @property
    def reason(self) -> str:
        """The step that is missing, or why the claim is vacuous."""
        if self.verdict is Verdict.UNKNOWN and self.attempt.failure:
            return self.attempt.failure.missing
        return _VACUOUS if self.verdict is Verdict.VACUOUS else ""

    @property
    def undefined(self) -> tuple[str, ...]:
        """The obligations that could not be shown."""
        return self.attempt.failure.undefined if self.attempt.failure and not self.refutation else ()

    @property
    def qualifiers(self) -> list[str]:
        """What the verdict alone would leave unsaid, besides the claim's own side conditions."""
        from pybridge.search.report import NO_INSTANCE

        if self.refutation:
            return [self.refutation.qualifier] * bool(self.refutation.qualifier)
        if self.verdict is Verdict.UNKNOWN:
            return []
        theorem, proof = self.theorem, self.attempt.proof
        fixed = ", ".join(f"{symbol} = {size}" for symbol, size in theorem.sizes.items())
        added = (f"assuming {name}" for name in (proof.conditions if proof else ()))
        is_doubtful = self.verdict is Verdict.PROVED and theorem.may_be_vacuous and not self.attempt.instance
        return [*[f"at {fixed} only"] * bool(fixed), *added, *[f"but {NO_INSTANCE}"] * is_doubtful]

    @any_length()
    def to_json(self) -> dict[str, Any]:
        claim, sizes = self.theorem.claim, self.theorem.sizes
        optional = {
            "theorem": self.verdict is Verdict.PROVED and self.theorem.name,
            "sizes": {axis.flag: sizes[axis.symbol] for axis in claim.model.axes if axis.symbol in sizes},
            "argument": list(self.argument),
            "lemmas": list(self.lemmas),
            "unused": list(self.unused),
            "identities": self.identities,
            "reason": self.reason,
            "undefined": list(self.undefined),
            "qualifiers": self.qualifiers,
            "instance": self.attempt.instance,
            "starter": self.starter and str(self.starter),
        }
        return {
            "verdict": self.verdict,
            **claim.to_json(),
            **claim.unsaid,
            **claim.variation,
            **{
                key: x
                for key, x in (self.search.to_json() if self.search else {}).items()
                if key != "undefined"
            },
            **{"verdict": self.verdict, "certified": self.certified, "seconds": self.seconds},
            "certificate": self.certificate and str(self.certificate),
            **{key: value for key, value in optional.items() if value},
        }

    def to_markdown(self) -> str:
        from pybridge.typeset.notebook import verdict_markdown

        if self.refutation:
            return self.refutation.to_markdown()
        argument = self.argument if self.verdict is Verdict.PROVED else ()
        return verdict_markdown(
            self.to_text(), self.theorem.claim, sizes=self.theorem.sizes, argument=argument
        )

    @any_length()
    def to_text(self) -> str:
        from pybridge.search.report import (
            claim_lines,
            fruitless_lines,
            proof_lines,
            scope_of,
            undefined_lines,
        )

        if self.refutation:
            return self.refutation.to_text()
        lines = [", ".join([self.verdict.value, *self.qualifiers]), *claim_lines(self.theorem.claim)]
        if self.undefined:
            return "\n".join([*lines, *undefined_lines(self.undefined)])
        if self.verdict is Verdict.PROVED:
            lines.append(f"  scope:    {scope_of(self.theorem)}")
            if instance := self.attempt.instance:
                (size,) = self.theorem.claim.model.describe(
                    self.theorem.claim, [(*instance["size"].values(),)]
                )
                lines.append(f"  instance: its hypotheses can be met at {size}")
            return "\n".join([*lines, *proof_lines(self.attempt)])
        if self.verdict is Verdict.VACUOUS:
            return "\n".join([*lines, "", f"Nothing is asserted: {self.reason}: {self.certificate}"])
        steps = [f"  {number}. {line}" for number, line in enumerate(self.argument, 1)]
        lines += [
            "",
            f"No proof: {self.reason}.",
            *(["The nearest bounds that are known:", *steps] if steps else []),
        ]
        if self.search:
            lines += fruitless_lines(self.search)
        hint = "`--starter FILE` writes the Lean statement, for a proof by hand."
        lines.append(f"The Lean statement, for a proof by hand: {self.starter}" if self.starter else hint)
        return "\n".join(lines)
