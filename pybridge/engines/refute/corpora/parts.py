"""A claim, taken apart by when the search can judge each piece."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, corpus_averages, names, premises, walk_unfolded
from pybridge.models.claim import Claim
from pybridge.models.sampled.meaning import given_the_corpus


def at_each_corpus(condition: s.Formula) -> s.Formula | None:
    """What a hypothesis says of every possible corpus, if it is of that kind."""
    match condition:
        case s.Comparison("=", s.CorpusAverage(event), s.ONE) if isinstance(event, s.Formula):
            return asserted(event)
    return None if condition.level is s.Level.FIXED else asserted(condition)


def _uses(node: s.Node, *wanted: str) -> bool:
    """Whether it has one of these names of the model, or one of the user's that varies."""
    return any(each.varies if each.own else each.name in wanted for each in names(node))


class Parts:
    def __init__(self, claim: Claim) -> None:
        standing = [each.formula for each in claim.standing if each.formula]
        conditions = [*standing, *claim.provisos, *claim.hypotheses]
        inner = [found for each in conditions if (found := at_each_corpus(each))]
        outer = [each for each in conditions if not at_each_corpus(each)]
        #: What is true before the corpus is drawn, if the claim is false.
        self.refutation: Sequence[s.Formula] = [*outer, s.Not(claim.formula)]
        #: Conditions on the sizes and the parameters alone.
        self.plain = [
            each
            for each in (*outer, *premises(claim.formula))
            if not corpus_averages(each) and all(isinstance(name, s.Scalar) for name in names(each))
        ]
        #: Conditions at each corpus: on the prior, on the model there, and on the models at all corpora.
        self.of_prior = [each for each in inner if not corpus_averages(each) and not _uses(each, "g", "pPi")]
        self.of_model = [each for each in inner if not corpus_averages(each) and _uses(each, "g", "pPi")]
        self.nested = [each for each in inner if corpus_averages(each)]
        means = corpus_averages(*self.refutation, *self.nested)
        #: The means that have no other inside them.
        self.flat = [each for each in means if not corpus_averages(each.body)]
        self.is_nested = bool(self.nested) or self.flat != means

        fixed = [each for each in claim.names if each.own and not each.varies]
        self.parameters = [each.name for each in fixed if isinstance(each, s.Scalar)]
        self.own = [each for each in fixed if not isinstance(each, s.Scalar)]
        #: The user's names that depend on the corpus.
        self.varying = [each for each in claim.names if each.own and each.varies]
        read = {each.name for each in names(*conditions, claim.formula) if not each.own}
        self.has_model, self.has_cells = "g" in read, "pPi" in read
        nodes = [part for each in (*self.refutation, *inner, *means) for part in walk_unfolded(each)]
        numbers = (each.value for each in nodes if isinstance(each, s.Number))
        self.constants: list[Fraction] = [x for x in dict.fromkeys(numbers) if x.denominator > 1][:3]
        # Valuations know a node by its identity, so each mean has one node for its value at a corpus.
        self.given = cache(given_the_corpus)
        nodes += [part for each in means for part in walk_unfolded(self.given(each))]
        #: The nodes whose value at a corpus changes with the parameters, or with the models elsewhere.
        self.volatile = {id(each) for each in nodes if _is_volatile(each)}


def _is_volatile(node: s.Node) -> bool:
    return any(
        isinstance(part, s.CorpusAverage) or (isinstance(part, s.Scalar) and part.own)
        for part in walk_unfolded(node)
    )
