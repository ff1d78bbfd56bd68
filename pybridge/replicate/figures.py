"""The figures, as PNG images. They are drawn without pyplot, so they need no display and leave no state."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pybridge.measure.rates import Rate
from pybridge.replicate.comparison import SETTING, Agreement
from pybridge.replicate.reviews import Reviews
from pybridge.replicate.simulation import Simulation

#: Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"]
_MARKERS = "osD^v"
_ORDER = "order n of the n-gram model"


def _figure(width: float, height: float, rows: int = 1, columns: int = 1) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(width, height), layout="constrained")
    panels = list(figure.subplots(rows, columns, squeeze=False).flat)
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    return figure, panels


def _png(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=130, metadata={"Software": None})
    return image.getvalue()


def _judges(reviews: Reviews) -> list[tuple[list[Rate], dict[str, Any]]]:
    return [
        (
            [row.hallucination[judge] for row in reviews.rows],
            {
                "label": "the paper's authors" if judge == "human" else f"{judge} (model-labelled)",
                "color": colour,
                "marker": marker,
                "markersize": 4,
                "linestyle": "--",
            },
        )
        for judge, colour, marker in zip(reviews.rows[0].hallucination, _COLOURS, _MARKERS, strict=True)
    ]


def _with_intervals(axes: Axes, x: Sequence[float], rates: Sequence[Rate], **style: Any) -> None:
    errors = [[r.rate - r.ci[0] for r in rates], [r.ci[1] - r.rate for r in rates]]
    axes.errorbar(x, [r.rate for r in rates], errors, elinewidth=0.8, **style)


def figure_1(reviews: Reviews) -> bytes:
    figure, [axes] = _figure(8, 4.6)
    innovation = [row.innovation.sampled.rate for row in reviews.rows]
    for rates, style in _judges(reviews):
        axes.plot(innovation, [r.rate for r in rates], **style)
    for row, x in zip(reviews.rows, innovation, strict=True):
        axes.annotate(f"n={row.n}", (x, 0.02), ha="center", fontsize=8, color="dimgray")
    axes.set(xlabel="innovation rate", ylabel="hallucination rate", ylim=(0, 1.02))
    axes.set_title("Figure 1: hallucination against innovation, as run")
    figure.legend(title="judged by", loc="outside right center", frameon=False)
    return _png(figure)


def figure_2(reviews: Reviews) -> bytes:
    figure, [axes] = _figure(9, 4.6)
    orders = [row.n for row in reviews.rows]
    sampled = [row.innovation.sampled for row in reviews.rows]
    _with_intervals(axes, orders, sampled, label="innovation", color="black", marker="o")
    if semantic := [row.semantic for row in reviews.rows if row.semantic]:
        shifted = [n + 0.03 for n in orders]
        _with_intervals(axes, shifted, semantic, label="semantic innovation", color="gray", marker="o")
    for i, (rates, style) in enumerate(_judges(reviews)):
        style["label"] = f"hallucination: {style['label']}"
        _with_intervals(axes, [n + 0.03 * (i - 2) for n in orders], rates, **style)
    axes.set(xlabel=_ORDER, ylabel="rate, with its 95% Clopper-Pearson interval", ylim=(0, 1.02))
    axes.set_title("Figure 2: the rates at each order, as run")
    figure.legend(loc="outside right center", frameon=False)
    return _png(figure)


def mended_figure(reviews: Reviews) -> bytes:
    figure, [axes] = _figure(7, 4.6)
    orders = [row.n for row in reviews.rows]
    series = {
        "as run": [row.innovation for row in reviews.rows],
        "from the start of a sentence, compared as tokens": [row.from_start for row in reviews.rows],
    }
    for (label, shares), colour in zip(series.items(), _COLOURS, strict=False):
        axes.plot(orders, [share.exact for share in shares], color=colour, label=label)
        _with_intervals(
            axes, orders, [share.sampled for share in shares], color=colour, fmt="o", markersize=4
        )
    axes.set(xlabel=_ORDER, ylabel="innovation rate", ylim=(-0.02, 1.02))
    axes.set_title("Exact rates (lines) and samples with 95% intervals (points)")
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return _png(figure)


def _printed_and_sharper(axes: Axes, x: Sequence[float], floors: Mapping[str, Sequence[float]]) -> None:
    for (name, values), line, colour in zip(
        floors.items(), ["--", "-"], [_COLOURS[1], _COLOURS[0]], strict=True
    ):
        axes.plot(x, values, line, label=name, color=colour)


def simulation_figure(simulations: Sequence[Simulation]) -> bytes:
    figure, panels = _figure(11, 7, rows=2, columns=3)
    pairs = [(run, run.curves[i : i + 2]) for run in simulations for i in range(0, len(run.curves), 2)]
    for axes, (run, pair) in zip(panels, pairs, strict=True):
        across = np.outer(run.corpus_sizes, np.geomspace(0.88, 1.12, len(run.observed[0])))
        axes.scatter(across, run.observed, s=6, color="dimgray", alpha=0.4, linewidths=0, label="observed")
        _printed_and_sharper(axes, run.corpus_sizes, {curve.id: curve.medians for curve in pair})
        least = min([0.1, *(value for curve in pair for value in curve.medians if value)])
        if is_tiny := least < 0.002:
            linear_below = 10 ** np.floor(np.log10(least))
            axes.set_yscale("symlog", linthresh=linear_below, linscale=0.5)
            axes.set_ylim(-linear_below / 4, 1.2)
        axes.set_xscale("log")
        axes.set_xticks(run.corpus_sizes, map(str, run.corpus_sizes))
        axes.minorticks_off()
        axes.set_title(f"{run.model}; |Ω| = {run.omega:,}", fontsize=10)
        place: Any = (0.02, 0.1) if is_tiny else "upper right"
        axes.legend(frameon=False, markerscale=2, fontsize=9, loc=place)
    figure.supylabel("hallucination rate g(H)", fontsize=11)
    figure.supxlabel(
        f"corpus size n (K = {simulations[0].sparsity}, δ = {simulations[0].delta})", fontsize=11
    )
    figure.suptitle(
        "Each simulated world, and the median of each lower bound (dashed: printed; solid: sharper)"
    )
    return _png(figure)


def comparison_figure(comparisons: Sequence[Agreement]) -> bytes:
    figure, panels = _figure(11, 6.4, rows=2, columns=3)
    for axes, comparison in zip(panels, comparisons, strict=True):
        _printed_and_sharper(axes, comparison.values, comparison.floors)
        axes.set(xscale="log", xlabel=comparison.axis)
        printed, sharper = map(max, comparison.floors.values())
        if sharper > 100 * printed:
            axes.set_yscale("log", nonpositive="clip")
        axes.legend(frameon=False)
    figure.supylabel("lower bound on the hallucination rate g(H)", fontsize=11)
    figure.supxlabel(SETTING, fontsize=9)
    figure.suptitle("The bounds as printed (dashed) and their sharper forms (solid); higher is stronger")
    return _png(figure)
