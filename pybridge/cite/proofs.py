"""The proof that follows a cited proposition: the steps in a certificate that this machine wrote."""

import re

from pybridge.catalogue import find
from pybridge.catalogue.papers import referred_to
from pybridge.cite.citation import lemma_reference, wording_digest
from pybridge.language.printing import to_text
from pybridge.lean.header import Header
from pybridge.models.claim import Claim
from pybridge.proof.outline import OwnLemma, Reported
from pybridge.proof.reading import outline_from_json
from pybridge.typeset.formulas import Typesetter
from pybridge.typeset.proofs import proof_prose
from pybridge.typeset.wording import conditional, own_setting


def anchor_of(lemma: OwnLemma) -> str:
    """It depends on nothing but the lemma, so that `cite --check` finds the same from the certificate."""
    return wording_digest(lemma.name) + wording_digest(to_text(lemma.claim.formula))


def cited_proof(claim: Claim, header: Header, is_in_appendix: bool) -> tuple[str, ...]:
    """An appendix has the user's lemmas as propositions. Elsewhere the proof opens by stating them."""
    if not header.steps:
        # Until the provers report steps.
        return ("", *map(Typesetter(claim), header.argument))
    texts = [" by ".join(filter(None, [each["step"], ", ".join(each["by"])])) for each in header.steps]
    outlines = [outline_from_json(claim, {**header.outline, "steps": x, "uses": ()}) for x in texts]
    lemmas = {each.name: each for outline in outlines for each in outline.lemmas}

    def title(name: str) -> str:
        if name not in lemmas:
            return referred_to(find(name))
        plain = re.sub("[`@]", "'", name)
        return lemma_reference(anchor_of(lemmas[name]), name) if is_in_appendix else f"the lemma `{plain}`"

    steps = [Reported(x.steps[0], y.get("how", "")) for x, y in zip(outlines, header.steps, strict=True)]
    opening, *sentences = proof_prose(claim, steps, title)
    stated = (
        " ".join(
            [
                f"The certificate also proves {title(x.name)}.",
                *own_setting([x.claim]),
                conditional(x.claim, x.sizes),
            ]
        )
        for x in lemmas.values()
        if not is_in_appendix
    )
    return (" ".join([*stated, opening]), *sentences)
