"""Putting cells together again, so that a polynomial is as short as it can be made."""

from collections.abc import Callable, Iterator

from pybridge.engines.sums.algebra import Algebra
from pybridge.engines.sums.atoms import UNIT, Monomial, Polynomial, add, bits, merge
from pybridge.engines.sums.views import totals


def _coarser(algebra: Algebra, m: Monomial) -> Iterator[tuple[Monomial, Monomial]]:
    """For each test, at any depth: the monomial with the opposite test, and that with neither."""
    for test in bits(m[0] | m[1]):
        bit = 1 << test
        yield (m[0] ^ bit, m[1] ^ bit, m[2]), (m[0] & ~bit, m[1] & ~bit, m[2])
    for _, (y, body), rest in totals(algebra, m):

        def closed(inner: Monomial) -> Monomial:
            free = not y and inner == UNIT  # noqa: B023
            return rest if free else merge(rest, (0, 0, (algebra.atoms.total(y, inner),)))  # noqa: B023

        yield from ((closed(opposite), closed(either)) for opposite, either in _coarser(algebra, body))


def merged(
    algebra: Algebra, polynomial: Polynomial, allowed: Callable[[Monomial], bool] = bool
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
