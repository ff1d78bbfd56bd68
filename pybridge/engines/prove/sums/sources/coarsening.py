"""A distribution that is averaged over the cells of a partition."""

from collections.abc import Iterator, Sequence

from pybridge.engines.prove.sums.sources.offer import Kind, Offer, law
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, map_children, walk
from pybridge.proof.lowering import (
    Coarsened,
    Z,
    at_most,
    both,
    equal,
    implies,
    is_bound,
    less,
    membership,
    number,
    renamed,
    times,
    variable,
)
from pybridge.proof.tree import Under

_REASON = "the definition of a coarsening"
_CELL_VALUES = [s.Scalar(name, True, s.Spelling(lean=name)) for name in ("coarse₀", "level₀")]


def _levels(coarse: Coarsened) -> s.Function | None:
    """The distribution whose level sets are the cells, if there is one."""
    return (
        coarse.labels.function
        if isinstance(coarse.labels, s.Value) and coarse.labels.function.distribution
        else None
    )


def about_atom(node: s.Term | s.Formula) -> Iterator[Offer]:
    match node:
        case s.Value(Coarsened(averaged=s.Function() as p) as coarse, y):
            bound = at_most(s.Value(p, y), times(s.Size(s.OMEGA), node))
            yield law(bound, "Facts.le_coarsen _ _ _", _REASON, cost=1)
            if g := _levels(coarse):
                z = variable("y", 1)
                support = s.Mass(g, s.Filter(z, s.OMEGA, less(s.ZERO, s.Value(p, z))))
                level = implies(less(s.ZERO, node), at_most(s.Value(g, y), support))
                yield law(
                    level,
                    "Facts.level_le_support _ _ _",
                    "the choice of a fact in each level set with mass",
                    Kind.SPLITS,
                )


def about_claim(formulas: Sequence[s.Formula]) -> Iterator[Offer]:
    parts = dict.fromkeys(part for formula in formulas for part in walk(formula))
    for coarse in (part for part in parts if isinstance(part, Coarsened)):
        if p := coarse.averaged:
            for mass in (x for x in parts if isinstance(x, s.Mass) and x.function == p and not x.free):
                if isinstance(mass.members, s.Filter) and not depends_on_world(mass.members):
                    yield from _kept_mass(coarse, p, mass.members)
            named = (x for x in parts if isinstance(x, s.Value) and x.function == coarse)
            yield from (
                _defined(x, p, coarse.labels) for x in named if coarse.labels and not is_bound(x.statement)
            )
            tests = (membership(Z, x) for x in parts if isinstance(x, s.Filter) and not x.free)
            values = [s.Value(coarse, Z), *filter(None, [coarse.labels])]
            curves = (
                renamed(x, dict.fromkeys(x.free, Z)) for x in parts if isinstance(x, s.Elementary) and x.free
            )
            weights: list[s.Term] = [*map(s.Indicator, tests), *values, *dict.fromkeys(curves)]
            for weight in weights:
                yield from _same_sum(coarse, p, weight, values)


def _defined(average: s.Value, p: s.Function, labels: s.Term) -> Offer:
    """At a statement that the claim has fixed, it is the mass of the cell over its size."""
    cell = s.Filter(Z, s.OMEGA, equal(labels, renamed(labels, {Z: average.statement})))
    defined = both(less(s.ZERO, s.Size(cell)), equal(times(s.Size(cell), average), s.Mass(p, cell)))
    arguments = Under([Z], s.Value(p, Z)), Under([Z], labels), average.statement
    return law(renamed(defined, {}), "Facts.average_defined", _REASON, cost=1, arguments=arguments)


def _kept_mass(coarse: Coarsened, p: s.Function, members: s.Filter) -> Iterator[Offer]:
    """A cell can carry mass out of a set only to the few statements outside it."""
    y, g = members.variable, _levels(coarse)
    outside = s.Size(s.Filter(y, s.OMEGA, s.Not(members.body)))
    if not g:
        kept = s.Mass(coarse, members)
        bound = at_most(s.Mass(p, members), s.Binary("+", kept, times(outside, kept)))
        yield law(bound, "Facts.mass_le_coarsen _ _ _", _REASON)
        return
    gap = s.Binary("-", s.Value(g, y), s.Value(coarse, y))
    distance = s.Binary("/", s.Aggregate("sum", y, s.OMEGA, s.Binary("max", gap, s.Negative(gap))), number(2))
    support = s.Filter(y, s.OMEGA, both(members.body, less(s.ZERO, s.Value(p, y))))
    for name, level, reach in (
        ("support", s.Mass(g, support), Kind.PLAIN),
        ("largest", s.Aggregate("max", y, members, s.Value(g, y)), Kind.MAXIMA),
    ):
        most = s.Binary("+", s.Mass(g, members), times(outside, level))
        bound = at_most(s.Binary("-", s.Mass(p, members), distance), most)
        yield law(
            bound, f"Facts.levels_by_{name} _ _ _", "comparing masses on the level sets of " + g.name, reach
        )


def _same_sum(coarse: Coarsened, p: s.Function, weight: s.Term, values: Sequence[s.Term]) -> Iterator[Offer]:
    """If the weight depends on a statement only by these values, it is constant on cells."""
    names = dict[s.Node, s.Node](zip(values, _CELL_VALUES, strict=False))

    def abstracted(node: s.Node) -> s.Node:
        return names.get(renamed(node, {})) or map_children(node, abstracted)

    if not (abstract := abstracted(weight)).free:
        sums = (s.Aggregate("sum", Z, s.OMEGA, times(s.Value(f, Z), weight)) for f in (coarse, p))
        rule = (
            "sum_average_levels {1} {2} fun coarse₀ level₀"
            if coarse.labels
            else "coarsen_sum _ _ fun coarse₀"
        )
        arguments = abstract, Under([Z], s.Value(p, Z)), Under([Z], coarse.labels or s.ZERO)
        yield law(equal(*sums), f"Facts.{rule} => {{0}}", _REASON, cost=1, arguments=arguments)
