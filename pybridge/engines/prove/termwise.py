"""Comparing sums term by term: the comparisons at one statement whose sum would be the goal.

A constant is shared out among the statements by a distribution. The difference of two distributions sums
to 0, so a multiple of it may be added, as a Lagrange multiplier is.

>>> from pybridge.language.printing import to_text
>>> from pybridge.models.corpus import CORPUS
>>> to_text(next(termwise(CORPUS.formula("sum(y in Omega, g(y)^2) <= 1"), False)))
'forall x₁ in Omega: g(x₁)^2 <= g(x₁)'
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations

from pybridge.engines.prove.arithmetic.clearing import unknowns
from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.averages.means import in_one_world
from pybridge.engines.prove.corpus.linear import written
from pybridge.engines.prove.matching import as_binder
from pybridge.language import syntax as s
from pybridge.language.analysis import map_children, unfold, walk
from pybridge.language.signs import summands
from pybridge.lean.printing import is_everything
from pybridge.proof.lowering import at_most, equal, membership, number, renamed, times, variable

_Y, _SHARE = variable("x", 1), s.Scalar("∙", True)


def termwise(goal: s.Formula, keeps_means: bool) -> Iterator[s.Formula]:
    """The likelier come first. Unless it `keeps_means` at each statement, they are about each world."""
    if not (isinstance(goal, s.Comparison) and goal.operator in ("<=", ">=", "=")):
        return
    small, large = goal.children[:: 1 if goal.operator == "<=" else -1]
    slack: s.Term = algebraic(unfold(s.Binary("-", large, small)))  # type: ignore[arg-type]
    slack = slack if keeps_means else in_one_world(slack)
    sums = [as_binder(x.term if isinstance(x, s.Expectation) else x) for x in unknowns(slack) if _has_sum(x)]
    domains = {each[2] for each in sums if each}

    def is_sum(term: s.Term) -> bool:
        """A size counts as one only if its set is summed over."""
        return _has_sum(term) or any(isinstance(x, s.Size) and x.members in domains for x in unknowns(term))

    for varies in (_has_sum, is_sum) if sums else ():
        parts = summands((1, _summand(slack, varies, s.OMEGA, _SHARE)))
        if any(_Y not in x.free and _SHARE not in x.names for x in parts):
            continue
        values = (x for each in parts for x in walk(each) if isinstance(x, s.Value) and x.statement == _Y)
        masses: list[s.Term] = list(dict.fromkeys(x for x in values if x.function.distribution))
        shares = [
            *(s.Indicator(s.Same(_Y, a)) for a in goal.free),
            *masses,
            s.Binary("/", s.ONE, s.Size(s.OMEGA)),
        ]
        shares += [written(summands(*((1, s.Binary("/", x, number(2))) for x in masses)))] * (
            len(masses) == 2
        )
        is_shared = any(_SHARE in each.names for each in parts)
        # If all the sums are over one set, so is the comparison.
        domain = min(domains, key=repr) if len(domains) == 1 and not is_shared else s.OMEGA
        bodies = [_summand(slack, varies, domain, x) for x in shares[: None if is_shared else 1]]
        for body in (
            *bodies,
            *(s.Binary("+", bodies[0], s.Binary("-", *x)) for x in permutations(masses[:2], 2)),
        ):
            total = summands((1, body))
            sides = (
                {x: sign * weight for x, weight in total.items() if sign * weight > 0} for sign in (-1, 1)
            )
            compared = equal if goal.operator == "=" else at_most
            yield s.Quantified("forall", _Y, domain, compared(*map(written, sides)))


def _summand(term: s.Term, varies: Callable[[s.Term], bool], domain: s.Set, share: s.Term) -> s.Term:
    """What it is the sum of, if the `share` sums to 1."""
    inner = partial(_summand, varies=varies, domain=domain, share=share)
    match term:
        case _ if not varies(term):
            return term if term == s.ZERO else share if term == s.ONE else times(term, share)
        case s.Negative() | s.Binary("+" | "-"):
            return map_children(term, inner)  # type: ignore[arg-type]
        case s.Binary("*" | "/", left, right) if not varies(right):
            return replace(term, left=inner(left))
        case s.Binary("*", left, right) if not varies(left):
            return replace(term, right=inner(right))
    return _body(domain, term)


def _has_sum(term: s.Term) -> bool:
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
