"""Making the bodies of means bounded, since an expectation obeys no law on an unbounded function."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from pybridge.engines.prove.context import FINITE, Context
from pybridge.engines.prove.sums.prover import SumsSearch
from pybridge.engines.prove.sums.search import Effort
from pybridge.language import syntax as s
from pybridge.language.analysis import walk_unfolded
from pybridge.language.printing import to_text
from pybridge.lean.printing import Printer
from pybridge.models.bounded_bodies import with_copies
from pybridge.proof import tree as t
from pybridge.proof.lowering import equal, lowered, risks
from pybridge.proof.tree import Fact

_MOST_COLUMNS = 5000


def with_bounds(context: Context, formulas: Sequence[s.Formula], seconds: float) -> Context:
    """Knowing which quotients, logarithms and powers under their means are bounded in every world."""
    if any(isinstance(x, s.Expectation | s.CorpusAverage) for each in formulas for x in walk_unfolded(each)):
        effort = Effort(time.monotonic() + seconds, _MOST_COLUMNS)
        with suppress(TimeoutError):
            found = SumsSearch(context, frozenset({"KL", "entropy"}), effort).bounds(formulas)
            return replace(context, bounded={**found, **context.bounded})
    return context


def with_cut_off(context: Context, mean: s.Node) -> Context | None:
    """With a bounded copy of the mean's body, equal to it with probability 1. That takes finite support."""
    claim, finite = context.claim, context.library.get(FINITE.label)
    if not (finite and isinstance(mean, s.Expectation)) or mean.free or claim.lean.every_corpus:
        return None
    body, world = with_copies(context.copies, mean.term), claim.lean.world
    function = f"(fun {world} => {Printer.of(claim.model, claim.names).text(body)})"
    spelling = s.Spelling(lean=f"{t.CHANCE.label}.cutOff {function} {world}")
    copy = s.Scalar(f"({to_text(body)})", True, spelling, varies=t.WORLD)
    same = t.Rule("Chance.cutOff_eq", [t.CHANCE, "_", t.Rule(claim.lean.prover.finite, [finite])])
    bounded = Fact(t.IsBounded(equal(copy, s.ZERO)), t.Rule("Chance.bounded_cutOff", [t.CHANCE, "_"]))
    context.copies[mean] = s.Expectation(copy)
    wider = replace(context, bounded={**context.bounded, copy: bounded})
    return wider.knowing(Fact(s.Surely(equal(copy, body)), same))


def with_steps_restated(context: Context, show: Callable[[Context, s.Formula], Fact | None]) -> Context:
    """A step about each world can be averaged once it has the bounded copies in place of their bodies."""
    bodies = {mean.children[0]: copy.children[0] for mean, copy in context.copies.items()}
    agreements = [x for x in context.own if getattr(t.in_world(x).formula, "left", None) in bodies.values()]
    known, found = [t.in_world(each).formula for each in context.steps], []
    for step, formula in zip(context.steps, known, strict=True):
        said = with_copies(bodies, formula)
        if said not in known and not any(risks(lowered(said))):
            found.append(show(replace(context, own=(*agreements, step), steps=()), said))
    return replace(context, steps=(*filter(None, found), *context.steps))
