"""One look for every figure, and its file formats."""

from io import BytesIO

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from theano_cwrnn.models import MODELS

WIDTH = 10  # inches
CLOCKWORK, VANILLA, PUBLISHED, FAINT = "#1f6fb2", "#d9822b", "#1c2430", "#b4bcc8"


def colour(model: str) -> str:
    """Blue for clockwork, orange for vanilla."""
    return CLOCKWORK if "periods" in MODELS[model].options else VANILLA


def panels(
    rows: int, columns: int, height: float, *, same_y: bool = True
) -> tuple[Figure, list[Axes]]:
    """A figure as wide as the page, and its axes in reading order."""
    figure = Figure((WIDTH, height), layout="constrained")
    axes = list(figure.subplots(rows, columns, sharey=same_y, squeeze=False).flat)
    for panel in axes:
        panel.spines[["top", "right"]].set_visible(False)
        panel.spines[["left", "bottom"]].set_color(FAINT)
        panel.tick_params(color=FAINT, labelsize=9)
        panel.grid(color=FAINT, alpha=0.3)
        panel.set_axisbelow(True)
    return figure, axes


def legend(figure: Figure) -> None:
    """Above the panels, with each label once."""
    entries: dict[str, Artist] = {}
    for panel in figure.axes:
        handles, labels = panel.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    handles, labels = list(entries.values()), list(entries)
    figure.legend(handles, labels, loc="outside upper center", ncols=5, frameon=False)


def png(figure: Figure) -> bytes:
    """For the README and the docs."""
    file = BytesIO()
    figure.savefig(file, format="png", dpi=120)
    return file.getvalue()


def svg(figure: Figure) -> bytes:
    """The same figure gives the same bytes."""
    file = BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "theano-cwrnn"}):
        figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()
