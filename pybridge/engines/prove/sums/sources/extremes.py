"""Maxima, minima and absolute values; and the heaviest statement of a set, which many arguments name."""

from collections.abc import Iterator, Sequence
from itertools import product

from pybridge.engines.prove.sums.sources.offer import Kind, Offer, law
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, walk
from pybridge.proof.lowering import (
    Z,
    at_most,
    both,
    equal,
    exists,
    for_all,
    implies,
    less,
    membership,
    renamed,
)


def about_atom(node: s.Term | s.Formula) -> Iterator[Offer]:
    match node:
        case s.Binary("max", a, b):
            if b == s.Negative(a):
                yield law(at_most(s.ZERO, node), "Facts.abs_nonneg _")
                yield law(equal(s.Power(node, 2), s.Power(a, 2)), "Facts.abs_sq _", cost=1)
                match a:
                    case s.Binary("-", s.Value(f, y), s.Value(g, z)) if (
                        f.distribution and g.distribution and y == z
                    ):
                        yield law(
                            at_most(node, s.Binary("+", a.left, a.right)), "Facts.abs_sub_le _ _ _", cost=1
                        )
            yield law(both(at_most(a, node), at_most(b, node)), "Facts.max_ge _ _")
            cases = both(implies(less(a, b), at_most(node, b)), implies(s.Not(less(a, b)), at_most(node, a)))
            yield law(cases, "Facts.max_le _ _", kind=_kind(node))
        case s.Binary("min", a, b):
            yield law(both(at_most(node, a), at_most(node, b)), "Facts.min_le _ _")
            cases = both(implies(less(a, b), at_most(a, node)), implies(s.Not(less(a, b)), at_most(b, node)))
            yield law(cases, "Facts.min_ge _ _", kind=_kind(node))
        case s.Aggregate("max" | "min"):
            yield from _extreme(node)


def _kind(node: s.Term) -> Kind:
    return Kind.CASES if node.free else Kind.SPLITS if depends_on_world(node) else Kind.PLAIN


def _extreme(node: s.Aggregate) -> Iterator[Offer]:
    def value(y: s.Variable) -> s.Term:
        return renamed(node.body, {node.variable: y})

    def bounds(y: s.Variable) -> s.Formula:
        sides = (value(y), node) if node.operator == "max" else (node, value(y))
        return implies(membership(y, node.domain), at_most(*sides))

    bound, name = ("le_largest", "largest") if node.operator == "max" else ("smallest_le", "smallest")
    yield law(for_all(node, bounds), f"Facts.{bound} _ _", f"the definition of the {node.operator}imum")
    nonempty = exists(node, lambda y: membership(y, node.domain))
    attained = exists(node, lambda y: both(membership(y, node.domain), equal(node, value(y))))
    cases = both(implies(nonempty, attained), implies(s.Not(nonempty), equal(node, s.ZERO)))
    yield law(cases, f"Facts.{name}_attained _ _")


def about_claim(formulas: Sequence[s.Formula]) -> Iterator[Offer]:
    """Of each set that the world does not change, where an event has a mass of one that it does."""
    parts = [part for formula in formulas for part in walk(formula)]
    in_events = [x for part in parts if isinstance(part, s.Probability) for x in walk(part) if not x.free]
    weights = dict.fromkeys(
        x.function for x in in_events if isinstance(x, s.Mass) and depends_on_world(x.members)
    )
    masses = [x for x in parts if isinstance(x, s.Mass) and not depends_on_world(x.members) and not x.free]
    sets = [x.members for x in masses if x.function in weights and x.members != s.OMEGA]
    sets = sets or [x for x in parts if isinstance(x, s.Filter) and not depends_on_world(x) and not x.free]
    if not any(isinstance(x, s.Aggregate) and x.operator == "max" and not depends_on_world(x) for x in parts):
        for f, members in list(product([f for f in weights if not depends_on_world(f)], dict.fromkeys(sets)))[
            :2
        ]:
            yield _heaviest(members, s.Value(f, Z))
    # If any statement of a set meets a bound, the one with the most room does.
    for part in parts:
        match part:
            case s.Quantified("exists", y, _, s.Connective("and", inside, s.Comparison("<" | "<=", a, b))):
                members = s.Filter(y, s.OMEGA, inside)
            case s.Quantified("exists", y, _, s.Comparison("<" | "<=", a, b)):
                members = s.Filter(y, s.OMEGA, s.Member(y, s.OMEGA))
            case _:
                continue
        if not part.free and part not in in_events:
            yield _heaviest(members, renamed(s.Binary("-", b, a), {y: Z}))


def _heaviest(members: s.Set, weight: s.Term) -> Offer:
    """`weight` is about `Z`."""

    def is_heaviest(y: s.Variable) -> s.Formula:
        top = renamed(weight, {Z: y})
        most = for_all(top, lambda z: implies(membership(z, members), at_most(renamed(weight, {Z: z}), top)))
        return both(membership(y, members), most)

    formula = implies(exists(members, lambda y: membership(y, members)), exists(members, is_heaviest))
    return law(formula, "Facts.heaviest _ _", kind=Kind.WITNESSES)
