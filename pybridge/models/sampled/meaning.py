"""The exact value of `Pr_X` and `E_X` at a witness, and what makes a witness well formed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

from pybridge.language import syntax as s
from pybridge.language.evaluation import Bound, Undecided, Valuation
from pybridge.language.placement import NOTHING
from pybridge.language.structure import Structure, Values
from pybridge.models.sampled.prior import MAX_LISTING, Prior, listing_size
from pybridge.models.sampled.witness import Masses, Row, SampledWitness

Means = Callable[[s.CorpusAverage], Fraction]


def given_the_corpus(average: s.CorpusAverage) -> s.Probability | s.Expectation:
    body = average.body
    return s.Probability(body) if isinstance(body, s.Formula) else s.Expectation(body)


def exact_mean(weighted: Iterable[tuple[Fraction | int, Fraction]]) -> Fraction:
    """A certificate states the value of each mean, so that must be a fraction."""
    mean = sum((weight * value for weight, value in weighted), Fraction(0))
    if type(mean) is not Fraction:
        raise Undecided("a mean over the corpus is irrational")
    return mean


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
        super().__init__(empty, self._mean)
        self.corpora = [(chance, AtCorpus(each, self._mean)) for chance, each in corpora]
        self._averages: dict[s.CorpusAverage, Fraction] = {}

    def _mean(self, average: s.CorpusAverage) -> Fraction:
        if average not in self._averages:
            inner = given_the_corpus(average)
            self._averages[average] = exact_mean((x, each.value(inner)) for x, each in self.corpora)
        return self._averages[average]

    def truth(self, formula: s.Formula, world: int = 0, bound: Bound = NOTHING) -> bool:
        if formula.level is s.Level.FIXED:
            return super().truth(formula, world, bound)
        return all(each.truth(formula) for _, each in self.corpora)


def numbers_of(witness: SampledWitness) -> Values:
    return {"K": Fraction(witness.sparsity), "n": Fraction(witness.n), **witness.params}


def before_drawing(prior: Prior, numbers: Values) -> Structure:
    """The structure at the empty corpus."""
    return prior.structure((), Row((Fraction(1, len(prior.own)),) * len(prior.own)), numbers)


def valuation(witness: SampledWitness) -> Joint:
    prior, numbers = Prior(witness.worlds, witness.own), numbers_of(witness)
    corpora = [(prior.chance(X), prior.structure(X, row, numbers)) for X, row in witness.rows.items()]
    return Joint(before_drawing(prior, numbers), corpora)


def malformations(witness: SampledWitness) -> Iterator[str]:
    """Only the first can be relied on."""

    def is_distribution(masses: Masses) -> bool:
        return len(masses) == witness.omega and min(masses) >= 0 and sum(masses) == 1

    if not 1 <= witness.sparsity < witness.omega:
        yield "1 <= K < |Omega| fails"
    if witness.params.get("r", 1) < 1:
        yield "r is below 1"
    if any(each.prior <= 0 for each in witness.worlds) or sum(each.prior for each in witness.worlds) != 1:
        yield "the priors are not positive with sum 1"
    if not all(is_distribution(each.p) for each in witness.worlds):
        yield "a world is not a distribution"
    if not all(is_distribution(x.g) and len(x.cells) in (0, witness.omega) for x in witness.rows.values()):
        yield "g is not a distribution, or the cells are not a partition"
    facts = [sum(map(bool, each.p)) for each in witness.worlds]
    if witness.n < 0 or listing_size(witness.omega, witness.n, facts) > MAX_LISTING:
        yield "its corpora are too many to list"
    if sorted(witness.rows) != Prior(witness.worlds, witness.own).corpora(witness.n):
        yield "the model is not given at just the corpora of positive probability"
