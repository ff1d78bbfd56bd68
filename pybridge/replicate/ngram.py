"""The paper's n-gram model, sampled as nltk samples `Laplace(n)`: draw for draw, from the same seeds.

Each sentence is padded with n - 1 marks on both sides, and grams of every order up to n are counted. The next
token is one of those seen after the context, with its count plus one for weight.
"""

import random
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count, islice

Sentence = tuple[str, ...]

START, END = "<s>", "</s>"


@dataclass(frozen=True)
class Sampler:
    """An attempt draws at most `limit` tokens, and is kept if it ends and is not empty.

    With `length`, it must also have that many words. Unless `from_start`, it begins with no context at all.
    """

    limit: int
    length: int | None = None
    from_start: bool = False

    def keeps(self, length: int) -> bool:
        return length > 0 and self.length in (None, length)


class NgramModel:
    def __init__(self, order: int, sentences: Iterable[Sequence[str]]) -> None:
        self.order = order
        self.weights: dict[Sentence, dict[str, int]] = {}
        for sentence in sentences:
            padded = (START,) * (order - 1) + tuple(sentence) + (END,) * (order - 1)
            for i, token in enumerate(padded):
                # Nothing is drawn after an end mark, but every one counts where there is no context.
                longest = 0 if i and padded[i - 1] == END else min(i, order - 1)
                for width in range(longest + 1):
                    weights = self.weights.setdefault(padded[i - width : i], {})
                    weights[token] = weights.get(token, 1) + 1
        self._choices: dict[Sentence, tuple[list[str], list[int]]] = {}

    def first_context(self, sampler: Sampler) -> Sentence:
        return (START,) * (self.order - 1) if sampler.from_start else ()

    def after(self, context: Sentence, token: str) -> Sentence:
        return (*context, token)[1 - self.order :]

    def _choose(self, context: Sentence, draw: float) -> str:
        weights = self.weights[context]
        if len(weights) == 1:
            return next(iter(weights))
        if context not in self._choices:
            tokens = sorted(weights)  # As nltk does, so that a draw picks the same token.
            self._choices[context] = tokens, list(accumulate(map(weights.__getitem__, tokens)))
        tokens, cumulative = self._choices[context]
        return tokens[bisect(cumulative, cumulative[-1] * draw)]

    def attempt(self, sampler: Sampler, generator: random.Random) -> Sentence | None:
        context = self.first_context(sampler)
        words: list[str] = []
        for _ in range(sampler.limit):
            token = self._choose(context, generator.random())
            if token == END:
                return tuple(words) if sampler.keeps(len(words)) else None
            if token != START:
                words.append(token)
            context = self.after(context, token)
        return None

    def generate(self, sampler: Sampler, size: int) -> list[Sentence]:
        """The first attempts that are kept, where attempt t uses `random.Random(t)`."""
        attempts: Iterator[Sentence | None] = (self.attempt(sampler, random.Random(t)) for t in count(1))
        return list(islice(filter(None, attempts), size))
