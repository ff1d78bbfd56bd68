import random
from collections import Counter

import pytest

from pybridge.replicate.exact import Chain
from pybridge.replicate.ngram import END, START, NgramModel, Sampler

SENTENCES = [tuple(text.split()) for text in ["a b c", "a b c", "b a", "c", "a a b a c", "1 b c a", "B c"]]


def fitted_by_nltk(order):
    lm = pytest.importorskip("nltk.lm")
    from nltk.lm.preprocessing import padded_everygram_pipeline

    model = lm.Laplace(order)
    model.fit(*padded_everygram_pipeline(order, SENTENCES))
    return model


@pytest.mark.parametrize("from_start", [False, True])
@pytest.mark.parametrize("order", [2, 3, 5])
def test_each_seed_gives_what_nltk_gives(order, from_start):
    theirs, ours, sampler = (
        fitted_by_nltk(order),
        NgramModel(order, SENTENCES),
        Sampler(7, from_start=from_start),
    )
    for seed in range(200):
        tokens = theirs.generate(7, text_seed=[START] * (order - 1) * from_start, random_seed=seed)
        words = tuple(t for t in tokens[: tokens.index(END)] if t != START) if END in tokens else ()
        assert ours.attempt(sampler, random.Random(seed)) == (words or None)


def enumerated(model, sampler):
    """The chance of each sentence, by following every path."""
    chances = Counter()

    def follow(tokens, context, chance):
        weights = model.weights[context]
        for token, weight in weights.items():
            step = chance * weight / sum(weights.values())
            if token == END:
                chances[tuple(t for t in tokens if t != START)] += step
            elif len(tokens) + 1 < sampler.limit:
                follow([*tokens, token], model.after(context, token), step)

    follow([], model.first_context(sampler), 1)
    return {sentence: chance for sentence, chance in chances.items() if sampler.keeps(len(sentence))}


@pytest.mark.parametrize("sampler", [Sampler(6), Sampler(6, from_start=True), Sampler(5, length=3)])
@pytest.mark.parametrize("order", [2, 3, 4])
def test_the_exact_rate_is_the_sum_over_all_paths(order, sampler):
    model = NgramModel(order, SENTENCES)
    chances = enumerated(model, sampler)
    novel = sum(chance for sentence, chance in chances.items() if sentence not in SENTENCES)
    assert Chain(model).outside(sampler, SENTENCES) == pytest.approx(novel / sum(chances.values()), abs=1e-11)


def test_a_large_sample_agrees_with_the_exact_rate():
    model, sampler = NgramModel(3, SENTENCES), Sampler(6)
    share = Chain(model).share_outside(sampler, model.generate(sampler, 5000), SENTENCES)
    assert share.sampled.ci[0] < share.exact < share.sampled.ci[1]
