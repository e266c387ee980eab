"""Run one function over many tasks, in worker processes.

This uses loky, whose workers never import the caller's script and are safe to start from any thread.
"""

import gc
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar, cast

from league.edition import IS_WEB_EDITION
from league.errors import MachineError

Task = TypeVar("Task")
Result = TypeVar("Result")

# These stop glibc from returning each task's memory to the system, which is 6% of a forecast's time.
_MALLOC_SETTINGS = {"MALLOC_MMAP_THRESHOLD_": str(32 * 2**20), "MALLOC_TRIM_THRESHOLD_": str(128 * 2**20)}


def usable_cores() -> int:
    """Return the number of cores that this process may use."""
    if IS_WEB_EDITION:
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def parallel_map(work: Callable[[Task], Result], tasks: Iterable[Task], workers: int) -> Iterator[Iterator[Result]]:
    """Yield the results of `map(work, tasks)`, in order. Leaving the block ends the workers at once.

    `work` must pickle, and is sent to each worker once. With only one worker or task, this process does the work.
    """
    if isinstance(tasks, Sized):
        workers = min(workers, len(tasks))
    if workers < 2:
        yield map(work, list(tasks))
        return
    try:
        with ExitStack() as cleanup:
            with ThreadPoolExecutor(1, initializer=_block_stop_signals) as thread:
                pool = thread.submit(_start_pool, work, workers, cleanup).result()
            # Not `pool.map`: it cancels its futures on Ctrl-C, and loky then prints a traceback as it shuts down.
            futures = deque(pool.submit(_run_task, task) for task in tasks)
            yield (futures.popleft().result() for _ in range(len(futures)))
    except BrokenExecutor as error:
        cause = "One of hmb's worker processes was stopped, perhaps for lack of memory"
        raise MachineError(f"{cause}; close other programs and try again.") from error


def _block_stop_signals() -> None:
    """Block Ctrl-C, `kill` and hang-ups in this thread, and so in the processes that it starts.

    A worker that got one while it was starting would print a traceback, or leave loky waiting for it forever.
    """
    if hasattr(signal, "pthread_sigmask"):
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # loky would start it later, which unblocks them
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})


def _start_pool(work: Callable[[Any], Any], workers: int, cleanup: ExitStack) -> Executor:
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    try:
        parent_pipe, _our_end = (cleanup.enter_context(end) for end in Pipe(duplex=False))
        # Pickle `work` here. Otherwise each worker would import what it needs before the next worker could start.
        arguments = (pickle.dumps(work), parent_pipe)
        pool = ProcessPoolExecutor(workers, initializer=_set_up_worker, initargs=arguments, env=_MALLOC_SETTINGS)
        cleanup.callback(pool.shutdown, kill_workers=True)
        pool.submit(bool)  # the first task starts all the workers
    except OSError as error:
        cause = f"No worker process could be started ({error.strerror})"
        raise MachineError(f"{cause}; close other programs and try again.") from error
    return cast(Executor, pool)


# The rest runs in a worker.
_work: Callable[[Any], Any]


def _set_up_worker(pickled_work: bytes, parent_pipe: Any) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # for Windows, which cannot block it
    gc.set_threshold(400_000)  # saves a quarter of a yearbook's time
    threading.Thread(target=_exit_with_parent, args=(parent_pipe,), daemon=True).start()
    _work = pickle.loads(pickled_work)


def _exit_with_parent(parent_pipe: Any) -> None:
    """Wait for the pipe to close. Without this, loky's workers would outlive a parent that is killed."""
    with suppress(EOFError, OSError):
        parent_pipe.recv()
    os._exit(0)


def _run_task(task: object) -> Any:
    return _work(task)
