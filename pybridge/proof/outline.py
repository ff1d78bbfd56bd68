"""A proof as a paper prints it: a list of true statements, each with the lemmas that it uses.

The user may write one, and the prover reports every proof in the same form.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from pybridge.grouping import in_a_phrase
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, implication, premises
from pybridge.language.printing import to_text
from pybridge.models.claim import Claim
from pybridge.models.reading import as_stored

ASSUMPTION = "the assumption "


@dataclass(frozen=True)
class Hint:
    """A lemma, with terms for some of its own names, as in `tail(t = 2*eps, T = U & Q)`."""

    lemma: str
    terms: tuple[tuple[str, s.Node], ...] = ()

    def __str__(self) -> str:
        terms = ", ".join(f"{name} = {to_text(term)}" for name, term in self.terms)
        return f"{self.lemma}({terms})" if terms else self.lemma


@dataclass(frozen=True)
class Step:
    formula: s.Formula
    by: tuple[Hint, ...] = ()
    is_refuted: bool = field(default=False, compare=False)
    """It has a counterexample, so the prover spends no time on it. Later steps still assume it."""

    def __str__(self) -> str:
        return " by ".join(filter(None, [to_text(self.formula), ", ".join(map(str, self.by))]))

    @property
    def written(self) -> list[Any]:
        """Its formula, and the terms of its hints."""
        return [self.formula, *(term for hint in self.by for _, term in hint.terms)]


@dataclass(frozen=True)
class OwnLemma:
    """An earlier claim of the user's, with all that it takes to prove it again."""

    name: str
    claim: Claim
    sizes: Mapping[str, int]
    outline: Outline


@dataclass(frozen=True)
class Outline:
    steps: tuple[Step, ...] = ()
    uses: tuple[Hint, ...] = ()
    """Lemmas that are offered to every step, and to the claim."""
    without: tuple[str, ...] = ()
    """The ids of catalogued results that are withheld from the prover."""
    lemmas: tuple[OwnLemma, ...] = ()
    """Those of the user's that the hints name. Each hides a catalogued result of the same name."""

    @cached_property
    def every_lemma(self) -> list[OwnLemma]:
        """Those under its own too, each after those that it uses."""
        return list({id(x): x for each in self.lemmas for x in (*each.outline.every_lemma, each)}.values())

    @cached_property
    def depth(self) -> int:
        return max((each.outline.depth + 1 for each in self.lemmas), default=0)

    @property
    def written(self) -> list[Any]:
        """Every formula and term in it."""
        return [
            *(x for each in self.steps for x in each.written),
            *(x for y in self.uses for _, x in y.terms),
        ]

    def refuted_at(self, places: Collection[int]) -> Outline:
        return replace(
            self, steps=tuple(replace(x, is_refuted=i in places) for i, x in enumerate(self.steps))
        )

    def claim_of(self, place: int, claim: Claim, proved: Collection[int] = ()) -> Claim:
        """A step as a claim of its own, which assumes all that the step is read under.

        The steps that are `proved` follow from the rest. To leave them out spares a witness their check,
        which for an equation between logarithms it could not pass.
        """
        formula = self.steps[place].formula
        before = (each.formula for index, each in enumerate(self.steps[:place]) if index not in proved)
        if claim.model.signature.corpus_averages and formula.level:
            formula = s.Comparison("=", s.CorpusAverage(formula), s.ONE)
        # Under a premise about the world, the steps hold only in the worlds that meet it.
        supposed = premises(claim.as_stated.formula)
        guards = supposed * any(map(depends_on_world, supposed))
        return as_stored(claim.concluding(formula).giving(*(implication(guards, each) for each in before)))


@dataclass(frozen=True)
class Reported:
    """A step as the prover reports it. Its `by` has the lemmas that were used."""

    step: Step
    how: str = ""
    """For a reader, what else it rests on: a list such as "by the assumption sparse, taking means"."""
    missing: str = ""
    """Why no proof of it was found; empty if one was."""
    undefined: tuple[str, ...] = ()
    """Its conditions that could not be shown."""
    timed_out: bool = False

    @property
    def reasons(self) -> list[str]:
        return [*filter(None, self.how.removeprefix("by ").split(", "))]

    def sentence(
        self,
        title: Callable[[str], str],
        show: Callable[[s.Node], str] = to_text,
        words: Callable[[str], str] = str,
    ) -> str:
        """As a paper has it. `title` names a lemma, `show` writes a formula, and `words` a phrase."""

        def cited(hint: Hint) -> str:
            terms = ", ".join(f"{show(s.Variable(name))} = {show(term)}" for name, term in hint.terms)
            return title(hint.lemma) + f" (with {terms})" * bool(terms)

        named = [x.removeprefix(ASSUMPTION) for x in self.reasons if x.startswith(ASSUMPTION)]
        assumed = f"the assumption{'s' * (len(named) > 1)} {in_a_phrase(named)}"
        reasons = (words(assumed if x.startswith(ASSUMPTION) else x) for x in self.reasons)
        listed = in_a_phrase([*dict.fromkeys((*map(cited, self.step.by), *reasons))])
        return f"{show(self.step.formula)}{listed and ', by '}{listed}."

    def to_json(self) -> dict[str, Any]:
        said = {"how": self.how, "reason": self.missing, "undefined": list(self.undefined)}
        step = {"step": to_text(self.step.formula), "by": list(map(str, self.step.by))}
        return step | {key: value for key, value in said.items() if value}
