"""The outcome of a search, as data, JSON and text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.models.claim import Reading
from pybridge.models.sizes import Size
from pybridge.search.report import (
    NO_INSTANCE,
    certificate_line,
    claim_lines,
    proof_lines,
    render_explanation,
    scope_of,
    undefined_lines,
)
from pybridge.search.sweep import Findings
from pybridge.search.task import Task
from pybridge.shown import Shown

if TYPE_CHECKING:
    from pybridge.lean.theorem import Theorem
    from pybridge.proving import Attempt

_MAX_SCOPE_LINES, _MAX_UNKNOWN_LINES = 12, 2


@dataclass(frozen=True, kw_only=True)
class SearchResult(Findings, Shown):
    """The findings of a sweep, with the proof or the certificate that backs them."""

    task: Task
    seconds: float
    """The search alone, without start-up or Lean."""
    every_corpus: Verdict | None = None
    """For a refutation, the verdict under the paper's reading of regularity, if that was asked for."""
    every_corpus_search: "SearchResult | None" = None
    """The further search behind that verdict, where this witness does not settle it."""
    refutation: Path | None = None
    """The witness's certificate, once Lean has accepted it."""
    proof: "Attempt | None" = None
    """That there is no counterexample. It has a certificate if Lean was asked."""
    proof_seconds: float = 0.0
    certificate_error: str = ""
    unproved: tuple[str, ...] = ()
    """The obligations that the prover could not show."""
    beyond_prover: "tuple[Theorem, ...]" = ()
    """What the prover gave up on with time to spare."""

    @property
    def spent(self) -> float:
        """On the search for a counterexample and on that for a proof."""
        return self.seconds + self.proof_seconds

    @property
    def undefined(self) -> list[str]:
        """The obligations on which an `unknown` hangs."""
        found = (*self.unproved, *(x for each in self.answers.values() for x in each.undefined))
        return list(dict.fromkeys(found)) if self.verdict is Verdict.UNKNOWN else []

    @property
    def qualifier(self) -> str:
        """For a refutation that does not carry over to the paper's reading."""
        if self.every_corpus in (None, Verdict.REFUTED):
            return ""
        return f"with regularity at one corpus; under the paper's reading: {self.every_corpus}"

    @property
    def certificate(self) -> Path | None:
        """A file that Lean has accepted, and that says what the verdict does."""
        return (
            self.proof.certificate
            if self.proof and (self.proof.verdict is Verdict.VACUOUS) == (self.verdict is Verdict.VACUOUS)
            else self.refutation
        )

    @property
    def proved_everywhere(self) -> bool:
        theorem = self.proof and self.proof.theorem
        return bool(
            theorem and not theorem.sizes and theorem.claim == self.task.claim.assuming(*self.conditions)
        )

    @property
    def conditions(self) -> list[str]:
        """The named assumptions that the proof adds to the claim's."""
        assumptions = self.proof.theorem.claim.assumptions if self.proof else ()
        return [each.name for each in assumptions if not each.own and not self.task.claim.assumes(each.name)]

    @property
    def certified(self) -> bool:
        return self.certificate is not None

    @any_length()
    def to_text(self) -> str:
        other_reading = _every_corpus(self) if self.verdict is Verdict.REFUTED else ()
        return "\n".join([_headline(self), *claim_lines(self.task.claim), *_evidence(self), *other_reading])

    def to_markdown(self) -> str:
        from pybridge.typeset.notebook import verdict_markdown

        return verdict_markdown(self.to_text(), self.task.claim, witness=self.witness)

    @any_length()
    def to_json(self) -> dict[str, Any]:
        task, witness = self.task, self.witness
        named, further = task.named, self.every_corpus_search
        optional = {
            "reason": self.reason,
            "undefined": self.undefined,
            "certificate_error": self.certificate_error,
            "proved_for": self.certified
            and self.proof
            and ("every size" if self.proved_everywhere else "these sizes"),
            "conditions": self.certified and self.conditions,
            "every_corpus": self.every_corpus,
            "every_corpus_certificate": further and further.certificate and str(further.certificate),
            "size": self.refuted_at and named(self.refuted_at),
            "witness": witness is not None and task.claim.model.to_json(witness, task.claim),
            "every_corpus_search": further and further.to_json(),
        }
        return {
            "verdict": self.verdict,
            **task.claim.to_json(),
            **task.claim.unsaid,
            **task.claim.variation,
            "regular": task.reading,
            "covers": self.covers,
            "certified": self.certified,
            "certificate": self.certificate and str(self.certificate),
            "seconds": self.spent,
            **{key: value for key, value in optional.items() if value},
            "settled": list(map(named, self.settled)),
            "unsettled": list(map(named, self.unsettled)),
        }

    @property
    def covers(self) -> str:
        """What was searched at a settled size."""
        return self.task.claim.model.covers(self.task.claim)


