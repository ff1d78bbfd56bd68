"""A proof in a few lines of ordinary mathematics."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pybridge.engines.catalogued.facts import Cited, Fact
from pybridge.engines.catalogued.steps import (
    Bridge,
    Covered,
    EveryWorld,
    Implied,
    InWorld,
    Linearity,
    Proof,
    arguments_of,
)
from pybridge.engines.inequality.proof import (
    Argument,
    Cases,
    Contradiction,
    Gap,
    Given,
    Hypothesis,
    Part,
    Reason,
    Refutation,
    Square,
    in_order,
    steps,
)
from pybridge.language.analysis import conclusion, conjunction, conjuncts, implication, premises
from pybridge.language.printing import to_text
from pybridge.language.syntax import Comparison, Formula, Power, Probability


@dataclass(frozen=True)
class Narrator:
    """`titles` gives the name of each catalogued result, by its id."""

    claim: Formula
    titles: Mapping[str, str]

    def narrate(self, proof: Proof) -> tuple[str, ...]:
        lines = list(self.established(in_order(proof.needs)))
        where = " in every world" if isinstance(proof, EveryWorld) else ""
        return (*lines, f"The claim {'follows' if lines else 'holds'}{where}{self._grounds(proof)}.")

    def established(self, hypotheses: Sequence[Hypothesis]) -> Iterator[str]:
        """What these hypotheses say of probabilities and expectations, each in the case where it holds."""
        for hypothesis in hypotheses:
            if isinstance(hypothesis.reason, Cited) and hypothesis.reason.fact.averages:
                wanted = [x for x in premises(hypothesis.formula) if x not in premises(self.claim)]
                said = implication(wanted, conclusion(hypothesis.formula))
                yield f"By {self._title(hypothesis.reason.fact)}, {to_text(said)}."
        for hypothesis in hypotheses:
            cases = list(dict.fromkeys(self._cases(hypothesis.reason, frozenset())))
            opening = f"Case {to_text(conjunction(x.formula for x in cases))}: " if cases else ""
            grounds = self._grounds(hypothesis.reason, cases)
            match hypothesis.reason, hypothesis.formula:
                case Implied(), Comparison(_, Probability(first), Probability(second)):
                    yield f"{opening}Wherever {to_text(first)}, also {to_text(second)}{grounds}."
                case Covered(_, outcomes), _:
                    yield opening + _union(outcomes, grounds)
                case Bridge(), formula:
                    yield f"{opening}{to_text(formula)}, as the same holds in every world{grounds}."
                case Linearity(), formula:
                    yield f"By linearity, {to_text(formula)}."

    def _title(self, fact: Fact) -> str:
        return self.titles.get(fact.result, fact.title or f"the lemma {fact.lean}")

    def _supposed(self, hypothesis: Hypothesis) -> set[Hypothesis]:
        """The cases and denials on which it rests. What the claim grants is neither."""
        granted = set(premises(self.claim))
        supposed = (x for x in hypothesis.suppositions if not isinstance(x.reason, InWorld))
        return {x for x in supposed if not granted.issuperset(conjuncts(x.formula))}

    def _cases(self, reason: Reason, own: frozenset[Hypothesis]) -> Iterator[Hypothesis]:
        """What a step takes from the argument around it, and is not true in every case."""
        own = own.union(reason.discharged)
        for need in reason.needs:
            if not (supposed := self._supposed(need)).isdisjoint(own):
                yield from self._cases(need.reason, own)
            elif supposed:
                yield need

    def _grounds(self, reason: Reason, cases: Sequence[Hypothesis] = ()) -> str:
        found = (
            text
            for argument in arguments_of(reason)
            for step in steps(argument.refutation)
            for text in self._reasons(step, argument, cases)
        )
        reasons = list(dict.fromkeys(found))
        if len(reasons) > 2:
            return f", since {'; '.join(reasons[:-1])}; and {reasons[-1]}"
        return f", since {' and '.join(reasons)}" if reasons else ""

    def _reasons(self, step: Refutation, argument: Argument, cases: Sequence[Hypothesis]) -> Iterator[str]:
        for used in [step.disjunction] if isinstance(step, Cases) else step.compared:
            fact = _source(used)
            if fact and not fact.averages:
                yield to_text(used.formula) + (f" ({self._title(fact)})" if fact.result else "")
            elif isinstance(used.reason, Gap):
                yield "sizes are whole numbers"
            elif used.formula in premises(self.claim):
                yield to_text(used.formula)
            elif isinstance(used.reason, Argument | Given) and used not in cases:
                supposed = self._supposed(used).difference(cases)
                said = sorted(
                    "the conclusion fails" if x is argument.negation else to_text(x.formula) for x in supposed
                )
                yield to_text(used.formula) + "".join(f" (if {each})" for each in said)
        for _, factors in step.products if isinstance(step, Contradiction) else ():
            yield from (f"{to_text(Power(f.base, 2))} >= 0" for f in factors if isinstance(f, Square))


def _union(outcomes: Iterable[tuple[Formula, bool]], grounds: str) -> str:
    given = [event for event, happens in outcomes if not happens]
    then = " or ".join(to_text(event) for event, happens in outcomes if happens)
    if given and then:
        return f"Wherever {to_text(conjunction(given))}, also {then}{grounds}. Take a union bound."
    return (
        f"In every world {then}{grounds}." if then else f"In no world {to_text(conjunction(given))}{grounds}."
    )


def _source(hypothesis: Hypothesis) -> Fact | None:
    match hypothesis.reason:
        case Cited(fact):
            return fact
        case Part(origin) | InWorld(origin):
            return _source(origin)
    return None
