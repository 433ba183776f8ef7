"""What a detector remembers of a library: which forms of formula were needed together.

Neighbouring theorems have like proofs, so formulas that served together before are likely to serve
together again, the more so if the rest of that proof is in the problem too.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from gnn2rnn.graph import Indices, first_positions, runs
from instgen.logic.clauses import Clause
from instgen.logic.terms import EQUALS, Symbol, Term

# A proof counts for the share of it that is in the problem, to each of these powers.
_POWERS = np.array([0, 2, 5, 12], np.float32)[:, None]
_FLOORS = np.array([1, 0.05, 0.005, 0.001], np.float32)[:, None, None]  # what is little for each
_FULL_COMPANY = 3  # other formulas that a proof must share to count in full
RECALLED = 7 * len(_POWERS)
_NAMES = ("memory.forms", "memory.uses", "memory.proofs")


def forms_of(clauses: Iterable[Clause]) -> dict[int, int]:
    """For each formula, a hash of its clauses that does not depend on the names of symbols."""
    codes: dict[int, list[int]] = {}
    numbers: dict[int, dict[Symbol, int]] = {}
    for clause in clauses:
        code, known = codes.setdefault(clause.group, []), numbers.setdefault(clause.group, {})
        code.append(len(clause.literals))
        for literal in clause.literals:
            code += [literal.positive, literal.atom.kind == EQUALS]
            waiting: list[Term] = [literal.atom]
            while waiting:
                term = waiting.pop()
                if term.var >= 0:
                    code.append(-1 - term.var)
                else:
                    code += [known.setdefault(term.symbol, len(known)), len(term.args)]
                    waiting += term.args
    return {group: zlib.crc32(np.array(code, "<i4").tobytes()) for group, code in codes.items()}


class Memory:
    """A sparse table of forms by proofs. `proofs` lists, form after form, those that use it."""

    def __init__(self, forms: np.ndarray, uses: np.ndarray, proofs: np.ndarray) -> None:
        self.forms = forms  # ascending
        self.uses = uses
        self.proofs = proofs
        self._starts = first_positions(uses)
        self._sizes = np.bincount(proofs)
        self._rarities = np.log1p(len(self._sizes) / uses)
        self._masses = np.bincount(proofs, np.repeat(self._rarities, uses))

    @staticmethod
    def of_proofs(proofs: Iterable[set[int]]) -> "Memory":
        several = [proof for proof in proofs if len(proof) > 1]
        cells = sorted((form, at) for at, proof in enumerate(several) for form in proof)
        forms, owners = np.array(cells, np.uint32).reshape(-1, 2).T
        distinct, uses = np.unique(forms, return_counts=True)
        return Memory(distinct, uses.astype(np.int32), owners.astype(np.int32))

    @staticmethod
    def of_arrays(arrays: Mapping[str, np.ndarray]) -> "Memory":
        """Raises ValueError if they are damaged. Without any, the memory is empty."""
        forms, uses, proofs = found = [arrays.get(it, np.zeros(0, np.int32)) for it in _NAMES]
        if not (
            all(it.ndim == 1 and it.dtype in (np.int32, np.uint32) for it in found)
            and len(forms) == len(uses)
            and uses.sum() == len(proofs)
            and (uses > 0).all()
            and ((proofs >= 0) & (proofs < len(proofs))).all()
        ):
            raise ValueError("its memory is damaged")
        return Memory(forms, uses.astype(np.int32), proofs)

    @property
    def proof_count(self) -> int:
        return len(self._sizes)

    def arrays(self) -> dict[str, np.ndarray]:
        return dict(zip(_NAMES, (self.forms, self.uses, self.proofs), strict=True))

    def recall(
        self, forms: Indices, own: Sequence[np.ndarray] = (), kept: np.ndarray | None = None
    ) -> np.ndarray:
        """[formulas * formulas, RECALLED] how often each pair, and each of the two, was needed.

        `own` are masks of the true components, in training. The proof most like each is left out,
        as the network would otherwise learn to look the answer up. So are the proofs not `kept`.
        """
        held, sizes, shares = self._meeting(forms, kept)
        weights = shares**_POWERS
        for mask in own if len(sizes) else ():
            common = held @ mask
            weights[:, np.argmax(common / (sizes + mask.sum() - common))] = 0
        together = (held.T * weights[:, None]) @ held / _FLOORS
        one = together.diagonal(0, 1, 2)[:, :, None] + np.zeros_like(together)
        other = one.swapaxes(1, 2)
        cosines = together / np.sqrt((one + 1) * (other + 1))
        features = [0.4 * np.log1p(it) for it in (together, one, other)]
        features += [together / (one + 1), together / (other + 1), cosines, np.sqrt(cosines)]
        return np.concatenate(features).reshape(RECALLED, -1).T

    def _meeting(
        self, forms: Indices, kept: np.ndarray | None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The proofs that hold any of these: [proofs, formulas] which, their sizes, and shares."""
        known = np.flatnonzero(
            self.forms.searchsorted(forms, "right") > self.forms.searchsorted(forms)
        )
        rows = self.forms.searchsorted(forms[known])
        owners, cells = runs(self._starts[rows], self.uses[rows])
        if kept is not None:
            chosen = kept[self.proofs[cells]]
            owners, cells = owners[chosen], cells[chosen]
        proofs, places = np.unique(self.proofs[cells], return_inverse=True)
        held = np.zeros((len(proofs), len(forms)), np.float32)
        held[places, known[owners]] = 1
        # Two formulas of one form are one premise of a proof.
        first = np.unique(rows, return_index=True)[1]
        once = held[:, known[first]]
        company = np.minimum(once.sum(1) - 1, _FULL_COMPANY) / _FULL_COMPANY
        shares = once @ self._rarities[rows[first]] / self._masses[proofs] * company
        return held, self._sizes[proofs], shares.astype(np.float32)
