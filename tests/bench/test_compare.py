import json
import os
import shlex
import sys

from support import EXAMPLES

from instgen.bench.compare import bench, scores
from instgen.bench.workers import run_jobs


def python(code):
    return f"{shlex.quote(sys.executable)} -c {shlex.quote(code)} {{}}"


def test_provers_are_counted_side_by_side(instgen, tmp_path):
    (tmp_path / "a b; $(c).p").write_text((EXAMPLES / "drinker.p").read_text())
    provers = {
        "liar": python("print('% SZS status Satisfiable')"),
        "mute": python("pass"),
    }
    options = [part for name, it in provers.items() for part in ("--prover", f"{name}={it}")]
    _, output, _ = instgen(
        "bench", tmp_path, "--prover", "instgen", *options, "--json", "--time-limit", 30
    )
    table = json.loads(output)[str(tmp_path)]
    counts = {
        name: [it[key] for key in ("proved", "wrong", "no_status")] for name, it in table.items()
    }
    assert counts == {"instgen": [1, 0, 0], "liar": [0, 1, 0], "mute": [0, 0, 1]}


def test_an_answer_after_the_limit_does_not_count():
    late = python("import time; time.sleep(60); print('SZS status Theorem')")
    (run,) = bench([EXAMPLES / "drinker.p"], {"late": late}, time_limit=0.2)
    assert run.status == "Timeout"


def test_finished_runs_are_not_repeated(tmp_path):
    tally = tmp_path / "tally"
    command = python(f"open({str(tally)!r}, 'a').write('x'); print('SZS status Theorem')")
    bench([EXAMPLES / "drinker.p"], {"p": command}, 30, out=tmp_path / "out")
    bench([EXAMPLES / "drinker.p"], {"p": command}, 30, out=tmp_path / "out")
    runs = bench(
        [EXAMPLES / "drinker.p", EXAMPLES / "group-inverse.p"],
        {"p": command},
        30,
        out=tmp_path / "out",
    )
    assert tally.read_text() == "xx"
    assert [row["p"].proved for row in scores(runs).values()] == [1, 1]


def test_a_crash_costs_one_job():
    jobs = ["1", "__import__('os')._exit(1)", "2", "__import__('os').getppid()"]
    assert dict(run_jobs(eval, jobs, 4, 2, "")) == dict(
        zip(jobs, [1, None, 2, os.getpid()], strict=True)
    )
