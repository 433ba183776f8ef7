"""Choose a schedule: run candidate strategies on pools, then cover the problems greedily.

    python experiments/cover.py POOL... --strategies a.json b.json --out runs/cover.jsonl

Each pick is the strategy and budget that solves the most new problems for its ticks. The runs are
kept in `--out`, so adding a strategy costs only its own. `--unsolved` lists what is left, as the
pool to tune the next strategy on.
"""

import argparse
import gc
import json
from pathlib import Path

from trials import load, ticks_to_solve

from instgen.bench.problems import find_problems
from instgen.journal import Journal
from instgen.search.strategy import Strategy

START_UP_TICKS = 3e5

Solved = dict[str, dict[str, int]]  # ticks, by strategy and problem


def measure(pool: list[Path], options: argparse.Namespace) -> Solved:
    strategies = {it.stem: Strategy(**json.loads(it.read_text())) for it in options.strategies}
    journal = Journal(options.out, "instgen-trials", 1)
    with journal.appending() as append:
        runs = {(it["strategy"], it["problem"]): it["ticks"] for it in journal.records()}
        for problem in pool:
            missing = [name for name in strategies if (name, str(problem)) not in runs]
            task = load(problem, options.model) if missing else None
            for name in missing:
                ticks = ticks_to_solve(task, strategies[name], options.ticks)
                runs[name, str(problem)] = ticks
                append({"strategy": name, "problem": str(problem), "ticks": ticks})
            if missing:
                gc.collect()
    return {
        name: {str(it): runs[name, str(it)] for it in pool if runs[name, str(it)]}
        for name in strategies
    }


def cover(solved: Solved) -> set[str]:
    covered: set[str] = set()
    spent = dict.fromkeys(solved, 0)
    while True:
        offers = []
        for name, runs in solved.items():
            times = sorted(ticks for problem, ticks in runs.items() if problem not in covered)
            for gained, ticks in enumerate(times, 1):
                offers.append((gained / (ticks - spent[name] + START_UP_TICKS), name, ticks))
        if not offers:
            return covered
        _, name, spent[name] = max(offers)
        covered |= {problem for problem, ticks in solved[name].items() if ticks <= spent[name]}
        print(f"{name} for {spent[name]:.2g} ticks: {len(covered)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pools", type=Path, nargs="+")
    parser.add_argument("--strategies", type=Path, nargs="+", required=True)
    parser.add_argument("--ticks", type=float, default=4e6)
    parser.add_argument("--model")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--unsolved", type=Path)
    options = parser.parse_args()
    pool = [problem for source in options.pools for problem in find_problems(source)]
    gc.disable()
    solved = measure(pool, options)
    covered = cover(solved)
    print(f"of {len(pool)}, alone:", {name: len(runs) for name, runs in solved.items()})
    if options.unsolved:
        options.unsolved.write_text("".join(f"{it}\n" for it in pool if str(it) not in covered))


if __name__ == "__main__":
    main()
