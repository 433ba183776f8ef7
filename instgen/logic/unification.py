"""Most general unifiers, without copying terms.

A term is read in a frame, a number that keeps the variables of different clauses apart: its
variable i is the slot `frame + 2 * i`. Frames 0 and 1 therefore never meet, whatever their size.
"""

from typing import Final, final

from instgen.logic.effort import Effort
from instgen.logic.terms import Term, variable

_UNLIMITED: Final = 1 << 60


@final
class Binding:
    def __init__(self, slot: int, term: Term, frame: int) -> None:
        self.slot = slot
        self.term = term
        self.frame = frame


@final
class Unifier:
    """Bindings that can be taken back. Shared bindings can stand for exponentially large terms, so
    a unification or comparison that takes more than `most_steps` fails."""

    def __init__(self, effort: Effort, most_steps: int = _UNLIMITED) -> None:
        self.effort = effort
        self.trail: list[Binding] = []
        self.most_steps = most_steps
        self.steps = 0
        self._last_step = 0
        self._may_cycle = True
        self._slots: list[Binding | None] = []

    def unify(self, left: Term, right: Term) -> bool:
        """Start afresh, with the terms in frames 0 and 1."""
        self.undo(0)
        return self.extend(left, 0, right, 1)

    def extend(
        self, left: Term, left_frame: int, right: Term, right_frame: int, is_fresh: bool = False
    ) -> bool:
        """Unify under the bindings so far. A failure may leave some to undo.

        `left` is fresh if no variable of it occurs twice or elsewhere. No cycle can arise then.
        """
        self._last_step = self.steps + self.most_steps
        self._may_cycle = not is_fresh
        return self._unify(left, left_frame, right, right_frame, True)

    def are_equal(self, left: Term, left_frame: int, right: Term, right_frame: int) -> bool:
        self._last_step = self.steps + self.most_steps
        return self._unify(left, left_frame, right, right_frame, False)

    def undo(self, length: int) -> None:
        """Cut the trail to this length."""
        trail = self.trail
        while len(trail) > length:
            self._slots[trail.pop().slot] = None

    def redo(self, binding: Binding) -> None:
        while len(self._slots) <= binding.slot:
            self._slots.append(None)
        self._slots[binding.slot] = binding
        self.trail.append(binding)

    def lookup(self, term: Term, frame: int) -> Binding | None:
        if term.var < 0:
            return None
        slot = frame + 2 * term.var
        return self._slots[slot] if slot < len(self._slots) else None

    def head(self, binding: Binding) -> Term:
        """What the binding leads to through other variables. Its arguments are left as they are."""
        further = self.lookup(binding.term, binding.frame)
        return binding.term if further is None else self.head(further)

    def is_proper(self, frame: int) -> bool:
        """Whether some variable of this frame, 0 or 1, became more than a variable."""
        for binding in self.trail:
            if binding.slot & 1 == frame and self.head(binding).var < 0:
                return True
        return False

    def images(self, count: int, frame: int) -> tuple[Term, ...]:
        """What the frame's first `count` variables became, with variables renumbered."""
        renaming: dict[int, Term] = {}
        known: dict[int, Term] = {}
        return tuple([self.image(variable(at), frame, renaming, known) for at in range(count)])

    def image(
        self, term: Term, frame: int, renaming: dict[int, Term], known: dict[int, Term]
    ) -> Term:
        """`renaming` and `known` gather the images of the free and of the bound slots."""
        if term.free == 0:
            return term
        if term.var < 0:
            args = [self.image(arg, frame, renaming, known) for arg in term.args]
            return term.symbol.apply(tuple(args))
        binding = self.lookup(term, frame)
        if binding is None:
            return renaming.setdefault(frame + 2 * term.var, variable(len(renaming)))
        image = known.get(binding.slot)
        if image is None:
            image = known[binding.slot] = self.image(binding.term, binding.frame, renaming, known)
        return image

    def _unify(
        self, left: Term, left_frame: int, right: Term, right_frame: int, may_bind: bool
    ) -> bool:
        binding = self.lookup(left, left_frame)
        while binding is not None:
            left, left_frame = binding.term, binding.frame
            binding = self.lookup(left, left_frame)
        binding = self.lookup(right, right_frame)
        while binding is not None:
            right, right_frame = binding.term, binding.frame
            binding = self.lookup(right, right_frame)
        if left.free == 0 and right.free == 0:
            return left is right
        if left is right and left_frame == right_frame:
            return True
        if left.var >= 0:
            return may_bind and self._bind(left_frame + 2 * left.var, right, right_frame)
        if right.var >= 0:
            return may_bind and self._bind(right_frame + 2 * right.var, left, left_frame)
        self.steps += 1
        if left.symbol is not right.symbol or self.steps > self._last_step:
            return False
        self.effort.heed(len(left.args))
        for at in range(len(left.args)):
            if not self._unify(left.args[at], left_frame, right.args[at], right_frame, may_bind):
                return False
        return True

    def _bind(self, slot: int, term: Term, frame: int) -> bool:
        if self._may_cycle and self._occurs(slot, term, frame):
            return False
        self.redo(Binding(slot, term, frame))
        return True

    def _occurs(self, slot: int, term: Term, frame: int) -> bool:
        if term.free == 0:
            return False
        if term.var >= 0:
            binding = self.lookup(term, frame)
            if binding is None:
                return frame + 2 * term.var == slot
            return self._occurs(slot, binding.term, binding.frame)
        self.steps += 1
        self.effort.heed(len(term.args))
        for arg in term.args:
            if self.steps > self._last_step or self._occurs(slot, arg, frame):
                return True
        return False
