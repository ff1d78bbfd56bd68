"""The library's facts about the first paper's own quantities. They have no names to fill in but a level."""

from collections.abc import Iterator

from pybridge.engines.prove.context import Context
from pybridge.engines.prove.lemmas import Lemma, instance, registered
from pybridge.engines.summaries import Summary
from pybridge.language.syntax import Term
from pybridge.proof.tree import Fact

#: Few claims need the facts of these modules, and they slow the others down.
_FINE = ("Peak", "Cells", "Shortfall")
#: The model's largest mass on an unseen fact, and on an unseen statement.
PEAK_WORDS = ("max(y in U & F, g(y))", "max(y in U, g(y))")
#: The world averaged over the cells of the partition: its sum and its maximum on the unseen facts.
PARTITION_WORDS = ("pPi(U & F)", "max(y in U & F, pPi(y))")
#: The same for the model's level sets, and then its sum on U.
LEVEL_WORDS = ("coarsen(p, g)(U & F)", "max(y in U & F, coarsen(p, g)(y))", "coarsen(p, g)(U)")


def library_facts(context: Context, fine: bool) -> Iterator[Lemma]:
    return registered(context, lambda x: not x["written"] and (fine or not x["module"].endswith(_FINE)))


def cite(lemma: Lemma, context: Context, level: Term = Summary.DELTA) -> Fact:
    fact = instance(lemma, dict.fromkeys(lemma.names, level), context, lambda _: None)
    assert fact, lemma.rule
    return fact