def _evidence(result: SearchResult) -> Iterator[str]:
    """The counterexample; or the sizes that were covered, and what confirms that."""
    if result.refuted_at is not None:
        yield from refutation_lines(result)
        return
    yield from _scope("settled" if result.verdict is Verdict.UNKNOWN else "scope", result.settled, result)
    yield from _scope("not settled", result.unsettled, result)
    yield from undefined_lines(result.undefined) if result.undefined else _confirmation(result)


def _confirmation(result: SearchResult) -> Iterator[str]:
    if result.proof and result.certified:
        yield f"  proved:   {scope_of(result.proof.theorem)}"
        yield from proof_lines(result.proof)
    elif result.proof and not result.proof.certificate:
        yield from ("", "Not certified: a proof was found, and Lean was not asked to check it.")
    elif result.settled:
        yield from (
            "",
            "Not certified: that no listed world refutes it is only the solver's word, not a proof.",
        )


def _headline(result: SearchResult) -> str:
    match result.verdict:
        case Verdict.REFUTED:
            return f"refuted {result.qualifier}".strip()
        case Verdict.HOLDS:
            doubt = f"; {NO_INSTANCE}" * (not result.premise_met)
            return f"holds-in-scope: no counterexample at these sizes, over {result.covers}{doubt}"
        case Verdict.VACUOUS if not result.sweep.sizes:
            return f"vacuous: no size is in scope. {result.task.claim.model.prose.size_rule}"
        case Verdict.VACUOUS:
            return "vacuous: nothing in scope meets the assumptions and the premise"
    return f"unknown: {result.reason}"


def _scope(label: str, sizes: Sequence[Size], result: SearchResult, most: int = 0) -> list[str]:
    lines = result.task.describe(sizes)
    most = most or (_MAX_UNKNOWN_LINES if result.verdict is Verdict.UNKNOWN else _MAX_SCOPE_LINES)
    if len(lines) > most + 1:
        lines[most:] = [f"and more, {len(sizes)} sizes in all; --json lists them"]
    if len(lines) == 1:
        return [f"  {label + ':':<9} {lines[0]}"]
    return [f"  {label}:", *(f"    {line}" for line in lines)] if lines else []


def fruitless_lines(result: SearchResult, lead: str = "No counterexample was found either") -> list[str]:
    """How far a search went that found no counterexample."""
    return [
        lead + f" ({result.reason})" * bool(result.reason) + ".",
        *_scope("ruled out by the solver", result.settled, result, _MAX_UNKNOWN_LINES),
    ]


def refutation_lines(result: SearchResult) -> list[str]:
    assert result.refuted_at
    return [
        *_scope("size", [result.refuted_at], result),
        *_scope("not settled before it", result.unsettled, result),
        "",
        *render_explanation(result.task.claim.model.explain(result.witness, result.task.claim)),
        "",
        certificate_line(result.certificate, result.certificate_error),
    ]


def _every_corpus(result: SearchResult) -> Iterator[str]:
    further, lead = result.every_corpus_search, "Under the paper's reading, with regularity at every corpus"
    if further is None:
        if result.every_corpus:
            same = result.every_corpus is Verdict.REFUTED
            yield f"{lead}: {'refuted by the same witness' if same else 'unknown (out of time)'}."
        elif result.task.reading is Reading.AT_CORPUS:
            yield f"{lead}: not searched."
        return
    if result.every_corpus is Verdict.PROVED:
        yield from ("", f"{lead}: proved", *_confirmation(further))
    else:
        yield from ("", f"{lead}: {_headline(further)}", *_evidence(further))
    if further.verdict is Verdict.UNKNOWN:
        yield "`--regular every-corpus` gives that search the whole time limit."
