"""A proof in a few lines of ordinary mathematics."""

from collections.abc import Iterable, Iterator, Mapping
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
from pybridge.language.analysis import conclusion, conjunction, premises
from pybridge.language.printing import to_text
from pybridge.language.syntax import Comparison, Formula, Power, Probability


@dataclass(frozen=True)
class Narrator:
    """`titles` gives the name of each catalogued result, by its id."""

    claim: Formula
    titles: Mapping[str, str]

    def narrate(self, proof: Proof) -> tuple[str, ...]:
        lines = list(self.established(proof.needs))
        where = " in every world" if isinstance(proof, EveryWorld) else ""
        return (*lines, f"The claim {'follows' if lines else 'holds'}{where}{self._grounds(proof)}.")

    def established(self, hypotheses: Iterable[Hypothesis]) -> Iterator[str]:
        """What these hypotheses, and those behind them, say of probabilities and expectations."""
        ordered = in_order(hypotheses)
        for hypothesis in ordered:
            if isinstance(hypothesis.reason, Cited) and hypothesis.reason.fact.averages:
                yield f"By {self._title(hypothesis.reason.fact)}, {to_text(conclusion(hypothesis.formula))}."
        for hypothesis in ordered:
            grounds = self._grounds(hypothesis.reason)
            match hypothesis.reason, hypothesis.formula:
                case Implied(), Comparison(_, Probability(first), Probability(second)):
                    yield f"Wherever {to_text(first)}, also {to_text(second)}{grounds}."
                case Covered(_, outcomes), _:
                    yield _union(outcomes, grounds)
                case Bridge(), formula:
                    yield f"{to_text(formula)}, as the same holds in every world{grounds}."
                case Linearity(), formula:
                    yield f"By linearity, {to_text(formula)}."

    def _title(self, fact: Fact) -> str:
        return self.titles.get(fact.result, fact.title or f"the lemma {fact.lean}")

    def _grounds(self, reason: Reason) -> str:
        refutations = (step for argument in arguments_of(reason) for step in steps(argument.refutation))
        reasons = list(dict.fromkeys(text for step in refutations for text in self._reasons(step)))
        if len(reasons) > 2:
            return f", since {'; '.join(reasons[:-1])}; and {reasons[-1]}"
        return f", since {' and '.join(reasons)}" if reasons else ""

    def _reasons(self, step: Refutation) -> Iterator[str]:
        for used in [step.disjunction] if isinstance(step, Cases) else step.compared:
            fact = _source(used)
            if fact and not fact.averages:
                yield to_text(used.formula) + (f" ({self._title(fact)})" if fact.result else "")
            elif isinstance(used.reason, Gap):
                yield "sizes are whole numbers"
            elif isinstance(used.reason, Argument | Given) or used.formula in premises(self.claim):
                yield to_text(used.formula)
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
