"""The competitions that a process used last, so that it need not read them again."""

import threading
from typing import NamedTuple

from sqlalchemy import Connection

from league.competition.facts import Competition
from league.store.heads import Head

_MOST_COMPETITIONS = 8
_MOST_GAMES = 50_000  # in all, though the newest is kept whatever its size


class Stored(NamedTuple):
    key: int
    head: Head
    competition: Competition

    @property
    def revision(self) -> int:
        return self.head.revision


class Cache:
    """An entry is believed only if its head, checksums and all, is the stored one. So none ever has to be voided."""

    def __init__(self) -> None:
        self._kept: dict[int, Stored] = {}  # oldest first
        self._lock = threading.Lock()

    def get(self, key: int) -> Stored | None:
        with self._lock:
            return self._kept.get(key)

    def keep(self, stored: Stored) -> Stored:
        with self._lock:
            self._kept.pop(stored.key, None)
            self._kept[stored.key] = stored
            while len(self._kept) > _MOST_COMPETITIONS or (len(self._kept) > 1 and self._games() > _MOST_GAMES):
                del self._kept[next(iter(self._kept))]
        return stored

    def _games(self) -> int:
        return sum(max(len(one.competition.fixtures), len(one.competition.results)) for one in self._kept.values())


def cache_of(connection: Connection) -> Cache:
    cache: Cache = connection.get_execution_options().get("cache") or Cache()
    return cache
