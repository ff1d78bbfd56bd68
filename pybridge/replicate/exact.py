"""What a sampler generates, computed without sampling: the model is a Markov chain on contexts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pybridge.measure.rates import Rate, rate
from pybridge.replicate.ngram import END, START, NgramModel, Sampler, Sentence


@dataclass(frozen=True)
class Share:
    """A rate in a sample, and the model's own rate."""

    sampled: Rate
    exact: float


class Chain:
    def __init__(self, model: NgramModel) -> None:
        self._model = model
        self._next: dict[Sentence, dict[str, float]] = {}
        for context, weights in model.weights.items():
            total = sum(weights.values())
            self._next[context] = {token: weight / total for token, weight in weights.items()}
        self._index = {context: i for i, context in enumerate(self._next)}
        steps = [
            (self._index[context], self._index[model.after(context, token)], chance)
            for context, chances in self._next.items()
            for token, chance in chances.items()
            if token not in (START, END)
        ]
        self._sources, self._targets, self._chances = map(np.array, zip(*steps, strict=True))
        self._ends = np.array([chances.get(END, 0.0) for chances in self._next.values()])

    def _openings(self, sampler: Sampler) -> Iterator[tuple[Sentence, float, int]]:
        """For each number of start marks drawn: the context, its chance, and the draws that are left."""
        context, chance = self._model.first_context(sampler), 1.0
        for left in range(sampler.limit, 0, -1):
            yield context, chance, left
            chance *= self._next[context].get(START, 0)
            if not chance:
                return
            context = self._model.after(context, START)

    def kept(self, sampler: Sampler) -> float:
        """The chance that an attempt is kept."""
        total = 0.0
        for context, chance, left in self._openings(sampler):
            mass = np.zeros(len(self._index))
            mass[self._index[context]] = chance
            for length in range(left):
                total += float(mass @ self._ends) * sampler.keeps(length)
                flow = mass[self._sources] * self._chances
                mass = np.bincount(self._targets, flow, len(mass)).astype(float)
        return total

    def _completion(self, context: Sentence, sentence: Sentence) -> float:
        chance = 1.0
        for token in (*sentence, END):
            chance *= self._next[context].get(token, 0)
            if not chance:
                break
            context = self._model.after(context, token)
        return chance

    def outside(self, sampler: Sampler, sentences: Iterable[Sentence]) -> float:
        """The chance that a generation is none of these sentences."""
        openings = list(self._openings(sampler))
        inside = sum(
            chance * self._completion(context, sentence)
            for sentence in dict.fromkeys(sentences)
            if sampler.keeps(len(sentence))
            for context, chance, left in openings
            if len(sentence) < left
        )
        # Rounding error is near 1e-15, and would show as a rate where there is none.
        return max(0.0, round(1 - inside / self.kept(sampler), 12))

    def share_outside(
        self, sampler: Sampler, generated: Sequence[Sentence], known: Sequence[Sentence]
    ) -> Share:
        inside = set(known)
        count = sum(sentence not in inside for sentence in generated)
        return Share(rate(count, len(generated)), self.outside(sampler, known))
