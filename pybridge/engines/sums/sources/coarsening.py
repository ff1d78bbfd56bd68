"""A distribution that is averaged over the cells of a partition."""

from collections.abc import Iterator, Sequence

from pybridge.engines.sums.sources.lemma import Lemma, Reach
from pybridge.engines.sums.trees import (
    Coarsened,
    Z,
    at_most,
    both,
    equal,
    implies,
    in_world,
    less,
    membership,
    number,
    times,
    variable,
)
from pybridge.language import syntax as s
from pybridge.language.analysis import rewrite, walk

_REASON = "the definition of a coarsening"
_CELL_VALUES = [s.Scalar(name, True, s.Spelling(lean=name)) for name in ("coarse₀", "level₀")]


def about_atom(node: s.Term | s.Formula) -> Iterator[Lemma]:
    match node:
        case s.Value(Coarsened(averaged=s.Function() as p) as coarse, y):
            bound = at_most(s.Value(p, y), times(s.Size(s.OMEGA), node))
            yield Lemma(bound, "Facts.le_coarsen _ _ _", _REASON, cost=1)
            if coarse.levels:
                z = variable("y", 1)
                support = s.Mass(coarse.levels, s.Filter(z, s.OMEGA, less(s.ZERO, s.Value(p, z))))
                level = implies(less(s.ZERO, node), at_most(s.Value(coarse.levels, y), support))
                yield Lemma(
                    level,
                    "Facts.level_le_support _ _ _",
                    "the choice of a fact in each level set with mass",
                    Reach.SPLITS,
                )


def about_claim(formulas: Sequence[s.Formula]) -> Iterator[Lemma]:
    parts = dict.fromkeys(part for formula in formulas for part in walk(formula))
    for coarse in (part for part in parts if isinstance(part, Coarsened)):
        if p := coarse.averaged:
            for mass in (x for x in parts if isinstance(x, s.Mass) and x.function == p and not x.free):
                if isinstance(mass.members, s.Filter) and not in_world(mass.members):
                    yield from _kept_mass(coarse, p, mass.members)
            tests = (membership(Z, x) for x in parts if isinstance(x, s.Filter) and not x.free)
            values = [s.Value(x, Z) for x in (coarse, coarse.levels) if x]
            weights: list[s.Term] = [*map(s.Indicator, tests), *values]
            for weight in weights:
                yield from _same_sum(coarse, p, weight, values)


def _kept_mass(coarse: Coarsened, p: s.Function, members: s.Filter) -> Iterator[Lemma]:
    """A cell can carry mass out of a set only to the few statements outside it."""
    y, g = members.variable, coarse.levels
    outside = s.Size(s.Filter(y, s.OMEGA, s.Not(members.body)))
    if not g:
        kept = s.Mass(coarse, members)
        bound = at_most(s.Mass(p, members), s.Binary("+", kept, times(outside, kept)))
        yield Lemma(bound, "Facts.mass_le_coarsen _ _ _", _REASON)
        return
    gap = s.Binary("-", s.Value(g, y), s.Value(coarse, y))
    distance = s.Binary("/", s.Aggregate("sum", y, s.OMEGA, s.Binary("max", gap, s.Negative(gap))), number(2))
    support = s.Filter(y, s.OMEGA, both(members.body, less(s.ZERO, s.Value(p, y))))
    for name, level, reach in (
        ("support", s.Mass(g, support), Reach.PLAIN),
        ("largest", s.Aggregate("max", y, members, s.Value(g, y)), Reach.MAXIMA),
    ):
        most = s.Binary("+", s.Mass(g, members), times(outside, level))
        bound = at_most(s.Binary("-", s.Mass(p, members), distance), most)
        yield Lemma(
            bound, f"Facts.levels_by_{name} _ _ _", "comparing masses on the level sets of " + g.name, reach
        )


def _same_sum(coarse: Coarsened, p: s.Function, weight: s.Term, values: Sequence[s.Value]) -> Iterator[Lemma]:
    """If the weight depends on a statement only by these values, it is constant on cells."""
    names = dict[s.Node, s.Node](zip(values, _CELL_VALUES, strict=False))
    abstract = rewrite(weight, lambda node: names.get(node, node))
    if not abstract.free:
        sums = (s.Aggregate("sum", Z, s.OMEGA, times(s.Value(f, Z), weight)) for f in (coarse, p))
        rule = "level_sum _ _ fun coarse₀ level₀" if coarse.levels else "coarsen_sum _ _ fun coarse₀"
        yield Lemma(equal(*sums), f"Facts.{rule} => {{0}}", _REASON, cost=1, arguments=(abstract,))
