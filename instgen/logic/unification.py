"""Most general unifiers of terms from two clauses, whose variables are kept apart by side."""

from typing import final

from instgen.logic.terms import Term, variable


@final
class Binding:
    def __init__(self, term: Term, side: int) -> None:
        self.term = term
        self.side = side


@final
class Unifier:
    """Reusable: each call of `unify` forgets the one before. Sides are 0 and 1."""

    def __init__(self) -> None:
        self._slots: list[Binding | None] = []
        self._bound: list[int] = []

    def unify(self, left: Term, right: Term) -> bool:
        while self._bound:
            self._slots[self._bound.pop()] = None
        return self._unify(left, 0, right, 1)

    def is_proper(self, side: int) -> bool:
        """Whether some variable of this side became more than a variable."""
        for slot in self._bound:
            if slot & 1 == side:
                binding = self._slots[slot]
                while binding is not None:
                    if binding.term.var < 0:
                        return True
                    binding = self._lookup(binding.term, binding.side)
        return False

    def images(self, count: int, side: int) -> tuple[Term, ...]:
        """What the side's first `count` variables became, with variables renumbered."""
        renaming: dict[int, Term] = {}
        return tuple([self._image(variable(number), side, renaming) for number in range(count)])

    def _image(self, term: Term, side: int, renaming: dict[int, Term]) -> Term:
        if term.free == 0:
            return term
        if term.var < 0:
            return term.symbol.apply(tuple([self._image(arg, side, renaming) for arg in term.args]))
        binding = self._lookup(term, side)
        if binding is not None:
            return self._image(binding.term, binding.side, renaming)
        return renaming.setdefault(2 * term.var + side, variable(len(renaming)))

    def _lookup(self, term: Term, side: int) -> Binding | None:
        slot = 2 * term.var + side
        return self._slots[slot] if 0 <= slot < len(self._slots) else None

    def _unify(self, left: Term, left_side: int, right: Term, right_side: int) -> bool:
        if left.free == 0 and right.free == 0:
            return left is right
        if left is right and left_side == right_side:
            return True
        binding = self._lookup(left, left_side)
        if binding is not None:
            return self._unify(binding.term, binding.side, right, right_side)
        binding = self._lookup(right, right_side)
        if binding is not None:
            return self._unify(left, left_side, binding.term, binding.side)
        if left.var >= 0:
            return self._bind(left, left_side, right, right_side)
        if right.var >= 0:
            return self._bind(right, right_side, left, left_side)
        if left.symbol is not right.symbol:
            return False
        for position in range(len(left.args)):
            if not self._unify(left.args[position], left_side, right.args[position], right_side):
                return False
        return True

    def _bind(self, var: Term, var_side: int, term: Term, side: int) -> bool:
        if self._occurs(var, var_side, term, side):
            return False
        slot = 2 * var.var + var_side
        while len(self._slots) <= slot:
            self._slots.append(None)
        self._slots[slot] = Binding(term, side)
        self._bound.append(slot)
        return True

    def _occurs(self, var: Term, var_side: int, term: Term, side: int) -> bool:
        if term.free == 0:
            return False
        binding = self._lookup(term, side)
        if binding is not None:
            return self._occurs(var, var_side, binding.term, binding.side)
        for arg in term.args:
            if self._occurs(var, var_side, arg, side):
                return True
        return term is var and side == var_side
