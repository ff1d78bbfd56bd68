"""A search's outcome as text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pybridge.digits import any_length
from pybridge.engines.everywhere import FINITE_SUPPORT
from pybridge.engines.problem import Verdict
from pybridge.language.printing import to_text
from pybridge.models.claim import Claim, Reading
from pybridge.models.explanation import Explanation, Table
from pybridge.models.model import ARCHIMEDEAN
from pybridge.models.sizes import Size
from pybridge.search.result import SearchResult
from pybridge.search.task import Task

if TYPE_CHECKING:
    from pybridge.lean.theorem import Theorem
    from pybridge.proving import Attempt

_MAX_SCOPE_LINES, _MAX_UNKNOWN_LINES = 12, 2
NO_INSTANCE = "no case was found that meets its hypotheses, so it may be vacuous"
_WIDEST = 10_000
_READINGS = {
    Reading.AT_CORPUS: "regularity at the corpus in hand",
    Reading.EVERY_CORPUS: "regularity at every corpus",
}


def render_table(table: Table) -> list[str]:
    """Never wrapped or cut: a table with a digit missing cannot be checked."""
    from rich.console import Console
    from rich.table import Table as Grid

    grid = Grid(*table.header, box=None, pad_edge=False)
    for row in table.rows:
        grid.add_row(*row)
    console = Console(width=_WIDEST, markup=False, emoji=False, highlight=False, color_system=None)
    return [
        "".join(segment.text for segment in line).rstrip() for line in console.render_lines(grid, pad=False)
    ]


def render_explanation(explanation: Explanation) -> list[str]:
    table = ["  " + line for line in render_table(explanation.table)]
    return [*explanation.setting, "", *table, "", *explanation.failure]


def heading(task: Task) -> list[str]:
    return claim_lines(task.claim)


def claim_lines(claim: Claim) -> list[str]:
    """The claim as it was read, with all that it assumes."""
    reading = f" ({claim.reading}: {_READINGS[claim.reading]})" if claim.has_two_readings else ""
    named = [each.name for each in claim.assumptions if each.name]
    own = [(each.name, to_text(each.formula)) for each in claim.assumptions if each.own and each.formula]
    return [
        f"  claim:    {to_text(claim.formula)}",
        f"  assuming: {', '.join(named) or 'none'}{reading}",
        *(f"  given:    {f'{name}: ' * bool(name)}{text}" for name, text in own),
        *(f"  {key + ':':<9} {text}" for key, texts in claim.unsaid.items() for text in texts),
        *(f"  {key + ':':<9} {', '.join(names)}" for key, names in claim.variation.items()),
        *(f"  where:    {head} = {body}" for head, body in claim.abbreviations.items()),
    ]


@any_length()
def render(result: SearchResult) -> str:
    return "\n".join(_lines(result))


def _lines(result: SearchResult) -> Iterator[str]:
    task, findings = result.task, result.findings
    yield _headline(result)
    yield from heading(task)
    if findings.refuted_at is not None:
        yield from _scope("size", [findings.refuted_at], result)
        yield from _scope("not settled before it", findings.unsettled, result)
        yield from _refutation(result)
        yield from _every_corpus(result)
        return
    yield from _scope("settled" if result.verdict is Verdict.UNKNOWN else "scope", findings.settled, result)
    yield from _scope("not settled", findings.unsettled, result)
    yield from undefined_lines(result.undefined) if result.undefined else _confirmation(result)


def undefined_lines(conditions: Sequence[str]) -> Iterator[str]:
    yield from ("", "Every term must be defined where it is reached, and this could not be shown:")
    yield from (f"  {each}" for each in conditions)
    yield "Guard the term, as in `b != 0 -> a/b <= 1`; or assume this with `--given defined`."


def _confirmation(result: SearchResult) -> Iterator[str]:
    if result.proof and result.certified:
        yield f"  proved:   {scope_of(result.proof.theorem)}"
        yield from proof_lines(result.proof)
    elif result.findings.settled:
        yield from (
            "",
            "Not certified: that there is no counterexample there is only the solver's word, not a proof.",
        )


def scope_of(theorem: "Theorem") -> str:
    """What a theorem covers."""
    fixed = ", ".join(f"{symbol} = {size}" for symbol, size in theorem.sizes.items())
    sizes = f"at {fixed} only" if fixed else "every size that the assumptions allow"
    priors = ", for a prior of finite support" * theorem.claim.assumes(FINITE_SUPPORT)
    functions = " with ln, exp and sqrt" * theorem.claim.has_logarithms
    ordered = "Archimedean " * theorem.claim.assumes(ARCHIMEDEAN.name) + "ordered"
    return f"{sizes}, in every {ordered} field{functions}{priors}"


def proof_lines(attempt: "Attempt") -> list[str]:
    assert attempt.proof
    lines = ["", *(f"  {number}. {line}" for number, line in enumerate(attempt.proof.argument, 1)), ""]
    lines += [f"Not used: {'; '.join(attempt.proof.unused)}."] * bool(attempt.proof.unused)
    lines += [f"sympy confirmed each identity of the algebra ({attempt.identities} in all)."] * bool(
        attempt.identities
    )
    return [
        *lines,
        f"Lean checked the theorem `{attempt.theorem.name}` and its axioms: {attempt.certificate}",
    ]


def _headline(result: SearchResult) -> str:
    match result.verdict:
        case Verdict.REFUTED:
            return f"refuted {result.qualifier}".strip()
        case Verdict.HOLDS:
            doubt = f"; {NO_INSTANCE}" * (not result.findings.premise_met)
            return f"holds-in-scope: no counterexample at these sizes, over {result.covers}{doubt}"
        case Verdict.VACUOUS if not result.findings.sweep.sizes:
            return f"vacuous: no size is in scope. {result.task.claim.model.size_rule}"
        case Verdict.VACUOUS:
            return "vacuous: nothing in scope meets the assumptions and the premise"
    return f"unknown: {result.findings.reason}"


def _scope(label: str, sizes: Sequence[Size], result: SearchResult, most: int = 0) -> list[str]:
    lines = result.task.describe(sizes)
    most = most or (_MAX_UNKNOWN_LINES if result.verdict is Verdict.UNKNOWN else _MAX_SCOPE_LINES)
    if len(lines) > most + 1:
        lines[most:] = [f"and more, {len(sizes)} sizes in all; --json lists them"]
    if len(lines) == 1:
        return [f"  {label + ':':<9} {lines[0]}"]
    return [f"  {label}:", *(f"    {line}" for line in lines)] if lines else []


def fruitless_lines(result: SearchResult) -> Iterator[str]:
    """How far a search went that found no counterexample."""
    findings = result.findings
    yield "No counterexample was found either" + f" ({findings.reason})" * bool(findings.reason) + "."
    yield from _scope("ruled out by the solver", findings.settled, result, _MAX_UNKNOWN_LINES)


def _refutation(result: SearchResult) -> Iterator[str]:
    yield ""
    yield from render_explanation(result.task.claim.model.explain(result.witness, result.task.claim))
    yield ""
    yield certificate_line(result.certificate, result.certificate_error)


def certificate_line(certificate: Path | None, error: str) -> str:
    if certificate:
        return f"Certified: Lean checked {certificate}"
    return (
        f"Not certified: {error}" if error else "Not certified: evaluated exactly, but not checked by Lean."
    )


def _every_corpus(result: SearchResult) -> Iterator[str]:
    further, lead = result.every_corpus_search, "Under the paper's reading, with regularity at every corpus"
    if further is None:
        if result.every_corpus:
            same = result.every_corpus is Verdict.REFUTED
            yield f"{lead}: {'refuted by the same witness' if same else 'unknown (out of time)'}."
        elif result.task.reading is Reading.AT_CORPUS:
            yield f"{lead}: not searched."
        return
    yield ""
    if result.every_corpus is Verdict.PROVED:
        yield f"{lead}: proved"
        yield from _confirmation(further)
        return
    yield f"{lead}: {_headline(further)}"
    if further.findings.refuted_at is not None:
        yield from _scope("size", [further.findings.refuted_at], further)
        yield from _refutation(further)
    else:
        yield from _scope("settled", further.findings.settled, further)
        yield from _scope("not settled", further.findings.unsettled, further)
        yield from _confirmation(further)
        if further.verdict is Verdict.UNKNOWN:
            yield "`--regular every-corpus` gives that search the whole time limit."
        elif not further.certified:
            yield "With `--regular every-corpus`, Lean is asked to confirm it."
