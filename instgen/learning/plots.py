"""The two figures of an overlap report."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from instgen.learning.overlap import OverlapReport

_MOST_LEVELS = 8
_COLOURS = {"model": "tab:blue", "uniform random": "tab:orange"}


def overlap_figures(report: OverlapReport) -> dict[str, Figure]:
    return {"coverage": _histogram(report), "levels": _violins(report)}


def plot_overlap(report: OverlapReport, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, figure in overlap_figures(report).items():
        figure.savefig(folder / f"{name}.png", dpi=120)


def _histogram(report: OverlapReport) -> Figure:
    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    shares = [report.model.coverage.values, report.random.coverage.values]
    axes.hist(shares, 20, range=(0, 1), color=list(_COLOURS.values()), label=list(_COLOURS))
    axes.set_xlabel("share of the proof's instances guessed")
    axes.set_ylabel("problems")
    axes.set_title(f"Coverage with {report.samples} guesses a clause")
    axes.legend()
    return figure


def _violins(report: OverlapReport) -> Figure:
    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    shown = report.model.levels[:_MOST_LEVELS]
    places = np.arange(len(shown))
    sides = zip(_COLOURS.items(), (report.model, report.random), (-0.2, 0.2), strict=True)
    for (name, colour), overlap, shift in sides:
        levels = overlap.levels[:_MOST_LEVELS]
        violins = axes.violinplot(
            [level.values for level in levels], places + shift, widths=0.38, showextrema=False
        )
        for body in violins["bodies"]:  # type: ignore[attr-defined]
            body.set_color(colour)
        medians = [level.median for level in levels]
        axes.scatter(places + shift, medians, color=colour, label=f"{name}, median")
    axes.set_xticks(places, [f"{at}\nn={level.problems}" for at, level in enumerate(shown)])
    axes.set_xlabel("level")
    axes.set_ylabel("share of the level's instances guessed")
    axes.set_title("Overlap by level")
    figure.legend(loc="outside lower center", ncols=2)
    return figure
