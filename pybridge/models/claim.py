"""A claim: a formula of a model, with its assumptions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, reduce
from typing import Any

from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, implication, names, premises, provisos, walk_unfolded
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.language.printing import to_text
from pybridge.language.signature import PARAMETERS, UNKNOWN, Names
from pybridge.models.model import Assumption, Model

Abbreviation = s.DefinedTerm | s.DefinedFormula | s.DefinedSet


class Reading(StrEnum):
    """Where regularity is assumed: the proofs use it at one corpus, and the paper states it at all."""

    AT_CORPUS = "at-corpus"
    EVERY_CORPUS = "every-corpus"


@dataclass(frozen=True)
class Claim:
    """It says: wherever `standing`, `assumptions` and `provisos` hold, so does `formula`.

    Everything free is universally quantified, and each of those formulas is `asserted`: what it says of the
    world has probability 1. The model's assumptions come first, in its order, and then the user's.
    """

    model: Model[Any]
    formula: s.Formula
    assumptions: tuple[Assumption, ...] = ()
    reading: Reading = Reading.AT_CORPUS

    def __reduce__(self) -> tuple[Any, ...]:
        """The model's own assumptions go to the worker by name, as it has read them already."""
        named = tuple(each if each.own else each.name for each in self.assumptions)
        return _restored, (self.model, self.formula, named, self.reading)

    def assumes(self, name: str) -> bool:
        return any(each.name == name and not each.own for each in self.assumptions)

    def with_formula(self, formula: s.Formula) -> Claim:
        return replace(self, formula=formula)

    def assuming(self, *named: str) -> Claim:
        """With those of these assumptions that its model has."""
        wanted = (x.name for x in self.model.assumptions if x.name in named or self.assumes(x.name))
        read = map(self.model.assumption, wanted)
        return replace(self, assumptions=(*read, *(each for each in self.assumptions if each.own)))

    def giving(self, *formulas: s.Formula) -> Claim:
        """With more assumptions, as by `--given`."""
        more = (Assumption("", to_text(each), own=True, formula=each) for each in formulas)
        return replace(self, assumptions=(*self.assumptions, *more))

    @property
    def hypotheses(self) -> list[s.Formula]:
        """The assumptions that are formulas."""
        return [each.formula for each in self.assumptions if each.formula]

    @cached_property
    def names(self) -> list[s.Name]:
        """The model's primitives and the user's names on which it depends."""
        return names(self.formula, *self.hypotheses)

    @cached_property
    def standing(self) -> list[Assumption]:
        read = (replace(x, formula=self.model.formula(x.body)) if x.body else x for x in self.model.standing)
        return [x for x in read if not x.formula or all(y in self.names for y in names(x.formula) if y.own)]

    @cached_property
    def provisos(self) -> list[s.Formula]:
        """The denominators and the like, of the user's assumptions and of the formula."""
        return provisos(*(x.formula for x in self.assumptions if x.own and x.formula), self.formula)

    @cached_property
    def has_logarithms(self) -> bool:
        """Or roots, or other powers: it is then about the ordered fields that have them."""
        parts = (part for each in (*self.hypotheses, self.formula) for part in walk_unfolded(each))
        return any(isinstance(part, s.Elementary) for part in parts)

    @property
    def has_two_readings(self) -> bool:
        return any(each.everywhere for each in self.assumptions)

    def vacuity(self) -> Claim:
        """The claim that this one is vacuous: its conclusion is never true, and it has the same provisos."""
        zeros: list[s.Term] = []
        others = []
        for each in provisos(self.formula):
            match each:
                case s.Comparison("!=", divisor, _) | s.Surely(s.Comparison("!=", divisor, _)):
                    zeros.append(s.Binary("/", s.ZERO, divisor))
                case _:
                    others.append(each)
        absurd = s.Comparison(">", reduce(lambda a, b: s.Binary("+", a, b), zeros or [s.ZERO]), s.ZERO)
        return self.with_formula(implication(premises(self.formula), absurd)).giving(*others)

    @property
    def abbreviations(self) -> list[Abbreviation]:
        return _abbreviations(*self.hypotheses, self.formula)

    def unmet(self, values: Valuation) -> str | None:
        """Why the claim says nothing of this structure; `None` if it does."""
        structure = values.structure
        given = {*structure.numbers, *structure.blocks[0].values}
        if missing := [each.name for each in self.names if each.own and each.name not in given]:
            return f"no value for {', '.join(missing)}"
        try:
            if broken := next((each for each in self.provisos if not values.truth(each)), None):
                return f"it is not defined there: {to_text(broken)} fails"
        except ZeroDivisionError:
            return "it is not defined there: a denominator is zero"
        for each in self.assumptions:
            if each.formula and not values.truth(asserted(each.formula)):
                return f"{each.name or to_text(each.formula)} fails"
        return None

    def objection(self, values: Valuation) -> str | None:
        """Why the structure does not refute the claim, or `None` if it does."""
        return self.unmet(values) or (None if self.failing_worlds(values) else "the claim is true of it")

    def failing_worlds(self, values: Valuation) -> list[int]:
        """A tie between irrational numbers in one world raises `Undecided` only if no other world fails."""
        failing, undecided = [], None
        for world in values.worlds:
            try:
                failing += [] if values.truth(self.formula, world) else [world]
            except Undecided as error:
                undecided = error
        if undecided and not failing:
            raise undecided
        return failing

    def meets_premise(self, values: Valuation) -> bool:
        """Whether the claim is asserted, and its premise true in some world."""
        wanted = premises(self.formula)
        return not self.unmet(values) and any(all(values.truth(x, i) for x in wanted) for i in values.worlds)

    def to_json(self) -> dict[str, Any]:
        """What `claim_from_json` reads. The keys of the open language are there only when they are used."""
        declared = names_of(*self.hypotheses, self.formula)
        optional: Mapping[str, Any] = {
            "given": [to_text(x.formula) for x in self.assumptions if x.formula and not x.name],
            "assumptions": {
                x.name: to_text(x.formula) for x in self.assumptions if x.formula and x.name and x.own
            },
            "let": declared.lets,
            "sets": list(declared.sets),
            "functions": list(declared.functions),
            "params": list(declared.params),
        }
        return {
            "claim": to_text(self.formula),
            "model": self.model.name,
            "assume": [each.name for each in self.assumptions if each.name],
            "regular": self.reading.value,
            **{key: value for key, value in optional.items() if value},
        }


def _restored(
    model: Model[Any], formula: s.Formula, named: tuple[str | Assumption, ...], reading: Reading
) -> Claim:
    return Claim(
        model, formula, tuple(model.assumption(x) if isinstance(x, str) else x for x in named), reading
    )


def _abbreviations(*formulas: s.Formula) -> list[Abbreviation]:
    """The user's, each after those that it uses."""
    parts = [part for each in formulas for part in walk_unfolded(each)]
    return list(dict.fromkeys(x for x in reversed(parts) if isinstance(x, Abbreviation) and x.own))


def names_of(*formulas: s.Formula) -> Names:
    """What must be declared for these to be read again."""
    own = [x for x in names(*formulas) if x.own and not x.spelling.lean and x not in (*PARAMETERS, UNKNOWN)]
    params, sets, functions = (
        tuple(x.name for x in own if isinstance(x, kind)) for kind in (s.Scalar, s.SetName, s.Function)
    )
    return Names(
        params, sets, functions, {each.name: to_text(each.body) for each in _abbreviations(*formulas)}
    )
