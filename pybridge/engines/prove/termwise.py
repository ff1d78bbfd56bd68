"""Comparing sums term by term: the comparisons at one statement whose sum would be the goal.

A constant is shared out among the statements by a distribution that the goal has, or evenly, or goes whole
to a statement that the goal names. The difference of two distributions sums to 0, so a multiple of it may be
added, as a Lagrange multiplier is.

>>> from pybridge.language.printing import to_text
>>> from pybridge.models.corpus import CORPUS
>>> to_text(next(termwise(CORPUS.formula("sum(y in Omega, g(y)^2) <= 1"))))
'forall x₁ in Omega: g(x₁)^2 <= g(x₁)'
"""

from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import permutations, product, starmap
from typing import TypeGuard

from pybridge.engines.prove.arithmetic.clearing import unknowns
from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.averages.means import in_one_world
from pybridge.engines.prove.chains import sides
from pybridge.engines.prove.matching import as_binder
from pybridge.language import syntax as s
from pybridge.language.analysis import map_children, rewrite, unfold, walk
from pybridge.language.signs import summands
from pybridge.lean.printing import is_everything
from pybridge.proof.lowering import (
    at_most,
    both,
    equal,
    has_laws,
    implies,
    less,
    lowered,
    membership,
    number,
    renamed,
    scaled,
    times,
    variable,
)

_Y = variable("x", 1)


def in_each_world(goal: s.Formula) -> list[s.Formula]:
    """The comparison whose mean is the goal, if the goal is linear in means and not in chances alone."""
    is_weak = getattr(goal, "operator", "") in ("<=", ">=", "=")
    has_mean = any(isinstance(x, s.Expectation) for x in unknowns(goal))
    inside = map_children(goal, in_one_world) if is_weak and has_mean else goal  # type: ignore[arg-type]
    return [inside] if inside.level > goal.level else []


def termwise(goal: s.Formula, with_means: s.Set | None = None) -> Iterator[s.Formula]:
    """The guesses for a goal, the likelier first.

    They are about each world, unless a hypothesis speaks of means at each statement of a set, `with_means`.
    """
    if not (isinstance(goal, s.Comparison) and goal.operator in ("<=", ">=", "=")):
        return
    small, large = goal.children[:: 1 if goal.operator == "<=" else -1]
    slack: s.Term = s.Binary("-", large, small)  # type: ignore[arg-type]
    slack = rewrite(algebraic(unfold(slack, lambda part: isinstance(part, s.DefinedSet))), _as_positive)
    slack = slack if with_means else in_one_world(slack)

    def said(domain: s.Set, body: s.Term) -> s.Formula:
        compared = equal if goal.operator == "=" else at_most
        return s.Quantified("forall", _Y, domain, compared(*sides(summands((1, body)))))

    if with_means:
        # Such a hypothesis knows nothing of the model, which only weights the statements.
        body = _summand(slack, set(), s.OMEGA, lambda constant: constant)
        yield from [said(with_means, rewrite(body, _unweighted))] * (_Y in body.free)
    sizes = {each.members for each in unknowns(slack) if isinstance(each, s.Size)}
    choices = [(), sizes & _domains(slack), *[sizes] * has_laws(slack)]
    for sized in dict.fromkeys(map(frozenset, choices)):
        yield from _guesses(slack, sized, said)


def _guesses(
    slack: s.Term, sized: Set[s.Set], said: Callable[[s.Set, s.Term], s.Formula]
) -> Iterator[s.Formula]:
    """The guesses at one statement, for each way to share out the constants of the slack.

    The slack is the goal's larger side less its smaller. `said` turns a set, and a term whose sum over it
    is the slack, into a guess. The size of each of the `sized` sets counts as a sum of ones.
    """
    constants: list[s.Term] = []
    summand = partial(_summand, slack, sized)
    whole = summand(s.OMEGA, lambda each: constants.append(each) or s.ZERO)  # type: ignore[func-returns-value]
    if _Y not in whole.free:
        return
    masses = list(dict.fromkeys(filter(_is_mass, walk(whole))))
    common = min(domains, key=repr) if len(domains := _domains(slack)) == 1 else s.OMEGA
    shares: list[tuple[s.Set, s.Term]] = [
        (s.OMEGA, x) for x in (*(s.Indicator(s.Same(_Y, a)) for a in slack.free), *masses)
    ]
    shares += [(each, _evenly(each)) for each in (common, s.OMEGA)]
    if len(masses) == 2:
        shares.append((s.OMEGA, s.Binary("/", s.Binary("+", *masses), number(2))))
    found = [
        (x, summand(x, partial(scaled, term=share)))
        for x, share in (shares if constants else [(common, s.ZERO)])
    ]
    yield from starmap(said, found)
    for weight, pair in product((Fraction(1), Fraction(1, 2)), permutations(masses[:2], 2)):
        yield said(found[0][0], s.Binary("+", found[0][1], scaled(number(weight), s.Binary("-", *pair))))
    # Constants that speak of different sets may each stand for the sum over its own.
    if len(sets := dict.fromkeys(map(_set_of, constants))) > 1 and s.OMEGA not in sets:
        if_empty = (implies(equal(s.Size(_set_of(x)), s.ZERO), equal(x, s.ZERO)) for x in constants)
        yield both(*(said(x, summand(s.OMEGA, partial(_within, x))) for x in sets), *if_empty)


