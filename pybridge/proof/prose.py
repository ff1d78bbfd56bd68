"""The one writer of prose: a proof tree as the steps that a paper would print.

Each step is true as it stands, under the claim's assumptions and premise. A fact that was derived in one
case, or for one statement, is told with that case as its premise, and for all such statements. What holds
only because the conclusion is denied is left out, and so is the absurdity that closes a case.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import cast

from pybridge.grouping import grouped
from pybridge.language import syntax as s
from pybridge.language.analysis import conclusion, conjuncts, implication, premises
from pybridge.language.normal import meaning
from pybridge.language.signs import Signs
from pybridge.models.bounded_bodies import copies, with_copies
from pybridge.models.claim import Claim
from pybridge.proof import tree as t
from pybridge.proof.lowering import has_mean
from pybridge.proof.outline import ASSUMPTION, Hint, Reported, Step
from pybridge.proof.tree import Fact
from pybridge.proof.wording import Wording

_ABOVE, _ASSUMED = "the steps above", "what is assumed"


def steps(
    claim: Claim, proof: Fact, known: Sequence[Fact], is_false: Callable[[s.Formula], bool]
) -> list[Reported]:
    """The last is the claim's conclusion. The `known` facts are its hypotheses and premises."""
    wording, told, facts = Wording(claim), list[Reported](), list[Fact]()
    last, given = Step(conclusion(claim.formula)), [t.in_world(each).formula for each in known]
    goal = with_copies(copies(claim)[0], last.formula)
    signs = Signs([*given, *(x.formula for x in claim.standing if x.formula)])
    trite = {meaning(x) for each in (goal, *given) for x in conjuncts(each)}
    for fact, source in _worth_telling(proof):
        supposed = _cases(fact, {x for x in fact.context if isinstance(x, Fact)}.difference(known))
        formula = t.in_world(fact).formula
        cases = grouped((meaning(x), x) for x in (*(each.formula for each in supposed), *premises(formula)))
        left = [
            x for x, *_ in cases.values() if not (meaning(x) in trite - {meaning(goal)} or signs.imply(x))
        ]
        said = implication(left, conclusion(formula))
        for y in sorted(said.free, key=str):
            said = s.Quantified("forall", y, s.OMEGA, said)
        is_denied = any(_is_denial(x) and has_mean(x.formula) for x in supposed)
        is_noise = meaning(said) in trite or signs.imply(said) or signs.imply(s.Not(_upshot(said)))
        if not (is_denied or is_noise or is_false(said)):
            step = Step(cast(s.Formula, wording.raised(said)))
            told.append(reported(step, fact, [x for x in facts if x is not source]))
            trite |= {meaning(x) for x in (said, *conjuncts(said))}
            facts.append(source)
    return [*told, reported(last, proof, [x for x in facts if x is not proof])]


def reported(step: Step, proof: Fact, earlier: Sequence[Fact]) -> Reported:
    """With the lemmas and assumptions that its proof uses, other than through the `earlier` steps."""
    used = t.facts_in(proof, but=earlier)
    reasons = [x for each in used for x in t.reasons_in(each.reason)]
    sources = [each.source for each in reasons if isinstance(each, t.Rule) and each.source]
    hints = (Hint(each.hint.lemma) for each in sources if each.hint)
    # An assumption that has no name is not repeated.
    assumed = [ASSUMPTION + x if re.fullmatch(r"[\w-]+", x) else _ASSUMED for x in t.assumptions_of(*used)]
    titles = (x for each in sources if not each.hint for x in each.title.split(", ") if x)
    above = [_ABOVE] * any(
        part in earlier for each in reasons for part in each.parts if isinstance(part, Fact)
    )
    return _with_reasons(step, hints, [*above, *assumed, *titles])


def joined(links: Sequence[Reported]) -> Reported:
    """The reports on the parts of one step, as one."""
    hints = (x for each in links for x in each.step.by)
    return _with_reasons(links[0].step, hints, (x for each in links for x in each.reasons))


def _with_reasons(step: Step, hints: Iterable[Hint], reasons: Iterable[str]) -> Reported:
    how = ", ".join(dict.fromkeys(reasons))
    return Reported(Step(step.formula, tuple(dict.fromkeys(hints))), how and f"by {how}")


def _cases(fact: Fact, supposed: set[Fact]) -> list[Fact]:
    """What it takes from these suppositions: each itself, a part of one, or a plain bound that follows."""

    def is_case(x: Fact) -> bool:
        is_plain = x.formula.level < t.WORLD and not (has_mean(x.formula) or x.is_step)
        return x is not fact and (is_plain or isinstance(x.reason, t.Supposed | t.Logic))

    drawn = [x for x in t.facts_in(fact) if x.context & supposed and x.context <= fact.context and is_case(x)]
    used = (y for x in t.facts_in(fact, but=drawn) for z in t.reasons_in(x.reason) for y in z.parts)
    return [each for each in dict.fromkeys(used) if isinstance(each, Fact) and each in drawn]


def _upshot(formula: s.Formula) -> s.Formula:
    """What it says in the end, of each statement and in each case."""
    last = conclusion(formula)
    return _upshot(last.body) if isinstance(last, s.Quantified) and last.quantifier == "forall" else last


def _is_denial(fact: Fact) -> bool:
    return any(getattr(x.reason, "is_denial", False) for x in fact.context if isinstance(x, Fact))


def _worth_telling(proof: Fact) -> Iterator[tuple[Fact, Fact]]:
    """Each in the form in which it is used, and as the proof has it."""
    for fact in t.facts_in(proof):
        if isinstance(fact.reason, t.Vanishing):
            yield from (x for x in fact.reason.combined() if t.assumptions_of(*t.facts_in(x[1])))
        yield from [(fact, fact)] * fact.is_step
