"""Long work, done aside so that it blocks no page. Whoever asks for the same work again joins it."""

import secrets
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from threading import Lock
from typing import Any, Generic, TypeVar

from league.progress import Progress

T = TypeVar("T")

_AT_ONCE, _MOST_KEPT = 2, 8


class Job(Generic[T]):
    def __init__(
        self, topic: Hashable, version: Hashable, work: Callable[[Progress], T], pool: ThreadPoolExecutor
    ) -> None:
        self.id = secrets.token_urlsafe(12)
        self.topic = topic
        self.version = version
        self.percent = 0
        self._dropped = False
        self._future: Future[T] = pool.submit(work, self._report)

    @property
    def finished(self) -> bool:
        return self._future.done()

    @property
    def failed(self) -> bool:
        return self.finished and (self._future.cancelled() or self._future.exception() is not None)

    def wait(self, seconds: float) -> bool:
        """Whether it finished in that time. Short work then needs no page of progress.

        Work that made way for another's has not, and that page asks for it again.
        """
        return not wait([self._future], seconds).not_done and not (self._dropped and self.failed)

    def result(self) -> T:
        """Raises whatever the work raised."""
        return self._future.result()

    def drop(self) -> None:
        self._dropped = True
        self._future.cancel()

    def _report(self, done: int, total: int) -> None:
        if self._dropped:
            raise CancelledError
        self.percent = 100 * done // max(1, total)


class Jobs:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_AT_ONCE, "hmb-job")
        self._jobs: dict[Hashable, Job[Any]] = {}  # by topic, the last asked for at the end
        self._storing: set[Hashable] = set()
        self._lock = Lock()

    def start(
        self,
        topic: Hashable,
        version: Hashable,
        work: Callable[[Progress], T],
        charge: Callable[[], None] = lambda: None,
    ) -> Job[T]:
        """A topic has one job at a time: a new version of it drops the old. A failure is given out once.

        `charge` is called before any new work, and may refuse it.
        """
        with self._lock:
            if topic not in self._jobs or self._jobs[topic].version != version:
                charge()
            job = self._jobs.pop(topic, None)
            if job and job.version == version and job.failed:
                return job
            if job is None or job.version != version:
                if job:
                    job.drop()
                job = Job(topic, version, work, self._pool)
            self._jobs[topic] = job
            self._make_room(topic)
            return job

    def start_storing(self, work: Callable[[Progress], T]) -> Job[T]:
        """Work that changes the database: nobody joins it, and until it is done it makes way for nothing."""
        with self._lock:
            topic = object()
            job = self._jobs[topic] = Job(topic, 0, work, self._pool)
            self._storing.add(topic)
            self._make_room(topic)
            return job

    def _make_room(self, newest: Hashable) -> None:
        self._storing = {topic for topic in self._storing if not self._jobs[topic].finished}
        spare = [topic for topic in self._jobs if topic != newest and topic not in self._storing]
        spare.sort(key=lambda topic: not self._jobs[topic].finished)
        for topic in spare[: max(0, len(self._jobs) - _MOST_KEPT)]:
            self._jobs.pop(topic).drop()

    def forget(self, topic: Hashable) -> None:
        with self._lock:
            if job := self._jobs.pop(topic, None):
                job.drop()

    def find(self, key: str) -> Job[Any] | None:
        with self._lock:
            return next((job for job in self._jobs.values() if job.id == key), None)

    def stop(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.drop()
        self._pool.shutdown(wait=False)
