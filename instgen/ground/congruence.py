"""Incremental congruence closure with explanations (after Nieuwenhuis and Oliveras).

    s1 = t1, ..., sn = tn   give   f(s1, ..., sn) = f(t1, ..., tn)

Atoms take part like terms, so congruent atoms share a class. Every change goes on a trail, and a
new set of equations undoes only back to the first one that it lacks.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from instgen.ground.nodes import Node
from instgen.logic.effort import Effort
from instgen.logic.terms import Symbol

_HASH_MASK: Final = (1 << 36) - 1


@final
class _Entry:
    def __init__(self, code: int, node: Node, following: _Entry | None) -> None:
        self.code = code
        self.node = node
        self.following = following


@final
class _Change:
    """The class `small` joined another through `left = right`; without `small`, `left` came in."""

    def __init__(self, left: Node, right: Node, small: Node | None) -> None:
        self.left = left
        self.right = right
        self.small = small


@final
class _Level:
    def __init__(self, equation: Node, changes: int, entries: int) -> None:
        self.equation = equation
        self.changes = changes
        self.entries = entries


@final
class Congruence:
    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self._nodes: list[Node] = []
        self._inserted = 0
        # Entries are never updated. A stale one is harmless, as look-ups compare current roots.
        self._buckets: list[_Entry | None] = [None] * 256
        self._entries: list[_Entry] = []
        self._trail: list[_Change] = []
        self._levels: list[_Level] = []
        self._mark = 0

    def add(self, node: Node) -> None:
        """Register a node after its arguments. It takes part from the next `assume` on."""
        self._nodes.append(node)

    def assume(self, equations: list[Node]) -> None:
        """Make the classes exactly those that these equations imply."""
        self._mark += 1
        for equation in equations:
            equation.mark = self._mark
        kept = 0
        while kept < len(self._levels) and self._levels[kept].equation.mark == self._mark:
            self._levels[kept].equation.mark = 0
            kept += 1
        # Survivors go back first, so that lasting equations settle at the bottom of the trail.
        wanted = [level.equation for level in self._levels[kept:]] + equations
        if kept < len(self._levels):
            self._undo(self._levels[kept])
            del self._levels[kept:]
        while self._inserted < len(self._nodes):
            self._insert(self._nodes[self._inserted])
        for equation in wanted:
            if equation.mark == self._mark:
                equation.mark = 0
                self._levels.append(_Level(equation, len(self._trail), len(self._entries)))
                self._merge(equation.args[0], equation.args[1], equation)

    def find(self, symbol: Symbol, args: list[Node]) -> Node | None:
        """A node congruent to `symbol(args)`; the same one for all congruent queries."""
        self.effort.heed(len(args))
        code = _hash(symbol, args)
        entry = self._buckets[code & (len(self._buckets) - 1)]
        while entry is not None:
            if entry.code == code and entry.node.symbol is symbol:
                own = entry.node.args
                position = 0
                while position < len(own) and own[position].root is args[position].root:
                    position += 1
                if position == len(own):
                    return entry.node
            entry = entry.following
        return None

    def explain(self, left: Node, right: Node) -> list[Node]:
        """Assumed equations that imply `left = right`."""
        equations: list[Node] = []
        explained: set[Node] = set()
        lefts, rights = [left], [right]
        while lefts:
            left, right = lefts.pop(), rights.pop()
            meeting = self._common_ancestor(left, right)
            for node in [left, right]:
                while node is not meeting:
                    self.effort.spend(4)
                    link = node.link
                    assert link is not None
                    if node not in explained:
                        explained.add(node)
                        if node.reason is None:
                            lefts.extend(node.args)
                            rights.extend(link.args)
                        else:
                            equations.append(node.reason)
                    node = link
        return equations

    def _common_ancestor(self, left: Node, right: Node) -> Node:
        self._mark += 1
        node: Node | None = left
        while node is not None:
            node.mark = self._mark
            node = node.link
        while right.mark != self._mark:
            assert right.link is not None
            right = right.link
        return right

    def _insert(self, node: Node) -> None:
        self.effort.spend(8)
        self._inserted += 1
        self._trail.append(_Change(node, node, None))
        for arg in node.args:
            arg.root.parents.append(node)
        twin = self._file(node)
        if twin is not node:
            self._merge(node, twin, None)

    def _file(self, node: Node) -> Node:
        """Enter the node under its current signature, or return the node that is there."""
        twin = self.find(node.symbol, node.args)
        if twin is not None:
            return twin
        if len(self._entries) == len(self._buckets):
            self._buckets = [None] * (4 * len(self._entries))
            for entry in self._entries:
                self._link_entry(entry)
        self._entries.append(_Entry(_hash(node.symbol, node.args), node, None))
        self._link_entry(self._entries[-1])
        return node

    def _link_entry(self, entry: _Entry) -> None:
        bucket = entry.code & (len(self._buckets) - 1)
        entry.following = self._buckets[bucket]
        self._buckets[bucket] = entry

    def _merge(self, left: Node, right: Node, reason: Node | None) -> None:
        pending = [left, right]
        while pending:
            left, right = pending.pop(), pending.pop()
            if left.root is not right.root:
                if _weight(left.root) > _weight(right.root):
                    left, right = right, left
                small, large = left.root, right.root
                self.effort.spend(10 + small.class_size + 6 * len(small.parents))
                _attach(left, right, reason)
                self._trail.append(_Change(left, right, small))
                _set_root(small, large)
                small.next, large.next = large.next, small.next
                large.class_size += small.class_size
                large.parents.extend(small.parents)
                for parent in small.parents:
                    twin = self._file(parent)
                    if twin.root is not parent.root:
                        pending.append(parent)
                        pending.append(twin)
            reason = None

    def _undo(self, level: _Level) -> None:
        while len(self._entries) > level.entries:
            entry = self._entries.pop()
            self._buckets[entry.code & (len(self._buckets) - 1)] = entry.following
        while len(self._trail) > level.changes:
            change = self._trail.pop()
            small = change.small
            if small is None:
                self._inserted -= 1
                for arg in change.left.args:
                    arg.root.parents.pop()
                continue
            large = small.root
            for _ in range(len(small.parents)):
                large.parents.pop()
            large.class_size -= small.class_size
            small.next, large.next = large.next, small.next
            _set_root(small, small)
            # Later merges may have turned the link around.
            (change.left if change.left.link is change.right else change.right).link = None


def _hash(symbol: Symbol, args: list[Node]) -> int:
    code: i64 = symbol.index
    for arg in args:
        code = (code * 1_000_003 + arg.root.number) & _HASH_MASK
    return code ^ (code >> 17)


def _weight(root: Node) -> int:
    return root.class_size + len(root.parents)


def _set_root(start: Node, root: Node) -> None:
    node = start
    while True:
        node.root = root
        node = node.next
        if node is start:
            return


def _attach(node: Node, target: Node, reason: Node | None) -> None:
    """Link `node` to `target` in the proof forest, reversing the path to its old root."""
    current: Node | None = node
    while current is not None:
        following, following_reason = current.link, current.reason
        current.link, current.reason = target, reason
        target, reason, current = current, following_reason, following
