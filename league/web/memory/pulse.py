"""Whether anything has changed, asked of the database once for a whole crowd of polling pages."""

import time
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import TTLCache

from league.actions.admitting import Reading, take_reading
from league.actions.frame import Access

T = TypeVar("T")

_MOST_ASKERS, _ASKER_SECONDS = 2000, 60


class Pulse:
    def __init__(self) -> None:
        self.slack = 0.0  # the seconds by which a poll may be late for what another process did
        self._last: Reading | None = None
        self._time = 0.0
        self._lock = Lock()
        self._askers: TTLCache[Hashable, Any] = TTLCache(_MOST_ASKERS, _ASKER_SECONDS)
        self._askers_lock = Lock()

    def lately(self, host: Access) -> Reading:
        with self._lock:
            if self._last is None or time.monotonic() - self._time >= self.slack:
                self._time, self._last = time.monotonic(), None
                self._last = take_reading(host, with_links=True)
            return self._last

    def forget(self) -> None:
        """What this process does shows at once."""
        with self._lock:
            self._last = None

    def asker(self, key: Hashable, identify: Callable[[], T]) -> T:
        """The key has a reading's `links` in it, so nobody is known past a change of the links or the names."""
        with self._askers_lock:
            known = self._askers.get(key)
        if known is None:
            known = identify()
            with self._askers_lock:
                self._askers[key] = known
        return cast(T, known)
