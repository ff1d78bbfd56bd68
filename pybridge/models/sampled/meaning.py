"""The exact value of `Pr_X` and `E_X` at a witness, and what makes a witness well formed."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache

from pybridge.language import syntax as s
from pybridge.language.evaluation import Bound, Valuation
from pybridge.language.placement import NOTHING
from pybridge.language.structure import Corpus, Row, Structure, Values
from pybridge.models.sampled.prior import MAX_LISTING, Prior, listing_size
from pybridge.models.witness import Stated, own_names


def given_the_corpus(average: s.CorpusAverage) -> s.Probability | s.Expectation:
    body = average.body
    return s.Probability(body) if isinstance(body, s.Formula) else s.Expectation(body)


class Joint(Valuation):
    """The valuation before the corpus is drawn. What depends on the corpus is true if it is so at each.

    `given` turns a mean over the corpus into the mean at one corpus.
    """

    def __init__(self, prior: Prior, numbers: Values, given: Callable[[s.CorpusAverage], s.Term]) -> None:
        empty = prior.structure((), prior.uniform, numbers)
        super().__init__(empty, means=lambda average: self._once(self._mean, average, 0, NOTHING))
        self._prior, self._given = prior, given
        #: The chance of each corpus, and the valuation there. After a change, `forget` the means.
        self.corpora: Sequence[tuple[Fraction, Valuation]] = ()

    def at_corpus(self, corpus: Corpus, row: Row) -> Valuation:
        """The valuation at one corpus, which takes each `Pr_X` and `E_X` from this one."""
        return Valuation(self._prior.structure(corpus, row, self.structure.numbers), means=self.value)

    def _mean(self, average: s.CorpusAverage, *_: object) -> Fraction:
        inner = self._given(average)
        return sum((chance * each.value(inner) for chance, each in self.corpora), Fraction(0))

    def truth(self, formula: s.Formula, world: int = 0, bound: Bound = NOTHING) -> bool:
        if formula.level is s.Level.FIXED:
            return super().truth(formula, world, bound)
        return all(each.truth(formula) for _, each in self.corpora)


def valuation(witness: Structure) -> Joint:
    prior = Prior.of(witness)
    joint = Joint(prior, witness.numbers, cache(given_the_corpus))
    joint.corpora = [(prior.chance(X), joint.at_corpus(X, row)) for X, row in witness.corpora.items()]
    return joint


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
