"""Speed, memory and limits. Run it on an idle machine.

python experiments/speed.py PROBLEMS
"""

import gc
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from trials import load

from gnn2rnn.backend import Wiring
from instgen import load_model, prove
from instgen.bench.compare import bench
from instgen.bench.problems import find_problems
from instgen.clausify.clausifier import clausify
from instgen.learning.encoding import Encoding
from instgen.learning.levels import State, options_of
from instgen.logic.clock import resident_megabytes
from instgen.logic.effort import Effort
from instgen.search.runtime import proving_runtime
from instgen.tptp.reader import read_problem

ROOT = Path(__file__).parents[1]
HARD = [ROOT / f"tests/cases/{it}.p" for it in ("sat-call-uninterruptible", "model-size-bound")]
# Through a small process in between, since a child inherits its parent's peak.
MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:])
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
READY = "import instgen; instgen.load_model().guesser()"


def timed(work, *arguments, **options):
    start = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - start, result


def in_python(file: Path, limit: float) -> float:
    gc.collect()
    return timed(prove, file, time_limit=limit)[0]


def command(*arguments: object) -> tuple[float, float]:
    """The seconds and peak megabytes of a fresh interpreter."""
    words = [sys.executable, "-c", MEASURE, sys.executable, *map(str, arguments)]
    seconds, kilobytes = subprocess.check_output(words).split()[-2:]
    return float(seconds), int(kilobytes) / 1024


def encode(task) -> None:
    clauses = task.selected()
    state = State(options_of(task.signature, clauses, True, []), clauses, True, [])
    graph = Encoding(state, Effort()).graph
    load_model().guesser().network.encode(graph, Wiring(graph))


def large_file(problems: list[Path], megabytes: int, path: Path) -> Path:
    """The problems' formulas again and again, each time with other symbols."""
    text = "".join(it.read_text() for it in problems).replace("conjecture", "axiom")
    with path.open("w") as file:
        for copy in range(1 + megabytes * 10**6 // len(text)):
            for line in re.sub(r"\b([a-z]\d+_)", rf"\g<1>{copy}", text).splitlines(True):
                if file.tell() < megabytes * 10**6:
                    file.write(line)
    return path


def overhead(problems: list[Path]) -> None:
    """Of the runner, on a prover that does nothing: the time that a worker spends on a problem."""
    from distributed import LocalCluster

    provers = {str(number): "true {}" for number in range(10)}
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        for name, workers in {"local": 2, "Dask": cluster.scheduler_address}.items():
            seconds, runs = timed(bench, problems, provers, 5, workers)
            print(f"overhead, {name}: {2000 * seconds / len(runs):.1f} ms a problem")


def main() -> None:
    problems = find_problems(Path(sys.argv[1]))
    for _ in range(2):
        for _ in range(10_000):
            prove(ROOT / "data/examples/subset-transitive.p")
        print(f"resident after 10,000 more calls: {resident_megabytes():.1f} MB")
    print(f"model ready: {median(command('-c', READY)[0] for _ in range(5)):.2f} s")
    for file in HARD:
        seconds, peak = command("-m", "instgen", "prove", file, "--time-limit", 5)
        api = in_python(file, 5)
        print(f"{file.stem}, 5 s: command {seconds:.2f} s, {peak:.0f} MB; Python {api:.2f} s")
    runs = [timed(prove, it, time_limit=0.5, model=None) for it in problems]
    solved = [seconds for seconds, result in runs if result.status == "Theorem"]
    print(f"from Python: median {1000 * median(solved):.1f} ms on {len(solved)} solved")
    print(f"encoding: median {1000 * median(timed(encode, load(it))[0] for it in problems):.1f} ms")
    with tempfile.TemporaryDirectory() as folder:
        for megabytes in (1, 10, 50):
            file = large_file(problems, megabytes, Path(folder, "large.p"))
            with proving_runtime():
                seconds = timed(lambda path: len(clausify(read_problem(path))), str(file))[0]
            print(f"reading and clausifying {megabytes} MB: {megabytes / seconds:.1f} MB/s")
        for limit in (1, 5):
            seconds, peak = command("-m", "instgen", "prove", file, "--time-limit", limit)
            api = in_python(file, limit)
            print(f"50 MB, {limit} s: command {seconds:.2f} s, {peak:.0f} MB; Python {api:.2f} s")
    gc.collect()
    overhead(problems)


if __name__ == "__main__":
    main()
