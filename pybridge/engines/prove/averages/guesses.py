"""What might link a claim's probabilities and expectations to those that the library bounds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, combinations, permutations, starmap
from typing import Any

from pybridge.engines.prove.arithmetic.clearing import arithmetic, cancelled, unknowns
from pybridge.engines.prove.arithmetic.formulas import alternatives, is_test, oriented, parts
from pybridge.engines.prove.arithmetic.models import Point
from pybridge.engines.prove.arithmetic.products import Form
from pybridge.engines.prove.arithmetic.scope import Scope
from pybridge.engines.prove.averages.facts import cite
from pybridge.engines.prove.averages.means import averages_in, in_one_world, mean_of
from pybridge.engines.prove.averages.worlds import Guess, Outcome, cover, dominance
from pybridge.engines.prove.context import Context
from pybridge.engines.prove.lemmas import Lemma
from pybridge.engines.summaries import Summary
from pybridge.language.analysis import (
    conclusion,
    conjuncts,
    denominators,
    depends_on_world,
    quantities,
    substitute,
    walk,
)
from pybridge.language.signs import summands
from pybridge.language.syntax import (
    ONE,
    ZERO,
    Binary,
    Comparison,
    Expectation,
    Formula,
    Indicator,
    Number,
    Power,
    Probability,
    Quantity,
    Term,
)
from pybridge.proof.lowering import number, written
from pybridge.proof.tree import Fact, Rule
from pybridge.solver.polynomial import Polynomial

_MOST_OUTCOMES = 3
_MOST_EVENTS = 4
#: A strict bound on a probability needs a level just inside its own.
_MARGIN = number(Fraction(999, 1000))
#: Stands for the amount by which a strict bound is exceeded.
_HAIR = Fraction(1, 10**30)


@dataclass(frozen=True)
class Bridges:
    """At `point` all of `scope` holds. A `thorough` search also tries what seldom helps."""

    claim: Formula
    context: Context
    facts: Sequence[Lemma]
    offered: Sequence[Fact]
    """Earlier steps, and instances of lemmas."""
    sure: Sequence[Fact]
    is_bounded: Callable[[Term], bool]
    relevant: Callable[[Term], bool]
    thorough: bool
    scope: Scope
    point: Point

    @cached_property
    def demands(self) -> list[Fact]:
        """The comparisons of `Pr` and `E` that come from the claim's premises and negation."""
        averages = {part for part in walk(self.claim) if isinstance(part, Probability | Expectation)}
        # That a chance lies between 0 and 1 would make each outcome wanted, and its opposite too.
        ranges = {Comparison("<=", *sides) for x in averages for sides in ((ZERO, x), (x, ONE))}
        return [
            hypothesis
            for hypothesis in self.scope.comparisons
            if not (isinstance(hypothesis.reason, Rule) and hypothesis.reason.name != "id")
            and not averages.isdisjoint(unknowns(hypothesis.formula))
            and self.scope.clearing.can_clear(hypothesis.formula)
            and (self.thorough or hypothesis.formula not in ranges)
        ]

    @cached_property
    def wanted(self) -> list[Outcome]:
        return list(dict.fromkeys(outcome for outcome, _ in self._wanted()))

    def is_useful(self, guess: Guess) -> bool:
        """Whether it would fail at the point, if each cited event had just the probability promised."""
        new = [fact.formula for fact in guess.cited if fact.formula not in self.scope.assumed]
        if not new and guess.formula in self.scope.assumed:
            return False
        with suppress(KeyError, ZeroDivisionError):
            bounds = filter(None, map(lower_bound, new))
            least = {x.right: self.point.value(x.left) + _HAIR * (x.operator == "<") for x in bounds}
            return not Point({**self.point.values, **least}).satisfies(guess.formula)
        return True

    def covers(self) -> Iterator[Guess]:
        groups = [
            group
            for size in range(1, _MOST_OUTCOMES + 1)
            for group in combinations(self.wanted, size)
            if len({event for event, _ in group}) == size
        ]
        known = self.known_events
        supports = [(), *((one,) for one in known), *(combinations(known, 2) if self.thorough else ())]
        for cited in supports:
            for group in groups:
                outcomes = [*(outcome for outcome, _ in cited), *group]
                if (
                    len({event for event, _ in outcomes})
                    == len(outcomes)
                    <= _MOST_OUTCOMES + (len(cited) == 1)
                ):
                    yield cover(sorted(outcomes, key=lambda outcome: outcome[1]), [x for _, x in cited])

    def whole_claim(self, bounds: Sequence[Fact]) -> Iterator[Guess]:
        """That what the claim says of means holds world by world: as it is, or given one of these bounds."""
        for sides in (oriented(each.formula) for each in self.demands):
            inside = Comparison("<=", in_one_world(sides.right), in_one_world(sides.left))
            events = {x for x in unknowns(inside) if isinstance(x, Indicator)}
            is_apt = sides.operator == "<" and not depends_on_world(sides) and len(events) <= _MOST_EVENTS
            if is_apt and all(map(self.is_bounded, (inside.left, inside.right))):
                yield Guess(Comparison("<=", sides.right, sides.left), inside)
                yield from (
                    self._by_markov(sides, x) for x in bounds if len(events) == len({*averages_in(sides)})
                )

    def _by_markov(self, demand: Comparison, bound: Fact) -> Guess:
        """Markov's inequality for all of the claim's events at once.

        The claim leaves its unwanted outcomes some `room`, and the bound allows a mean loss of `most`. The
        guess is that no world uses a larger part of the first than of the second.
        """
        said = oriented(bound.formula)
        certain = {Probability(event): number(happens) for event, happens in reversed(self.wanted)}
        # A mean that the library bounds from below is that of g(H).
        best = dict.fromkeys(averages_in(said), Summary.INNOVATION if averages_in(said.right) else ZERO)
        room, used = _shortfall(Binary("-", demand.left, demand.right), certain)
        most, lost = _shortfall(Binary("-", said.right, said.left), best)
        sides = (in_one_world(Binary("*", *each)) for each in ((most, used), (room, lost)))
        return replace(dominance(*sides), cited=[bound])

    def sure_facts(self) -> Iterator[tuple[Guess, Fact]]:
        """The mean of each sure inequality."""
        for hypothesis in self.sure:
            for formula in conjuncts(hypothesis.formula):
                if not (parts(formula) or alternatives(formula) or is_test(formula)) and all(
                    map(self.relevant, unknowns(formula))
                ):
                    sides = oriented(formula)
                    ways = [(sides.left, sides.right), (sides.right, sides.left)][
                        : 1 + (sides.operator == "=")
                    ]
                    if self.is_bounded(sides.left) and self.is_bounded(sides.right):
                        yield from ((dominance(*each), hypothesis) for each in ways)

    def nonlinear_means(self) -> Iterator[Guess]:
        """Bounds on the means that linearity does not take apart."""
        present = dict.fromkeys(
            term for known in (*self.scope.comparisons, *self.offered) for term in unknowns(known.formula)
        )
        bodies = [
            term.term for term in present if isinstance(term, Expectation) and self.is_bounded(term.term)
        ]
        leaves = [body for body in bodies if mean_of(body) == Expectation(body)]
        pairs: list[tuple[Term, Term]] = []
        for leaf in leaves:
            match leaf:
                case Binary("max" | "min", a, b):
                    # One direction always holds. The other does if the same operand wins in every world.
                    operands = (written(summands((1, each))) for each in (a, b))
                    pairs += [pair for each in operands for pair in ((each, leaf), (leaf, each))]
                case Power(base, 2):
                    # The tangent at the mean lies below a square, which gives Jensen's inequality.
                    mean = Expectation(base)
                    pairs.append((Binary("*", mean, Binary("-", Binary("*", number(2), base), mean)), leaf))
        odd = [leaf for leaf in leaves if not isinstance(leaf, Quantity)]
        pairs += [pair for pair in permutations(leaves, 2) if not set(odd).isdisjoint(pair)]
        pairs += [pair for leaf in odd for pair in ((ZERO, leaf), (leaf, number(1)))]
        return starmap(dominance, pairs)

    def _wanted(self) -> Iterator[tuple[Outcome, list[Term]]]:
        """Each outcome that the claim needs to be likely, with the chances of failure that it allows."""
        variables = self.scope.clearing.variables
        for demand in self.demands:
            chances = [term for term in unknowns(demand.formula) if isinstance(term, Probability)]
            for constraint in self.scope.clearing.constraints(demand):
                wanted = []
                rest = constraint.polynomial
                for chance in dict.fromkeys(chances):
                    _, *slopes = constraint.polynomial.coefficients(variables.index(chance))
                    slope = slopes[0].at(self.point.numbered) if len(slopes) == 1 else 0
                    if not slope or (self.thorough and slopes[0].degree):
                        yield from (((chance.event, happens), []) for happens in (True, False))
                    if not slope:
                        continue
                    wanted.append((chance, slope < 0, slopes[0].scaled(-1 if slope < 0 else 1)))
                    # What is left when this outcome is certain is the room for failure.
                    best = rest.coefficients(variables.index(chance))
                    rest = sum(best, Polynomial({})) if slope < 0 else best[0]
                for chance, happens, weight in wanted:
                    level = self._quotient(rest.scaled(-1), weight)
                    levels = [level] if constraint.strict else [level, Binary("*", _MARGIN, level)]
                    # In a union bound only one of the outcomes need come about.
                    if others := [x for other, _, x in wanted if other != chance]:
                        levels.append(self._quotient(sum(others, rest).scaled(-1), weight))
                    yield (chance.event, happens), [] if depends_on_world(level) else levels

    def _quotient(self, top: Form, bottom: Form) -> Term:
        write = self.scope.clearing.variables.term
        return (
            Binary("/", write(top), write(bottom))
            if bottom.degree
            else write(top.scaled(1 / Fraction(bottom.at({}))))
        )

    @cached_property
    def _levels(self) -> list[Term]:
        """Terms to put for `delta` in a fact."""
        allowed = [level for _, levels in self._wanted() for level in levels]
        events = [part.event for part in walk(self.claim) if isinstance(part, Probability)]
        # A level mostly shows in an event as a factor of a denominator.
        factors = [part for event in events for term in denominators(event) for part in arithmetic(term)]
        levels: list[Term] = [part for part in factors if isinstance(part, Number) and 0 < part.value < 1]
        levels += [Summary.DELTA] * (Summary.DELTA in quantities(self.claim)) + allowed
        if self.thorough:
            fixed = [lower_bound(fact.formula) for fact in self.facts if not fact.names]
            spent = dict.fromkeys(Binary("-", number(1), bound.left) for bound in fixed if bound)
            for part in (part for event in events for part in arithmetic(event)):
                if isinstance(part, Number) and part.value > 0 and part.value != 1:
                    levels.append(Number(min(part.value, 1 / part.value)))
                elif isinstance(part, Binary) and quantities(part) == {Summary.DELTA}:
                    levels.append(part)
            levels += [Binary("-", level, other) for level in allowed for other in spent]
            levels += [Binary("/", level, number(2)) for level in allowed]
        return list(dict.fromkeys(levels))

    @cached_property
    def known_events(self) -> list[tuple[Outcome, Fact]]:
        """Each outcome that a fact makes unlikely, unless an earlier fact says all that matters of it."""
        found: dict[object, tuple[Outcome, Fact]] = {}
        chances = (x for x in self.facts if any(isinstance(y, Probability) for y in averages_in(x.formula)))
        library = (
            cite(x, self.context, level) for x in chances for level in (self._levels if x.names else [ZERO])
        )
        for cited in chain(self.offered, library):
            bound = lower_bound(cited.formula)
            for chance in (term for term in unknowns(cited.formula) if isinstance(term, Probability)):
                said = tuple(x for x in conjuncts(chance.event) if all(map(self.relevant, unknowns(x))))
                gist = (bound.left, bound.operator) if bound else cited.formula
                for happens in ([False] if bound else [False, True]) if said else ():
                    found.setdefault((said, gist, happens), ((chance.event, happens), cited))
        return list(found.values())


def lower_bound(formula: Formula) -> Comparison | None:
    """A conclusion `Pr[...] >= term` or `Pr[...] > term`, with the term on the left."""
    match said := conclusion(formula):
        case Comparison(">=" | ">", Probability(), _) | Comparison("<=" | "<", _, Probability()):
            return oriented(said)
    return None


def _shortfall(slack: Term, best: Mapping[Any, Term]) -> tuple[Term, Term]:
    """Its value where its chances and means are at their best, and by how much it is less than that."""
    most = substitute(slack, best)
    return cancelled(most), cancelled(Binary("-", most, slack))
