"""Finding a problem's components: affinities between its formulas, then clustering."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from tqdm import tqdm

from gnn2rnn.backend import Backend
from gnn2rnn.checkpoint import CheckpointError, load_checkpoint
from gnn2rnn.encoder import Encoder
from gnn2rnn.network import Config
from instgen.clausify.clausifier import clausify, groups_of
from instgen.clausify.selection import Selection
from instgen.components.expansion import REST, read_truths
from instgen.components.memory import Memory
from instgen.components.network import DetectorConfig, formula_vectors, logits
from instgen.components.scenes import Scene, Scenes
from instgen.errors import UserError
from instgen.learning.capacity import fits_the_network
from instgen.logic.clauses import Clause, symbols_of
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.runtime import proving_runtime
from instgen.tptp.reader import read_problem

SHIPPED_DETECTOR = Path(os.path.dirname(__file__), "mizar.safetensors")
ALGORITHMS = ("kmeans", "average", "spectral")
MOST_FORMULAS = 96


@dataclass(frozen=True)
class Detector:
    encoder: Encoder
    memory: Memory


def load_detector(path: Path | None) -> Detector | None:
    """A detector, or a gnn2rnn model, whose encoder was not trained for this."""
    if path is None:
        return None
    faults = []
    for kind in (DetectorConfig, Config):
        try:
            config, arrays, _ = load_checkpoint(path, kind)
            return Detector(Encoder(config, arrays, Backend()), Memory.of_arrays(arrays))
        except (ValueError, UserError) as error:
            raise UserError(f"{path} is not a usable detector ({error})") from None
        except CheckpointError as error:
            faults.append(error)
    raise UserError(str(faults[0]))


def nearest(selection: Selection) -> list[Clause]:
    """The clauses that detection looks at."""
    return selection.nearest(MOST_FORMULAS, True)


def shown_formulas(file: Path) -> tuple[Signature, list[Clause], Effort]:
    problem, effort = read_problem(str(file)), Effort()
    return problem.signature, nearest(Selection(clausify(problem), effort)), effort


@dataclass(frozen=True)
class Affinities:
    groups: list[int]  # the formulas, without the goal
    same: np.ndarray  # [formulas, formulas] from 0 to 1; a formula's row is its embedding
    rest: np.ndarray | None  # [formulas] the chance of belonging to no lemma, if that was learnt

    def labels(self, count: int, algorithm: str = ALGORITHMS[0]) -> dict[int, int]:
        """A component from 1 to `count` for each formula."""
        if len(self.groups) <= count:
            return {group: at for at, group in enumerate(self.groups, 1)}
        likely = np.ones(len(self.groups)) if self.rest is None else 1.001 - self.rest
        labels = np.unique(_clustered(self.same, likely, count, algorithm), return_inverse=True)[1]
        return dict(zip(self.groups, (labels + 1).tolist(), strict=True))

    def labels_with_rest(self, count: int, algorithm: str = ALGORITHMS[0]) -> dict[int, int]:
        """Also a label for the formulas that belong to no lemma."""
        if self.rest is None:
            return self.labels(count + 1, algorithm)
        labels = self.labels(count, algorithm)
        return labels | {
            it: REST for it, rest in zip(self.groups, self.rest, strict=True) if rest > 0.5
        }


def _clustered(same: np.ndarray, likely: np.ndarray, count: int, algorithm: str) -> np.ndarray:
    """Formulas that are not `likely` to be of any lemma must not take a cluster of their own."""
    # It takes a second to load, which a problem that needs no split should not pay.
    from sklearn.cluster import AgglomerativeClustering, KMeans, SpectralClustering

    with warnings.catch_warnings(action="ignore"):  # of duplicate points and small graphs
        if algorithm == "kmeans":
            means = KMeans(count, n_init=3, random_state=0)
            return np.asarray(means.fit_predict(same * np.sqrt(likely), sample_weight=likely))
        core = np.argsort(-likely, kind="stable")[: max(2 * count, (likely > 0.5).sum())]
        among = same[np.ix_(core, core)]
        if algorithm == "average":
            linkage = AgglomerativeClustering(count, metric="precomputed", linkage="average")
            found = linkage.fit_predict(1 - among)
        else:
            spectral = SpectralClustering(count, affinity="precomputed", n_init=3, random_state=0)
            found = spectral.fit_predict(among + 1e-3)
    clusters, own = np.unique(found, return_inverse=True)
    labels: np.ndarray = np.argmax([same[:, core[found == it]].mean(1) for it in clusters], 0)
    labels[core] = own
    return labels


def affinities(
    detector: Detector | None, signature: Signature, clauses: list[Clause], effort: Effort
) -> Affinities:
    """Without a model, or if the clauses are too large for one, by the rare symbols shared."""
    groups, rest = sorted({clause.group for clause in clauses}), None
    if detector is None or not clauses or not fits_the_network(clauses):
        same = _cosines(_symbol_vectors(clauses, groups))
    else:
        model = detector.encoder
        scenes = Scenes([Scene(signature, clauses, effort, detector.memory)])
        if isinstance(model.config, DetectorConfig):
            same, rest = (0.5 + 0.5 * np.tanh(it / 2) for it in logits(model, scenes))
            same = same.reshape(len(groups), len(groups))
        else:
            vectors = formula_vectors(model, model.nodes(scenes.graph, scenes.wiring), scenes)
            same = 0.5 + 0.5 * _cosines(vectors - vectors.mean(0))
    np.fill_diagonal(same, 1)
    goals = {clause.group for clause in clauses if clause.goal}
    kept = [at for at, group in enumerate(groups) if group not in goals]
    same = same[np.ix_(kept, kept)].clip(0, 1)
    return Affinities([groups[at] for at in kept], same, None if rest is None else rest[kept])


def _symbol_vectors(clauses: list[Clause], groups: list[int]) -> np.ndarray:
    columns = {symbol: at for at, symbol in enumerate(symbols_of(clauses))}
    occurs = np.zeros((len(groups), len(columns)))
    for clause in clauses:
        occurs[groups.index(clause.group), [columns[it] for it in symbols_of([clause])]] = 1
    uses = occurs.sum(0)
    weighted: np.ndarray = occurs * (uses > 1) * np.log((len(groups) + 1) / uses)
    return weighted


def _cosines(vectors: np.ndarray) -> np.ndarray:
    unit = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    cosines: np.ndarray = unit @ unit.T
    return cosines


def detect(file: Path, model: Path | None, count: int, time_limit: float) -> dict[str, list[str]]:
    """The names of the axioms in each component."""
    loaded = load_detector(model)
    with limited(time_limit) as effort:
        problem = read_problem(str(file), effort)
        clauses = nearest(Selection(clausify(problem, effort), effort))
        labels = affinities(loaded, problem.signature, clauses, effort).labels(count)
    steps = groups_of(problem)
    return {
        f"component {label}": [steps[group].name for group in labels if labels[group] == label]
        for label in sorted(set(labels.values()))
    }


@contextmanager
def limited(seconds: float) -> Iterator[Effort]:
    try:
        with proving_runtime():
            yield Effort(seconds)
    except TimeoutError:
        raise UserError(f"the time limit of {seconds:g} s has passed") from None


@dataclass(frozen=True)
class Score:
    """Mean adjusted Rand indices. Premises of several lemmas are left out."""

    problems: int
    lemmas: float  # on the lemmas' premises
    everything: float  # with the theorem's remaining premises as one more component


def score_detection(folder: Path, model: Path | None, algorithm: str = ALGORITHMS[0]) -> Score:
    from sklearn.metrics import adjusted_rand_score

    loaded = load_detector(model)
    scores: list[list[float]] = []
    for truth in tqdm(read_truths(folder), desc="detect", disable=None, leave=False):
        found, count = affinities(loaded, *shown_formulas(truth.path)), len(truth.lemmas)
        scores.append([])
        for least, labels in (
            (REST + 1, found.labels(count, algorithm)),
            (REST, found.labels_with_rest(count, algorithm)),
        ):
            groups = [group for group in labels if truth.label(group) >= least]
            true = list(map(truth.label, groups))
            scores[-1].append(adjusted_rand_score(true, [labels[group] for group in groups]))
    return Score(len(scores), *map(fmean, zip(*scores, strict=True)))
