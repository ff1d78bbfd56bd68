"""The exact value of `Pr_X` and `E_X` at a witness, and what makes a witness well formed."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache

from pybridge.language import syntax as s
from pybridge.language.evaluation import Bound, Valuation
from pybridge.language.placement import NOTHING
from pybridge.language.structure import Row, Structure, Values
from pybridge.models.sampled.prior import MAX_LISTING, Prior, listing_size
from pybridge.models.witness import Stated, own_names

Means = Callable[[s.CorpusAverage], Fraction]


def given_the_corpus(average: s.CorpusAverage) -> s.Probability | s.Expectation:
    body = average.body
    return s.Probability(body) if isinstance(body, s.Formula) else s.Expectation(body)


class AtCorpus(Valuation):
    """One corpus, at which `means` gives each `Pr_X` and `E_X`."""

    def __init__(self, structure: Structure, means: Means) -> None:
        super().__init__(structure)
        self._means = means

    def value(self, term: s.Term, world: int = 0, bound: Bound = NOTHING) -> Fraction:
        return self._means(term) if isinstance(term, s.CorpusAverage) else super().value(term, world, bound)


class Joint(AtCorpus):
    """Before the corpus is drawn. What depends on the corpus is true if it is so at each."""

    def __init__(self, empty: Structure, corpora: Sequence[tuple[Fraction, Structure]]) -> None:
        super().__init__(empty, cache(self._mean))
        self.corpora = [(chance, AtCorpus(each, self._means)) for chance, each in corpora]

    def _mean(self, average: s.CorpusAverage) -> Fraction:
        inner = given_the_corpus(average)
        return sum((chance * each.value(inner) for chance, each in self.corpora), Fraction(0))

    def truth(self, formula: s.Formula, world: int = 0, bound: Bound = NOTHING) -> bool:
        if formula.level is s.Level.FIXED:
            return super().truth(formula, world, bound)
        return all(each.truth(formula) for _, each in self.corpora)


def before_drawing(prior: Prior, numbers: Values) -> Structure:
    """The structure at the empty corpus."""
    return prior.structure((), Row((Fraction(1, len(prior.own)),) * len(prior.own)), numbers)


def valuation(witness: Structure) -> Joint:
    prior, numbers = Prior.of(witness), witness.numbers
    corpora = [(prior.chance(X), prior.structure(X, row, numbers)) for X, row in witness.corpora.items()]
    return Joint(before_drawing(prior, numbers), corpora)


def faults(witness: Structure, claim: Stated) -> Iterator[str]:
    """Only the first can be relied on."""
    prior, n, omega = Prior.of(witness), int(witness.numbers["n"]), witness.omega
    if n < 0 or listing_size(omega, n, [sum(map(bool, each.p)) for each in prior.worlds]) > MAX_LISTING:
        yield "its corpora are too many to list"
    if not all(each.prior for each in prior.worlds) or sorted(witness.corpora) != prior.corpora(n):
        yield "the model is not given at just the corpora of positive probability"
    if prior.apart and len({each.p for each in prior.worlds}) < len(prior.worlds):
        yield "two worlds have the same p"
    for row in witness.corpora.values():
        own, varying = dict(row.own), own_names(claim, s.Level.CORPUS, s.Level.WORLD)
        if missing := [x.name for x in varying if len(own.get(x.name, ())) not in (1, len(prior.worlds))]:
            yield f"no value for {missing[0]}"
        masses = [
            row.g,
            *(x for each in varying if getattr(each, "distribution", False) for x in own[each.name]),
        ]
        if len(row.cells) not in (0, omega) or any(
            (len(x), sum(x)) != (omega, 1) or min(x) < 0 for x in masses
        ):
            yield "a model is not a distribution, or the cells are not a partition"
    if claim.assumes("symmetric") and not prior.is_symmetric:
        yield "the prior is not symmetric"
