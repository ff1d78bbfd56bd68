"""The inequalities that a certificate adds up, each summed and simplified as a paper would give it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from pybridge.engines.prove.sums.algebra import Algebra, Binders
from pybridge.engines.prove.sums.atoms import (
    UNIT,
    Monomial,
    NoNormalForm,
    Polynomial,
    literals,
    merge,
    multiply,
)
from pybridge.engines.prove.sums.generators import Generator, Generators
from pybridge.engines.prove.sums.inequalities import SignedFact
from pybridge.engines.prove.sums.merging import shortest
from pybridge.language import syntax as s
from pybridge.proof import lowering as trees
from pybridge.proof import tree as t


def combined(
    generators: Generators, summands: Sequence[tuple[Binders, Generator, Polynomial]]
) -> Iterator[tuple[t.Fact, t.Fact]]:
    """Each fact once: in the form in which it is used, and as it was given."""
    uses: dict[tuple[SignedFact, Binders, tuple[s.Variable, ...]], Polynomial] = defaultdict(dict)
    for around, instance, cofactor in summands:
        for fact in instance.fact.parts or [instance.fact]:
            at = tuple(instance.at[y] for y in fact.variables)
            binders = tuple(y for y in around if y in at or (not y and (fact.in_world or any(at))))
            uses[fact, binders, at] |= dict.fromkeys((_summed_along(generators, m, at) for m in cofactor), 1)
    for (fact, binders, at), cofactor in uses.items():
        renaming = dict(zip(fact.variables, at, strict=True))
        if fact.says and isinstance(slack := fact.certificate(renaming), t.Slack):
            formula, reason = trees.renamed(fact.says, renaming), t.Rule("", [slack.fact])
            if binders and all(generators.sign(m) > 0 for m in cofactor):
                with suppress(NoNormalForm):
                    algebra = Algebra(generators.decomposition)
                    product = multiply(fact.value(algebra, renaming), cofactor)
                    summed = shortest(algebra, algebra.under(binders, product))
                    formula = _comparison(generators, "=" if fact.relation == "=" else "<=", summed)
                    how = ["a sum over statements"] * any(binders) + ["taking means"] * (None in binders)
                    grounds = [slack.fact, *_grounds(generators, algebra, cofactor)]
                    reason = t.Rule("", grounds, source=t.Reference(", ".join(how)))
            yield t.Fact(formula, reason), slack.fact


def _grounds(generators: Generators, algebra: Algebra, cofactor: Polynomial) -> Iterator[t.Fact]:
    """What was supposed, and may have gone into simplifying a sum: tests, empty cells and signs."""
    known = (generators.scope.known[test].fact for test in algebra.consulted)
    signs = (
        x.fact
        for m in cofactor
        for y in generators.monomial(m)
        for x in t.reasons_in(y)
        if isinstance(x, t.Slack)
    )
    found = (*known, *signs, *(each.source for each in generators.decomposition.empty))
    return (each for each in found if any(isinstance(x, t.Fact) for x in each.context))


def _summed_along(generators: Generators, m: Monomial, at: Sequence[s.Variable]) -> Monomial:
    """The factors that are summed along with the fact."""
    bound = (y for y in dict.fromkeys(at) if y not in generators.scope.named)
    return reduce(merge, (generators.algebra.split(m, y)[0] for y in bound), UNIT)


def _comparison(generators: Generators, relation: str, slack: Polynomial) -> s.Formula:
    unit = min((abs(Fraction(x)) for x in slack.values()), default=Fraction(1))
    sides = (
        _term(generators, {m: x / (sign * unit) for m, x in slack.items() if x * sign > 0})
        for sign in (-1, 1)
    )
    return s.Comparison(relation, *sides)  # type: ignore[arg-type]


def _term(generators: Generators, polynomial: Polynomial) -> s.Term:
    atoms, terms = generators.atoms, []
    for m, coefficient in polynomial.items():
        factors: list[s.Term] = [trees.number(coefficient)] * (coefficient != 1)
        factors += [*(s.Indicator(atoms.said(x)) for x in literals(m)), *map(atoms.term, m[2])]
        divisors = [x.right for x in factors if isinstance(x, s.Binary) and x.operator == "/"]
        top = trees.times(
            *[x for x in factors if not (isinstance(x, s.Binary) and x.operator == "/")] or [s.ONE]
        )
        terms.append(s.Binary("/", top, trees.times(*divisors)) if divisors else top)
    return reduce(lambda a, b: s.Binary("+", a, b), terms or [s.ZERO])
