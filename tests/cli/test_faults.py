"""Signals, kills and a full disk."""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import ROOT

from instgen.cli.signals import stopped_by_signals
from instgen.learning.corpus import Corpus

HARD = ROOT / "tests/cases/sat-call-uninterruptible.p"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")


def start(*arguments, **options):
    command = [sys.executable, "-m", "instgen", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, **pipes, text=True, start_new_session=True, **options)


def session(process):
    """The live processes that it started, itself included."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, leader, *_ = stat.read_text().rpartition(")")[2].split()
            if int(leader) == process.pid and state != "Z":
                found.append(stat.parent.name)
    return found


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.mark.parametrize(
    ("name", "status"),
    [("SIGINT", "User"), ("SIGTERM", "User"), ("SIGXCPU", "Timeout"), ("SIGALRM", "Timeout")],
)
def test_a_signal_prints_a_status_and_leaves_no_child(name, status):
    process = start("prove", HARD, "--jobs", 2)
    wait_until(lambda: len(session(process)) == 3)
    process.send_signal(getattr(signal, name))
    assert process.communicate(timeout=30) == (f"% SZS status {status} for {HARD.stem}\n", "")
    assert (process.returncode, session(process)) == (1, [])


def test_a_signal_inside_a_finaliser_is_not_lost():
    class Unlucky:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)
            time.sleep(0.01)

    with pytest.raises(KeyboardInterrupt), stopped_by_signals():
        Unlucky()
        time.sleep(20)


def test_the_time_limit_also_ends_a_wait_for_input():
    reading, writing = os.pipe()
    process = start("prove", "-", "--time-limit", 0.2, stdin=reading)
    assert process.communicate(timeout=30)[0] == "% SZS status Timeout for input\n"
    os.close(reading)
    os.close(writing)


def test_a_killed_corpus_build_leaves_no_worker_and_resumes(instgen, problems, tmp_path):
    out = tmp_path / "out"
    process = start(
        "corpus", "build", problems, HARD, "--out", out, "--time-limit", 100, "--jobs", 1
    )
    wait_until(lambda: out.exists() and out.read_text().count("\n") == 25)
    process.kill()
    process.wait()
    wait_until(lambda: not session(process))
    before = out.read_text()
    assert instgen("corpus", "build", problems, HARD, "--out", out, "--time-limit", 0.1)[0] == 0
    assert out.read_text().startswith(before)
    assert [it.reason for it in Corpus([out]).skipped] == ["Timeout"]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_benchmark_leaves_no_prover_running(name, tmp_path):
    pid = tmp_path / "pid"
    prover = f"slow=sh -c 'echo $$ > {pid}; exec sleep 600' {{}}"
    process = start("bench", HARD, "--prover", prover, "--time-limit", 600)
    wait_until(lambda: pid.exists() and pid.read_text().strip())
    process.send_signal(getattr(signal, name))
    assert "Traceback" not in process.communicate(timeout=30)[1]
    wait_until(lambda: not session(SimpleNamespace(pid=int(pid.read_text()))))


def test_a_full_disk_is_reported_and_the_build_resumes(instgen, problems, tmp_path):
    command = ["corpus", "build", problems, "--out", tmp_path / "out", "--time-limit", 20]
    process = start(
        *command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000,) * 2)
    )
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in errors) == (2, False)
    assert 0 < len(Corpus([tmp_path / "out"])) < 24
    instgen(*command)
    assert len(Corpus([tmp_path / "out"])) == 24
