"""The instantiation loop: solve the ground abstraction, then add instances against its model."""

from typing import Final, final

from instgen.ground.model import Model
from instgen.ground.solver import GroundSolver
from instgen.logic.clauses import Clause, Instance, some_constant
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.engine import Answer, Engine, Saturation
from instgen.search.equality import equality_axioms
from instgen.search.guidance import Advice
from instgen.search.matching import CONFLICTS, ENUMERATION, TRIGGERS, Matching, PlanCache
from instgen.search.queue import Candidate, Queue, Rule, Scorer
from instgen.search.refute import certificate_of
from instgen.search.source import Source, SourceMaker
from instgen.search.strategy import Strategy
from instgen.search.unification import Unification

_INPUT: Final = "input"


@final
class InstantiationLoop(Engine):
    """`costs` holds the clauses to use, with what each adds to the cost of its instances."""

    def __init__(
        self,
        signature: Signature,
        costs: dict[Clause, float],
        strategy: Strategy,
        effort: Effort,
        plans: PlanCache,
        advice: Advice,
        scorer: Scorer | None = None,
    ) -> None:
        super().__init__()
        clauses = sorted(costs, key=lambda clause: (not clause.goal, costs[clause]))
        self.strategy = strategy
        self.solver = GroundSolver(signature, effort)
        self.model = Model(self.solver, strategy.dormancy)
        self.queue = Queue(strategy, scorer)
        self.filler = some_constant(signature, clauses)
        self.added: list[Instance] = []
        if strategy.complete:
            clauses += equality_axioms(signature, clauses, effort)
        self.rules = {it: Rule(it, costs.get(it, 1.0), at) for at, it in enumerate(clauses)}
        self.sources = self._sources(plans, advice)
        for clause, rule in self.rules.items():
            if strategy.unification or clause.variable_count == 0:
                self._add_input(rule)

    def add_source(self, make: SourceMaker) -> None:
        self.sources.append(make(list(self.rules.values())))

    def seed(self, guesses: list[Instance]) -> None:
        for guess in guesses:
            rule = self.rules.get(guess.clause)
            if rule is not None:
                candidate = Candidate(rule, guess.terms, guess.source)
                candidate.near_goal = True
                self._add(candidate, self.strategy.seed_generation)

    def first_instances(self, most: int, rounds: int) -> list[Instance]:
        """Search for a few rounds and return the first ground instances of non-ground clauses."""
        start = len(self.added)
        for _ in range(rounds):
            if len(self.added) - start >= most or self.step() is not None:
                break
        return [it for it in self.added[start:] if it.variable_count() == 0][:most]

    def step(self) -> Answer | None:
        satisfiable = self.solver.step()
        if satisfiable is None:
            return None
        if not satisfiable:
            return certificate_of(self.solver, self.added, self.filler)
        for source in self.sources:
            source.propose(self.model, self.queue)
        before = len(self.added)
        strategy = self.strategy
        for candidate in self.queue.take(before):
            step = strategy.generation_step + strategy.inherited_cost * candidate.rule.cost
            step += strategy.inherited_open * max(candidate.open_literals - 1, 0)
            step *= 1.0 if candidate.new_terms > 0 else strategy.step_without_terms
            self._add(candidate, candidate.generation + step)
        self.queue.is_starved = len(self.added) == before
        if len(self.added) > before or any(source.has_backlog() for source in self.sources):
            return None
        if strategy.complete:
            return Saturation(self.added)
        # Nothing matches, perhaps for want of any ground term: the abstractions bring some.
        for rule in self.rules.values():
            self._add_input(rule)
        self.exhausted = len(self.added) == before
        return None

    def _sources(self, plans: PlanCache, advice: Advice) -> list[Source]:
        strategy = self.strategy
        rules = [rule for rule in self.rules.values() if rule.clause.variable_count > 0]
        wanted = {
            CONFLICTS: strategy.conflicts,
            TRIGGERS: strategy.triggers,
            ENUMERATION: strategy.enumeration,
        }
        sources: list[Source] = [
            Matching(name, rules, plans, strategy, self.model, self.queue, advice)
            for name in wanted
            if wanted[name] and rules
        ]
        if strategy.unification or strategy.complete:
            sources.append(Unification(self.solver))
        return sources

    def _add_input(self, rule: Rule) -> None:
        candidate = Candidate(rule, rule.clause.itself().terms, _INPUT)
        generation = self.strategy.axiom_generation * rule.cost
        self._add(candidate, generation + (2.0 if rule.clause.variable_count > 0 else 0.0))

    def _add(self, candidate: Candidate, generation: float) -> None:
        instance = candidate.instance
        if instance.terms in candidate.rule.instances:
            return
        candidate.rule.instances.add(instance.terms)
        self.solver.effort.spend(100 + 30 * len(instance.clause.literals))
        literals = instance.filled(self.filler).literals()
        abstraction = self.solver.add(literals, generation, candidate.near_goal)
        abstraction.support = candidate.support
        self.added.append(instance)
        self.instance_count += instance.source != _INPUT
        for source in self.sources:
            source.notice(candidate, abstraction)
