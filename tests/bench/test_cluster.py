"""On a real Dask scheduler with two worker processes."""

import os
import shutil
import signal
import time

import pytest
from distributed import LocalCluster
from support import SETS

from instgen.bench.commands import Attempt, packed, run_command
from instgen.bench.compare import bench
from instgen.bench.workers import run_jobs
from instgen.learning.building import build_corpus
from instgen.learning.corpus import Corpus


@pytest.fixture(scope="module")
def cluster():
    shape = {"n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**shape, host="127.0.0.1", dashboard_address=None) as started:
        yield started


def test_a_cluster_builds_the_same_corpus(cluster, problems, corpus, model, tmp_path):
    built = build_corpus([problems], tmp_path / "out", 20, cluster.scheduler_address, model)
    assert sorted(built.names) == sorted(Corpus([corpus]).names)
    runs = bench([problems / "t0_sets.p"], {"p": "instgen prove {}"}, 30, cluster.scheduler_address)
    assert [run.status for run in runs] == ["Theorem"]


def test_killing_a_worker_loses_no_job(cluster):
    outcomes = run_jobs(time.sleep, [0.05] * 30, 30, cluster.scheduler_address, "")
    next(outcomes)
    os.kill(cluster.workers[0].pid, signal.SIGKILL)
    assert len(list(outcomes)) == 29


def test_a_job_carries_its_problem_includes_and_model(model, tmp_path, monkeypatch):
    home = tmp_path / "home"
    for folder in ("library/Axioms", "work/problems"):
        (home / folder).mkdir(parents=True)
    (home / "library/Axioms/sets.ax").write_text(SETS)
    (home / "work/more.ax").write_text("include('Axioms/sets.ax').")
    (home / "work/problems/a.p").write_text("include('../more.ax'). fof(g,conjecture,subset(a,a)).")
    shutil.copy(model, home / "model")
    monkeypatch.setenv("TPTP", str(home / "library"))
    command = f"instgen prove {{}} --model {home / 'model'}"
    job = packed(Attempt("p", command, "set", str(home / "work/problems/a.p"), 30), "a cluster")
    shutil.rmtree(home)
    assert run_command(job).status == "Theorem"
