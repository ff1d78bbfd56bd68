"""A distribution that is averaged over the cells of a partition."""

from collections.abc import Iterator, Sequence

from pybridge.engines.sums.sources.lemma import Lemma, Reach
from pybridge.engines.sums.trees import Coarsened, at_most, implies, less, times, variable
from pybridge.language import syntax as s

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
    yield from ()
