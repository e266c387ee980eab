"""Run long work in background threads, so that it blocks no page. Requests for the same work share one job."""

import secrets
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from threading import Lock
from typing import Any, Generic, TypeVar

from league.progress import Progress

T = TypeVar("T")

_THREADS, _MAX_JOBS = 2, 8


class Job(Generic[T]):
    """Tracks one piece of background work. `topic` says what it makes, and `version` from which data."""

    def __init__(self, topic: Hashable, version: Hashable, work: Callable[[Progress], T]) -> None:
        self.id = secrets.token_urlsafe(12)
        self.topic = topic
        self.version = version
        self.percent = 0
        self._is_canceled = False
        self._work = work
        self._future = Future[T]()

    @property
    def finished(self) -> bool:
        return self._future.done()

    @property
    def failed(self) -> bool:
        return self.finished and self._future.exception() is not None

    def run(self, on_percent: Callable[[int], None] = lambda percent: None) -> None:
        """Do the work, and hold its result or its error."""

        def report_progress(done: int, total: int) -> None:
            if self._is_canceled:
                raise CancelledError
            self.percent = 100 * done // max(1, total)
            on_percent(self.percent)

        try:
            report_progress(0, 1)
            self._future.set_result(self._work(report_progress))
        except Exception as error:
            self._future.set_exception(error)

    def wait(self, seconds: float) -> bool:
        """Wait up to `seconds`, and return whether the job finished. Short work then needs no progress page.

        A job that was canceled to make room for another counts as unfinished, so that its page starts it again.
        """
        return not wait([self._future], seconds).not_done and not (self._is_canceled and self.failed)

    def result(self) -> T:
        """Return the result, or raise whatever the work raised."""
        return self._future.result()

    def cancel(self) -> None:
        """Cancel the job. Work that has begun stops when it next reports its progress."""
        self._is_canceled = True


class Jobs:
    """Runs a server's jobs, and holds the latest ones with their results."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, "hmb-job")
        self._jobs: dict[Hashable, Job[Any]] = {}  # by topic, with the most recently requested last
        self._storing: set[Hashable] = set()
        self._lock = Lock()

    def start(
        self,
        topic: Hashable,
        version: Hashable,
        work: Callable[[Progress], T],
        before_start: Callable[[], None] = lambda: None,
    ) -> Job[T]:
        """Return the job for this topic and version, starting it if there is none.

        A topic has one job at a time, so a new version cancels the old one. A failed job is returned once and then
        forgotten. `before_start` is called before any new work, and may raise an error to refuse it.
        """
        with self._lock:
            if topic not in self._jobs or self._jobs[topic].version != version:
                before_start()
            job = self._jobs.pop(topic, None)
            if job and job.version == version and job.failed:
                return job
            if job is None or job.version != version:
                if job:
                    job.cancel()
                job = self._launch(topic, version, work)
            self._jobs[topic] = job
            self._make_room(topic)
            return job

    def start_storing(self, work: Callable[[Progress], T]) -> Job[T]:
        """Start work that changes the database. It is never shared, and never canceled to make room."""
        with self._lock:
            topic = object()
            job = self._jobs[topic] = self._launch(topic, 0, work)
            self._storing.add(topic)
            self._make_room(topic)
            return job

    def _launch(self, topic: Hashable, version: Hashable, work: Callable[[Progress], T]) -> Job[T]:
        job = Job(topic, version, work)
        self._pool.submit(job.run)
        return job

    def _make_room(self, newest: Hashable) -> None:
        """Remove the oldest jobs beyond the limit, finished ones first."""
        self._storing = {topic for topic in self._storing if not self._jobs[topic].finished}
        removable = [topic for topic in self._jobs if topic != newest and topic not in self._storing]
        removable.sort(key=lambda topic: not self._jobs[topic].finished)
        for topic in removable[: max(0, len(self._jobs) - _MAX_JOBS)]:
            self._jobs.pop(topic).cancel()

    def forget(self, topic: Hashable) -> None:
        with self._lock:
            if job := self._jobs.pop(topic, None):
                job.cancel()

    def find(self, key: str) -> Job[Any] | None:
        with self._lock:
            return next((job for job in self._jobs.values() if job.id == key), None)

    def stop(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.cancel()
        self._pool.shutdown(wait=False)
