"""The paper's definitions on listed worlds, sharing nothing with the search but the reading of a formula."""

from fractions import Fraction
from itertools import combinations_with_replacement
from math import prod

from pybridge.engines.summaries import Summary
from tests.tabulated import NAMED, Tabulated


def coarsen(p, cells):
    assert sorted(y for cell in cells for y in cell) == list(range(len(p)))
    return [next(sum(p[z] for z in cell) / len(cell) for cell in cells if y in cell) for y in range(len(p))]


class Listed:
    """A witness in the JSON of `innovation search`."""

    def __init__(self, data):
        self.data = data
        self.g = list(map(Fraction, data["g"]))
        self.params = {NAMED[name]: Fraction(value) for name, value in data["params"].items()}
        self.worlds = [
            (Fraction(w["prior"]), list(map(Fraction, w["p"])), w["partition"]) for w in data["worlds"]
        ]
        assert len({tuple(p) for _, p, _ in self.worlds}) == len(self.worlds)
        for masses in (self.g, [prior for prior, _, _ in self.worlds], *(p for _, p, _ in self.worlds)):
            assert min(masses) >= 0 and sum(masses) == 1

    def posterior(self, corpus):
        weighted = [(prior * prod(p[x] for x in corpus), p, cells) for prior, p, cells in self.worlds]
        total = sum(weight for weight, _, _ in weighted)
        return [(weight / total, p, cells) for weight, p, cells in weighted if weight]

    def meets(self, assumption, corpus):
        unseen, worlds = [y for y in range(len(self.g)) if y not in corpus], self.posterior(corpus)
        facts = [sum(weight for weight, p, _ in worlds if p[y]) for y in unseen]
        match assumption:
            case "sparse":
                return all(sum(map(bool, p)) <= self.data["K"] for _, p, _ in self.worlds)
            case "regular-facts":
                return len(set(facts)) <= 1
            case "r-regular-facts":
                return all(fact * len(unseen) <= self.params[Summary.R] * sum(facts) for fact in facts)
        return len({sum(weight * p[y] for weight, p, _ in worlds) for y in unseen}) <= 1

    def meets_at_short_corpora(self, assumption):
        corpora = (c for n in range(4) for c in combinations_with_replacement(range(len(self.g)), n))
        return all(self.meets(assumption, corpus) for corpus in corpora)

    def valuation(self):
        g, corpus = self.g, self.data["corpus"]
        unseen = [y for y in range(len(g)) if y not in corpus]
        levels = [[y for y in range(len(g)) if g[y] == level] for level in set(g)]
        shared = {
            "g(U)": sum(g[y] for y in unseen),
            "K": self.data["K"],
            "n": len(corpus),
            "|O|": len(set(corpus)),
            "|U|": len(unseen),
            "|Omega|": len(g),
        }

        def distance(q):
            return sum(abs(a - b) for a, b in zip(g, q, strict=True)) / 2

        def own(p, cells):
            return {
                "g(H)": sum(g[y] for y in range(len(g)) if not p[y]),
                "p(U)": sum(p[y] for y in unseen),
                "pPi(U)": sum(coarsen(p, cells)[y] for y in unseen),
                "TV": distance(coarsen(p, cells)),
                "Mis": distance(coarsen(p, levels)),
            }

        def named(values):
            return {NAMED[name]: Fraction(value) for name, value in values.items()}

        worlds = [(weight, named(own(p, cells))) for weight, p, cells in self.posterior(corpus)]
        return Tabulated(named(shared) | self.params, worlds)


def assert_refutes(result):
    listed, task = Listed(result.to_json()["witness"]), result.task
    assumed = [each.name for each in task.claim.assumptions]
    assert all(listed.meets(assumption, listed.data["corpus"]) for assumption in assumed)
    assert listed.valuation().failing_worlds(task.claim.formula)
    if task.reading == "every-corpus" or (
        result.every_corpus == "refuted" and not result.every_corpus_search
    ):
        assert all(map(listed.meets_at_short_corpora, assumed))
