"""The Knuth-Bendix order in which every symbol weighs the same."""

from typing import final

from instgen.logic.terms import Symbol, Term


@final
class Order:
    """Of two terms of one size, the greater is that whose head comes later in `precedence`."""

    def __init__(self, precedence: list[Symbol]) -> None:
        self._ranks = {symbol: rank for rank, symbol in enumerate(precedence)}

    def greater(self, left: Term, right: Term) -> bool:
        """Whether it is so in every instance."""
        if left.size < right.size or left is right or left.var >= 0 or right.free & ~left.free:
            return False
        if right.var >= 0:
            return True
        if left.size == right.size:
            if left.symbol is right.symbol:
                at = 0
                while left.args[at] is right.args[at]:
                    at += 1
                if not self.greater(left.args[at], right.args[at]):
                    return False
            elif self._ranks[left.symbol] < self._ranks[right.symbol]:
                return False
        if right.free == 0:
            return True
        surplus = [0] * left.free.bit_length()
        _count(left, surplus, 1)
        _count(right, surplus, -1)
        for count in surplus:
            if count < 0:
                return False
        return True


def _count(term: Term, counts: list[int], step: int) -> None:
    if term.var >= 0:
        counts[term.var] += step
    elif term.free != 0:
        for arg in term.args:
            _count(arg, counts, step)
