"""Waitress's threads in two lanes, so that what somebody pressed never queues behind a crowd of polling pages."""

from typing import Any

from waitress.task import ThreadedTaskDispatcher

# Python runs one thread at a time, so each of these takes its share from a roll.
_THREADS_FOR_POLLS = 2


class Lanes:
    def __init__(self, for_people: ThreadedTaskDispatcher) -> None:
        self._for_people = for_people
        self._for_polls = ThreadedTaskDispatcher()
        self._for_polls.set_thread_count(_THREADS_FOR_POLLS)

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        is_poll = not request.error and (request.path.endswith("/stamp") or "HMB_REFRESH" in request.headers)
        (self._for_polls if is_poll else self._for_people).add_task(channel)

    def shutdown(self) -> None:
        self._for_polls.shutdown()
        self._for_people.shutdown()
