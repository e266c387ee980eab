"""Waitress's threads in lanes, so that on a busy night a roll comes first, then its onlookers, then the other pages.

Python runs one thread at a time, and a roll gives way at each of its queries. So it is not enough to have a thread
free for it: the slower lanes must start nothing until it is answered.
"""

import re
import time
from enum import IntEnum
from threading import Condition
from typing import Any

from waitress.task import ThreadedTaskDispatcher

_RIGHT_OF_WAY = 0.3  # seconds; a request that takes longer, as a download may, shares the processor
_LONGEST_WAIT = 2.0
_OF_A_TABLE = re.compile(r".*/games/\d+/(stamp|table)")


class Lane(IntEnum):
    PEOPLE = 0  # what somebody pressed
    TABLES = 1  # the polls of open tables, and the fetches that they lead to
    PAGES = 2  # those of any other page


class Lanes:
    def __init__(self, for_people: ThreadedTaskDispatcher) -> None:
        # They take anything that can be served and cancelled, though their stubs ask for a `Task`.
        self._dispatchers: dict[Lane, Any] = {
            Lane.PEOPLE: for_people,
            Lane.TABLES: _threads(1),
            Lane.PAGES: _threads(2),
        }
        self._unanswered: set[_Task] = set()
        self._turn = Condition()

    def add_task(self, channel: Any) -> None:
        task = _Task(self, channel)
        with self._turn:
            self._unanswered.add(task)
        self._dispatchers[task.lane].add_task(task)

    def shutdown(self) -> None:
        for lane in reversed(Lane):
            self._dispatchers[lane].shutdown()

    def wait_for_turn(self, task: "_Task") -> None:
        with self._turn:
            while ahead := [one.arrived for one in self._unanswered if one.lane < task.lane]:
                seconds = min(max(ahead) + _RIGHT_OF_WAY, task.arrived + _LONGEST_WAIT) - time.monotonic()
                if seconds <= 0:
                    return
                self._turn.wait(seconds)

    def note_answered(self, task: "_Task") -> None:
        with self._turn:
            self._unanswered.discard(task)
            if task.lane < Lane.PAGES and all(one.lane > task.lane for one in self._unanswered):
                self._turn.notify_all()


class _Task:
    def __init__(self, lanes: Lanes, channel: Any) -> None:
        self._lanes, self._channel = lanes, channel
        self.lane, self.arrived = _lane_of(channel.requests[0]), time.monotonic()

    def service(self) -> None:
        try:
            self._lanes.wait_for_turn(self)
            self._channel.service()
        finally:
            self._lanes.note_answered(self)

    def cancel(self) -> None:
        self._channel.cancel()


def _lane_of(request: Any) -> Lane:
    if request.error or not (request.path.endswith("stamp") or "HMB_REFRESH" in request.headers):
        return Lane.PEOPLE
    return Lane.TABLES if _OF_A_TABLE.fullmatch(request.path) else Lane.PAGES


def _threads(count: int) -> ThreadedTaskDispatcher:
    dispatcher = ThreadedTaskDispatcher()
    dispatcher.set_thread_count(count)
    return dispatcher
