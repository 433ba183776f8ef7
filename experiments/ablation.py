"""What each part of the search is worth: the schedule with one thing changed in every slot.

    python experiments/ablation.py SET... --ticks 1e7 [--model PATH] [--only NAME...]

It counts in ticks, so a busy machine does not matter. With a model it runs the guided slots alone,
and also compares their instances with the unguided schedule's on the problems that both solve.
"""

import argparse
import gc
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean
from time import monotonic

from trials import load

from instgen import UserError
from instgen.bench.problems import find_problems
from instgen.search.runtime import deep_recursion
from instgen.search.schedule import Schedule, run
from instgen.search.slots import DEFAULT_SLOTS, GUIDED_SLOTS, INST_GEN, Slot

UNGUIDED = {
    "everything": {},
    "no conflict source": {"conflicts": False},
    "no trigger source": {"triggers": False},
    "no enumeration": {"enumeration": False},
    "no Inst-Gen": {},
    "Inst-Gen alone": {},
    "no model finder": {},
    "no superposition": {},
    "no resting triggers": {"rest": 0.0, "barren_rest": 0.0},
    "no axiom selection": {"most_formulas": 10**9, "per_distance": 0.0},
    "selection by steps only": {"by_overlap": False},
    "pure clauses kept": {"drop_pure": False},
    "subsumed clauses kept": {"drop_subsumed": False},
    "no miniscoping": {},
    "X != t kept": {},
}
GUIDED = {
    "default schedule": {},
    "guided engine": {},
    "guided": {},
    "no clause ranking": {"per_surprise": 0.0, "per_doubt": 0.0},
    "no value ranking": {"per_choice": 0.0},
    "no seeds": {"seed_surprise": 0.0},
    "no scouting": {"scouted": 0},
    "no advice at all": {"advice_round": 0},
    "one round of advice": {"advice_round": 1},
}
CLAUSIFICATION = {
    "no miniscoping": {"miniscope": False},
    "X != t kept": {"resolve_equalities": False},
}


def slots_of(name: str) -> list[Slot]:
    if name == "default schedule":
        return DEFAULT_SLOTS
    if name == "guided engine":
        return GUIDED_SLOTS
    if name == "Inst-Gen alone":
        return [Slot(10**6, INST_GEN)]
    slots = []
    for slot in DEFAULT_SLOTS:
        if slot.preferences and name == "no superposition":
            continue
        if slot.strategy is None or slot.strategy.complete:
            if name in UNGUIDED and name != ("no Inst-Gen" if slot.strategy else "no model finder"):
                slots.append(slot)
        elif (slot.strategy.advice_round > 0) == (name in GUIDED):
            slots.append(
                replace(slot, strategy=replace(slot.strategy, **(UNGUIDED | GUIDED)[name]))
            )
    return slots


def instances_to_solve(
    problem: Path, names: list[str], options: argparse.Namespace
) -> dict[str, int]:
    solved, tasks = {}, {}
    for name in names:
        key = name if name in CLAUSIFICATION else None
        with suppress(TimeoutError, UserError), deep_recursion():
            if key not in tasks:
                tasks[key] = load(problem, options.model, **CLAUSIFICATION.get(name, {}))
            task = tasks[key]
            task.effort.deadline = monotonic() + 3 + options.ticks * 1e-7
            schedule = Schedule(task, slots_of(name), 0)
            if run(schedule, task.effort, options.ticks):
                solved[name] = max(schedule.instance_count, 1)
    gc.collect()
    return solved


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--ticks", type=float, default=1e7)
    parser.add_argument("--model")
    parser.add_argument("--only", nargs="+")
    options = parser.parse_args()
    names = options.only or (["everything", *GUIDED] if options.model else list(UNGUIDED))
    gc.disable()
    for source in options.sets:
        results = [instances_to_solve(it, names, options) for it in find_problems(source)]
        print(f"{source}: {len(results)} problems")
        for name in names:
            ratios = [it[name] / it[names[0]] for it in results if name in it and names[0] in it]
            solved = sum(name in it for it in results)
            print(f"  {name}: {solved}, instances x{geometric_mean(ratios or [1]):.2f}", flush=True)


if __name__ == "__main__":
    main()
