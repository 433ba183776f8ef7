"""The proving game (Purgał). Both players work backwards through Horn rules, as Prolog does.

The constructor starts from a goal with variables. When it has no goal left, what its steps made of
that first goal is a theorem. The remaining variables become new constants, and the prover must
derive it. A player who is stuck loses; so does the constructor if the prover finishes.
"""

from __future__ import annotations

from typing import Final, final

from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.substitution import substitute
from instgen.logic.terms import FUNCTION, Signature, Symbol, Term
from instgen.logic.unification import Unifier
from instgen.mcts.tree import Position

CONSTRUCTOR: Final = 0
PROVER: Final = 1
_MOST_ONLY_MOVES: Final = 100  # in a row; a player who needs more is stuck
_MOST_SYMBOLS: Final = 2_000  # in all goals together; likewise


@final
class Rule:
    """A start has no head: its body is the constructor's first goal."""

    def __init__(self, clause: Clause, number: int) -> None:
        self.clause = clause
        self.number = number
        self.heads = [it.atom for it in clause.literals if it.positive]
        self.body = [it.atom for it in clause.literals if not it.positive]


@final
class Logic:
    def __init__(self, signature: Signature, clauses: list[Clause], text: str) -> None:
        self.signature = signature
        self.text = text  # of the rules without the starts, in TPTP
        self.symbols = {symbol: number for number, symbol in enumerate(signature.symbols)}
        self.rules = [Rule(clause, number) for number, clause in enumerate(clauses)]
        self.starts = [rule for rule in self.rules if not rule.heads]
        self.unifier = Unifier(Effort())
        self._constants: list[Term] = []
        self._by_head: dict[Symbol, list[Rule]] = {}
        for rule in self.rules:
            for head in rule.heads:
                self._by_head.setdefault(head.symbol, []).append(rule)

    def rules_for(self, goal: Term) -> list[Rule]:
        rules = self._by_head.get(goal.symbol, [])
        return [rule for rule in rules if self.unifier.unify(goal, rule.heads[0])]

    def constants(self, count: int) -> tuple[Term, ...]:
        """Different ones, that no rule mentions."""
        while len(self._constants) < count:
            self._constants.append(self.signature.fresh("c", 0, FUNCTION).apply(()))
        return tuple(self._constants[:count])

    def opening(self) -> Turn:
        return Turn(self, CONSTRUCTOR, self.signature.true, [], [], self.starts, [])

    def challenge(self, theorem: Term, construction: list[Rule]) -> Turn:
        """The prover's first turn on a ground goal."""
        return self.settled(PROVER, theorem, [theorem], [], construction)

    def settled(
        self,
        player: int,
        theorem: Term,
        goals: list[Term],
        steps: list[Rule],
        construction: list[Rule],
    ) -> Turn:
        """The next turn with a choice, or the end of the game. It extends `steps`."""
        rules: list[Rule] = []
        for _ in range(_MOST_ONLY_MOVES):
            if not goals and player == CONSTRUCTOR:
                frozen = substitute(theorem, self.constants(theorem.free.bit_length()))
                return self.challenge(frozen, steps[1:])
            if not goals or sum([goal.size for goal in goals]) > _MOST_SYMBOLS:
                rules = []
                break
            rules = self.rules_for(goals[0])
            if len(rules) != 1:
                break
            steps.append(rules[0])
            theorem, goals = self.applied(rules.pop(), theorem, goals)
        return Turn(self, player, theorem, goals, steps, rules, construction)

    def applied(self, rule: Rule, theorem: Term, goals: list[Term]) -> tuple[Term, list[Term]]:
        if not rule.heads:
            return rule.body[0], rule.body
        unifier = self.unifier
        unifier.unify(goals[0], rule.heads[0])
        renaming: dict[int, Term] = {}
        known: dict[int, Term] = {}
        theorem = unifier.image(theorem, 0, renaming, known)
        new = [unifier.image(atom, 1, renaming, known) for atom in rule.body]
        return theorem, new + [unifier.image(goal, 0, renaming, known) for goal in goals[1:]]


@final
class Turn(Position):
    """`steps` are this player's rules so far, and `construction` the constructor's whole proof."""

    def __init__(
        self,
        logic: Logic,
        player: int,
        theorem: Term,
        goals: list[Term],
        steps: list[Rule],
        rules: list[Rule],
        construction: list[Rule],
    ) -> None:
        super().__init__(player, len(rules))
        self.logic = logic
        self.theorem = theorem
        self.goals = goals
        self.steps = steps
        self.rules = rules
        self.construction = construction
        self.estimate = 0.0
        self.policy: list[float] = []

    def is_proved(self) -> bool:
        return self.player == PROVER and not self.goals

    def after(self, move: int) -> Turn:
        rule = self.rules[move]
        theorem, goals = self.logic.applied(rule, self.theorem, self.goals)
        steps = [*self.steps, rule]
        return self.logic.settled(self.player, theorem, goals, steps, self.construction)

    def value(self) -> float:
        if self.rules:
            return self.estimate
        return 1.0 if self.player == PROVER and self.goals else -1.0

    def priors(self) -> list[float]:
        return list(self.policy)
