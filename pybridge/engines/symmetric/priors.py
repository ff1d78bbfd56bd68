"""Regularity at every corpus, as the paper states it.

A prior that no permutation of Ω changes is regular at every corpus, so a counterexample among such priors is
final. Under sparsity and Regular Facts there are no other priors of finite support (the catalogue's
`symmetry`). Only then can a fruitless search here settle a claim.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import cast

from pybridge.engines import direct
from pybridge.engines.direct.encoding import Encoding
from pybridge.engines.direct.translated import refute
from pybridge.engines.fast.symmetry import holds_by_heads, holds_under_symmetry
from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.summaries import DEFAULT_ASSUMPTIONS, P_QUANTITIES, REGULARITY
from pybridge.engines.summary_problem import Engine, Problem
from pybridge.engines.symmetric.shapes import make_shape, placements
from pybridge.language.analysis import quantities
from pybridge.language.evaluation import Valuation
from pybridge.models.claim import Reading
from pybridge.models.corpus.meaning import structure
from pybridge.models.corpus.orbits import Shape, join_blocks, orbit, shape_of
from pybridge.models.corpus.witness import Part, Witness, WorldClass

_MAX_CLASSES = 48
_MAX_LISTED = 16
_BRIEF_SECONDS = 0.06
#: One step may take this part of what is left of its share.
_STEPS = 3
_SKEWS = tuple(map(Fraction, (4, 100)))
_ONE = Fraction(1)

#: The sizes of the seen blocks, and of the unseen ones.
Layout = tuple[tuple[int, ...], tuple[int, ...]]


def decide(
    problem: Problem, seconds: float, hint: Witness | None, at_corpus: Engine, brief: bool
) -> Answer[Witness]:
    """`hint` refutes the claim at one corpus, and its blocks and worlds are tried among the others.

    If `brief`, the steps that may well settle nothing get only a moment.
    """
    deadline = time.monotonic() + seconds
    sees_masses = bool(quantities(problem.claim) & P_QUANTITIES)

    def allowance() -> Callable[[], float]:
        """The seconds left of a share of the time. A brief share is of CPU time, which load does not eat."""
        share_end = (time.monotonic() + deadline) / 2
        cpu_end = time.process_time() + (_BRIEF_SECONDS if brief else seconds)
        return lambda: min(share_end - time.monotonic(), _STEPS * (cpu_end - time.process_time()))

    if hint and (witness := _symmetrised(problem, hint)):
        return Answer(Verdict.REFUTED, witness)
    if problem.assumptions >= DEFAULT_ASSUMPTIONS and holds_under_symmetry(problem, seconds / _STEPS):
        return Answer(Verdict.HOLDS)
    left = allowance()
    for layout, shapes in _candidates(problem, hint, sees_masses):
        if left() <= 0:
            break
        answer = _solve(problem, layout, shapes, _MAX_CLASSES, left() / _STEPS)
        if answer.verdict is Verdict.REFUTED:
            return answer
    if not problem.assumptions >= DEFAULT_ASSUMPTIONS:
        return _unknown("without sparse and regular-facts, other priors are regular at every corpus too")
    left = allowance()
    if sees_masses:
        # Two relaxations: a symmetric prior has Regular Probabilities, and an exchangeable posterior.
        stronger = replace(problem, assumptions=problem.assumptions | REGULARITY, reading=Reading.AT_CORPUS)
        answers = (
            step(left() / _STEPS)
            for step in (partial(direct.decide, problem, exchangeable=True), partial(at_corpus, stronger))
        )
        holds = any(answer.verdict is Verdict.HOLDS for answer in answers)
        return Answer(Verdict.HOLDS) if holds else _unknown("not every one was tried")
    if holds_by_heads(problem, lambda: left() / _STEPS):
        return Answer(Verdict.HOLDS)
    rest = deadline - time.monotonic()
    if problem.omega <= _MAX_LISTED and direct.is_small(problem, 1, rest):
        # The claim sees only the law of F, and uniform shapes give every such law.
        shapes = [_uniform(problem, facts) for facts in _fact_counts(problem)]
        return _solve(problem, ((1,) * problem.seen, (1,) * problem.unseen), shapes, 2**_MAX_LISTED, rest)
    return _unknown("not every one was tried")


def _symmetrised(problem: Problem, hint: Witness) -> Witness | None:
    """The failing world with all its renamings. A claim with no `Pr` or `E` still fails in that world."""
    failing = hint.classes[problem.stated.failing_worlds(Valuation(structure(hint)))[0]]
    joined = join_blocks(replace(hint, classes=(failing,)))
    (failing,), sizes = joined.classes, [block.size for block in joined.blocks]
    classes = []
    for share, parts in placements(
        shape_of(failing), *_layout(joined, sizes, range(len(sizes))), 4 * _MAX_CLASSES
    ):
        placed = WorldClass(share, tuple(Part(x.block, x.count, cast(Fraction, x.p)) for x in parts))
        same = orbit(joined, placed) == orbit(joined, failing)
        classes.append(replace(failing, posterior=share) if same else placed)
    witness = replace(joined, classes=tuple(classes), symmetric=True)
    return None if problem.objection(witness) else witness


def _unknown(reason: str) -> Answer[Witness]:
    return Answer(Verdict.UNKNOWN, reason=f"no symmetric prior was found that refutes it, and {reason}")


def _solve(
    problem: Problem, layout: Layout, shapes: Sequence[Shape], limit: int, seconds: float
) -> Answer[Witness]:
    """Search the mixtures of as many of the shapes as fit in `limit` classes, and every g on these blocks."""
    encoding, used, uneven = Encoding(problem, *layout), quantities(problem.claim), False
    for shape in shapes:
        if classes := placements(shape, *layout, limit - len(encoding.classes)):
            weight = encoding.weight()
            for share, parts in classes:
                encoding.add_class(parts, encoding.script.named(share * weight), used)
            uneven |= sum(mass > 0 for mass, _ in shape) > 1
    if not encoding.classes:
        return Answer(Verdict.UNKNOWN)
    answer = refute(encoding, seconds, shortest_corpus=uneven)
    return replace(answer, witness=answer.witness and replace(answer.witness, symmetric=True))


def _fact_counts(problem: Problem) -> range:
    return range(problem.seen + problem.most_unseen_facts, max(problem.seen, 1) - 1, -1)


def _uniform(problem: Problem, facts: int) -> Shape:
    return make_shape(problem.omega, (facts, _ONE))


def _blocks(total: int, *leading: int) -> tuple[int, ...]:
    sizes = (*leading, total - sum(leading))
    return tuple(filter(None, sizes)) if min(sizes) >= 0 else _blocks(total)


def _candidates(
    problem: Problem, hint: Witness | None, sees_masses: bool
) -> Iterator[tuple[Layout, list[Shape]]]:
    """Guesses, simplest first: g on a few levels, and p on one or two."""
    seen, unseen, k = problem.seen, problem.unseen, problem.most_unseen_facts
    every = _fact_counts(problem)
    counts = list(dict.fromkeys([every[0], every[-1], *every[1:2], *every[-2:-1]]))
    heads = [(1,), (), (2,), (k,), (k + 1,), (2 * k,), (1, k), (3,)]
    layouts = [(_blocks(seen), _blocks(unseen, *head)) for head in heads if sum(head) <= _MAX_CLASSES]
    if hint:
        layouts.append(_layout(hint, [block.size for block in hint.blocks], range(len(hint.blocks))))
    layouts = list(dict.fromkeys(layouts))
    for layout in layouts:
        yield layout, [_uniform(problem, facts) for facts in counts]
    if not sees_masses:
        return
    if hint:
        world = hint.classes[problem.stated.failing_worlds(Valuation(structure(hint)))[0]]
        refined = _layout(hint, [part.count for part in world.parts], [part.block for part in world.parts])
        for layout in (*layouts[:2], refined):
            yield layout, list(dict.fromkeys(map(shape_of, (world, *hint.classes))))
    for skew in _SKEWS:
        splits = [
            (heavy, facts - heavy)
            for facts in counts[:2]
            for heavy in (1, seen, facts - 1)
            if 0 < heavy < facts
        ]
        shapes = [
            make_shape(problem.omega, (heavy, skew), (light, _ONE)) for heavy, light in dict.fromkeys(splits)
        ]
        for layout in layouts[:5]:
            yield layout, shapes


def _layout(witness: Witness, sizes: Sequence[int], blocks: Sequence[int]) -> Layout:
    pairs = [(size, witness.blocks[block].seen) for size, block in zip(sizes, blocks, strict=True)]
    return tuple(size for size, seen in pairs if seen), tuple(size for size, seen in pairs if not seen)
