"""Many independent jobs on worker processes, here or in a Dask cluster.

Workers are a number of local processes, or the address of a Dask scheduler.
"""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from multiprocessing import active_children, get_context
from typing import TypeVar

from tqdm import tqdm

from instgen.errors import UserError

Workers = int | str
Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

_JOBS_AHEAD_PER_THREAD = 4  # hides the round trip to the scheduler
_SET_PARENT_DEATH_SIGNAL = 1
_LIBC = ctypes.CDLL(None)


def run_jobs(
    work: Callable[[Job], Outcome], jobs: Iterable[Job], count: int, workers: Workers, label: str
) -> Iterator[tuple[Job, Outcome | None]]:
    """Yield each of the `count` jobs with its outcome as it ends; None if its worker died."""
    waiting = iter(jobs)
    running: dict[Future[Outcome], tuple[Job, Executor]] = {}
    with ExitStack() as stack:
        lanes = _Local(workers, stack) if isinstance(workers, int) else _Cluster(workers, stack)
        progress = stack.enter_context(tqdm(total=count, desc=label, disable=None, leave=False))
        idle: list[Executor] = []
        while True:
            while len(running) < lanes.width() and (job := next(waiting, None)) is not None:
                lane = idle.pop() if idle else lanes.open()
                running[lane.submit(work, job)] = job, lane
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                job, lane = running.pop(future)
                crashed = isinstance(future.exception(), lanes.crash)
                if not crashed:
                    idle.append(lane)
                elif isinstance(lanes, _Local) and lanes.starts.pop(lane).exception():
                    # No job is to blame, and none may be recorded as tried.
                    raise UserError(
                        "a worker process could not start; a script must make this call under "
                        'if __name__ == "__main__":'
                    )
                progress.update()
                yield job, None if crashed else future.result()


class _Local:
    """One pool a worker, because a crash breaks the whole pool and must cost one job only."""

    def __init__(self, processes: int, stack: ExitStack) -> None:
        self.processes = processes
        self.stack = stack
        self.crash: type[Exception] = BrokenProcessPool
        self.starts: dict[Executor, Future[int]] = {}

    def width(self) -> int:
        return self.processes

    def open(self) -> Executor:
        pool = ProcessPoolExecutor(1, get_context("spawn"), _start_worker)
        self.stack.enter_context(pool)
        others = set(active_children())
        self.starts[pool] = pool.submit(int)
        # Killed before the pool is closed, so that Ctrl-C does not wait for the job in flight.
        for process in set(active_children()) - others:
            self.stack.callback(process.kill)
        return pool


def _start_worker() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()


def end_with_parent() -> None:
    if sys.platform == "linux":
        _LIBC.prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


class _Cluster:
    def __init__(self, address: str, stack: ExitStack) -> None:
        try:
            from distributed import Client, KilledWorker
        except ImportError:
            raise UserError("a cluster needs Dask: pip install 'instgen[dask]'") from None
        self.client = stack.enter_context(Client(address, set_as_default=False))
        self.crash: type[Exception] = KilledWorker
        self.threads = self.asked = 0

    def width(self) -> int:
        # Workers come and go, as a batch system starts them.
        if self.asked % 100 == 0:
            self.threads = sum(self.client.nthreads().values())
        self.asked += 1
        return _JOBS_AHEAD_PER_THREAD * max(self.threads, 1)

    def open(self) -> Executor:
        executor: Executor = self.client.get_executor(pure=False)
        return executor
