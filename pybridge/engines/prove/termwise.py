"""Comparing sums term by term: the comparisons at one statement whose sum would be the goal.

A constant is shared out among the statements by a distribution. The difference of two distributions sums
to 0, so a multiple of it may be added, as a Lagrange multiplier is.

>>> from pybridge.language.printing import to_text
>>> from pybridge.models.corpus import CORPUS
>>> to_text(next(termwise(CORPUS.formula("sum(y in Omega, g(y)^2) <= 1"), False)))
'forall x₁ in Omega: g(x₁)^2 <= g(x₁)'
"""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from pybridge.engines.prove.arithmetic.clearing import unknowns
from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.averages.means import in_one_world, linear
from pybridge.engines.prove.corpus.linear import written
from pybridge.engines.prove.matching import as_binder
from pybridge.language import syntax as s
from pybridge.language.analysis import unfold, walk
from pybridge.language.signs import summands
from pybridge.lean.printing import is_everything
from pybridge.proof.lowering import at_most, equal, membership, number, renamed, times, variable

_Y = variable("x", 1)


def termwise(goal: s.Formula, keeps_means: bool) -> Iterator[s.Formula]:
    """The likelier come first. Unless it `keeps_means` at each statement, they are about each world."""
    if not (isinstance(goal, s.Comparison) and goal.operator in ("<=", ">=", "=")):
        return
    small, large = goal.children[:: 1 if goal.operator == "<=" else -1]
    slack: s.Term = algebraic(unfold(s.Binary("-", large, small)))  # type: ignore[arg-type]
    slack = slack if keeps_means else in_one_world(slack)
    parts = summands((1, slack))
    constant = written({x: weight for x, weight in parts.items() if not _has_sum(x)})
    # If all the sums are over one set, so is the comparison.
    sums = (as_binder(x) for each in parts for x in unknowns(each) if _has_sum(x))
    domains = {each and each[2] for each in sums}
    domain = (len(domains) == 1 and constant == s.ZERO and domains.pop()) or s.OMEGA
    bodies = [
        (weight, linear(x, _has_sum, partial(_body, domain))) for x, weight in parts.items() if _has_sum(x)
    ]
    values = (x for _, body in bodies for x in walk(body) if isinstance(x, s.Value) and x.statement == _Y)
    masses: list[s.Term] = list(dict.fromkeys(x for x in values if x.function.distribution))
    if not bodies or any(_Y not in body.free for _, body in bodies):
        return
    shares: list[s.Term] = (
        [*masses, s.Binary("/", s.ONE, s.Size(s.OMEGA))] if constant != s.ZERO else [s.ZERO]
    )
    shares += [written(summands(*((1, s.Binary("/", x, number(2))) for x in masses)))] * (len(shares) == 3)
    shared = [x if constant in (s.ZERO, s.ONE) else times(constant, x) for x in shares]
    for extra in (
        *shared,
        *(s.Binary("+", shared[0], s.Binary("-", *x)) for x in permutations(masses[:2], 2)),
    ):
        total = summands(*bodies, (1, extra))
        sides = ({x: sign * weight for x, weight in total.items() if sign * weight > 0} for sign in (-1, 1))
        yield s.Quantified("forall", _Y, domain, (equal if goal.operator == "=" else at_most)(*map(written, sides)))


def _has_sum(term: s.Term) -> bool:
    """A size is left as a number."""
    inner = (x.term if isinstance(x, s.Expectation) else x for x in unknowns(term))
    return any(isinstance(x, s.Mass) or getattr(x, "operator", "") == "sum" for x in inner)


def _body(domain: s.Set, term: s.Term) -> s.Term:
    """What it is the sum of; or itself, if it is no sum."""
    is_mean = isinstance(term, s.Expectation)
    if not (binder := as_binder(term.children[0] if is_mean else term)):
        return term
    _, y, members, body = binder
    value, test = renamed(body, {y: _Y}), algebraic(membership(_Y, members))
    assert isinstance(value, s.Term)
    if is_mean and value.level < s.Level.WORLD:
        return times(value, s.Probability(test))
    value = value if is_everything(members) or members == domain else times(s.Indicator(test), value)
    return s.Expectation(value) if is_mean else value
