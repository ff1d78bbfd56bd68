"""A claim: a formula of a model, with its assumptions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from pybridge.language import syntax as s
from pybridge.language.analysis import (
    asserted,
    conclusion,
    definitions,
    implication,
    is_random,
    names,
    premises,
    walk_unfolded,
)
from pybridge.language.boundedness import is_harmless
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.language.printing import to_text
from pybridge.language.signature import DECLARED, PARAMETERS, UNKNOWN, Names
from pybridge.language.signs import Signs
from pybridge.models.model import DEFINED, LOGARITHMS, Assumption, LeanSetting, Model
from pybridge.models.side_conditions import SideCondition, side_conditions
from pybridge.models.witness import present


class Reading(StrEnum):
    """Where regularity is assumed: the proofs use it at one corpus, and the paper states it at all."""

    AT_CORPUS = "at-corpus"
    EVERY_CORPUS = "every-corpus"


@dataclass(frozen=True)
class Claim:
    """It says: wherever `standing`, `assumptions` and the provisos hold, so do the obligations and `formula`.

    Everything free is universally quantified, and each of those formulas is `asserted`: what it says of the
    world has probability 1. The model's assumptions come first, in its order, and then the user's.
    """

    model: Model
    formula: s.Formula
    assumptions: tuple[Assumption, ...] = ()
    reading: Reading = Reading.AT_CORPUS
    written_out: tuple[s.Formula, ...] | None = None
    """If set, these further hypotheses stand in place of all provisos and obligations."""
    declared: tuple[s.Name, ...] = ()
    """Names that it ranges over even if it does not use them, so that it is stated as another claim is."""

    def __reduce__(self) -> tuple[Any, ...]:
        """The model's own assumptions go to the worker by name, as it has read them already."""
        named = tuple(each if each.own else each.name for each in self.assumptions)
        return _restored, (self.model, self.formula, named, self.reading, self.written_out, self.declared)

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
        return names(self.formula, *self.hypotheses, *self.written_out or (), *self.declared)

    @property
    def random(self) -> tuple[s.Name, ...]:
        """The user's names that vary with the world."""
        return tuple(filter(is_random, self.names))

    @property
    def lean(self) -> LeanSetting:
        return self.model.lean.of(self.names)

    @property
    def variation(self) -> dict[str, list[str]]:
        """Which of the declared names are fixed and which are random, by JSON key."""
        declared = _declared(self.names)
        return present(
            fixed=[x.name for x in declared if not is_random(x)],
            random=[x.name for x in declared if is_random(x)],
        )

    @cached_property
    def standing(self) -> list[Assumption]:
        read = (replace(x, formula=self.model.formula(x.body)) if x.body else x for x in self.model.standing)
        return [x for x in read if not x.formula or all(y in self.names for y in names(x.formula) if y.own)]

    @cached_property
    def signs(self) -> Signs:
        """What the assumptions say of signs."""
        implied = (self.model.formula(text) for each in self.assumptions for text in each.implies)
        standing = (each.formula for each in self.standing if each.formula)
        written = (x.event if isinstance(x, s.Surely) else x for x in self.written_out or ())
        return Signs(
            [*standing, *implied, *(x.formula for x in self.assumptions if x.own and x.formula), *written]
        )

    @cached_property
    def side_conditions(self) -> list[SideCondition]:
        """Its provisos and obligations, but for those that go without saying."""
        if self.written_out is not None:
            return []
        always, random_corpus = (
            Signs(x.formula for x in self.standing if x.formula),
            self.model.signature.corpus_averages,
        )
        found = side_conditions(self.formula, self.assumptions, always, self.signs, random_corpus)
        return [each for each in found if not (each.condition.mean and self.model.has_finite_worlds)]

    @property
    def assumes_defined(self) -> bool:
        return self.assumes(DEFINED.name)

    @cached_property
    def obligations(self) -> list[SideCondition]:
        def is_evident(each: SideCondition) -> bool:
            signs = self.signs.given(*each.premises)
            return bool(each.condition.mean) and is_harmless(each.condition.term, signs, counting=True)

        return [
            each for each in self.side_conditions if each.condition.is_obligation and not is_evident(each)
        ]

    @property
    def provided(self) -> list[s.Formula]:
        """The provisos that a reader must be told of."""
        if self.written_out is not None:
            return [each for each in self.written_out if not Signs().imply(each)]
        provisos = (x for x in self.side_conditions if not (x.condition.is_obligation or x.is_evident))
        return [each.condition.formula if each.is_premise else each.hypothesis() for each in provisos]

    @property
    def unsaid(self) -> dict[str, list[str]]:
        """What a verdict rests on that the user did not type: by JSON key, in the language."""
        ranges = [x.formula for x in self.standing if x.formula and any(y.own for y in x.formula.names)]
        assumed = [str(each.condition) for each in self.obligations if self.assumes_defined]
        provided = map(to_text, (*ranges, *self.provided))
        return present(provided=list(dict.fromkeys(provided)), defined=list(dict.fromkeys(assumed)))

    @cached_property
    def where_defined(self) -> Claim:
        """With its provisos and obligations written out as hypotheses. This is what a witness refutes."""
        return self._written_out(with_obligations=True)

    @cached_property
    def as_stated(self) -> Claim:
        """What a Lean theorem says: it assumes the provisos, and the obligations only under `defined`."""
        return self._written_out(with_obligations=self.assumes_defined)

    def _written_out(self, with_obligations: bool) -> Claim:
        if self.written_out is not None:
            return self
        sides = [each for each in self.side_conditions if not each.condition.mean]
        formula = self.formula
        if last := next((each for each in reversed(sides) if each.is_premise), None):
            later = [each for each in premises(formula) if each not in last.premises]
            formula = implication([*last.premises, last.condition.formula, *later], conclusion(formula))
        kept = (x for x in sides if not x.is_premise and (with_obligations or not x.condition.is_obligation))
        return replace(
            self,
            formula=formula,
            assumptions=tuple(each for each in self.assumptions if each != DEFINED),
            written_out=tuple(dict.fromkeys(each.hypothesis() for each in kept)),
        )

    @property
    def provisos(self) -> tuple[s.Formula, ...]:
        """The hypotheses that it has besides its assumptions."""
        return self.as_stated.written_out or ()

    @cached_property
    def has_logarithms(self) -> bool:
        """Or roots, or other powers: it is then about the ordered fields that have them."""
        parts = (
            part
            for each in (*self.hypotheses, self.formula, *(self.written_out or ()))
            for part in walk_unfolded(each)
        )
        return self.assumes(LOGARITHMS.name) or any(isinstance(part, s.Elementary) for part in parts)

    @property
    def has_two_readings(self) -> bool:
        return any(each.everywhere for each in self.assumptions)

    @property
    def is_at_every_corpus(self) -> bool:
        """Whether it assumes regularity at every corpus, and not only at the one in hand."""
        return self.reading is Reading.EVERY_CORPUS and self.has_two_readings

    def vacuity(self) -> Claim:
        """The claim that this one is vacuous: under the same hypotheses, its premise is never met."""
        return self.concluding(s.Comparison(">", s.ZERO, s.ZERO))

    def concluding(self, formula: s.Formula) -> Claim:
        """Another conclusion, under the same assumptions, provisos and premise."""
        stated = self.as_stated
        other = self.with_formula(implication(premises(stated.formula), formula))
        own = (each.hypothesis() for each in self.side_conditions if not (each.owner or each.condition.mean))
        return other.giving(*(x.event if isinstance(x, s.Surely) else x for x in own if x in stated.provisos))

    def unmet(self, values: Valuation) -> str | None:
        """Why the claim says nothing of this structure; `None` if it does."""
        try:
            if broken := next((x for x in self.where_defined.provisos if not values.truth(x)), None):
                return f"it is not defined there: {to_text(broken)} fails"
            for each in self.assumptions:
                if each.formula and not values.truth(asserted(each.formula)):
                    return f"{each.name or to_text(each.formula)} fails"
        except ZeroDivisionError:
            return "it is not defined there"
        return None

    def objection(self, values: Valuation) -> str | None:
        """Why the structure does not refute the claim, or `None` if it does."""
        return self.unmet(values) or (None if self.failing_worlds(values) else "the claim is true of it")

    def failing_worlds(self, values: Valuation) -> list[int]:
        """A tie between irrational numbers in one world raises `Undecided` only if no other world fails."""
        failing, undecided = [], None
        for world in values.worlds:
            try:
                failing += [] if values.truth(self.where_defined.formula, world) else [world]
            except ZeroDivisionError:
                # A proviso fails in this world, so nothing is asserted of it.
                continue
            except Undecided as error:
                undecided = error
        if undecided and not failing:
            raise undecided
        return failing

    def to_json(self) -> dict[str, Any]:
        """What `claim_from_json` reads. The keys of the open language are there only when they are used."""
        declared = names_of(*self.hypotheses, self.formula)
        optional = present(
            given=[to_text(x.formula) for x in self.assumptions if x.formula and not x.name],
            assumptions={
                x.name: to_text(x.formula) for x in self.assumptions if x.formula and x.name and x.own
            },
            let=declared.lets,
            **{key: list(getattr(declared, key)) for key in (*DECLARED[1:], "params")},
        )
        return {
            "claim": to_text(self.formula),
            "model": self.model.name,
            "assume": [each.name for each in self.assumptions if each.name],
            "regular": self.reading.value,
            **optional,
        }


def _restored(model: Model, formula: s.Formula, named: tuple[str | Assumption, ...], *rest: Any) -> Claim:
    return Claim(
        model, formula, tuple(model.assumption(x) if isinstance(x, str) else x for x in named), *rest
    )


def _declared(used: list[s.Name]) -> list[s.Name]:
    return [x for x in used if x.own and not x.spelling.lean and x not in (*PARAMETERS, UNKNOWN)]


def names_of(*formulas: s.Formula) -> Names:
    """What must be declared for these to be read again."""
    own = _declared(names(*formulas))
    return Names(
        params=tuple(x.name for x in own if isinstance(x, s.Scalar)),
        sets=tuple(x.name for x in own if isinstance(x, s.SetName)),
        functions=tuple(x.name for x in own if isinstance(x, s.Function) and not x.distribution),
        distributions=tuple(x.name for x in own if isinstance(x, s.Function) and x.distribution),
        random=tuple(x.name for x in own if is_random(x)),
        lets={to_text(each): to_text(each.body) for each in definitions(*formulas) if each.own},
    )
