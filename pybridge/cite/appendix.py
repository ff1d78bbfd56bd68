"""A file of claims as the appendix of a paper: the setting once, then each result."""

from dataclasses import replace
from pathlib import Path

from pybridge.check import check
from pybridge.cite.backing import all_backed
from pybridge.cite.certificate import setting_of
from pybridge.cite.citation import Citation
from pybridge.cite.proofs import anchor_of
from pybridge.errors import BadInput


def appendix(file: Path, sketch: bool) -> tuple[list[Citation], list[str]]:
    """The citations, and the names of the claims that are expected to end with nothing to cite."""
    outcomes = check(file).claims
    settled = [each for each in outcomes if each.verdict in ("proved", "refuted")]
    if wrong := [each for each in outcomes if not each.ok or (each in settled and not each.certificate)]:
        listed = "".join(f"\n  {each.name}: {each.summary} ({each.evidence})" for each in wrong)
        raise BadInput(f"{file} cannot be cited until Lean has settled each claim as it expects:{listed}")
    # A best formula is followed by the counterexample that shows it tight.
    parts = [
        (each, key, opening)
        for each in settled
        for key, opening in (("certificate", ""), ("counterexample_certificate", "Tightness: "))
        if each.report.get(key)
    ]
    certificates = all_backed([Path(each.report[key]) for each, key, _ in parts])
    settings = {
        model: setting_of([each for each in certificates if each.claim.model == model], file.name)
        for model in dict.fromkeys(each.claim.model for each in certificates)
    }
    lemmas = {x.name for each in settled for x in each.question.lemma.outline.lemmas}
    citations = [
        replace(
            each.citation(sketch, settings[each.claim.model].fingerprint),
            own_title=opening + (outcome.entry.title or outcome.name),
            anchor=anchor_of(outcome.question.lemma) * (outcome.name in lemmas),
        )
        for (outcome, _, opening), each in zip(parts, certificates, strict=True)
    ]
    return [*settings.values(), *citations], [each.name for each in outcomes if each not in settled]
