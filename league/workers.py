"""Shares tasks between this process and some workers.

The pool is loky's, whose workers never import the caller's script and are safe to start from any thread.
"""

import gc
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")

_TUNING = {
    "OPENBLAS_NUM_THREADS": "1",  # we use none, and idle ones take memory and time to start
    # glibc would hand each task's memory back to the system, only to fault it in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(128 * 2**20),
}


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def shared_out(
    work: Callable[[Task], Done], tasks: Iterable[Task], processes: int
) -> Iterator[Iterator[tuple[Task, Done]]]:
    """Each task with its result, as they finish. `work` must pickle, and goes to each worker once.

    `processes` counts this one, which works too: a short job never waits for a worker to start, and whatever a
    worker fails to do is done here. Leaving the block ends the workers at once. If the tasks come from an
    iterator, the workers begin on the first while it makes the rest; it is used up before the block begins.
    """
    job = _Job(work)
    workers = (min(processes, len(tasks)) if isinstance(tasks, Sized) else processes) - 1
    if workers < 1:
        job.add(tasks)
        yield job.results()
        return
    pool = threading.Thread(target=job.employ, args=(workers, pickle.dumps(work)), daemon=True)
    pool.start()
    try:
        job.add(tasks)
        yield job.results()
    finally:
        job.over.set()
        pool.join()


class _Job(Generic[Task, Done]):
    def __init__(self, work: Callable[[Task], Done]) -> None:
        self.work = work
        self.waiting: deque[Task] = deque()
        self.size = 0
        self.all_added = threading.Event()
        self.done: SimpleQueue[tuple[Task, Done]] = SimpleQueue()
        self.over = threading.Event()

    def add(self, tasks: Iterable[Task]) -> None:
        for task in tasks:
            self.waiting.append(task)
            self.size += 1
        self.all_added.set()

    def results(self) -> Iterator[tuple[Task, Done]]:
        left = self.size
        while left:
            for task in self._take() if self.done.empty() else ():
                self.done.put((task, self.work(task)))
            try:
                result = self.done.get(timeout=0.1)  # an endless wait is deaf to Ctrl-C on Windows
            except Empty:
                continue
            left -= 1
            yield result

    def employ(self, workers: int, work: bytes) -> None:
        with suppress(OSError, NotImplementedError), ThreadPoolExecutor(2 * workers) as feeders:  # fewer will do
            from multiprocessing import Pipe

            from loky import ProcessPoolExecutor

            lifeline, held_open = Pipe(duplex=False)
            pool = ProcessPoolExecutor(workers, initializer=_begin, initargs=(work, lifeline), env=_TUNING)
            try:
                _keep_ctrl_c_from_children()
                ready = pool.submit(bool)
                # A spare task saves a worker waiting, but near the end it would hold the others up.
                for reserve in (0, 4 * (workers + 1)) * workers:
                    ready.add_done_callback(lambda _, reserve=reserve: feeders.submit(self._feed, pool, reserve))
                self.over.wait()
            finally:
                pool.shutdown(kill_workers=True)
                lifeline.close()
                held_open.close()

    def _feed(self, pool: Executor, reserve: int) -> None:
        while not self.over.is_set():
            if len(self.waiting) <= reserve:
                if self.all_added.wait(0.02) and len(self.waiting) <= reserve:
                    return
                continue
            for task in self._take():
                try:
                    self.done.put((task, pool.submit(_do, task).result()))
                except Exception:
                    self.waiting.appendleft(task)
                    return

    def _take(self) -> list[Task]:
        """The next task, unless another thread has just taken the last."""
        try:
            return [self.waiting.popleft()]
        except IndexError:
            return []


def _keep_ctrl_c_from_children() -> None:
    """Even one that is still starting: a process inherits the signals that its starting thread blocks."""
    if hasattr(signal, "pthread_sigmask"):
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # loky would start it later, and that lifts the block
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


# The rest runs in a worker.
_work: Callable[[Any], Any]


def _begin(work: bytes, lifeline: Any) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000)  # as for a command: little of what a task makes is garbage that needs searching for
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
    _work = pickle.loads(work)


def _end_with_parent(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def _do(task: object) -> Any:
    return _work(task)
