"""A proof's steps in prose, for a paper or a notebook."""

from collections.abc import Callable, Sequence

from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, premises
from pybridge.models.claim import Claim
from pybridge.proof.outline import Reported
from pybridge.typeset.formulas import Typesetter
from pybridge.typeset.wording import formula, further_notation, listed


def proof_prose(claim: Claim, steps: Sequence[Reported], title: Callable[[str], str]) -> list[str]:
    """What is to be said first, perhaps nothing; and then each step. `title` gives a lemma's, in prose."""

    def math(node: s.Node) -> str:
        return f"${formula(claim, node)}$"

    supposed = premises(claim.as_stated.formula)
    typeset = Typesetter(claim.giving(*(x.step.formula for x in steps)))
    opening = further_notation(claim, [x for each in steps for x in each.step.written])
    opening += [f"Suppose that {listed([*map(math, supposed)])}."] if supposed else []
    if claim.model.signature.corpus_averages and any(each.step.formula.level for each in steps):
        opening.append("A step about the corpus $X$ is asserted of each that has positive probability.")
    if any(depends_on_world(each.step.formula) for each in steps):
        where = " in the worlds that meet this" * any(map(depends_on_world, supposed))
        opening.append(f"Each step holds {claim.model.prose.surely}{where}.")
    return [" ".join(opening), *(each.sentence(title, math, typeset) for each in steps)]
