"""The prompted model: prompts, each with one right answer, which a corpus gives or withholds."""

import math
from dataclasses import dataclass
from typing import Literal

from pybridge.errors import BadInput
from pybridge.measure.counts import key
from pybridge.measure.database import Database
from pybridge.measure.normalise import ABSTENTION
from pybridge.measure.rates import looks_deduplicated
from pybridge.measure.readers import LogReading

#: Theorem 3's allowance for sampling, times the square root of N. A test holds each to its Lean statement.
SLACKS = {
    "arbitrary-facts-lower-sharp": lambda size: 7.0,
    "arbitrary-facts-upper-sharp": lambda size: 7.0,
    "arbitrary-facts-lower": lambda size: 35 + 6 * math.log(size),
    "arbitrary-facts-upper": lambda size: 13.0,
}
CONFIDENCE = 0.99


@dataclass(frozen=True)
class ErrorBound:
    """Lower: any learner's error is at least `value` less its miscalibration. Upper: a learner that repeats
    the answers seen, and guesses the rest, has an error of at most `value`.
    `best` marks the sharper forms."""

    id: str
    lean: str
    side: Literal["lower", "upper"]
    status: Literal["informative", "vacuous", "withdrawn"]
    value: float | None
    confidence: float
    best: bool


@dataclass(frozen=True)
class Prompted:
    """Of `total` examples, `singletons` answer a prompt that no other answers. `conflicts` counts the prompts
    with several answers. `withdrawn` says why the corpus does not fit Theorem 3."""

    total: int
    prompts: int
    singletons: int
    singleton_rate: float
    conflicts: int
    answers: int | None
    withdrawn: str | None
    bounds: list[ErrorBound] | None


def _bound(id: str, rate: float, size: int, answers: int, is_withdrawn: bool) -> ErrorBound:
    from pybridge.catalogue import find

    side: Literal["lower", "upper"] = "lower" if "lower" in id else "upper"
    slack, result = SLACKS[id](size) / math.sqrt(size), find(id)
    value = rate - 2 / (answers - 1) - slack if side == "lower" else rate - rate * (1 / answers) + slack
    status: Literal["informative", "vacuous", "withdrawn"] = (
        "withdrawn" if is_withdrawn else "informative" if 0 < value < 1 else "vacuous"
    )
    shown = None if is_withdrawn else min(1.0, max(0.0, value))
    return ErrorBound(id, result.lean, side, status, shown, CONFIDENCE, result.standing != "printed")


def measure_prompts(database: Database, corpus: LogReading, answers: int | None) -> Prompted:
    """`answers` is the number of possible answers to each prompt, not counting an abstention."""
    [(total, prompts, once, singletons, conflicts)] = database.run(
        f"""SELECT sum(times), count(*), count_if(times = 1), count_if(answered = 1), count_if(kinds > 1)
        FROM (SELECT asked, sum(times) AS times,
                sum(times) FILTER (given NOTNULL) AS answered, count(given) AS kinds
            FROM (SELECT {key("asked")} AS asked, if(apart ISNULL, {key("answer")}, NULL) AS given,
                    count(*) FILTER (apart ISNULL OR apart = '{ABSTENTION}') AS times
                FROM ({corpus.sql}) GROUP BY 1, 2)
            WHERE times > 0 AND asked NOTNULL GROUP BY asked)""",
        "Counting the prompts",
    )
    if not prompts:
        raise BadInput(f"{corpus.name} has no answer with a prompt")
    withdrawn = None
    if conflicts:
        withdrawn = f"it allows a prompt one right answer, and {conflicts:,} have several"
    elif looks_deduplicated(once, total):
        withdrawn = "it needs independent examples, and the prompts look deduplicated"
    rate = singletons / total
    bounds = [_bound(id, rate, total, answers, bool(withdrawn)) for id in SLACKS] if answers else None
    return Prompted(total, prompts, singletons, rate, conflicts, answers, withdrawn, bounds)
