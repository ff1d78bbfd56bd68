"""Running the experiments, and writing their tables and figures to a folder."""

import io
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

from pybridge.errors import BadInput
from pybridge.measure.extras import require
from pybridge.replicate import tables
from pybridge.replicate.comparison import Agreement, compare
from pybridge.replicate.data import Data
from pybridge.replicate.pins import ORIGIN
from pybridge.replicate.reviews import Reviews, run_reviews
from pybridge.replicate.simulation import Simulation, simulate
from pybridge.replicate.tuples import Tuples, as_csv, run_tuples
from pybridge.shown import Shown

PARTS = ("reviews", "tuples", "simulation", "bounds")
Location = str | os.PathLike[str]


@dataclass(frozen=True)
class Results:
    """A part that was not run is `None`."""

    reviews: Reviews | None
    tuples: Tuples | None
    simulation: list[Simulation] | None
    bounds: list[Agreement] | None

    def tables(self) -> Iterator[tables.PrintedTable]:
        if self.reviews:
            yield from tables.review_tables(self.reviews)
        if self.tuples:
            yield tables.tuple_table(self.tuples)
        if self.simulation:
            yield tables.simulation_table(self.simulation)


@dataclass(frozen=True)
class Replication(Results, Shown):
    folder: str
    files: list[str]

    def to_text(self) -> str:
        from rich import box
        from rich.console import Console
        from rich.table import Column, Table

        out = io.StringIO()
        console = Console(
            file=out,
            width=110,
            markup=False,
            highlight=False,
            emoji=False,
            force_jupyter=False,
            color_system=None,
        )
        for table in self.tables():
            grid = Table(*(Column(name, justify="right") for name in table.rows[0]), box=box.SIMPLE_HEAD)
            for row in table.rows:
                grid.add_row(*map(str, row.values()))
            console.print(table.title, grid, table.note + "\n")
        return f"{out.getvalue()}Wrote {len(self.files)} files to {self.folder}"


def _figures(results: Results) -> Iterator[tuple[str, bytes]]:
    from pybridge.replicate import figures

    if results.reviews:
        yield "figure-1.png", figures.figure_1(results.reviews)
        yield "figure-2.png", figures.figure_2(results.reviews)
        yield "mended.png", figures.mended_figure(results.reviews)
    if results.simulation:
        yield "simulation.png", figures.simulation_figure(results.simulation)
    if results.bounds:
        yield "bounds.png", figures.comparison_figure(results.bounds)


def _unused_folder() -> Path:
    names = (Path("replication" if i == 1 else f"replication-{i}") for i in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _write(folder: Path, files: dict[str, bytes], overwrite: bool) -> None:
    for name, content in files.items():
        path = folder / name
        if not overwrite and path.exists() and path.read_bytes() != content:
            raise BadInput(
                f"{path} exists and differs, so nothing was written: pass --overwrite, or another --out"
            )
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def replicate(
    parts: str | Sequence[str] = PARTS,
    *,
    data: Location | None = None,
    out: Location | None = None,
    semantic: bool = False,
    plots: bool = True,
    overwrite: bool = False,
    mirror: str = ORIGIN,
    seed: int = 0,
) -> Replication:
    """Run these parts, and write them to `out` (by default, a new folder).

    The first two read the authors' files from the folder `data`, or else download them from `mirror`.
    `seed` is the simulation's; the experiments keep the authors' seeds.
    """
    chosen = {part.lower() for part in ([parts] if isinstance(parts, str) else parts)}
    if unknown := chosen - set(PARTS):
        raise BadInput(f"{min(unknown)!r} is not one of {', '.join(PARTS)}; a data folder follows --data")
    if data is not None and not os.path.isdir(data):
        raise BadInput(f"{data} is not a folder")
    if seed < 0:
        raise BadInput("the seed cannot be negative")
    if plots:
        require("plot", "Drawing the figures (skip them with --no-plots)")
    encoder = None
    if semantic and "reviews" in chosen:
        from pybridge.measure.encoder import DEFAULT_MODEL, load_encoder

        encoder = load_encoder(DEFAULT_MODEL)
    source = Data(None if data is None else Path(data), mirror)
    texts: dict[str, str] = {}
    try:
        results = Results(
            reviews=run_reviews(source, encoder, texts) if "reviews" in chosen else None,
            tuples=run_tuples(source, texts) if "tuples" in chosen else None,
            simulation=simulate(seed) if "simulation" in chosen else None,
            bounds=compare() if "bounds" in chosen else None,
        )
        for table in results.tables():
            texts[f"{table.name}.csv"] = as_csv(
                [list(table.rows[0]), *(list(r.values()) for r in table.rows)]
            )
        texts |= {f"{part}.json": json.dumps(result) for part, result in asdict(results).items() if result}
        files = {name: text.encode() for name, text in texts.items()} | dict(
            _figures(results) if plots else ()
        )
        folder = _unused_folder() if out is None else Path(out)
        _write(folder, files, overwrite)
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}") from error
    return Replication(**vars(results), folder=str(folder), files=sorted(files))
