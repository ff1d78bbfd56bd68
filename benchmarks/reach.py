"""Runs the claims of `reach.jsonl`, and lists those whose verdict is not the one recorded there.

Usage: python -m benchmarks.reach [--sample 20] [--group NAME] [--match TEXT] [--record]

A row has a `group`, a `command`, its `claim` and `options`, and the recorded `verdict` and CPU `seconds`.
A row of outside data has, in place of the claim, a `line` of its group's file in the folder `shared/search`
beside the clone, and is skipped where that is absent.
The exit status is 1 if a verdict is lost or contradicted.
"""

import json
import os
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import click
import psutil

from pybridge.errors import BadInput
from pybridge.prove import prove
from pybridge.search import search
from pybridge.sharpen import sharpen

TABLE = Path(__file__).with_name("reach.jsonl")
OUTSIDE = TABLE.parents[2] / "shared" / "search"

Row = dict[str, Any]

_COMMANDS = {"prove": prove, "search": search, "sharpen": sharpen}
_UNSETTLED = ("unknown", "bad input")
#: What an outside row has besides the options of its command.
_REMARKS = ("claim", "group", "name", "source", "verdict", "why", "formula", "points")
#: The clock's resolution, so that a ratio of two tiny times does not sway the mean.
_TICK = 0.01


def rows(*groups: str) -> list[Row]:
    """Those of the groups whose names start so; with none, all."""
    found = map(json.loads, TABLE.read_text("utf-8").splitlines())
    return [row for row in found if row["group"].startswith(groups or "")]


def _with_claim(row: Row) -> Row | None:
    if "line" not in row:
        return row
    if not (file := OUTSIDE / f"{Path(row['group']).name}.jsonl").exists():
        return None
    outside = json.loads(file.read_text("utf-8").splitlines()[row["line"] - 1])
    options = {key: value for key, value in outside.items() if key not in _REMARKS}
    options |= {"assume": outside["assume"] or "none", **row.get("options", {})}
    return row | {"claim": outside["claim"], "options": options, "label": outside.get("verdict")}


def _cpu_seconds() -> float:
    """Of this process, the solver's and Lean's."""
    total = 0.0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        try:
            total += sum(process.cpu_times()[:4])
        except psutil.NoSuchProcess:
            continue
    return total


def _verdict(row: Row, timeout: float) -> str:
    try:
        report = _COMMANDS[row["command"]](row["claim"], timeout=timeout, **row["options"]).to_json()
    except (BadInput, TypeError):
        return "bad input"
    verdict = report.get("verdict") or report["status"]
    if verdict == "exact":
        verdict = f"c = {report['best']}" + " excluded" * (not report["holds_at_best"])
    return verdict + ", certified" * bool(report.get("certified"))


def _change(row: Row, verdict: str) -> str:
    before, now = (each.removesuffix(", certified") for each in (row.get("verdict", "unknown"), verdict))
    known = {each for each in (before, now, row.get("label")) if each and each not in _UNSETTLED}
    # A vacuous claim holds too.
    if len(known) > 1 and now not in _UNSETTLED and not known <= {"vacuous", "holds-in-scope"}:
        return "CONTRADICTED"
    if verdict == row.get("verdict") or (before in _UNSETTLED and now in _UNSETTLED):
        return ""
    return "gained" if before in _UNSETTLED or verdict == f"{before}, certified" else "LOST"


def _summary(results: dict[str, list[tuple[Row, str, float]]]) -> None:
    print("\n| group | claims | settled | recorded | median CPU, s | against the record |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, group in (results | {"all": [x for each in results.values() for x in each]}).items():
        settled = sum(verdict not in _UNSETTLED for _, verdict, _ in group)
        recorded = sum(row.get("verdict", "unknown") not in _UNSETTLED for row, _, _ in group)
        alike = [(row, x) for row, verdict, x in group if row.get("verdict") == verdict not in _UNSETTLED]
        ratio = geometric_mean([(x + _TICK) / (row["seconds"] + _TICK) for row, x in alike] or [1])
        middle = median(seconds for *_, seconds in group)
        print(f"| {name} | {len(group)} | {settled} | {recorded} | {middle:.2f} | {ratio:.2f} |")


@click.command(help=__doc__)
@click.option("--sample", default=1, help="Run one row in so many.")
@click.option("--group", "groups", multiple=True, help="Run the groups whose names start so.")
@click.option("--match", default="", help="Run the rows that contain this text.")
@click.option("--timeout", default=10.0, help="Seconds for a claim that is recorded as settled.")
@click.option("--retry", default=1.0, help="Seconds for any other. With 0, those are skipped.")
@click.option("--record", is_flag=True, help="Write the verdicts and times into the table.")
@click.option("--verbose", is_flag=True, help="Print every row.")
def main(
    sample: int,
    groups: tuple[str, ...],
    match: str,
    timeout: float,
    retry: float,
    record: bool,
    verbose: bool,
) -> None:
    table, results, faults = rows(), defaultdict(list), 0
    wanted = ((kept, _with_claim(kept)) for kept in table if kept["group"].startswith(groups or ""))
    chosen = [(kept, dict(row)) for kept, row in wanted if row and match in json.dumps(row)][::sample]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INNOVATION_CERTIFICATES"] = folder
        # These start the solver and Lean, and load what they need.
        for claim in ("g(H) > 0", "g(H) <= g(U)", "g(H & O) = 0"):
            prove(claim)
        for kept, row in chosen:
            if not (limit := retry if row.get("verdict") in _UNSETTLED else timeout):
                continue
            start = _cpu_seconds()
            verdict = _verdict(row, limit)
            seconds, change = round(max(_cpu_seconds() - start, 0), 2), _change(row, verdict)
            if change or verbose:
                asked = f"{row['command']} {json.dumps(row['claim'])} {json.dumps(row['options'])}"
                print(
                    f"{change or 'same'}: {row.get('verdict')} -> {verdict}, {seconds} s: {asked}", flush=True
                )
            faults += change.isupper()
            results[row["group"]].append((row, verdict, seconds))
            kept.update(verdict=verdict, seconds=seconds)
    if record:
        TABLE.write_text("".join(f"{json.dumps(row)}\n" for row in table), "utf-8")
    if not results:
        raise click.UsageError(f"no row was chosen; the groups are {sorted({row['group'] for row in table})}")
    _summary(results)
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
