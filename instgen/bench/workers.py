"""Many independent jobs on local worker processes."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import TypeVar

from tqdm import tqdm

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


def run_jobs(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], workers: int, label: str
) -> Iterator[tuple[Job, Outcome | None]]:
    """Yield each job with its outcome as it ends, or with None if it killed its worker."""
    waiting = iter(jobs)
    running: dict[Future[Outcome], tuple[Job, ProcessPoolExecutor]] = {}
    # One pool a worker, because a crash breaks the whole pool and must cost one job only.
    pools: list[ProcessPoolExecutor] = []

    def feed(pool: ProcessPoolExecutor | None) -> None:
        for job in waiting:
            if pool is None:
                pool = ProcessPoolExecutor(1, get_context("spawn"))
                pools.append(pool)
            running[pool.submit(work, job)] = job, pool
            return

    try:
        with tqdm(total=len(jobs), desc=label, disable=None, leave=False) as progress:
            for _ in range(workers):
                feed(None)
            while running:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    job, pool = running.pop(future)
                    crashed = isinstance(future.exception(), BrokenProcessPool)
                    feed(None if crashed else pool)
                    progress.update()
                    yield job, None if crashed else future.result()
    finally:
        for pool in pools:
            pool.shutdown(cancel_futures=True)
