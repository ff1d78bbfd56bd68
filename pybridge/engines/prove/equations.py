"""Recognising one quantity in another's words: the equations between terms that linearity alone gives.

Gaussian elimination on their normal forms finds them, so `sum(y in H, g(y))` is `g(H)`, and `g(F)`
is `1 - g(H)`.

>>> from pybridge.language.printing import to_text
>>> from pybridge.models.corpus import CORPUS
>>> [to_text(x) for x in equations([CORPUS.term("g(H)"), CORPUS.term("g(F)")], [CORPUS.term("g(Omega) - 1")])]
['g(F) = 1 - g(H)']
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import cast

from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.averages.strategy import mentioned
from pybridge.engines.prove.context import Context
from pybridge.engines.prove.matching import size
from pybridge.engines.summaries import CORPUS_QUANTITIES
from pybridge.language import syntax as s
from pybridge.language.normal import (
    Atom,
    Form,
    TooManyTerms,
    add,
    collect,
    constant,
    multiply,
    normal,
    single,
)
from pybridge.language.printing import to_text
from pybridge.proof import tree as t
from pybridge.proof.lowering import equal, lowered, times, written
from pybridge.proof.tree import Fact

_STANDING = {x for each in CORPUS_QUANTITIES for x in each.names if x.name in ("O", "p", "K", "n")}


def linking(
    context: Context,
    formulas: Sequence[s.Formula],
    goal: s.Formula,
    promise: Callable[[s.Formula], Fact | None],
) -> Iterator[Fact]:
    """Equations between the terms of the formulas, and the library's. None is the goal itself."""
    claim, fixed, names = context.claim, set(context.named), {*context.claim.names, *_STANDING}
    terms = dict.fromkeys(x for each in formulas for x in mentioned(each) if x.free <= fixed)
    kinds = s.Scalar | s.Indicator | s.Elementary
    own = [x for x in terms if not isinstance(x, kinds) and x not in CORPUS_QUANTITIES]
    if all(isinstance(x, s.Probability) for x in own):
        return
    library: list[s.Term] = [
        x for x in CORPUS_QUANTITIES if "X" in context.library and not isinstance(x, s.Scalar)
    ]
    totals = (s.Mass(f, s.OMEGA) for f in claim.names if isinstance(f, s.Function) and f.distribution)
    zeros = [*(s.Binary("-", x, s.ONE) for x in totals), *map(claim.model.term, claim.lean.prover.zeros)]
    library, zeros = ([x for x in each if names.issuperset(x.names)] for each in (library, zeros))
    for equation in equations([*library, *sorted(own, key=size)], zeros):
        is_same = lowered(equation.left) == lowered(equation.right)
        is_open = equation.left in own and {*equation.children} != {*algebraic(goal).children}
        fact = Fact(equation, t.Rule("rfl")) if is_same else is_open and promise(equation)
        yield from [t.in_world(fact)] if fact else []


def equations(terms: Iterable[s.Term], zeros: Iterable[s.Term]) -> Iterator[s.Comparison]:
    """Each gives a term by those before it. The `zeros` are known to be 0."""
    solved: dict[Atom, Form] = {}
    waiting = [*((x, False) for x in zeros), *((x, True) for x in terms)]
    # A product has no pivot until its factors have had their turn.
    for last in (False, True):
        for term, is_named in list(waiting):
            with suppress(TooManyTerms):
                value = _substituted(normal(term), solved)
                form = add(value, single(Atom("named", (term,))), -1) if is_named else value
                uses = [
                    atom
                    for monomial, _ in form
                    for atom, _ in monomial
                    if atom.kind not in ("named", "number")
                ]
                alone = {
                    atom: x for atom in uses for m, x in form if m == {(atom, 1)} and uses.count(atom) == 1
                }
                if pivot := min(alone, key=repr, default=None):
                    value = add(single(pivot), form, -1 / alone[pivot])
                    solved = {atom: _substituted(x, {pivot: value}) for atom, x in solved.items()} | {
                        pivot: value
                    }
                elif uses and not last:
                    continue
                elif is_named and not uses:
                    yield equal(term, _written(value))
            waiting.remove((term, is_named))


def _substituted(form: Form, values: Mapping[Atom, Form]) -> Form:
    changed = frozenset(each for each in form if any(atom in values for atom, _ in each[0]))
    products = (
        multiply(constant(value), *(values.get(atom, single(atom)) for atom, n in monomial for _ in range(n)))
        for monomial, value in changed
    )
    return collect(chain(form - changed, *products)) if changed else form


def _written(form: Form) -> s.Term:
    """The form as a term, in an order that does not depend on hashing."""
    factors = (
        (sorted((cast(s.Term, a.parts[0]) for a, n in m for _ in range(n)), key=to_text), x) for m, x in form
    )
    products = {times(*each or [s.ONE]): value for each, value in factors}
    return written({term: products[term] for term in sorted(products, key=to_text)})
