"""The one writer of prose: a proof tree as the steps that a paper would print.

Each step is true as it stands, under the claim's assumptions and premise. A fact that was derived in one
case, or for one statement, is told with that case as its premise, and for all such statements. What holds
only because the conclusion is denied is left out.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from pybridge.language import syntax as s
from pybridge.language.analysis import conclusion, implication
from pybridge.language.normal import meaning
from pybridge.language.signs import Signs
from pybridge.models.claim import Claim
from pybridge.proof import tree as t
from pybridge.proof.lowering import has_mean
from pybridge.proof.outline import Hint, Reported, Step
from pybridge.proof.tree import Fact
from pybridge.proof.wording import Wording


def steps(claim: Claim, proof: Fact, premises: Sequence[Fact]) -> list[Reported]:
    """The last is the claim's conclusion. The `premises` were supposed throughout."""
    wording, told, facts = Wording(claim), dict[object, Reported](), list[Fact]()
    last = Step(conclusion(claim.formula))
    for formula, fact in _worth_telling(proof):
        supposed = _cases(fact, {x for x in fact.context if isinstance(x, Fact)}.difference(premises))
        said = implication([each.formula for each in supposed], getattr(formula, "event", formula))
        for y in sorted(said.free, key=str):
            said = s.Quantified("forall", y, s.OMEGA, said)
        is_denied = any(_is_denial(x) and has_mean(x.formula) for x in supposed)
        if not (is_denied or Signs().imply(said) or meaning(said) in (*told, meaning(last.formula))):
            step = Step(cast(s.Formula, wording.raised(said)))
            told[meaning(said)] = reported(step, fact, [x for x in facts if x is not fact])
            facts.append(fact)
    return [*told.values(), reported(last, proof, [x for x in facts if x.is_step and x is not proof])]


def reported(step: Step, proof: Fact, earlier: Sequence[Fact]) -> Reported:
    """With the lemmas and assumptions that its proof uses, other than through the `earlier` steps."""
    reasons = [x for each in t.facts_in(proof, but=earlier) for x in t.reasons_in(each.reason)]
    sources = [each.source for each in reasons if isinstance(each, t.Rule) and each.source]
    hints = dict.fromkeys(Hint(each.hint.lemma) for each in sources if each.hint)
    titles = [each.title for each in sources if each.title and not each.hint]
    titles += [each.assumed for each in reasons if isinstance(each, t.Given) and each.assumed]
    how = ", ".join(dict.fromkeys(titles))
    return Reported(Step(step.formula, tuple(hints)), how and f"by {how}")


def joined(links: Sequence[Reported]) -> Reported:
    """The reports on the parts of one step, as one."""
    hints = dict.fromkeys(x for each in links for x in each.step.by)
    how = ", ".join(dict.fromkeys(x for each in links if each.how for x in each.how[3:].split(", ")))
    return Reported(Step(links[0].step.formula, tuple(hints)), how and f"by {how}")


def _cases(fact: Fact, supposed: set[Fact]) -> list[Fact]:
    """What it takes from these suppositions: each itself, a part of one, or a plain bound that follows."""

    def is_case(x: Fact) -> bool:
        is_plain = x.formula.level < t.WORLD and not (has_mean(x.formula) or x.is_step)
        return x is not fact and (is_plain or isinstance(x.reason, t.Supposed | t.Logic))

    drawn = [x for x in t.facts_in(fact) if x.context & supposed and x.context <= fact.context and is_case(x)]
    used = (y for x in t.facts_in(fact, but=drawn) for z in t.reasons_in(x.reason) for y in z.parts)
    return [each for each in dict.fromkeys(used) if isinstance(each, Fact) and each in drawn]


def _is_denial(fact: Fact) -> bool:
    return any(getattr(x.reason, "role", None) is t.Role.DENIAL for x in fact.context if isinstance(x, Fact))


def _worth_telling(proof: Fact) -> Iterator[tuple[s.Formula, Fact]]:
    for fact in t.facts_in(proof):
        if isinstance(fact.reason, t.Vanishing) and fact.reason.opens:
            yield from (
                (formula, source)
                for formula, source in fact.reason.combined()
                if t.assumptions_of(*t.facts_in(source))
            )
        if fact.is_step:
            yield fact.formula, fact
