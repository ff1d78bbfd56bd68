"""A relaxation of the symmetric priors whose size does not depend on |Ω|, for claims that see only g and F.

Under such a prior F ∩ U is a mixture of uniform subsets. The heaviest unseen statements are kept one by one.
Of the tail only this is kept: its mass, that none of it is heavier than the last head, and how many facts
fall in it. Every symmetric prior gives a solution, so `unsat` is final; `sat` means nothing.
"""

from fractions import Fraction
from itertools import combinations
from math import comb

from pybridge.engines.direct.encoding import Encoding, OpenPart
from pybridge.engines.direct.listed import worlds_needed
from pybridge.engines.problem import Problem, Verdict
from pybridge.engines.summaries import WORLD_QUANTITIES
from pybridge.solver.terms import compare, minus, times, total


def count_groups(problem: Problem, heads: int) -> int:
    k = problem.most_unseen_facts
    return sum(comb(heads, chosen) * (k - chosen + 1) for chosen in range(min(heads, k) + 1))


def holds(problem: Problem, heads: int, seconds: float) -> bool:
    """Whether keeping so many statements, fewer than |U|, shows that there is no counterexample."""
    seen, tail = problem.seen, problem.unseen - heads
    encoding = Encoding(problem, [seen] if seen else [], [1] * heads + [tail])
    script, (*head_blocks, tail_block) = encoding.script, encoding.unseen
    lightest, mean = encoding.g[tail_block - 1], encoding.g[tail_block]
    script.require(compare(mean, "<=", lightest))
    # Within a group g(H) varies, as p does among the worlds with one set of facts.
    copies = worlds_needed(problem, 0, WORLD_QUANTITIES)
    for facts in range(0 if seen else 1, problem.most_unseen_facts + 1):
        weight, p = encoding.weight(), Fraction(1, seen + facts)
        for in_tail in range(max(0, facts - heads), min(facts, tail) + 1):
            share = Fraction(comb(tail, in_tail), comb(problem.unseen, facts))
            for chosen in combinations(head_blocks, facts - in_tail):
                parts = [
                    OpenPart(0, seen, p),
                    *(OpenPart(y, 1, p if y in chosen else 0) for y in head_blocks),
                ]
                parts += [OpenPart(tail_block, in_tail, p), OpenPart(tail_block, tail - in_tail, 0)]
                splits = (
                    [(encoding.weight(), Fraction(1)) for _ in range(copies)]
                    if copies > 1
                    else [(weight, share)]
                )
                script.require(compare(total(times(*split) for split in splits), "=", times(weight, share)))
                for split in splits:
                    mass = script.real("tail")
                    script.require(compare(mass, ">=", 0), compare(mass, "<=", times(in_tail, lightest)))
                    script.require(compare(mass, "<=", times(tail, mean)))
                    excess = minus(times(in_tail, mean), mass)
                    encoding.add_class([part for part in parts if part.count], *split, excess)
    return encoding.solve(seconds).verdict is Verdict.HOLDS
