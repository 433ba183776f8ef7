"""Racing forked workers for the first answer."""

import os
import signal
from collections.abc import Callable
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait

from instgen.search.result import Result
from instgen.tptp.szs import DISPROVED, PROVED, Status

_STOPPING = (signal.SIGINT, signal.SIGTERM, signal.SIGXCPU, signal.SIGALRM)


def race(attempt: Callable[[int], Result], workers: int, problem: str) -> Result:
    """Run `attempt(worker)` in each of `workers` processes; each must stop at its own limit."""
    context = get_context("fork")

    def work(worker: int, sender: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGXCPU, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        sender.send(attempt(worker))
        os._exit(0)

    processes = []
    receivers = []
    result = Result(Status.GAVE_UP, problem, "every worker process died")
    # A signal between a fork and its record here would leave that process behind.
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPPING)
    try:
        for worker in range(workers):
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=work, args=(worker, sender), daemon=True)
            process.start()
            sender.close()
            processes.append(process)
            receivers.append(receiver)
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        while receivers and result.status not in PROVED | DISPROVED:
            ready = wait(receivers)
            receiver = next(it for it in receivers if it in ready)
            receivers.remove(receiver)
            try:
                result = receiver.recv()
            except EOFError:
                continue
        return result
    finally:
        for process in processes:
            process.kill()
            process.join()
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
