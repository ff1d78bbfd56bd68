"""The best value against the size."""

from collections.abc import Mapping
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

from pybridge.errors import BadInput
from pybridge.grouping import grouped
from pybridge.language.printing import to_text
from pybridge.models.claim import Claim
from pybridge.models.sizes import Size
from pybridge.sharpen.formula_result import FormulaResult
from pybridge.sharpen.piecewise import holds
from pybridge.sharpen.synthesis import value_at

_FORMATS = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    """Refuse before the search what would fail after it."""
    if path.suffix.lower() not in _FORMATS:
        raise BadInput(f"the plot's name must end in {', '.join(_FORMATS)}")
    if not path.parent.is_dir():
        raise BadInput(f"there is no folder {path.parent}")
    if not find_spec("matplotlib"):
        raise BadInput("a plot needs matplotlib: `pip install matplotlib`")


def plot(
    claim: Claim, values: Mapping[Size, Fraction | None], path: Path, found: FormulaResult | None = None
) -> None:
    """One line for each value of the other sizes. A formula that was `found` is drawn through them."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    labels = [each.symbol.replace("Omega", "Ω") for each in claim.model.axes]
    axis = max(range(len(labels)), key=lambda i: len({size[i] for size in values}))
    params = [f"{name} = {x}" for name, x in found.plotted[0].params.items()] if found and values else []

    def label_of(size: Size) -> str:
        return ", ".join([*(f"{labels[i]} = {size[i]}" for i in range(len(labels)) if i != axis), *params])

    lines = grouped(
        (label_of(x), (x[axis], float("nan" if y is None else y))) for x, y in sorted(values.items())
    )
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    for label, points in lines.items():
        axes.plot(*zip(*points, strict=True), "o" if found else "o-", label=label)
    if found and found.candidate and values:
        kept = (x for x in found.plotted if holds(found.conditions, x))
        curve = {
            x.size[axis]: float(y) for x in kept if (y := value_at(found.candidate, x.values)) is not None
        }
        axes.plot([*curve], [*curve.values()], label=found.equation + " (not proved)" * (not found.formula))
    axes.set(xlabel=labels[axis], ylabel="best c")
    axes.set_title(to_text(claim.formula), wrap=True, fontsize="medium")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if lines:
        axes.legend()
    try:
        with path.open("xb") as file:
            figure.savefig(file, format=path.suffix[1:].lower())
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error
