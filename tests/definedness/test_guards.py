"""Random claims with guarded partial terms, against an evaluator that knows nothing of provisos."""

from contextlib import suppress
from operator import truediv
from random import Random

import pytest

from pybridge.engines.proof import Proof
from pybridge.language.evaluation import Valuation
from pybridge.language.signs import Signs
from pybridge.models.corpus import CORPUS
from pybridge.models.reading import read_claim
from tests.generators import open_claims as o
from tests.prove.batch import outcome

SIZES = [(2, 0, 1), (3, 1, 2), (4, 1, 2), (4, 2, 3)]


def guarded(random):
    """A comparison with a quotient, under a guard that may or may not keep its divisor from 0."""
    writer, bound = o.Writer(random, o.SUPPORTS), random.choice([(), ("y",)])
    top, divisor, other = (writer.quantity(0, bound) for _ in range(3))

    def compare(left, signs, right):
        sign = random.choice(signs)
        return o.apply(f"{{}} {sign} {{}}", o.RELATIONS[sign], left, right)

    body = compare(
        o.apply("({}/{})", truediv, top, divisor), ["<=", ">="], random.choice([o.number(0), other])
    )
    word = random.choice(["->", "->", "or", "and"])
    guard = compare(o.number(0), ["=" if word == "or" else "<"], random.choice([divisor, divisor, other]))
    formula = o.connect(word, guard, body)
    if bound:
        formula = o.bind(
            "(forall {y} in {domain}: {body})", "y", writer.set(0, ()), formula, lambda x: all(x.values())
        )
    if random.random() < 0.3:
        formula = o.Phrase(f"Pr[{formula.text}] = 1", lambda at, inner=formula: at.mean(inner.meaning) == 1)
    if random.random() < 0.4:
        return o.Sample(
            o.SUPPORTS,
            compare(o.number(0), ["<", "<="], divisor if not bound else o.name("K")),
            given=(formula,),
        )
    return o.Sample(o.SUPPORTS, formula)


def structures(random, count):
    return [o.random_structure(random, random.choice(SIZES), alone=True) for _ in range(count)]


def test_no_proved_claim_fails_where_its_guards_hold():
    random = Random(0)
    scenes = [o.listed(each, o.SUPPORTS) for each in structures(random, 120)]
    samples = [guarded(random) for _ in range(60)]
    false = [each for each in samples if any(map(each.is_refuted_by, scenes))]
    proved = [each for each in samples if isinstance(outcome(each.claim(), seconds=0.5), Proof)]
    assert len(false) > 10 and len(proved) > 10
    assert [each.formula.text for each in proved if each in false] == []


def test_the_rule_of_signs_allows_every_value():
    random, checked = Random(1), 0
    values = [Valuation(each) for each in structures(random, 12)]
    for _ in range(150):
        term = (
            o.Sample(o.CORPUS, o.Phrase(f"{o.Writer(random, o.CORPUS).term(2).text} > 0", None))
            .claim()
            .formula.left
        )
        signs = Signs().of(term)
        checked += len(signs) < 3
        for each in values:
            with suppress(ZeroDivisionError):
                value = each.value(term, each.worlds[0])
                assert (value > 0) - (value < 0) in signs
    assert checked > 50


@pytest.mark.parametrize("text", CORPUS.assumption("sparse").implies)
def test_what_sparsity_lets_go_without_saying_follows_from_it(text):
    assert isinstance(outcome(read_claim(text, assume="sparse")), Proof)
