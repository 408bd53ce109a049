"""The report's figures."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from theano_cwrnn.lab.report.canvas import CLOCKWORK, FAINT, PUBLISHED, colour, legend, panels
from theano_cwrnn.lab.trials.records import Runs, scores_on_test
from theano_cwrnn.layers.clock import Clock
from theano_cwrnn.models import MODELS
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.thesis import published
from theano_cwrnn.studies.thesis.claims import COMPARED, CUE_KINDS, Claims
from theano_cwrnn.studies.thesis.design_verdicts import CUES
from theano_cwrnn.studies.thesis.evidence import Evidence
from theano_cwrnn.studies.thesis.sensitivity import HYPERPARAMETERS

POINTS_SHOWN = 3  # of F1 below the median, so that one failed run does not squash the rest
WORDS_SHOWN = 17


def score_distributions(evidence: Evidence) -> Figure:
    """Every trial and seed of each model, against its published score."""
    figure, (axes,) = panels(1, 1, height=4.6)
    shown = []
    for y, (model, cited) in enumerate(published.SCORES.items()):
        trials, seeds = scores_on_test(evidence.search.get(model, [])), evidence.scores(model)
        peak = sorted(evidence.peaks(model))[-1:]
        kind = "clockwork" if "periods" in MODELS[model].options else "vanilla"
        _dots(axes, trials, y + 0.2, "Search trials", color=FAINT, s=14)
        _dots(axes, seeds, y - 0.1, f"Fresh seeds, {kind}", color=colour(model), s=36, alpha=0.8)
        _dots(axes, peak, y + 0.2, "Best on test (optimistic)", color="grey", marker=">", s=26)
        _dots(axes, [cited], y, "Published", color=PUBLISHED, marker="|", s=330, linewidth=2.5)
        shown += trials + seeds
    axes.set_yticks(range(len(published.SCORES)), [MODELS[m].title for m in published.SCORES])
    axes.invert_yaxis()
    axes.set_xlabel("Test F1")
    floor = np.median(shown) - POINTS_SHOWN if shown else 0
    if hidden := sum(f1 < floor for f1 in shown):
        axes.set_xlim(floor, axes.dataLim.xmax + 0.2)
        axes.set_xlabel(f"Test F1 (runs off the scale to the left: {hidden})")
    legend(figure)
    return figure


def figure_5_3(search: Runs) -> Figure:
    """Each trial's test F1 against each of its hyper-parameters."""
    titles = HYPERPARAMETERS | {"seed": "Seed"}
    figure, axes = panels(1, len(titles), height=3.2)
    for panel, (name, title) in zip(axes, titles.items(), strict=True):
        drawn = set()
        for model, trials in search.items():
            values = [getattr(t.settings, name) for t in trials if t.test_f1 is not None]
            label = MODELS[model].title
            panel.scatter(values, scores_on_test(trials), 22, colour(model), alpha=0.7, label=label)
            drawn |= set(values)
        panel.set_xlabel(title)
        panel.margins(x=0.15)
        if name in ("window", "embedding"):
            panel.set_xticks(sorted(drawn))
    axes[0].set_ylabel("Test F1")
    legend(figure)
    return figure


def learning_curves(seeds: Runs) -> Figure:
    """A panel a model and a line a seed, with a dot on the epoch that was kept."""
    columns = 3
    figure, axes = panels(-(-len(seeds) // columns), columns, height=1 + 0.6 * len(seeds))
    for panel, (model, runs) in zip(axes, seeds.items(), strict=False):
        for run in filter(lambda run: run.finished, runs):
            epochs = range(1, len(run.valid_curve) + 1)
            panel.plot(epochs, run.valid_curve, color=colour(model), lw=0.8, alpha=0.7)
            panel.plot(epochs, run.test_curve, color=FAINT, lw=0.8)
            panel.plot(run.best_epoch, run.valid_f1, "o", color=PUBLISHED, markersize=3)
        panel.set_title(MODELS[model].title, fontsize=10)
    for unused in axes[len(seeds) :]:
        unused.set_visible(False)
    if scores := [f1 for runs in seeds.values() for f1 in scores_on_test(runs)]:
        top = max(*scores, *(run.valid_f1 for runs in seeds.values() for run in runs))
        axes[0].set_ylim(np.median(scores) - POINTS_SHOWN, top + 0.5)
    figure.supxlabel("Epoch", fontsize=10)
    figure.supylabel("F1", fontsize=10)
    return figure


def clock_pattern(settings: Settings) -> Figure:
    """Which weights exist, and when each unit fires."""
    clock = Clock(settings.hidden, settings.periods)
    periods = clock.unit_periods()
    firing = np.arange(WORDS_SHOWN) % periods[:, None] == 0
    figure, (mask, ticks) = panels(1, 2, height=3.2)
    for panel, pattern in ((mask, clock.mask().T), (ticks, firing)):
        shades = ListedColormap(["#eef1f5", CLOCKWORK])
        panel.imshow(pattern, cmap=shades, aspect="auto", interpolation="none")
        panel.grid(False)
    middles = [np.flatnonzero(periods == period).mean() for period in settings.periods]
    names = [f"T = {period}" for period in settings.periods]
    mask.set(xticks=middles, xticklabels=names, yticks=middles, yticklabels=names)
    mask.set(xlabel="From module", ylabel="To module", title="The mask on U")
    ticks.set(xticks=range(0, WORDS_SHOWN, 2), xlabel="Word, t", title="Who fires")
    ticks.vlines(np.arange(WORDS_SHOWN - 1) + 0.5, *ticks.get_ylim(), color="white")
    return figure


def gradient_decay(claims: Claims) -> Figure:
    """A line a seed."""
    figure, (axes,) = panels(1, 1, height=3.4)
    for index, (model, seeds) in enumerate(claims.gradients.items()):
        for sizes in seeds:
            axes.plot(sizes, lw=1, alpha=0.7, **_line(model, index))
    axes.set_yscale("log", nonpositive="mask")
    axes.set(xlabel="Words back", ylabel="Size of the gradient")
    legend(figure)
    return figure


def cue_accuracy(claims: Claims) -> Figure:
    """A dot a seed, and a line through their means."""
    figure, axes = panels(1, len(CUES), height=3.4)
    models = dict.fromkeys(cue.model for cue in claims.cues)
    for (panel, aligned), (index, model) in product(
        zip(axes, CUES, strict=True), enumerate(models)
    ):
        cues = [cue for cue in claims.cues if (cue.model, cue.aligned) == (model, aligned)]
        line = _line(model, index)
        panel.plot([c.distance for c in cues], [np.mean(c.accuracies) for c in cues], **line)
        for cue in cues:
            distances = [cue.distance] * len(cue.accuracies)
            panel.scatter(distances, cue.accuracies, 12, line["color"], alpha=0.5)
    for panel, where in zip(axes, CUES.values(), strict=True):
        panel.axhline(100 / CUE_KINDS, color=PUBLISHED, lw=1, linestyle=":", label="Chance")
        panel.set(title=f"The cue falls {where}", xlabel="Words back", ylim=(0, 104))
    axes[0].set_ylabel("Accuracy, %")
    legend(figure)
    return figure


def _dots(axes: Axes, scores: Sequence[float], y: float, label: str, **style: Any) -> None:
    if scores:
        axes.scatter(scores, [y] * len(scores), label=label, **style)


def _line(model: str, index: int) -> dict[str, Any]:
    shade = colour(model) if model in COMPARED else f"C{index + 2}"
    return {"color": shade, "label": MODELS[model].title}
