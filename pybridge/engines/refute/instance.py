"""A claim at one size, and what the size alone settles."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from pybridge.engines.refute.conditions import Conditions, conditions_of, is_average, is_coarsened
from pybridge.engines.refute.elementary import rounded
from pybridge.language import syntax as s
from pybridge.language.analysis import (
    depends_on_world,
    names,
    walk,
)
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.language.structure import Block, Structure
from pybridge.models.claim import Claim
from pybridge.models.sizes import Size


class Declined(Exception):
    """This engine has no encoding for the claim. The message says why."""


class Instance:
    """The statements are divided into regions by the set whose size is an axis, if there is one."""

    def __init__(self, claim: Claim, size: Size) -> None:
        self.claim, self.size = claim, size
        self.conditions = conditions_of(claim)
        self.omega: int | None = None
        #: The sizes that are numbers of the model, and those of its sets.
        self.numbers: dict[str, Fraction] = {}
        self.sets: dict[str, int] = {}
        for axis, value in zip(claim.model.axes, size, strict=True):
            match claim.model.term(axis.symbol):
                case s.Scalar(name):
                    self.numbers[name] = Fraction(value)
                case s.Size(s.Everything()):
                    self.omega = value
                case s.Size(s.SetName(name, varies)) if varies is not s.Level.WORLD and self.omega:
                    self.sets[name] = value
                case _:
                    raise Declined(f"the search cannot fix {axis.symbol}")
        if len(self.sets) > 1:
            raise Declined("the search cannot fix the sizes of two sets")
        #: `numbers` also gets each parameter whose value a premise states.
        self.bounds = dict(self.numbers)
        for each in self.conditions.assumed:
            match each:
                case s.Comparison("=", s.Scalar(name, own=True), term) if self.is_settled_by_size(term):
                    with suppress(ZeroDivisionError):
                        self.numbers.setdefault(name, self.sizes.value(term))

    @cached_property
    def regions(self) -> list[Block]:
        """The last is outside the set, unless that has every statement. A size is 0 if any number will do."""
        for name, size in self.sets.items():
            assert self.omega is not None
            sides = Block(size, {name: Fraction(1)}), Block(self.omega - size, {name: Fraction(0)})
            return [side for side in sides if side.size]
        return [Block(self.omega or 0, {})]

    @cached_property
    def unknowns(self) -> list[s.Name]:
        """The names to which a witness gives values, besides the sizes."""
        always = (each for each in self.claim.model.signature.primitives if not each.own)
        known = self.numbers.keys() | self.sets.keys()
        return [
            each
            for each in dict.fromkeys([*always, *self.conditions.read])
            if each.name not in known and (each in self.conditions.read or not is_coarsened(each))
        ]

    @cached_property
    def is_plain(self) -> bool:
        """Whether the model, and not a formula, judges an assumption. It accepts only the plainest priors."""
        unread = any(not (each.formula or each.of_every_witness) for each in self.claim.assumptions)
        return unread or self.claim.is_at_every_corpus

    @cached_property
    def wanted(self) -> Conditions:
        """For guessed shapes. In a plain prior each world attains the bounds that the model puts on it."""
        facts = map(self.claim.model.formula, self.claim.model.facts if self.is_plain else ())
        bounds = (x for x in facts if isinstance(x, s.Comparison) and depends_on_world(x))
        attained = (s.Surely(s.Comparison("=", each.left, each.right)) for each in bounds)
        return replace(self.conditions, assumed=(*self.conditions.assumed, *attained))

    def is_settled_by_size(self, node: s.Node) -> bool:
        return not node.free and self.reads_only(node, ())

    def about_one_world(self, conditions: Conditions) -> list[s.Surely]:
        """The assumptions that read nothing but the world and the sizes."""
        of_world = [x.name for x in self.unknowns if x.level is s.Level.WORLD and not is_coarsened(x)]
        sure = (each for each in conditions.assumed if isinstance(each, s.Surely))
        return [each for each in sure if self.reads_only(each.event, of_world, sets=True)]

    def reads_only(self, node: s.Node, others: Collection[str], sets: bool = False) -> bool:
        """Besides the sizes. With no size for Ω, only `sets` allows any set."""
        allowed = {*self.numbers, *self.sets, *others}
        return not any(
            x.name not in allowed
            if isinstance(x, s.Name)
            else is_average(x) or isinstance(x, s.Elementary) or (x == s.OMEGA and not (sets or self.omega))
            for x in walk(node)
        )

    @cached_property
    def _settled(self) -> dict[s.Formula, bool]:
        """Those with a zero denominator are left to their provisos."""
        found = {}
        for each in filter(self.is_settled_by_size, self.conditions.assumed):
            with suppress(ZeroDivisionError):
                found[each] = self.sizes.truth(each)
        return found

    def is_excluded(self) -> bool:
        """Whether the sizes alone break an assumption or a premise."""
        return not all(self._settled.values())

    @cached_property
    def sizes(self) -> Valuation:
        """For what `is_settled_by_size`."""
        blocks = tuple(Block(region.size or 1, region.values) for region in self.regions)
        return Valuation(Structure(self.numbers, blocks, ()))

    @cached_property
    def essence(self) -> tuple[object, ...]:
        """Sizes with one essence have the same counterexamples, but for numbers that nothing reads."""
        conditions = self.conditions
        unmet = (each for each in conditions.assumed if not self._settled.get(each))
        read = {each.name for each in names(conditions.failing, *unmet)}
        return self.omega, *self.sets.values(), *(x for x in self.numbers.items() if x[0] in read)

    def literals(self) -> Iterator[Fraction]:
        """The claim's own numbers, and those that it builds from the sizes."""
        for node in self.conditions.nodes:
            if isinstance(node, s.Number | s.Binary | s.Elementary) and all(
                map(self.is_settled_by_size, node.children)
            ):
                with suppress(ZeroDivisionError, Undecided):
                    yield rounded(self.sizes.value(node))
