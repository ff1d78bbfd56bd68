"""What a claim leaves unsaid about where its terms are defined, in the order in which it is read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pybridge.language import syntax as s
from pybridge.language.analysis import (
    asserted,
    conclusion,
    conjunction,
    depends_on_world,
    is_random,
    premises,
    walk,
)
from pybridge.language.boundedness import is_harmless
from pybridge.language.definedness import Condition, Guard, conditions
from pybridge.language.signs import Signs
from pybridge.models.model import Assumption


@dataclass(frozen=True)
class SideCondition:
    """A condition of an assumption; or, with no `owner`, of the claim after these of its `premises`."""

    condition: Condition
    owner: Assumption | None = None
    premises: tuple[s.Formula, ...] = ()
    is_evident: bool = False
    """It follows from the rest, and is kept only because the prover could not tell."""

    @property
    def is_premise(self) -> bool:
        """Whether it is a proviso about the world in hand: where that fails, the claim asserts nothing."""
        return not (self.owner or self.condition.is_obligation) and depends_on_world(self.condition.formula)

    def hypothesis(self, need: s.Formula | None = None) -> s.Formula:
        """What is assumed or shown."""
        return asserted(self.condition.wherever_reached(need) if need else self.condition.formula)


def side_conditions(
    formula: s.Formula, assumptions: Sequence[Assumption], always: Signs, signs: Signs, random_corpus: bool
) -> Iterator[SideCondition]:
    """`always` has what is true in the model, and `signs` the assumptions too.

    An obligation is left out only if it holds by its form, so that Lean checks the others. To leave out a
    proviso can only make the claim say more.
    """
    for owner in assumptions:
        found = conditions(owner.formula) if owner.own and owner.formula else ()
        if random_corpus:
            found = [replace(x, is_obligation=True) if _reads_corpus(x.need) else x for x in found]
        for each in _needed(found, always, signs):
            yield SideCondition(each, owner)
            signs = signs if each.is_obligation else signs.given(each.formula)
    before: list[s.Formula] = []
    for part in (*premises(formula), conclusion(formula)):
        for each in _needed(conditions(part), always.given(*before), signs.given(*before)):
            # A premise that is free of the world is no guard: where it fails, the claim is true anyway.
            if each.is_obligation and (guards := list(filter(depends_on_world, before))):
                each = each.within(Guard(conjunction(guards)))
            is_evident = not each.is_obligation and signs.given(*before).imply(each.formula)
            yield (side := SideCondition(each, None, tuple(before), is_evident))
            before += [each.formula] * side.is_premise
            signs = signs if each.is_obligation else signs.given(each.formula)
        before.append(part)


def _needed(found: Sequence[Condition], always: Signs, signs: Signs) -> list[Condition]:
    """Each once. Provisos that rest on no obligation come first, so that every obligation may use them."""
    kept: dict[object, Condition] = {}
    for each in sorted(
        found, key=lambda x: (not is_independent(x), is_independent(x) and x.formula != x.need)
    ):
        if each.mean:
            if not is_harmless(each.term, signs, counting=False):
                kept[each] = each
        elif each.is_obligation:
            if not always.imply(each.formula):
                kept.setdefault(each.formula, each)
        elif not signs.imply(each.formula) or _is_about_logarithm(each):
            each = _without_idle_guards(each, signs)
            kept[each.formula], signs = each, signs.given(each.formula)
    return list(kept.values())


def _is_about_logarithm(proviso: Condition) -> bool:
    """Such as that ln(2/gamma)/n is not negative, for a root that is always reached."""
    is_bare = proviso.formula == proviso.need and not proviso.need.level
    return is_bare and any(isinstance(x, s.Elementary) and x.function == "ln" for x in walk(proviso.need))


def is_independent(condition: Condition) -> bool:
    """Whether it is a proviso with no obligation inside it."""
    return not any(each.is_obligation for each in (condition, *conditions(condition.formula)))


def _without_idle_guards(proviso: Condition, signs: Signs) -> Condition:
    """Without the outermost guards that are known to hold, or binders over sets known not to be empty."""
    *inner, outermost = proviso.path or [None]
    shorter = replace(proviso, path=tuple(inner))  # type: ignore[arg-type]
    match outermost:
        case Guard(guard) if signs.imply(guard):
            return _without_idle_guards(shorter, signs)
        case s.Aggregate() | s.Quantified() | s.Filter() if (
            outermost.variable not in shorter.formula.free and signs.of(s.Size(outermost.domain)) == {1}
        ):
            return _without_idle_guards(shorter, signs)
    return proviso


def _reads_corpus(need: s.Formula) -> bool:
    has_mean = any(isinstance(x, s.Probability | s.Expectation) for x in walk(need))
    return need.level > s.Level.FIXED and (
        has_mean or any(x.level is s.Level.CORPUS or is_random(x) for x in need.names)
    )
