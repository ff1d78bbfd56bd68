"""Which hypotheses a goal needs. A search is much quicker without the others.

Random structures tell: a hypothesis is left out if the goal holds without it in all of them. That may be
wrong, and says nothing of a step that is true outright, so wider choices are tried as well.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import and_

from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.context import Context
from pybridge.engines.prove.matching import Subjects, size, triggers
from pybridge.engines.prove.samples import Array, NoValue, Samples
from pybridge.language import syntax as s
from pybridge.language.analysis import conclusion, corpus_averages, walk
from pybridge.proof import tree as t
from pybridge.proof.lowering import Z, lowered, renamed
from pybridge.proof.tree import Fact

_SAMPLE_SIZES = (3, 5)


def is_false(context: Context, goal: s.Formula) -> bool:
    """Whether it fails in a random structure that meets the hypotheses."""
    known = [x for x in (*context.background, *context.own) if not corpus_averages(x.formula)]
    with suppress(NoValue):
        return any(
            reduce(and_, (x.truth(each.formula) for each in known), x.failures(goal)).any()
            for x in _samples(context)
        )
    return False


def _samples(context: Context) -> Iterator[Samples]:
    return (context.samples(True, each) for each in _SAMPLE_SIZES)


@dataclass(frozen=True)
class Relevance:
    context: Context
    goal: s.Formula
    follows_last: bool
    """Whether the goal is likely to use the last step."""

    @cached_property
    def said(self) -> dict[Fact, s.Formula]:
        return {x: algebraic(t.in_world(x).formula) for x in self.context.hypotheses}

    @cached_property
    def everything(self) -> frozenset[Fact]:
        return frozenset(x for x, said in self.said.items() if not corpus_averages(said))

    @cached_property
    def near(self) -> list[Fact]:
        """The last step, and those that share with the goal a term that is more than a plain mass or size."""
        wanted, steps = _landmarks(conclusion(self.goal)), self.context.steps
        return [
            x
            for x in steps
            if (self.follows_last and x is steps[-1]) or not wanted.isdisjoint(_landmarks(self.said[x]))
        ]

    @cached_property
    def needed(self) -> list[Fact]:
        """Those that bring in no new term, and a few more that suffice in the random structures."""
        steps, said, goal = self.context.steps, self.said, self.goal
        kept = [x for x in said if x in self.everything]
        with suppress(NoValue):
            tables = [(x.failures(goal), self._truths(x, kept)) for x in _samples(self.context)]

            def is_enough(facts: Collection[Fact]) -> bool:
                return not any(reduce(and_, map(truths.get, facts), fails).any() for fails, truths in tables)

            if is_enough(few := kept):
                light = self._light([algebraic(goal)])
                # What is seldom true would mask the others, so it is the first to go.
                for each in sorted(kept, key=lambda x: (x in steps, tables[0][1][x].mean(), -size(said[x]))):
                    rest = [x for x in few if x is not each]
                    few = rest if each not in light and is_enough(rest) else few
                # Hypotheses that no structure meets are enough for anything.
                if not few or any(reduce(and_, (truths[x] for x in few)).any() for _, truths in tables):
                    return [
                        *few,
                        *self._light([algebraic(goal), *map(said.__getitem__, few)]).difference(few, steps),
                    ]
        return [x for x in kept if x not in steps]

    def _light(self, formulas: Sequence[s.Formula]) -> set[Fact]:
        """The facts with no quantifier, and with no term but sizes and those of these formulas."""
        subjects, laws = Subjects(formulas, self.context.named), self.context.background

        def is_light(fact: Fact, said: s.Formula) -> bool:
            is_known = all(subjects.has(x) or isinstance(x, s.Size) for x in triggers(said, deep=False))
            is_law = fact in laws and not t.assumptions_of(fact)
            is_law |= getattr(said, "operator", "") == "=" and any(
                said.children[0] in x.names for x in formulas
            )
            return (is_law or is_known) and not any(isinstance(x, s.Quantified) for x in walk(said))

        return {x for x in self.everything if is_light(x, self.said[x])}

    def _truths(self, samples: Samples, facts: Sequence[Fact]) -> dict[Fact, Array]:
        truths = dict.fromkeys(facts, samples.prior >= 0)
        for each in facts:
            with suppress(NoValue):
                truths[each] = samples.truth(each.formula)
        return truths

    def is_for_algebra(self, fact: Fact) -> bool:
        """A quantified fact costs the arithmetic little, and often tells that a divisor is not 0."""
        is_cheap = fact.is_local or isinstance(conclusion(self.said[fact]), s.Quantified)
        return is_cheap or fact in self.needed or fact not in self.everything

    def narrowed(self, kept: Collection[Fact]) -> Context:
        groups = self.context.own, self.context.steps, self.context.background
        own, steps, background = (tuple(x for x in each if x in kept) for each in groups)
        return replace(self.context, own=own, steps=steps, background=background)


def _landmarks(formula: s.Formula) -> set[s.Node]:
    """Its terms that are more than a plain value, size or mass."""
    found = (x for x in triggers(algebraic(formula)) if not isinstance(x, s.Value | s.Size))
    telling = (x for x in found if x.level is t.WORLD or not isinstance(x, s.Mass))
    return {lowered(renamed(x, dict.fromkeys(x.free, Z))) for x in telling}
