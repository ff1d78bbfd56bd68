"""What a claim's own assumptions say at their extreme, as steps of a proof.

A best bound leaves no slack, so its proof needs an assumption in its sharpest form, which the prover does not
look for. These steps follow from the shape of an assumption alone, and Lean checks them like any others.

>>> from pybridge.models.reading import read_claim
>>> print(*extremes(read_claim("g(H) >= 0", given="forall y, z in U: g(y) <= r*g(z)")), sep="; ")
forall y in U: sum(z in U, g(y) - r*g(z)) <= g(y) - r*g(y)
"""

from collections.abc import Iterator

from pybridge.language import syntax as s
from pybridge.language.analysis import conjuncts
from pybridge.models.claim import Claim
from pybridge.proof.lowering import renamed
from pybridge.proof.outline import Step


def extremes(claim: Claim) -> Iterator[Step]:
    """For a comparison of every two statements, and for a size that is small with some chance."""
    for given in (
        x for each in claim.assumptions if each.own and each.formula for x in conjuncts(each.formula)
    ):
        match given:
            case s.Quantified(
                "forall", y, members, s.Quantified("forall", z, same, s.Comparison("<=" | ">=") as each)
            ) if same == members:
                # The sum has the slack of y against itself among its terms.
                slack = s.Binary("-", each.left, each.right)
                summed = s.Comparison(
                    each.operator, s.Aggregate("sum", z, members, slack), renamed(slack, {z: y})
                )
                yield Step(s.Quantified("forall", y, members, summed))
            case s.Comparison(
                ">=", s.Probability(s.Comparison("<=", s.Size() as size, most) as event), chance
            ):
                # In the other worlds, the set may have every statement.
                room = s.Binary("-", whole := s.Size(s.OMEGA), most)
                for left, share in ((size, s.Indicator(event)), (s.Expectation(size), chance)):
                    yield Step(s.Comparison("<=", left, s.Binary("-", whole, s.Binary("*", room, share))))
