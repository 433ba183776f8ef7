"""Theorems of the game as TPTP problems with checked proofs."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from instgen.clausify.clausifier import clausify
from instgen.journal import Record, require_unused
from instgen.learning.corpus import corpus_journal, proof_record
from instgen.logic.clauses import Instance, some_constant
from instgen.logic.effort import Effort
from instgen.logic.terms import Term
from instgen.logic.unification import Unifier
from instgen.proof.checker import CheckError
from instgen.search.refute import refute
from instgen.search.runtime import deep_recursion
from instgen.search.verdict import checked_result
from instgen.selfplay.game import Logic, Rule
from instgen.selfplay.logics import read_goals, read_logic
from instgen.selfplay.network import Judge, load_player
from instgen.selfplay.playing import construct, prove_greedily
from instgen.tptp.reader import parse_problem
from instgen.tptp.writer import show

MOST_MOVES = 200
_MOST_MOVES_TO_CONSTRUCT = 50
_TRIES_AT_ONCE = 128
_BARREN_BATCHES = 5  # in a row, after which the constructor has nothing new to offer


class Certified:
    """The rules as axioms and the theorem as the conjecture, with the proof that `steps` give."""

    def __init__(self, logic: Logic, theorem: Term, steps: list[Rule], file: str) -> None:
        self.text = f"{logic.text}fof(theorem, conjecture, {show(theorem)}).\n"
        self.problem = parse_problem(self.text, file)
        self.clauses = goal, *axioms = clausify(self.problem)
        own = dict(zip([rule for rule in logic.rules if rule.heads], axioms, strict=True))
        unifier, free = Unifier(Effort()), 0
        goals, used = [(goal.literals[0].atom, 0)], [(goal, 0)]
        for step in steps:
            rule = Rule(own[step], step.number)
            unifier.extend(*goals.pop(), rule.heads[0], free)
            goals += [(atom, free) for atom in reversed(rule.body)]
            used.append((rule.clause, free))
            free += 2 * rule.clause.variable_count
        instances = [Instance(it, unifier.images(it.variable_count, at), "game") for it, at in used]
        signature = self.problem.signature
        certificate = refute(signature, instances, some_constant(signature, self.clauses), Effort())
        if certificate is None:
            raise CheckError(f"a bug: the game's steps do not prove {show(theorem)}")
        self.certificate = certificate
        self.result = checked_result(self.problem, certificate, Effort(), True)

    def record(self) -> Record:
        return proof_record(self.problem.signature, self.clauses, self.certificate, "constructed")


@dataclass(frozen=True)
class Evaluation:
    proved: list[str]
    failed: list[str]


def evaluate(
    rules_file: Path, goals_file: Path, model: Path | None, moves: int = MOST_MOVES, seed: int = 0
) -> Evaluation:
    """Which goals the policy proves with no search. Without a model, `seed` draws weights."""
    with deep_recursion():
        logic = read_logic(rules_file)
        goals, judge = read_goals(goals_file, logic), Judge(load_player(model, logic, seed))
        evaluation = Evaluation([], [])
        turns = prove_greedily(logic, judge, [goal for _, goal in goals], moves)
        for (name, goal), turn in zip(goals, turns, strict=True):
            if turn.is_proved():
                Certified(logic, goal, turn.steps, name)  # raises unless the checker agrees
            (evaluation.proved if turn.is_proved() else evaluation.failed).append(name)
    return evaluation


def export(rules_file: Path, model: Path | None, folder: Path, count: int, seed: int = 0) -> int:
    """Write up to `count` different theorems to a new folder, as `tN.p` and `tN.proof`, and their
    proofs to `constructed.corpus` there. Returns how many."""
    logic, random = read_logic(rules_file), Random(seed)
    judge = Judge(load_player(model, logic, seed))
    require_unused(folder)
    seen: set[Term] = set()
    barren = 0
    with deep_recursion(), corpus_journal(folder / "constructed.corpus").appending() as append:
        while len(seen) < count and barren < _BARREN_BATCHES:
            barren += 1
            for turn in construct(logic, judge, _TRIES_AT_ONCE, _MOST_MOVES_TO_CONSTRUCT, random):
                if turn.theorem not in seen and len(seen) < count:
                    seen.add(turn.theorem)
                    barren, file = 0, folder / f"t{len(seen)}.p"
                    theorem = Certified(logic, turn.theorem, turn.construction, file.name)
                    file.write_text(theorem.text, "utf-8")
                    file.with_suffix(".proof").write_text(theorem.result.szs(), "utf-8")
                    append({"name": file.stem, "file": str(file.resolve()), **theorem.record()})
    return len(seen)
