"""A proof's derivation graph and its formulas' embeddings, coloured by component."""

from collections import Counter
from pathlib import Path
from statistics import fmean

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from sklearn.decomposition import PCA

from instgen.clausify.clausifier import groups_of
from instgen.components.derivation import Analysis, Derived, analyse
from instgen.components.detection import Affinities, affinities, limited, load_detector
from instgen.components.expansion import REST
from instgen.errors import UserError

_COLOURS = {"neither": "saddlebrown", "mixed": "orange", "contradiction": "grey"}
_LEMMA_COLOURS = ("tab:red", "tab:green", "tab:blue", "tab:purple", "tab:cyan", "tab:pink")
_SUFFIXES = (".png", ".svg", ".pdf")


def draw_proof(
    file: Path, out: Path, detector: Path | None, count: int = 0, time_limit: float = 10.0
) -> dict[str, int]:
    """Returns how many steps are of each kind. With `count` 0, an expansion's truth is used."""
    if out.suffix.lower() not in _SUFFIXES:
        raise UserError(f"{out} must end in {' or '.join(_SUFFIXES)}")
    loaded = load_detector(detector)
    with limited(time_limit) as effort:
        analysis = analyse(file, loaded, count, effort)
        embedded = affinities(loaded, analysis.problem.signature, analysis.clauses, effort)
    kinds = {step: _kind(analysis.components(step)) for step in analysis.steps}
    kinds[analysis.steps[-1]] = "contradiction"
    figure = Figure((13, 6), layout="constrained")
    graph, plane = figure.subplots(1, 2, width_ratios=(3, 2))
    _draw_derivation(graph, analysis.steps, kinds)
    _draw_embeddings(plane, analysis, embedded)
    counts = dict(sorted(Counter(kinds.values()).items()))
    keys = [Line2D([], [], marker="o", linestyle="", color=_colour(it), label=it) for it in counts]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    figure.suptitle(analysis.problem.name, parse_math=False)
    figure.savefig(out, dpi=120)
    return counts


def _kind(components: set[int]) -> str:
    if len(components) > 1:
        return "mixed"
    return "neither" if components <= {REST} else f"lemma {max(components)}"


def _colour(kind: str) -> str:
    return _COLOURS.get(kind) or _LEMMA_COLOURS[(int(kind.split()[1]) - 1) % len(_LEMMA_COLOURS)]


def _draw_derivation(axes: Axes, steps: list[Derived], kinds: dict[Derived, str]) -> None:
    leaves = sorted((step for step in steps if not step.parents), key=kinds.__getitem__)
    places = {leaf: (float(at), 0.0) for at, leaf in enumerate(leaves)}
    for step in steps:
        if step.parents:
            across, down = zip(*(places[parent] for parent in step.parents), strict=True)
            places[step] = fmean(across), min(down) - 1
    lines = [(places[parent], places[step]) for step in steps for parent in step.parents]
    axes.add_collection(LineCollection(lines, colors="lightgrey", linewidths=0.8, zorder=0))
    colours = [_colour(kinds[step]) for step in places]
    points = np.array(list(places.values()))
    axes.scatter(points[:, 0], points[:, 1], c=colours, s=45)
    axes.set_title("Derivation: instances at the top, resolvents below")
    axes.set_axis_off()


def _draw_embeddings(axes: Axes, analysis: Analysis, embedded: Affinities) -> None:
    axes.set_title("The axioms used: principal components of their embeddings")
    axes.set(xticks=[], yticks=[])
    axes.margins(0.2)
    if len(embedded.groups) < 2:
        return
    with np.errstate(invalid="ignore"):  # all the embeddings may be equal
        points = PCA(2).fit_transform(embedded.same)
    steps = groups_of(analysis.problem)
    colours = [_colour(_kind({analysis.labels[group]})) for group in embedded.groups]
    axes.scatter(points[:, 0], points[:, 1], c=colours, s=45)
    for group, point in zip(embedded.groups, points, strict=True):
        name = steps[group].name[:30]
        axes.annotate(name, point, (5, 3), textcoords="offset points", size=7, parse_math=False)
