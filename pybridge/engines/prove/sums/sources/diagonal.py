"""A sum that tests whether its statement is some other one has a single term that differs from the rest."""

from collections.abc import Iterator, Sequence

from pybridge.engines.prove.matching import as_binder
from pybridge.engines.prove.sums.sources.offer import Offer, law
from pybridge.language import syntax as s
from pybridge.language.analysis import N, map_children, walk
from pybridge.proof.lowering import equal, membership, renamed, times, unused

_RULE = "Facts.sum_but_one {0} (fun _ other => by simp [And.intro other (Ne.symm other)]) (by simp)"


def about_claim(formulas: Sequence[s.Formula]) -> Iterator[Offer]:
    for total in dict.fromkeys(part for formula in formulas for part in walk(formula) if part.free):
        match as_binder(total):
            case "sum", bound, members, body:
                z = unused("x", total.free)
                term = times(s.Indicator(membership(z, members)), renamed(body, {bound: z}))  # type: ignore[arg-type]
                tested = (y for y in total.free if _with_test(term, z, y, s.Member(z, s.OMEGA)) != term)
                yield from (_but_one(term, z, y) for y in sorted(tested, key=str))


def _but_one(term: s.Term, z: s.Variable, y: s.Variable) -> Offer:
    """The sum over z is as if the test always failed, but for its term at y."""
    true = s.Member(y, s.OMEGA)
    apart, same = (_with_test(term, z, y, each) for each in (s.Not(true), true))
    correction = renamed(s.Binary("-", same, apart), {z: y})
    rest = s.Binary("+", s.Aggregate("sum", z, s.OMEGA, apart), correction)
    return law(renamed(equal(s.Aggregate("sum", z, s.OMEGA, term), rest), {}), _RULE, arguments=[y])


def _with_test(node: N, z: s.Variable, y: s.Variable, test: s.Formula) -> N:
    """With this in place of the test whether z is y."""
    if isinstance(node, s.Same) and node.free == {y, z}:
        return test  # type: ignore[return-value]
    return map_children(node, lambda part: _with_test(part, z, y, test)) if {y, z} <= node.free else node
