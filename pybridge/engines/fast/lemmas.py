"""The lemmas of Innovation/Prover/Facts, as the catalogue exports them, in the unknowns of this search."""

from collections.abc import Mapping
from typing import Any

from pybridge.engines.fast import unknowns as x
from pybridge.engines.fast.conditions import Atom, Condition, every, negation, some
from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.unknowns import Form, form
from pybridge.engines.registered import LEVEL_WORDS, PARTITION_WORDS, PEAK_WORDS, word
from pybridge.engines.summaries import Summary
from pybridge.language import syntax as s
from pybridge.language.evaluation import RELATIONS
from pybridge.solver.clearing import Ratio, cleared
from pybridge.solver.terms import Symbol, real
from pybridge.solver.translate import Untranslatable

#: What any lemma may bind. Without sparsity K is taken to be |Omega|, for which every prior is sparse.
GRANTED = frozenset({"D", "A", "X", "K", "π", "possible", "sparse"})

OF_PARTITION = tuple(real(name, varies=True) for name in ("hS", "hm"))
OF_LEVELS = tuple(real(name, varies=True) for name in ("lS", "lm", "lU"))
_K, _O, _U = map(real, ("K", "seen", "unseen"))
SIZES = frozenset(size.symbol for size in (_K, _O, _U))

_FORMS: dict[s.Term, Form] = {
    **{quantity: form(unknown) for quantity, unknown in x.OF_QUANTITY.items()},
    **{Summary.SPARSITY: form(_K), Summary.SEEN: form(_O), Summary.UNSEEN: form(_U)},
    **{Summary.HALLUCINATION: form(x.GU) - form(x.GS), Summary.OMEGA: form(_O) + form(_U)},
}
_WORDS = dict(
    zip(
        (*PEAK_WORDS, *PARTITION_WORDS, *LEVEL_WORDS), (x.PEAK, x.TOP, *OF_PARTITION, *OF_LEVELS), strict=True
    )
)

Numbers = Mapping[Symbol, Any]


def sizes_of(goal: Goal) -> Numbers:
    seen = goal.problem.seen
    return {_K.symbol: seen + goal.problem.most_unseen_facts, _O.symbol: seen, _U.symbol: goal.problem.unseen}


def ratio(term: s.Term) -> Ratio[Symbol]:
    return cleared(term, _leaf)


def _leaf(term: s.Term) -> Ratio[Symbol]:
    if term in _FORMS:
        return Ratio(_FORMS[term])
    for text, unknown in _WORDS.items():
        if word(text) == term:
            return Ratio(form(unknown))
    raise Untranslatable(term)


def condition(formula: s.Formula) -> Condition:
    """With the sizes as unknowns. Raises `Untranslatable`."""
    match formula:
        case s.Connective("and", left, right):
            return every(condition(left), condition(right))
        case s.Connective("or", left, right):
            return some(condition(left), condition(right))
        case s.Connective("->", left, right):
            return some(negation(condition(left)), condition(right))
        case s.Comparison("=", first, second):
            return every(*(condition(s.Comparison(each, first, second)) for each in ("<=", ">=")))
        case s.Comparison("<" | "<=" | ">" | ">=" as relation, first, second):
            slack = ratio(second) - ratio(first) if "<" in relation else ratio(first) - ratio(second)
            if not slack.denominator:
                return Atom(slack.numerator, ">=" if "=" in relation else ">")
    raise Untranslatable(formula)


def instance(general: Condition, sizes: Numbers) -> Condition:
    if isinstance(general, bool):
        return general
    if not isinstance(general, Atom):
        return (every if general.needs_all else some)(*(instance(part, sizes) for part in general.parts))
    polynomial = general.polynomial.substituted(sizes)
    known = polynomial.value
    return Atom(polynomial, general.relation) if known is None else RELATIONS[general.relation](known, 0)
