"""The best value against the size."""

from importlib.util import find_spec
from pathlib import Path

from pybridge.errors import BadInput
from pybridge.language.printing import to_text
from pybridge.sharpen.result import SharpenResult

_FORMATS = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    """Refuse before the search what would fail after it."""
    if path.suffix.lower() not in _FORMATS:
        raise BadInput(f"the plot's name must end in {', '.join(_FORMATS)}")
    if not path.parent.is_dir():
        raise BadInput(f"there is no folder {path.parent}")
    if not find_spec("matplotlib"):
        raise BadInput("a plot needs matplotlib: `pip install matplotlib`")


def plot(result: SharpenResult, path: Path) -> None:
    """One line for each value of the sizes that are not on the horizontal axis."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    labels = [each.symbol.replace("Omega", "Ω") for each in result.task.claim.model.axes]
    axis = max(range(len(labels)), key=lambda i: len({bound.size[i] for bound in result.bounds}))
    lines: dict[str, list[tuple[int, float]]] = {}
    for bound in result.bounds:
        label = ", ".join(f"{labels[i]} = {bound.size[i]}" for i in range(len(labels)) if i != axis)
        lines.setdefault(label, []).append(
            (bound.size[axis], float("nan" if bound.best is None else bound.best))
        )
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    for label, points in lines.items():
        axes.plot(*zip(*points, strict=True), marker="o", label=label)
    axes.set(xlabel=labels[axis], ylabel="best c")
    axes.set_title(to_text(result.task.claim.formula), wrap=True, fontsize="medium")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if lines:
        axes.legend()
    try:
        with path.open("xb") as file:
            figure.savefig(file, format=path.suffix[1:].lower())
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error
