"""Instances by matching against the model, modulo congruence.

    C(X)   gives   C(t)   where the model holds a trigger of C at t, and no literal of C(t)

One branch-and-bound matcher serves three sources, which differ in their triggers: conflicting and
propagating instances (Reynolds, Tinelli and de Moura), E-matching, and enumeration by term age.
"""

from math import log2
from typing import Final, final

from mypy_extensions import i64

from instgen.ground.model import Model
from instgen.ground.nodes import Node
from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import EQUALS, variable
from instgen.search.guidance import Advice
from instgen.search.plans import ENUMERATE, EVALUATE, SCAN, Operation, Plan
from instgen.search.queue import UNBOUNDED, Candidate, Queue, Rule
from instgen.search.source import Source
from instgen.search.strategy import Strategy
from instgen.search.triggers import (
    conflict_triggers,
    enumeration_triggers,
    matching_triggers,
    patterns_of,
)

CONFLICTS: Final = "conflicts"
TRIGGERS: Final = "triggers"
ENUMERATION: Final = "enumeration"

_IDENTITY_MASK: Final = (1 << 41) - 1
_MISSING: Final = Node(variable(0), [], -1)  # stands for a term that does not exist yet


@final
class PlanCache:
    """Plans depend on the clause alone, so all searches of a problem share them."""

    def __init__(self) -> None:
        self._plans: dict[tuple[str, Clause], list[Plan]] = {}

    def plans(self, source: str, clause: Clause, effort: Effort) -> list[Plan]:
        if (source, clause) not in self._plans:
            patterns = patterns_of(clause, effort)
            if source == CONFLICTS:
                triggers = conflict_triggers(clause, patterns)
            elif source == TRIGGERS:
                triggers = matching_triggers(clause, patterns)
            else:
                triggers = enumeration_triggers(clause, patterns)
            self._plans[source, clause] = [Plan(clause, trigger, effort) for trigger in triggers]
        return self._plans[source, clause]


