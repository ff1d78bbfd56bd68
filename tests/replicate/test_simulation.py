import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from pybridge.cli import main
from pybridge.engines.summaries import Summary
from pybridge.errors import BadInput, InnovationError
from pybridge.language.structure import WorldClass
from pybridge.measure import extras
from pybridge.replicate import replicate
from pybridge.replicate.comparison import compare
from pybridge.replicate.simulation import SCENARIOS, SPARSITY, trial
from tests.generators.structures import block_of, part_of, witness_of
from tests.generators.witnesses import valuation


def test_a_trial_has_the_quantities_that_the_exact_evaluator_gives():
    scenario, n = SCENARIOS[1], 100
    values = trial(scenario, n, np.random.default_rng(1))
    replay = np.random.default_rng(1)
    replay.choice(scenario.omega, SPARSITY, replace=False)
    zipf = [Fraction(1, rank) for rank in range(1, SPARSITY + 1)]
    total = sum(zipf)
    counts = replay.multinomial(n, [float(weight / total) for weight in zipf]).tolist()
    seen = [count for count in counts if count]
    blocks = [block_of(1, True, (count - Fraction(seen.count(1), len(seen))) / n) for count in seen]
    unseen = scenario.omega - len(seen)
    blocks.append(block_of(unseen, False, Fraction(seen.count(1), n * unseen)))
    places = iter(range(len(seen)))
    parts = [
        part_of(next(places) if count else len(seen), 1, w / total)
        for count, w in zip(counts, zipf, strict=True)
    ]
    parts.append(part_of(len(seen), scenario.omega - SPARSITY, Fraction(0)))
    exact = valuation(witness_of(SPARSITY, n, tuple(blocks), (WorldClass(Fraction(1), tuple(parts)),)))
    for quantity in values.keys() - {Summary.DELTA, Summary.R, Summary.TOTAL_VARIATION}:
        assert float(values[quantity]) == pytest.approx(float(exact.value(quantity))), quantity


def test_the_simulation_needs_no_data_and_keeps_to_the_bounds(tmp_path):
    pytest.importorskip("matplotlib")
    result = CliRunner().invoke(main, ["replicate", "simulation", "bounds", "--out", str(tmp_path), "--json"])
    curves = {
        curve["id"]: curve for run in json.loads(result.stdout)["simulation"] for curve in run["curves"]
    }
    assert all(curve["failed"] <= 2 * curve["allowed"] for curve in curves.values())
    assert curves["4.2-sharp"]["failed"] > curves["4.2-sharp"]["allowed"] / 2
    assert all(
        (tmp_path / name).read_bytes().startswith(b"\x89PNG") for name in ["simulation.png", "bounds.png"]
    )


def test_the_figure_in_the_docs_is_current_and_the_sharper_bounds_are_higher():
    drawn = json.loads((Path(__file__).parents[2] / "docs" / "figures" / "bounds.json").read_text())
    for comparison, panel in zip(compare(), drawn, strict=True):
        assert comparison.floors == {
            name: pytest.approx(floors, rel=1e-6, abs=0) for name, floors in panel["floors"].items()
        }
        printed, sharper = map(np.array, comparison.floors.values())
        assert (sharper >= printed).all()
        assert (sharper > printed).any()


def test_no_file_is_overwritten_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [replicate("bounds", plots=False).folder for _ in range(2)] == ["replication", "replication-2"]
    mine = tmp_path / "replication" / "bounds.json"
    mine.write_text("mine")
    with pytest.raises(BadInput, match="--overwrite"):
        replicate("bounds", out="replication", plots=False)
    assert mine.read_text() == "mine"
    replicate("bounds", out="replication", plots=False, overwrite=True)
    assert json.loads(mine.read_text())


def test_a_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setitem(extras.MODULES, "plot", ["an_absent_module"])
    with pytest.raises(InnovationError, match=r'pip install "\.\[plot\]"'):
        replicate("bounds")
