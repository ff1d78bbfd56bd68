"""The outcome of `prove`, as data, JSON and text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.language.printing import to_text
from pybridge.lean.theorem import Theorem
from pybridge.proving import Attempt
from pybridge.search.report import NO_INSTANCE, claim_lines, proof_lines, scope_of, undefined_lines
from pybridge.search.result import SearchResult, fruitless_lines, refutation_lines
from pybridge.shown import Shown

_VACUOUS = "Lean checked that nothing meets the assumptions and the premise"
_OF_FALSE_STEP = ("step", "by", "verdict", "certified", "certificate", "certificate_error", "size", "witness")


@dataclass(frozen=True)
class ProofResult(Shown):
    attempt: Attempt
    search: SearchResult | None = None
    """The search for a counterexample, which runs when no proof is found."""
    seconds: float = 0.0
    """The searches alone, without start-up or Lean."""
    starter: Path | None = None
    step_searches: Mapping[int, SearchResult] = field(default_factory=dict)
    """By its place, from 0, the search for a counterexample to each step that was left open."""

    @property
    def false_steps(self) -> dict[int, SearchResult]:
        return {place: x for place, x in self.step_searches.items() if x.verdict is Verdict.REFUTED}

    @property
    def gaps(self) -> list[int]:
        """The places of the user's steps that are neither proved nor refuted."""
        own = self.attempt.steps[: len(self.attempt.outline.steps)]
        return [place for place, each in enumerate(own) if each.missing and place not in self.false_steps]

    @property
    def steps(self) -> list[dict[str, Any]]:
        """As in the JSON: the user's, or else those of the proof that was found."""
        steps = []
        for place, each in enumerate(self.attempt.steps[: len(self.attempt.outline.steps) or None]):
            steps.append({**each.to_json(), "verdict": Verdict.UNKNOWN if each.missing else Verdict.PROVED})
            if place in self.false_steps:
                found = self.false_steps[place].to_json()
                steps[-1] = {key: x for key, x in (steps[-1] | found).items() if key in _OF_FALSE_STEP}
        return steps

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
        """The proof in words: a sentence for each step, and one for the claim."""
        return self.attempt.argument if self.attempt.proof else ()

    @property
    def lemmas(self) -> tuple[str, ...]:
        return self.attempt.proof.lemmas if self.attempt.proof else ()

    @property
    def unused(self) -> tuple[str, ...]:
        """The assumptions that the proof does not need."""
        return self.attempt.proof.unused if self.attempt.proof else ()

    @property
    def reason(self) -> str:
        """The step that is missing, or why the claim is vacuous."""
        if self.verdict is Verdict.UNKNOWN and (left := sorted([*self.false_steps, *self.gaps])):
            said = ((x + 1, "open" if x in self.gaps else "false", self.attempt.steps[x].step) for x in left)
            return "; ".join(f"step {number} is {state}: {to_text(x.formula)}" for number, state, x in said)
        if self.verdict is Verdict.UNKNOWN and self.attempt.failure:
            return self.attempt.failure.missing
        return _VACUOUS if self.verdict is Verdict.VACUOUS else ""

    @property
    def undefined(self) -> tuple[str, ...]:
        """The obligations that could not be shown."""
        if self.refutation or not self.attempt.failure:
            return ()
        of_steps = (x for place in self.gaps for x in self.attempt.steps[place].undefined)
        return tuple(dict.fromkeys([*self.attempt.failure.undefined, *of_steps]))

    @property
    def qualifiers(self) -> list[str]:
        """What the verdict alone would leave unsaid, besides the claim's own side conditions."""
        if self.refutation:
            return [self.refutation.qualifier] * bool(self.refutation.qualifier)
        if self.verdict is Verdict.UNKNOWN:
            return []
        theorem, proof = self.theorem, self.attempt.proof
        added = (f"assuming {name}" for name in (proof.conditions if proof else ()))
        is_doubtful = self.verdict is Verdict.PROVED and theorem.may_be_vacuous and not self.attempt.instance
        return [*filter(None, [theorem.only]), *added, *[f"but {NO_INSTANCE}"] * is_doubtful]

    @any_length()
    def to_json(self) -> dict[str, Any]:
        claim, sizes = self.theorem.claim, self.theorem.sizes
        optional = {
            "theorem": self.verdict is Verdict.PROVED and self.theorem.name,
            "sizes": {axis.flag: sizes[axis.symbol] for axis in claim.model.axes if axis.symbol in sizes},
            "steps": self.steps,
            "argument": list(self.argument),
            "lemmas": list(self.lemmas),
            "unused": list(self.unused),
            "identities": self.attempt.identities,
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
        from pybridge.typeset.proofs import proof_prose

        if self.refutation and not self.attempt.steps:
            return self.refutation.to_markdown()
        steps, titles = self.attempt.steps, self.attempt.titles
        # Only a proof is typeset: a step that fails must not look like one that holds.
        proof = proof_prose(self.theorem.claim, steps, titles.__getitem__) if self.attempt.proof else ()
        return verdict_markdown(self.to_text(), self.theorem.claim, sizes=self.theorem.sizes, proof=proof)

    @any_length()
    def to_text(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        claim, attempt = self.theorem.claim, self.attempt
        if self.refutation:
            yield from (self.refutation.to_text(), *self._step_lines())
            return
        yield ", ".join([self.verdict.value, *self.qualifiers])
        yield from claim_lines(claim, *attempt.outline.written)
        if self.verdict is Verdict.PROVED:
            yield f"  scope:    {scope_of(self.theorem)}"
            if attempt.instance:
                (size,) = claim.model.describe(claim, [(*attempt.instance["size"].values(),)])
                yield f"  instance: its hypotheses can be met at {size}"
            yield from proof_lines(attempt)
        elif self.verdict is Verdict.VACUOUS:
            yield from ("", f"Nothing is asserted: {self.reason}: {self.certificate}")
        elif attempt.steps or self.undefined:
            yield from self._step_lines()
            if attempt.failure and attempt.failure.undefined:
                yield from undefined_lines(attempt.failure.undefined)
        else:
            yield from (
                "",
                f"No proof: {self.reason}.",
                *(fruitless_lines(self.search) if self.search else ()),
            )
        if self.starter:
            yield f"The Lean statement, for a proof by hand: {self.starter}"

    def _step_lines(self) -> Iterator[str]:
        """Each of the user's steps with its verdict, and then a counterexample to each that is false."""
        steps, sentences = self.attempt.steps, self.attempt.argument
        for place, each in enumerate(steps[: -1 if self.refutation else None]):
            is_false, is_claim = place in self.false_steps, place == len(steps) - 1
            verdict = (
                "REFUTED" if is_false else "OPEN" if each.missing else "follows" if is_claim else "proved"
            )
            yield from [""] * (not place)
            label = "claim" if is_claim else f"{place + 1}."
            yield f"  {label:>5} {verdict:<7}  {each.step if each.missing else sentences[place]}"
            reasons = [f"not known to be defined: {x}" for x in each.undefined] or each.missing.splitlines()
            yield from (f"{'':17}{reason}" for reason in reasons if not is_false)
        for place, found in self.false_steps.items():
            yield from ("", f"Step {place + 1} is false, though all that it is read under holds:")
            yield from refutation_lines(found)
        if steps and not self.refutation:
            yield from ("", "Each step was tried assuming those before it, and the claim assuming them all.")
            yield from (
                fruitless_lines(self.search, "No counterexample to the claim was found")
                if self.search
                else ()
            )
