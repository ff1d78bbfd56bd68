"""A set has a member exactly when its size is at least 1."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pybridge.engines.prove.sums.sources.offer import Kind, Offer, law
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, walk
from pybridge.proof.lowering import (
    Z,
    at_most,
    both,
    equal,
    for_all,
    implies,
    is_bound,
    less,
    membership,
    renamed,
)

_REASON = "counting"


def about_atom(node: s.Term | s.Formula) -> Iterator[Offer]:
    match node:
        case s.Same(y, z) if is_bound(y) != is_bound(z):
            any_one, named = (y, z) if is_bound(y) else (z, y)
            size = s.Size(s.Filter(any_one, s.OMEGA, node))
            yield law(
                equal(size, s.ONE), "Facts.count_of_same _ {0} (fun _ => by grind only)", arguments=[named]
            )
        case s.Quantified("exists", y, _, body):
            yield law(
                at_most(s.Indicator(node), s.Size(s.Filter(y, s.OMEGA, body))),
                "Facts.count_of_exists _",
                _REASON,
            )
            each = for_all(node, lambda z: implies(renamed(body, {y: z}), node))
            yield law(each, "fun y h => ⟨y, h⟩")
        case s.Quantified("forall", y, _, body):
            failures = s.Size(s.Filter(y, s.OMEGA, s.Not(body)))
            yield law(at_most(s.Indicator(s.Not(node)), failures), "Facts.count_of_not_forall _", _REASON)
            yield law(for_all(node, lambda z: implies(node, renamed(body, {y: z}))), "fun y h => h y")


def about_claim(formulas: Sequence[s.Formula]) -> Iterator[Offer]:
    """For a union bound: whether some statement of a fixed set passes a test of the world."""
    parts = dict.fromkeys(part for formula in formulas for part in walk(formula))
    sets = [x for x in parts if isinstance(x, s.Filter) and not x.free]
    tests = [membership(Z, x) for x in sets if depends_on_world(x)]
    tests += [
        less(s.ZERO, s.Value(x, Z))
        for x in parts
        if isinstance(x, s.Function) and x.distribution and depends_on_world(x)
    ]
    steady = [membership(Z, x) for x in sets if not depends_on_world(x)]
    if steady and tests and any(isinstance(x, s.Probability) and not x.free for x in parts):
        test = tests[0].operand if isinstance(tests[0], s.Not) else tests[0]
        yield replace(
            next(about_atom(s.Quantified("exists", Z, s.OMEGA, both(steady[0], test)))), kind=Kind.SPLITS
        )
