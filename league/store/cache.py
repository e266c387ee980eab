"""A process caches the competitions that it used last, so that it need not read or resolve them again.

For a half-played season that takes 24 ms, where a cached one takes 1 ms and storing a roll 6 ms.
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
_MOST_GAMES = 50_000  # in all, though the newest entry stays whatever its size


@dataclass
class Stored:
    """This is one revision of a stored competition. Threads share it, so nothing may change it."""

    key: int
    head: Head
    competition: Competition

    @property
    def revision(self) -> int:
        return self.head.revision

    @cached_property
    def situation(self) -> Situation:
        """Return the competition resolved. Whoever stores a revision may set this, if they have resolved it already."""
        return resolve(self.competition)


class Cache:
    """An entry is found by its revision and checksums, so it cannot go stale.

    Two revisions of one competition can both be here, since a reader sees the older until a writer commits.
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
    cache: Cache = connection.get_execution_options().get("cache") or Cache()
    return cache
