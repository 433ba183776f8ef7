"""The clauses of a connection proof, and which of their literals can be connected."""

from __future__ import annotations

from typing import final

from instgen.logic.clauses import Clause, Literal
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature, Term
from instgen.logic.unification import Unifier
from instgen.search.equality import equality_axioms


@final
class Entry:
    """A literal in its clause."""

    def __init__(self, literal: Literal, place: int, number: int) -> None:
        self.atom = literal.atom
        self.positive = literal.positive
        self.forms = literal.orientations()
        self.key = 2 * literal.atom.symbol.index + int(literal.positive)
        self.is_linear = _occurrences(self.atom) == self.atom.free.bit_count()
        self.meets_all = self.is_linear and all([arg.var >= 0 for arg in self.atom.args])
        self.place = place  # of the clause in the matrix
        self.number = number
        self.connections: list[Connection] | None = None
        self.others: list[Entry] | None = None


def _occurrences(term: Term) -> int:
    if term.free == 0 or term.var >= 0:
        return int(term.var >= 0)
    return sum([_occurrences(arg) for arg in term.args])


@final
class Connection:
    """From a literal to one form of a complementary literal that it unifies with."""

    def __init__(self, target: Entry, form: Term, column: int, is_unit: bool) -> None:
        self.is_unit = is_unit
        self.target = target
        self.form = form
        self.column = column  # its place among the literal's connections


@final
class Matrix:
    """The axioms of equality follow the given clauses. Symmetry is built into connections."""

    def __init__(self, signature: Signature, clauses: list[Clause], effort: Effort) -> None:
        self.signature = signature
        self.effort = effort
        self.clauses = clauses + equality_axioms(signature, clauses, effort)
        self.given = len(clauses)
        self.entries: list[Entry] = []
        self.by_clause: list[list[Entry]] = []
        self._by_key: dict[int, list[Entry]] = {}
        for place, clause in enumerate(self.clauses):
            first = len(self.entries)
            for literal in clause.literals:
                effort.spend(30)
                entry = Entry(literal, place, len(self.entries))
                self.entries.append(entry)
                self._by_key.setdefault(entry.key, []).append(entry)
            self.by_clause.append(self.entries[first:])

    def connections(self, entry: Entry) -> list[Connection]:
        """Those to shorter clauses come first."""
        found = entry.connections
        if found is None:
            found = entry.connections = []
            unifier = Unifier(self.effort)
            for target in sorted(self._by_key.get(entry.key ^ 1, []), key=self._length):
                self.effort.spend(20)
                if self._is_idle(entry, target) or self._is_idle(target, entry):
                    continue
                is_symmetric = self._is_axiom(target) and target.positive
                for form in target.forms[:1] if is_symmetric else target.forms:
                    if unifier.unify(entry.atom, form):
                        found.append(
                            Connection(target, form, len(found), self._length(target) == 1)
                        )
        return found

    def others(self, entry: Entry) -> list[Entry]:
        """The rest of its clause, in the order of proving."""
        found = entry.others
        if found is None:
            rest = [it for it in self.by_clause[entry.place] if it is not entry]
            found = entry.others = self.ordered(rest, entry.atom.free)
        return found

    def ordered(self, entries: list[Entry], bound: int) -> list[Entry]:
        """First the literal that seems to have the fewest proofs, given the variables `bound`."""
        ordered: list[Entry] = []
        entries = list(entries)
        while entries:
            self.effort.spend(20 * len(entries))
            keys = [(self._looseness(it, bound), at) for at, it in enumerate(entries)]
            ordered.append(entries.pop(min(keys)[1]))
            bound |= ordered[-1].atom.free
        return ordered

    def _looseness(self, entry: Entry, bound: int) -> float:
        loose = (entry.atom.free & ~bound).bit_count()
        known = float(entry.atom.size - loose)
        return len(self.connections(entry)) * (1.0 + loose) / (known * known)

    def _is_axiom(self, entry: Entry) -> bool:
        return entry.place >= self.given

    def _is_idle(self, entry: Entry, other: Entry) -> bool:
        """Reflexivity would make another axiom of equality a tautology."""
        return self._is_axiom(entry) and other.place == self.given

    def _length(self, entry: Entry) -> int:
        return len(self.by_clause[entry.place])
