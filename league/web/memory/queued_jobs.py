"""Run long work where there are no threads: between requests, and only while a page is waiting for it."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from league.progress import Progress
from league.web.memory.jobs import Job, Jobs

T = TypeVar("T")

# Shows a job's percentage, and returns whether the user is waiting for another page.
ShowPercent = Callable[[int], bool]


class _GaveWay(BaseException):
    """Stops a job without failing it. It derives from BaseException, so `except Exception` does not catch it."""


class QueuedJob(Job[T]):
    def wait(self, seconds: float) -> bool:
        """Return whether the job finished. Nothing can run while a request waits, so it does not wait."""
        return super().wait(0)


class QueuedJobs(Jobs):
    """Holds each job until `run` is called with its key."""

    def _launch(self, topic: Hashable, version: Hashable, work: Callable[[Progress], T]) -> Job[T]:
        return QueuedJob(topic, version, work)

    def stores(self, key: str) -> bool:
        """Check whether a job changes the database."""
        job = self.find(key)
        return job is not None and job.topic in self._storing

    def run(self, key: str, show_percent: ShowPercent) -> None:
        """Run a job. Unless it changes the database, it gives way to another page, and must then be run again."""
        job, may_give_way = self.find(key), not self.stores(key)

        def on_percent(percent: int) -> None:
            if show_percent(percent) and may_give_way:
                raise _GaveWay

        if job and not job.finished:
            try:
                job.run(on_percent)
            except _GaveWay:
                job.percent = 0
