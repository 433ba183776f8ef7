"""Learning from closed tableaux. The policy learns the proof's moves. The value learns 0.99 to the
power of the distance to the proof on its way, and 0 on the search's detours."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from gnn2rnn.encoder import Encoder
from gnn2rnn.graph import Indices, Nodes, joined, side_by_side, starts_of
from gnn2rnn.torch_backend import log_sums
from instgen.errors import UserError
from instgen.learning.corpus import Corpus
from instgen.learning.encoding import array
from instgen.logic.effort import Effort
from instgen.tableau.calculus import State, Tableau
from instgen.tableau.features import CHANNELS, Features, Record
from instgen.tableau.matrix import Matrix
from instgen.tableau.network import Items, Pairs, items_of

_DISCOUNT = 0.99
_VALUE_WEIGHT = 0.3
_MOST_REMEMBERED = 20_000


class Example(NamedTuple):
    """A sum is the logit of a move, or a part of the logit of some values."""

    graph: Nodes
    nodes: Indices
    owners: Indices
    # The terms of the sums.
    sums: Indices
    items: Indices
    partners: Indices
    channels: Indices
    amounts: np.ndarray
    sum_decisions: Indices  # [sums] the decision among moves that each competes in, or -1
    chosen: Indices  # [decisions] sums
    parts: Indices  # sums
    part_values: Indices  # the value that each is a part of
    values: np.ndarray


class TableauExamples:
    def __init__(self, corpus: Corpus, indexes: list[int]) -> None:
        self.corpus = corpus
        self.indexes = indexes
        self._made: dict[int, Example] = {}

    def __len__(self) -> int:
        return len(self.indexes)

    def example(self, index: int, epoch: int) -> Example:
        example = self._made.get(index) or self._replayed(self.indexes[index])
        if len(self._made) < _MOST_REMEMBERED:
            self._made[index] = example
        return example

    def lesson(self, examples: list[Example]) -> "TableauLesson":
        return TableauLesson(examples)

    def _replayed(self, index: int) -> Example:
        proof, trace = self.corpus[index], self.corpus.record(index)["tableau"]
        tableau = Tableau(Matrix(proof.signature, proof.clauses, Effort()))
        try:
            tableau.depth_limit = trace["depth"]
            replay = _Replay(tableau, trace["from_goal"])
            replay.follow_proof(trace["moves"])
            for line in trace["detours"]:
                replay.follow_detour(line)
        except (LookupError, TypeError, ValueError):
            name = self.corpus.names[index]
            raise UserError(f"the proof of {name} is not one of the tableau engine's") from None
        return replay.example()


class _Replay:
    def __init__(self, tableau: Tableau, from_goal: bool) -> None:
        self.tableau = tableau
        self.features = Features(tableau)
        self.record = Record()
        # By its moves: a state, and the sums for the steps that lead to it.
        self.reached: dict[tuple[int, ...], tuple[State, list[int]]] = {
            (): (tableau.start(from_goal), [])
        }
        self.sum_decisions: list[int] = []
        self.chosen: list[int] = []
        self.parts: list[list[int]] = []
        self.values: list[float] = []

    def follow_proof(self, moves: list[int]) -> None:
        for at, move in enumerate(moves):
            state = self.reached[tuple(moves[:at])][0]
            self.chosen.append(len(self.sum_decisions) + move)
            for other in range(len(state.moves)):
                self._new_sum(at)
                self.features.of_move(state, other, self.record)
            state = self._step(tuple(moves[: at + 1]), _DISCOUNT ** (len(moves) - at - 1))
        if not state.is_closed():
            raise ValueError

    def follow_detour(self, line: list[int]) -> None:
        for length in range(1, len(line) + 1):
            if tuple(line[:length]) not in self.reached:
                self._step(tuple(line[:length]), 0.0)

    def _step(self, moves: tuple[int, ...], value: float) -> State:
        before, steps = self.reached[moves[:-1]]
        state = self.tableau.action(before, moves[-1])
        steps = [*steps, self._new_sum(-1)]
        self.features.of_step(state, self.record)
        self.reached[moves] = state, steps
        if state.moves:
            self.parts.append([*steps, self._new_sum(-1)])
            self.features.of_goals(state, self.record)
            self.values.append(value)
        return state

    def _new_sum(self, decision: int) -> int:
        self.record.count = len(self.sum_decisions)
        self.sum_decisions.append(decision)
        return self.record.count

    def example(self) -> Example:
        record = self.record
        return Example(
            *items_of(self.features),
            array(record.sums),
            array(record.items),
            array(record.partners),
            array(record.channels),
            np.array(record.amounts, np.float32),
            array(self.sum_decisions),
            array(self.chosen),
            array([part for parts in self.parts for part in parts]),
            array([value for value, parts in enumerate(self.parts) for _ in parts]),
            np.array(self.values, np.float32),
        )


class TableauLesson:
    def __init__(self, examples: list[Example]) -> None:
        nodes = starts_of([it.graph for it in examples], "kinds")
        items, sums = starts_of(examples, "nodes"), starts_of(examples, "sum_decisions")
        self.items = Items(
            side_by_side([it.graph for it in examples]),
            joined(examples, "nodes", nodes),
            joined(examples, "owners", nodes),
        )
        count = len(self.items.nodes)
        codes = joined(examples, "items", items) * count + joined(examples, "partners", items)
        pairs, pair_of_term = np.unique(codes, return_inverse=True)
        self.pairs = np.divmod(pairs, count)
        competes = joined(examples, "sum_decisions") >= 0
        self.sum_count = len(competes)
        self.arrays = (
            pair_of_term * CHANNELS + joined(examples, "channels"),
            joined(examples, "amounts"),
            joined(examples, "sums", sums),
            np.flatnonzero(competes),
            joined(examples, "sum_decisions", starts_of(examples, "chosen"))[competes],
            joined(examples, "chosen", sums),
            joined(examples, "parts", sums),
            joined(examples, "part_values", starts_of(examples, "values")),
            joined(examples, "values"),
        )

    def loss(self, encoder: Encoder) -> Tensor:
        weights = Pairs(encoder, self.items).weights(*self.pairs).float().flatten()
        terms, amounts, term_sums, moves, decisions, chosen, parts, part_values, values = (
            torch.from_numpy(it).to(weights.device) for it in self.arrays
        )
        sums = weights.new_zeros(self.sum_count).index_add(0, term_sums, weights[terms] * amounts)
        logits = torch.zeros_like(values).index_add(0, part_values, sums[parts])
        of_value = binary_cross_entropy_with_logits(logits, values, reduction="sum")
        of_policy = log_sums(sums[moves], decisions, len(chosen)).sum() - sums[chosen].sum()
        total: Tensor = of_policy + _VALUE_WEIGHT * of_value
        return total
