"""A proof as a paper prints it: a list of true statements, each with the lemmas that it uses.

The user may write one, and the prover reports every proof in the same form.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from pybridge.language import syntax as s
from pybridge.language.printing import to_text
from pybridge.models.claim import Claim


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


@dataclass(frozen=True)
class Reported:
    """A step as the prover reports it. Its `by` has the lemmas that were used."""

    step: Step
    how: str = ""
    """For a reader, what else it rests on: a phrase such as "by sparsity, summing over U"."""
    missing: str = ""
    """Why no proof of it was found; empty if one was."""
    undefined: tuple[str, ...] = ()
    """Its conditions that could not be shown."""
    timed_out: bool = False