def _is_mass(node: s.Node) -> TypeGuard[s.Term]:
    """Whether it is the value of a distribution, or of a coarsening of one, at the statement in hand."""
    value = lowered(node)
    return isinstance(value, s.Value) and value.statement == _Y and value.function.distribution


def _as_positive(node: s.Node) -> s.Node:
    """The support of the world and the set of facts are then one set, over which both sums are guessed."""
    match node:
        case s.Comparison("!=", s.Value(f) as mass, s.ZERO) if f.distribution:
            return less(s.ZERO, mass)
    return node


def _unweighted(node: s.Node) -> s.Node:
    match node:
        case s.Binary("*", s.Value(f), rest) if f.distribution and f.level < s.Level.WORLD:
            return rest
    return node


def _evenly(members: s.Set) -> s.Term:
    return s.Binary("/", s.ONE, s.Size(members))


def _set_of(constant: s.Term) -> s.Set:
    return next((x.members for x in walk(constant) if isinstance(x, s.Mass)), s.OMEGA)


def _within(members: s.Set, constant: s.Term) -> s.Term:
    return scaled(constant, _evenly(members)) if _set_of(constant) == members else s.ZERO


def _summand(term: s.Term, sized: Set[s.Set], domain: s.Set, spread: Callable[[s.Term], s.Term]) -> s.Term:
    """What it is the sum of over the domain, if each constant is the sum of what `spread` makes of it."""

    def varies(part: s.Term) -> bool:
        return any(_is_sum(x) or (isinstance(x, s.Size) and x.members in sized) for x in unknowns(part))

    inner = partial(_summand, sized=sized, domain=domain, spread=spread)
    match term:
        case _ if not varies(term):
            pass
        case s.Negative() | s.Binary("+" | "-"):
            return map_children(term, inner)
        case s.Binary("*" | "/", left, right) if not varies(right):
            return replace(term, left=inner(left))
        case s.Binary("*", left, right) if not varies(left):
            return replace(term, right=inner(right))
        case _ if binder := _binder(term):
            return _body(domain, term, *binder[1:])
    return term if term == s.ZERO else spread(term)


def _is_sum(term: s.Term) -> bool:
    return bool(_binder(term)) and not isinstance(getattr(term, "term", term), s.Size)


def _domains(term: s.Term) -> set[s.Set]:
    found = (binder[2] for each in unknowns(term) if _is_sum(each) and (binder := _binder(each)))
    return {*{lowered(members): members for members in found}.values()}


def _binder(term: s.Term) -> tuple[str, s.Variable, s.Set, s.Node] | None:
    """The parts of a sum, or of the sum that it is the mean of."""
    found = as_binder(term.term if isinstance(term, s.Expectation) else term)
    return found if found and found[0] == "sum" else None


def _body(domain: s.Set, term: s.Term, y: s.Variable, members: s.Set, body: s.Node) -> s.Term:
    is_mean = isinstance(term, s.Expectation)
    value, test = renamed(body, {y: _Y}), algebraic(membership(_Y, members))
    assert isinstance(value, s.Term)
    if is_mean and value.level < s.Level.WORLD:
        return times(value, s.Probability(test))
    value = (
        value
        if is_everything(members) or lowered(members) == lowered(domain)
        else times(s.Indicator(test), value)
    )
    return s.Expectation(value) if is_mean else value
