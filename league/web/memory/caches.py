"""Cache what the server reads from the database. docs/architecture.md lists what the two caches hold."""

import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from copy import copy
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar, cast
from zlib import crc32

from cachetools import LRUCache, TTLCache

from league.actions.queries import loading, summaries
from league.actions.support.access import Access, Outcome
from league.actions.support.guest_limits import hide_neighbor_names
from league.competition.facts import Competition, Game
from league.competition.games.under_way import differ_only_in_rolls
from league.competition.naming import name_key
from league.competition.situation import Situation

T = TypeVar("T")

_MAX_COMPETITIONS, _MAX_PAGES = 4, 160
_MAX_LOOKUPS, _LOOKUP_SECONDS = 2000, 30


class LookupCache:
    """Caches values that many requests need. Each key must include the revision or checksum of what was read."""

    def __init__(self, size: int = _MAX_LOOKUPS, seconds: float = _LOOKUP_SECONDS) -> None:
        self._answers: TTLCache[Hashable, Any] = TTLCache(size, seconds)
        self._lock = Lock()

    def get(self, key: Hashable, load: Callable[[], T]) -> T:
        """Return the cached answer, loading it if there is none."""
        with self._lock, suppress(KeyError):
            return cast(T, self._answers[key])
        return self.reload(key, load)

    def reload(self, key: Hashable, load: Callable[[], T]) -> T:
        """Load an answer, and cache it in place of any other."""
        answer = load()
        with self._lock:
            self._answers[key] = answer
        return answer


class CachedCompetition:
    """Holds one revision of a competition, shared by all the requests that read it."""

    def __init__(self, loaded: Outcome, previous: "CachedCompetition | None") -> None:
        self.situation = loaded.situation
        self.competition = loaded.situation.competition
        self.revision = loaded.revision
        self._guest_situations: dict[tuple[int, ...], Situation] = {}
        self.checked_at = self.revision  # the last revision of the whole database at which this was current

        # These two carry over to a revision that only adds or takes back a roll in a game under way.
        self.results_revision: int = self.revision
        self.pages: LookupCache = LookupCache(_MAX_PAGES, math.inf)
        if previous and differ_only_in_rolls(previous.competition, self.competition):
            self.results_revision, self.pages = previous.results_revision, previous.pages

        # A checksum of everything but the results.
        setup = _without_results(self.competition)
        is_same_setup = previous and _without_results(previous.competition) == setup
        self.setup_checksum: int = previous.setup_checksum if previous and is_same_setup else checksum(setup)

    @cached_property
    def under_way(self) -> list[Game]:
        return [game for game in self.situation.games if game.begun]

    def guest_situation(self, followed: tuple[int, ...]) -> Situation:
        """Return the situation as a guest sees it: following their own teams, and naming no other league."""
        if followed not in self._guest_situations:
            situation = copy(self.situation)
            situation.competition = hide_neighbor_names(self.competition)._replace(followed=followed)
            self._guest_situations[followed] = situation
        return self._guest_situations[followed]


class CompetitionCache:
    """Caches the last few competitions that were read, and checks each against its stored revision before use.

    Loading a half-played season takes 6 ms, and a league night makes over 100 requests a second.
    """

    def __init__(self) -> None:
        self._competitions: LRUCache[str, CachedCompetition] = LRUCache(_MAX_COMPETITIONS)
        self._lock = Lock()
        self._loading = Lock()  # stops many requests from all loading the same change

    def get(self, access: Access, name: str, database_revision: int) -> CachedCompetition:
        """Return a competition. A `database_revision` of 0 means that it is not known."""
        cached = self._find(name)
        if cached and database_revision and cached.checked_at == database_revision:
            return cached
        revision = summaries.revision(access, name)
        if not (cached and cached.revision == revision):
            cached = self._load(access, name, revision)
        cached.checked_at = database_revision
        return cached

    def add(self, loaded: Outcome) -> CachedCompetition:
        """Cache a competition that has just been loaded or changed. Like any other, it is checked before it is used."""
        name = loaded.situation.competition.name
        cached = CachedCompetition(loaded, self._find(name))
        with self._lock:
            self._competitions[name_key(name)] = cached
        return cached

    def _find(self, name: str) -> CachedCompetition | None:
        with self._lock:
            return self._competitions.get(name_key(name))

    def _load(self, access: Access, name: str, revision: int) -> CachedCompetition:
        with self._loading:
            previous = self._find(name)
            if previous and previous.revision == revision:  # another request loaded it meanwhile
                return previous
            return self.add(loading.load(access, name))


def checksum(value: object) -> int:
    """Return a checksum of a record and everything in it."""
    return crc32(repr(value).encode())


def _without_results(competition: Competition) -> Competition:
    return competition._replace(results={})
