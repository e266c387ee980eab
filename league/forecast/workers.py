"""Shares the batches between this process and some workers.

Workers are fresh interpreters on pipes. Unlike those of `multiprocessing`, they never import the caller's script, and
Ctrl-C cannot catch one that is still starting: it reaches only this process, which then ends them all.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections import deque

from league.forecast.simulator import Counts, Simulator
from league.progress import Progress

Batch = tuple[int, int]  # its number and its runs

_TUNING = {
    "OPENBLAS_NUM_THREADS": "1",  # the forecast uses none, and idle ones take memory and time to start
    # glibc would hand each batch's memory back to the system, only to fault it in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(128 * 2**20),
}


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def count_all(simulator: Simulator, runs: int, processes: int, progress: Progress) -> Counts:
    """This process works too, so a short forecast never waits for a worker to start."""
    job = _Job(simulator, runs, processes)
    workers: list[_Worker] = []
    try:
        progress(0, runs)
        if wanted := min(processes, job.batches) - 1:
            payload = pickle.dumps(simulator)
            with contextlib.suppress(OSError):  # where no more can be started, fewer will do
                for _ in range(wanted):
                    workers.append(_Worker())
                    workers[-1].start(job, payload)
        while batch := job.take(wait=True):
            job.add(batch, simulator.count(*batch))
            progress(job.runs_done, runs)
        progress(runs, runs)
    finally:
        for worker in workers:
            worker.process.kill()
        for worker in workers:
            worker.close()
    assert job.total is not None
    return job.total


class _Job:
    """The batches to play, and the counts of those played."""

    def __init__(self, simulator: Simulator, runs: int, processes: int) -> None:
        self.runs, self.size, self.processes = runs, simulator.batch_size, processes
        self.batches = -(-runs // self.size)
        self.runs_done = 0
        self.total: Counts | None = None
        self._fresh = iter(range(self.batches))
        self._given_back: deque[Batch] = deque()
        self._changed = threading.Condition()

    def take(self, wait: bool = False) -> Batch | None:
        """None when all are taken or, if waiting, when all are done."""
        with self._changed:
            if (number := next(self._fresh, None)) is not None:
                return number, min(self.size, self.runs - number * self.size)
            while wait and not self._given_back and self.runs_done < self.runs:
                self._changed.wait(0.1)  # an endless wait is deaf to Ctrl-C on Windows
            return self._given_back.popleft() if self._given_back else None

    def depth(self) -> int:
        """How many batches a worker should hold. A spare saves it waiting, but at the end it would hold others up."""
        return 2 if self.runs - self.runs_done > 4 * self.processes * self.size else 1

    def add(self, batch: Batch, counts: Counts) -> None:
        with self._changed:
            if self.total is None:
                self.total = counts
            else:
                for total, more in zip(self.total, counts, strict=True):
                    total += more
            self.runs_done += batch[1]
            self._changed.notify()

    def give_back(self, batches: deque[Batch]) -> None:
        with self._changed:
            self._given_back += batches
            self._changed.notify()


class _Worker:
    """A process, and the thread that keeps it busy. If it dies, its batches go to the others."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "league.forecast.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _TUNING | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._thread: threading.Thread | None = None

    def start(self, job: _Job, payload: bytes) -> None:
        thread = threading.Thread(target=self._feed, args=(job, payload), daemon=True)
        thread.start()
        self._thread = thread

    def close(self) -> None:
        self.process.wait()
        if self._thread:
            self._thread.join()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()

    def _feed(self, job: _Job, payload: bytes) -> None:
        orders, answers = self.process.stdin, self.process.stdout
        assert orders and answers
        sent: deque[Batch] = deque()
        try:
            orders.write(payload)
            orders.flush()
            pickle.load(answers)  # it is ready
            while True:
                while len(sent) < job.depth() and (batch := job.take()):
                    sent.append(batch)
                    pickle.dump(batch, orders)
                    orders.flush()
                if not sent:
                    break
                job.add(sent[0], pickle.load(answers))
                sent.popleft()
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            pass
        finally:
            job.give_back(sent)
