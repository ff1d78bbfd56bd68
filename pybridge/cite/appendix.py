"""A file of claims as the appendix of a paper: the setting once, then each result."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pybridge.check import check
from pybridge.cite.backing import all_backed
from pybridge.cite.certificate import Certificate, setting_of
from pybridge.cite.citation import Citation
from pybridge.cite.proofs import anchor_of
from pybridge.errors import BadInput
from pybridge.language.analysis import definitions
from pybridge.models.claim import Claim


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
    groups = _by_setting(certificates)
    settings = [setting_of(group, file.name) for group in groups]
    shared = {each.file: x.fingerprint for x, group in zip(settings, groups, strict=True) for each in group}
    lemmas = {x.name for each in settled for x in each.question.lemma.outline.lemmas}
    citations = [
        replace(
            each.citation(sketch, shared[each.file]),
            own_title=opening + (outcome.entry.title or outcome.name),
            anchor=anchor_of(outcome.question.lemma) * (outcome.name in lemmas),
        )
        for (outcome, _, opening), each in zip(parts, certificates, strict=True)
    ]
    return [*settings, *citations], [each.name for each in outcomes if each not in settled]


def _by_setting(certificates: Sequence[Certificate]) -> list[list[Certificate]]:
    """Those that can share one. A catalogued claim brings its own names, which another may use otherwise."""
    groups: list[list[Certificate]] = []
    for each in certificates:
        if fitting := [group for group in groups if all(_agree(each.claim, x.claim) for x in group)]:
            fitting[0].append(each)
        else:
            groups.append([each])
    return groups


def _agree(*claims: Claim) -> bool:
    """Whether they are of one model, and no name has two meanings in them."""
    used = {
        x for each in claims for x in (*each.names, *definitions(each.formula, *each.hypotheses)) if x.own
    }
    return len({each.model for each in claims}) == 1 and len({x.name for x in used}) == len(used)
