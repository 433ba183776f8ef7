"""Tune one strategy's numbers on a pool of problems, by an evolution strategy.

    python experiments/tune.py POOL... --start '{"batch": 30}' --ticks 2e6 --seconds 300

Each visit to a problem tries opposite perturbations and moves towards the quicker proof. Problems
on which they differ are visited more. For a strategy that complements others, make the pool a list
of what those leave unsolved (see cover.py). The result is printed as JSON.
"""

import argparse
import gc
import json
import random
import time
from dataclasses import asdict
from math import log2
from pathlib import Path

from trials import load, ticks_to_solve

from instgen.bench.problems import find_problems
from instgen.search.preferences import Preferences
from instgen.search.strategy import Strategy
from instgen.search.variation import SIGNED, Settings, moved, weights_of

SPREAD = 0.55
RATE = 0.011


def reward(ticks: float | None, budget: float) -> float:
    return 0.0 if ticks is None else 1 + 0.2 * min(log2(budget / min(ticks, budget)), 4)


def matters(strategy: Settings, name: str) -> bool:
    if isinstance(strategy, Preferences):
        return name.startswith(SIGNED) or getattr(strategy, name) > 0
    about_advice = name.endswith(("surprise", "choice", "doubt")) or name.startswith("seed")
    return getattr(strategy, name) > 0 and (strategy.advice_round > 0 or not about_advice)


def tune(start: Settings, pool: list[Path], options: argparse.Namespace) -> Settings:
    chance = random.Random(options.seed)
    position = {name: 0.0 for name in weights_of(start) if matters(start, name)}
    average = dict(position)
    interest = dict.fromkeys(pool, 0.5)
    end, steps = time.process_time() + options.seconds, 0
    while time.process_time() < end:
        (problem,) = chance.choices(pool, [0.01 + it for it in interest.values()])
        task = load(problem, options.model)
        for _ in range(options.pairs):
            nudge = {name: chance.gauss(0, 1) for name in position}
            rewards = []
            for sign in (SPREAD, -SPREAD):
                strategy = moved(start, {it: position[it] + sign * nudge[it] for it in position})
                rewards.append(reward(ticks_to_solve(task, strategy, options.ticks), options.ticks))
            gain = rewards[0] - rewards[1]
            interest[problem] = 0.5 * interest[problem] + 0.5 * abs(gain)
            steps += 1
            for name in position:
                position[name] += RATE * (gain * nudge[name] - 0.01 * position[name])
                average[name] += (position[name] - average[name]) * min(1, 6 / steps)
            if gain == 0 and interest[problem] < 0.3:
                interest[problem] /= 3
                break
        gc.collect()
    return moved(start, average)


def short(value: float) -> float:
    return type(value)(float(f"{value:.2g}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pools", type=Path, nargs="+")
    parser.add_argument("--start", type=json.loads, default={})
    parser.add_argument("--ticks", type=float, default=2e6)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--pairs", type=int, default=3, help="of perturbations in a visit")
    parser.add_argument("--superposition", action="store_true", help="tune its preferences")
    parser.add_argument("--model")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pool = [problem for source in options.pools for problem in find_problems(source)]
    gc.disable()
    kind = Preferences if options.superposition else Strategy
    tuned = asdict(tune(kind(**options.start), list(dict.fromkeys(pool)), options))
    changed = {name: short(it) for name, it in tuned.items() if it != getattr(kind(), name)}
    print(json.dumps(changed))


if __name__ == "__main__":
    main()
