"""Putting cells together again, so that a polynomial is as short as it can be made."""

from collections.abc import Callable, Iterator

from pybridge.engines.prove.sums.algebra import Algebra
from pybridge.engines.prove.sums.atoms import UNIT, Monomial, Polynomial, add, bits, merge
from pybridge.engines.prove.sums.views import totals
from pybridge.language import syntax as s


def _coarser(algebra: Algebra, m: Monomial) -> Iterator[tuple[Monomial, Monomial]]:
    """For each test, at any depth: the monomial with the opposite test, and that with neither."""
    for test in bits(m[0] | m[1]):
        bit = 1 << test
        yield (m[0] ^ bit, m[1] ^ bit, m[2]), (m[0] & ~bit, m[1] & ~bit, m[2])
    for _, (y, body), rest in totals(algebra, m):
        for opposite, either in _coarser(algebra, body):
            yield merge(rest, _closed(algebra, y, opposite)), merge(rest, _closed(algebra, y, either))


def _closed(algebra: Algebra, y: s.Variable | None, body: Monomial) -> Monomial:
    inner, outer = (body, UNIT) if y else algebra.split(body, None)
    return merge(outer, (0, 0, (algebra.atoms.total(y, inner),))) if y or inner != UNIT else outer


def merged(
    algebra: Algebra, polynomial: Polynomial, allowed: Callable[[Monomial], object] = bool
) -> Polynomial:
    """Two terms that differ only in the value of one test become one, if that is `allowed`."""
    result, pending = dict(polynomial), list(polynomial)
    while pending:
        m = pending.pop(0)
        for opposite, either in _coarser(algebra, m) if m in result else ():
            if result.get(opposite) == result[m] and allowed(either):
                del result[opposite]
                add(result, {either: result.pop(m)})
                pending.append(either)
                break
    return result


def shortest(algebra: Algebra, polynomial: Polynomial) -> Polynomial:
    """For a reader. It also drops each test whose opposite would make a cell that is empty."""
    polynomial = merged(algebra, polynomial)
    for m in polynomial:
        for opposite, either in _coarser(algebra, m):
            if not all(algebra.value(algebra.atoms.term(number), {}) for number in opposite[2]):
                return shortest(
                    algebra, add({x: y for x, y in polynomial.items() if x != m}, {either: polynomial[m]})
                )
    return polynomial
