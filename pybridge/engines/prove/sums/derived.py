"""Facts that are made from a scope's own: a term is at most its sum, and products of two."""

from collections.abc import Iterator
from itertools import islice
from weakref import proxy

from pybridge.engines.prove.sums.algebra import Algebra
from pybridge.engines.prove.sums.atoms import Monomial, Polynomial, Total, add, literals, multiply
from pybridge.engines.prove.sums.clauses import Provenance, Rank
from pybridge.engines.prove.sums.generators import Generators
from pybridge.engines.prove.sums.inequalities import SignedFact, product
from pybridge.proof import lowering as trees
from pybridge.proof import tree as t
from pybridge.proof.lowering import Renaming, Z

_MOST_TERMS_IN_A_FACTOR = 4
_MOST_SINGLE_TERMS = 120


def single_terms(generators: Generators) -> Iterator[SignedFact]:
    """For each cell, and each kind of term that is summed over it."""
    # They join the facts of the generators, and a cycle would leave every search to the garbage collector.
    return islice(_single_terms(proxy(generators)), _MOST_SINGLE_TERMS)


def _single_terms(generators: Generators) -> Iterator[SignedFact]:
    atoms, decomposition, scope = generators.atoms, generators.decomposition, generators.scope
    values: list[tuple[int, ...]] = [(x,) for x in decomposition.numbers if Z in atoms.numbers[x].free]
    kinds = dict.fromkeys([(), *values])
    for fact in generators.facts:
        for instance in generators.instances(fact, ()) if fact.origin.rank >= Rank.PREMISE else ():
            for number in {x for m in instance.polynomial for x in m[2]}:
                form = atoms.numbers[number].form
                if isinstance(form, Total) and form.variable:
                    kinds[atoms.opened(number, Z)[2]] = None
    steady = [x for x in decomposition.statements if not atoms.tests[x].in_world]
    for cuts in [
        decomposition.statements,
        *([steady] if steady != decomposition.statements else []),
    ]:
        for yes, no in generators.algebra.cells((0, 0), tuple(cuts), (Z,)):
            for m in ((yes, no, kind) for kind in kinds):
                varies = any(part.in_world for part in atoms.parts(m)) and not scope.fixed_world
                if generators.sign(m) > 0 and (cuts is decomposition.statements or not varies):
                    yield _single_term(generators, m, varies, cost=cuts != steady)


def _single_term(generators: Generators, m: Monomial, in_world: bool, cost: int) -> SignedFact:
    atoms, y = generators.atoms, trees.variable("x", 9)

    def value(algebra: Algebra, at: Renaming) -> Polynomial:
        term = atoms.rename(m, at)
        single: Polynomial = {(0, 0, term[2]): 1}
        for literal in literals(term):
            single = multiply(single, algebra.literal(*literal))
        return (
            add(algebra.total(y, {atoms.rename(m, {Z: y}): 1}), single, -1) if single or algebra.exact else {}
        )

    def certificate(at: Renaming) -> t.Reason:
        return t.Summed([y], t.multiply_out(generators.monomial(atoms.rename(m, {Z: y}))), at[Z])

    return SignedFact((Z,), "<=", in_world, Provenance(cost=cost, background=True), value, certificate)


def products(generators: Generators) -> list[SignedFact]:
    """A monomial is a cofactor anyway, so the short factor has several terms."""
    sizes = {
        x: max((len(i.polynomial) for i in generators.instances(x, (Z,))), default=0)
        for x in generators.facts
    }
    long = [x for x in generators.facts if x.relation != "=" and (sizes[x] > 1 or len(x.variables) > 1)]
    short = [x for x in long if not x.variables and sizes[x] <= _MOST_TERMS_IN_A_FACTOR]
    return [product(a, b) for a in short for b in long if b not in short or short.index(a) <= short.index(b)]