@final
class _Turn:
    """A plan in one search. A costly plan rests between runs, so that it cannot take all the time
    (like the back-off scheduler of egg)."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.rests_until = 0.0  # ticks


@final
class Matching(Source):
    def __init__(
        self,
        name: str,
        rules: list[Rule],
        cache: PlanCache,
        strategy: Strategy,
        model: Model,
        queue: Queue,
        advice: Advice,
    ) -> None:
        self.name = name
        self.rules = rules
        self.cache = cache
        self.strategy = strategy
        self.model = model
        self.queue = queue
        self.turns: list[list[_Turn] | None] = [None] * len(rules)
        self.any_rested = False
        self.offers = 0
        self.strict = strict = name == CONFLICTS
        self.per_new_term = UNBOUNDED if strict else strategy.per_new_term
        self.further_open = UNBOUNDED if strict else strategy.further_open
        self.per_generation = strategy.per_generation
        self.per_generation_sum = strategy.per_generation_sum
        self.registers: list[Node] = []
        self.scratch: list[Node] = []
        self.steps = 0
        self.most_steps = strategy.conflict_steps if strict else strategy.trigger_steps
        self.rule = rules[0]
        self.matched: list[int] = []
        self.advice = advice
        self.table: list[float] | None = None
        self.per_choice = strategy.per_choice * (strategy.conflict_discount if strict else 1.0)
        self.dearest_choice = strategy.dearest_choice

    def propose(self, model: Model, queue: Queue) -> None:
        self.any_rested = False
        if queue.has_conflict:
            return
        model.refresh()
        strategy, effort = self.strategy, model.solver.effort
        enumerates = self.name == ENUMERATION
        least = strategy.per_enumerated if enumerates else 0.0
        for position, rule in enumerate(self.rules):
            usage = strategy.per_use * log2(1.0 + len(rule.instances))
            base = rule.cost + usage
            if self.strict:
                base = strategy.conflict_discount * (rule.cost + strategy.conflict_usage * usage)
            elif not rule.instances:
                base -= strategy.novelty
            if base + least >= queue.bound:
                continue
            turns = self.turns[position]
            if turns is None:
                plans = self.cache.plans(self.name, rule.clause, effort)
                turns = self.turns[position] = [_Turn(plan) for plan in plans]
            self.rule, self.table = rule, self.advice.tables.get(rule.clause)
            for turn in turns:
                plan = turn.plan
                cost = base + strategy.per_enumerated * plan.enumerated
                if enumerates:
                    cost += 0.0 if plan.scans else strategy.blind
                elif not self.strict:
                    cost += strategy.per_join * plan.joins + strategy.per_subterm * plan.subterms
                    cost += strategy.per_extra_join * (plan.joins - turns[0].plan.joins)
                effort.spend(3)
                if cost < queue.bound and self._can_match(plan):
                    if turn.rests_until <= effort.ticks or queue.is_starved:
                        self._take_turn(turn, cost)
                    else:
                        self.any_rested = True

    def has_backlog(self) -> bool:
        return self.any_rested

    def _take_turn(self, turn: _Turn, cost: float) -> None:
        plan, effort = turn.plan, self.model.solver.effort
        while len(self.registers) < len(plan.registers):
            self.registers.append(_MISSING)
        self.matched = plan.matched
        self.steps = self.offers = 0
        self._run(plan.start, cost, 0.0, 0, 0)
        effort.spend(self.steps)
        rest = self.strategy.rest if self.offers else self.strategy.barren_rest
        turn.rests_until = effort.ticks + rest * self.steps

    def _can_match(self, plan: Plan) -> bool:
        for scan in plan.scans:
            if not self.model.headed_by(scan.symbol, scan.value):
                return False
        return True

    def _run(
        self, operation: Operation | None, cost: float, age: float, opened: int, new: int
    ) -> None:
        """`cost` so far includes `age`, the generation of the youngest node matched."""
        registers, model = self.registers, self.model
        while cost < self.queue.bound:
            if operation is None:
                self._offer(cost, age, opened, new)
                return
            self.steps += 3
            if operation.code == SCAN or operation.code == ENUMERATE:
                self._branch(operation, cost, age, opened, new)
                return
            if operation.code == EVALUATE:
                value = self._evaluate(operation)
                if value == -operation.value:
                    return
                if value == 0:
                    cost += self.further_open if opened else self.strategy.first_open
                    cost += self.strategy.open_negative if operation.value > 0 else 0.0
                    cost += self.strategy.open_equation if operation.symbol.kind == EQUALS else 0.0
                    opened += 1
            else:
                node = registers[operation.target] = self._find(operation)
                if not model.contains(node):
                    cost += self.per_new_term
                    new += 1
            operation = operation.following

    def _find(self, operation: Operation) -> Node:
        args = self.scratch
        while len(args) > len(operation.args):
            args.pop()
        for position, register in enumerate(operation.args):
            node = self.registers[register]
            if node is _MISSING:
                return _MISSING
            if position < len(args):
                args[position] = node
            else:
                args.append(node)
        found = self.model.congruence.find(operation.symbol, args)
        return _MISSING if found is None else found

    def _evaluate(self, operation: Operation) -> int:
        if operation.symbol.kind != EQUALS:
            return self.model.value(self._find(operation))
        left, right = self.registers[operation.args[0]], self.registers[operation.args[1]]
        return 0 if left is _MISSING else self.model.equality_value(left, right)

    def _branch(self, operation: Operation, cost: float, age: float, opened: int, new: int) -> None:
        registers = self.registers
        confined = registers[operation.target]
        for node in self._choices(operation):
            self.steps += 1
            if self.steps > self.most_steps:
                break
            if operation.code == SCAN:
                if node.symbol is not operation.symbol or node.chosen_value != operation.value:
                    continue
                if operation.nested and node.root is not confined.root:
                    continue
            older = max(age, node.age)
            raised = cost + self.per_generation * (older - age) + self.per_generation_sum * node.age
            if raised >= self.queue.bound:
                continue
            registers[operation.target] = node
            if self._bind(operation, node.args):
                self._run(operation.following, raised + self._toll(operation), older, opened, new)
            if operation.symbol.kind == EQUALS and self._bind(operation, node.args[::-1]):
                self._run(operation.following, raised + self._toll(operation), older, opened, new)
        registers[operation.target] = confined

    def _toll(self, operation: Operation) -> float:
        """What the advice charges for the values that the operation has just bound."""
        table, toll = self.table, 0.0
        if table is not None:
            for register in operation.binds:
                node = self.registers[register]
                if node.option < 0:
                    node.option = self.advice.column(node.term)
                surprise = table[register * self.advice.width + node.option]
                toll += surprise if surprise < self.dearest_choice else self.dearest_choice
        return self.per_choice * toll

    def _choices(self, operation: Operation) -> list[Node]:
        """The shortest list that holds every match."""
        model = self.model
        if operation.code == ENUMERATE:
            return model.classes
        nodes = model.headed_by(operation.symbol, operation.value)
        if operation.nested:
            members = self.registers[operation.target].root.members
            nodes = members if len(members) < len(nodes) else nodes
        for register in operation.anchors:
            anchor = self.registers[register]
            if not model.contains(anchor):
                return []
            if len(anchor.root.uses) < len(nodes) and operation.symbol.kind != EQUALS:
                nodes = anchor.root.uses
        return nodes

    def _bind(self, operation: Operation, args: list[Node]) -> bool:
        for position, register in enumerate(operation.args):
            if not operation.compares[position]:
                self.registers[register] = args[position]
            elif self.registers[register].root is not args[position].root:
                return False
        return True

    def _offer(self, cost: float, age: float, opened: int, new: int) -> None:
        rule, registers = self.rule, self.registers
        near_goal = rule.clause.goal
        for register in self.matched:
            near_goal = near_goal or registers[register].near_goal
        if not near_goal:
            cost += self.strategy.off_goal
        identity: i64 = rule.number
        for number in range(rule.clause.variable_count):
            identity = (identity * 1_000_003 + registers[number].root.number) & _IDENTITY_MASK
            cost += self.strategy.per_size * registers[number].term.size
        self.steps += 5
        if cost >= self.queue.bound or not self.queue.is_best_offer(identity, cost):
            return
        self.steps += 40
        self.offers += 1
        terms = [registers[number].term for number in range(rule.clause.variable_count)]
        candidate = Candidate(rule, tuple(terms), self.name)
        candidate.cost, candidate.generation, candidate.near_goal = cost, age, near_goal
        candidate.open_literals, candidate.new_terms = opened, new
        candidate.support = [registers[register] for register in self.matched]
        self.queue.offer(candidate)
        if opened == 0 and self.strict and self.strategy.conflicts_first:
            self.queue.has_conflict = True
