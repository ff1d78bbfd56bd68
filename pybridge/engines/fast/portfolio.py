"""Relaxations and restrictions in turn, the cheapest first, until one of them gives a final answer."""

from collections.abc import Iterator
from itertools import count

from pybridge.engines import direct
from pybridge.engines.fast.normal_form import normalise
from pybridge.engines.fast.steps import Round, Steps
from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.summary_problem import Problem
from pybridge.models.corpus.witness import Witness
from pybridge.solver.polynomial import TooLarge
from pybridge.solver.solving import OUT_OF_TIME, Solver

_PATIENCE_GROWTH = 6
#: The direct encoding gets a turn if it can be written in so many seconds: see `_rounds`.
_TINY, _SMALL = 0.004, 1.0
_SHORT_TURN, _LONG_TURN_SHARE = 0.05, 0.6


def _in_turn(solver: Solver, sequences: Iterator[Steps]) -> Steps:
    """Always a step of the sequence that has had the least work."""
    spent = dict.fromkeys(sequences, 0)
    while spent:
        steps, before = min(spent, key=spent.__getitem__), solver.work
        try:
            yield next(steps)
            spent[steps] += solver.work - before
        except StopIteration:
            del spent[steps]


def _rounds(problem: Problem, solver: Solver, fall_back: bool) -> Steps:
    """Every step again with more patience, as long as some step has given up.

    The direct encoding cannot be resumed, so it gets few turns: a short one where it is likely to be the
    quickest way, and a long one when a whole round has failed.
    """
    goal = normalise(problem)
    for number in count():
        solver.patience, solver.gave_up = _PATIENCE_GROWTH**number, False
        this_round = Round(goal, solver)
        yield from this_round.quick_steps()
        if fall_back and number < 2 and direct.is_small(problem, 1, _SMALL if number else _TINY):
            seconds = solver.remaining * _LONG_TURN_SHARE if number else min(solver.remaining, _SHORT_TURN)
            answer = direct.decide(problem, seconds)
            yield None if answer.verdict is Verdict.UNKNOWN else answer
        yield from _in_turn(solver, this_round.thorough_sequences())
        if not solver.gave_up:
            return


def decide(problem: Problem, seconds: float, *, fall_back: bool = True) -> Answer[Witness]:
    """Settle the problem with regularity read at one corpus. The direct encoding joins in if `fall_back`."""
    solver = Solver(seconds)
    try:
        for answer in _rounds(problem, solver, fall_back):
            if answer:
                return answer
            if solver.remaining <= 0:
                return Answer(Verdict.UNKNOWN, reason=OUT_OF_TIME)
    except TooLarge:
        pass
    if fall_back:
        return direct.decide(problem, solver.remaining)
    return Answer(Verdict.UNKNOWN, reason="no reduction applies")
