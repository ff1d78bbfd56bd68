"""Transitivity: what is left of a comparison once a known one has replaced its largest term.

>>> from pybridge.language.printing import to_text
>>> from pybridge.models.corpus import CORPUS
>>> to_text(remainder(CORPUS.formula("E[g(H)] <= t"), CORPUS.formula("2*E[g(H)] <= g(U)")))
'1/2*g(U) <= t'
"""

from pybridge.engines.prove.arithmetic.formulas import algebraic, oriented
from pybridge.engines.prove.matching import size
from pybridge.language import syntax as s
from pybridge.language.analysis import walk
from pybridge.language.normal import meaning
from pybridge.language.signs import Summands, summands
from pybridge.proof.lowering import written


def remainder(goal: s.Formula, known: s.Formula) -> s.Comparison | None:
    """A comparison that gives the goal with the known one, and lacks a term that they share; or `None`."""
    if not all(isinstance(each, s.Comparison) and each.operator != "!=" for each in (goal, known)):
        return None
    wanted, given = (oriented(algebraic(each)) for each in (goal, known))
    ours, theirs = (summands((1, each.right), (-1, each.left)) for each in (wanted, given))
    spelled = {meaning(term): term for term in ours}
    theirs = summands(*((weight, spelled.get(meaning(term), term)) for term, weight in theirs.items()))
    pivot = max((term for term in ours if term in theirs and term.level), key=size, default=None)
    if pivot is None or (
        given.operator != "=" and (wanted.operator == "=" or ours[pivot] * theirs[pivot] < 0)
    ):
        return None
    rest = summands((1, written(ours)), (-ours[pivot] / theirs[pivot], written(theirs)))
    left = s.Comparison("<=" if given.operator == "<" else wanted.operator, *sides(rest))
    return None if pivot in walk(left) else left


def sides(slack: Summands) -> tuple[s.Term, s.Term]:
    """The smaller and the larger side of a comparison that holds by this much."""
    small, large = (
        {x: sign * weight for x, weight in slack.items() if sign * weight > 0} for sign in (-1, 1)
    )
    return written(small), written(large)
