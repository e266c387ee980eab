"""Cache the most recently used competitions in memory, so that they need not be read or resolved again.

Loading a half-played season takes 24 ms, against 1 ms from the cache and 6 ms to store a roll.
"""

import threading
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Connection

from league.competition.facts import Competition
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.store.heads import Head

_MOST_ENTRIES = 8
_MOST_GAMES = 50_000  # across all entries; the newest entry is kept whatever its size


@dataclass
class Stored:
    """Holds one revision of a stored competition. Threads share it, so it must not be modified."""

    key: int
    head: Head
    competition: Competition

    @property
    def revision(self) -> int:
        return self.head.revision

    @cached_property
    def situation(self) -> Situation:
        """Return the resolved competition. Code that saves a revision may set this, if it has resolved it already."""
        return resolve(self.competition)


class Cache:
    """Holds competitions by their revision and checksums, so an entry cannot go stale.

    It can hold two revisions of one competition, since a reader sees the older one until a writer commits.
    """

    def __init__(self) -> None:
        self._entries: dict[tuple[int, Head], Stored] = {}  # the most recently used is last
        self._lock = threading.Lock()

    def get(self, key: int, head: Head) -> Stored | None:
        with self._lock:
            if stored := self._entries.pop((key, head), None):
                self._entries[key, head] = stored
            return stored

    def add(self, stored: Stored) -> Stored:
        with self._lock:
            self._entries.pop((stored.key, stored.head), None)
            self._entries[stored.key, stored.head] = stored
            while len(self._entries) > _MOST_ENTRIES or (len(self._entries) > 1 and self._games() > _MOST_GAMES):
                del self._entries[next(iter(self._entries))]
        return stored

    def _games(self) -> int:
        return sum(max(len(one.competition.fixtures), len(one.competition.results)) for one in self._entries.values())


def cache_of(connection: Connection) -> Cache:
    """Return the cache of the connection's `Database`, or an empty one if it has none."""
    cache: Cache = connection.get_execution_options().get("cache") or Cache()
    return cache
