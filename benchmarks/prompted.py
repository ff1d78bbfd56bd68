"""The search in the prompted model, against a direct z3 encoding with a variable for each response.

The direct encoding has one prompt with exactly minE errors, so it answers a smaller question: the search
covers any number of prompts and of errors.

Usage: python -m benchmarks.prompted
"""

import time
from collections.abc import Callable
from fractions import Fraction

from pybridge.claims.parser import parse
from pybridge.engines.mixture.decide import decide
from pybridge.engines.mixture.mixture import Point, Question
from pybridge.engines.problem import Verdict
from pybridge.engines.summaries import Assumed
from pybridge.solver.smt import warm_up
from pybridge.solver.solving import find
from pybridge.solver.terms import Script, Value, choose, compare, divide, minus, total

_SECONDS = 10
_MOST_LISTED = 1000
_CLAIMS = (
    "err >= 2*err_iiv - maxV/minE - gap",
    "err >= 2*err_iiv - maxV/minE - 0.9*gap - 1/minE^2",
    "(err + gap + maxV/minE)/err_iiv >= 2",
)
_SIZES = ((1, 3), (2, 12), (5, 100), (1000, 10**6))


def searched(question: Question) -> Verdict:
    return decide(question, _SECONDS).verdict


def direct(question: Question) -> Verdict:
    script, valid, errors = Script(), question.valid, question.errors

    def distribution(size: int) -> list[Value]:
        masses: list[Value] = [script.real() for _ in range(size)]
        script.require(*(compare(mass, ">=", 0) for mass in masses), compare(total(masses), "=", 1))
        return masses

    p, q = distribution(valid) + [0] * errors, distribution(valid + errors)
    accepted = [compare(mass, ">", Fraction(1, errors)) for mass in q]
    wrong = [choose(accepted[r], 0, p[r]) for r in range(valid)]
    wrong += [choose(each, Fraction(1, errors), 0) for each in accepted[valid:]]
    signed = total(choose(each, minus(a, b), 0) for each, a, b in zip(accepted, q, p, strict=True))
    script.require(question.refutation(script, Point(total(q[valid:]), divide(total(wrong), 2), signed)))
    return {"sat": Verdict.REFUTED, "unsat": Verdict.HOLDS}.get(
        find(script, _SECONDS).status, Verdict.UNKNOWN
    )


def timed(engine: Callable[[Question], Verdict], question: Question) -> str:
    start = time.process_time()
    verdict = engine(question)
    return f"{verdict} | {1000 * (time.process_time() - start):.0f}"


def main() -> None:
    warm_up()
    print("| claim | maxV | minE | search | CPU ms | direct | CPU ms |\n|---|--:|--:|---|--:|---|--:|")
    for claim in _CLAIMS:
        for valid, errors in _SIZES:
            question = Question(parse(claim), {Assumed.VALID_DATA, Assumed.PLAUSIBLE}, valid, errors)
            peer = timed(direct, question) if errors <= _MOST_LISTED else "not run | "
            print(f"| `{claim}` | {valid} | {errors} | {timed(searched, question)} | {peer} |", flush=True)


if __name__ == "__main__":
    main()
