"""A seeded random sample of the novel generations, to be labelled in place of all of them."""

import os
import random
from dataclasses import dataclass
from pathlib import Path

from pybridge.errors import BadInput
from pybridge.measure.database import Database


@dataclass(frozen=True)
class Audit:
    """`sheet` is a CSV file to write the sample to, for a person to label."""

    size: int
    seed: int = 0
    sheet: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        if type(self.size) is not int or self.size < 1:
            raise BadInput("the size of an audit must be a whole number, at least 1")


@dataclass(frozen=True)
class Drawn:
    id: str
    prompt: str | None
    text: str
    times: int
    label: str | None


@dataclass(frozen=True)
class Sample:
    """`size` is less than was asked if fewer generations are novel. A text drawn twice is listed once."""

    size: int
    seed: int
    sheet: str | None
    sample: list[Drawn]


def draw(database: Database, audit: Audit, novel: int) -> None:
    """Without replacement, and whatever the order of the input. Sets the `weight` of each of the `texts`."""
    places = random.Random(audit.seed).sample(range(1, novel + 1), min(audit.size, novel))
    chosen = database.relation(zip(places), {"place": "BIGINT"})
    # In the order of the ids, each wording takes up as many places as it was generated.
    wordings = "SELECT id, sum(times) OVER (ORDER BY id)::BIGINT AS last FROM texts WHERE is_novel"
    drawn = f"SELECT id, count(*) AS times FROM {chosen} ASOF JOIN ({wordings}) ON place <= last GROUP BY id"
    database.rows("UPDATE texts SET weight = 0")
    database.rows(f"UPDATE texts SET weight = drawn.times FROM ({drawn}) AS drawn WHERE texts.id = drawn.id")


def widen_to_all(database: Database) -> bool:
    """If every novel wording was drawn, nothing is left to estimate, and all novel generations count."""
    if database.rows("FROM texts WHERE is_novel AND weight = 0 LIMIT 1"):
        return False
    database.rows("UPDATE texts SET weight = times")
    return True


def sample_of(database: Database, audit: Audit, sheet: Path | None) -> Sample:
    rows = database.rows("SELECT id, prompt, text, weight, verdict FROM texts WHERE weight > 0 ORDER BY id")
    drawn = [Drawn(*row) for row in rows]
    return Sample(sum(each.times for each in drawn), audit.seed, str(sheet) if sheet else None, drawn)
