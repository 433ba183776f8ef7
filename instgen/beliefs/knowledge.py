"""What has been learnt: the oracle's verdicts, and beliefs that generalise from them."""

from pathlib import Path
from typing import Any

import numpy as np

from instgen.beliefs.constituents import Filtration, Kind
from instgen.beliefs.oracle import SECONDS, consistency
from instgen.beliefs.refinement import Refinement
from instgen.beliefs.tree import HintikkaTree
from instgen.errors import UserError
from instgen.journal import Journal, Record

_CERTAIN = 1 << 20  # the odds of a constituent that has a model


class Knowledge:
    """Knowing nothing, it gives uninformative trees."""

    def __init__(self, finest: Refinement) -> None:
        self.refinement = finest.of
        self.verdicts: dict[Filtration, dict[Kind, bool | None]] = {}
        self.unsaved: list[Record] = []
        self._trees: dict[Filtration, HintikkaTree] = {}

    def ask(
        self, filtration: Filtration, constituent: Kind, seconds: float = SECONDS
    ) -> bool | None:
        """Whether it is consistent. The trees follow at the next `revise`."""
        known = self.verdicts.setdefault(filtration, {})
        if constituent not in known:
            known[constituent] = consistency(self.refinement(filtration), constituent, seconds)
            self.unsaved.append(
                {
                    "observed": str(filtration),
                    "depth": filtration.depth,
                    "constituent": constituent,
                    "consistent": known[constituent],
                }
            )
        return known[constituent]

    def revise(self) -> None:
        self._trees.clear()

    def tree(self, filtration: Filtration) -> HintikkaTree:
        if filtration not in self._trees:
            refinement, known = self.refinement(filtration), self.verdicts.get(filtration, {})
            settled = {it: verdict for it, verdict in known.items() if verdict is not None}
            tree = HintikkaTree(refinement, lambda depth: _odds(refinement, depth, settled))
            for constituent, is_consistent in settled.items():
                if not is_consistent:
                    tree.refute(constituent)
            self._trees[filtration] = tree
        return self._trees[filtration]

    def read(self, path: Path) -> list[Record]:
        """Take in a file's verdicts, and return its other records."""
        others = []
        try:
            for record in journal(path).records():
                if "constituent" not in record:
                    others.append(record)
                    continue
                filtration = Filtration.parse(record["observed"], record["depth"])
                constituent = _kind(record["constituent"])
                if constituent not in self.refinement(filtration).places:
                    raise ValueError
                self.verdicts.setdefault(filtration, {})[constituent] = record["consistent"]
        except (KeyError, TypeError, ValueError, RecursionError):
            raise UserError(f"{path} is damaged") from None
        self.revise()
        return others


def journal(path: Path) -> Journal:
    return Journal(path, "instgen-beliefs", 1)


def _kind(saved: Any) -> Kind:
    facts, depth, kinds = saved
    return Kind(facts, depth, tuple(map(_kind, kinds)))


def _odds(refinement: Refinement, depth: int, settled: dict[Kind, bool]) -> np.ndarray:
    """By a random forest's chance that each is consistent, given which kinds exist in it."""
    known = {refinement.places[it]: verdict for it, verdict in settled.items() if it.depth == depth}
    chances = np.ones(len(refinement.levels[depth]))
    if len(set(known.values())) == 2:
        from sklearn.ensemble import RandomForestClassifier

        exists = refinement.table(depth)[1]
        forest = RandomForestClassifier(40, random_state=0)
        chances = forest.fit(exists[list(known)], list(known.values())).predict_proba(exists)[:, 1]
        # Doubt makes an agent challenge, which pays only where the chance is under a half.
        chances = 1 / (1 + np.exp(-16 * (chances - 0.5)))
        chances[list(known)] = list(known.values())
    return (chances * _CERTAIN).astype(np.int64)
