"""Who has which table open. It is kept in memory alone, since every open page says so again within a second."""

from collections.abc import Iterable
from threading import Lock

from cachetools import TTLCache

_MOST_SEATS, _AWAY_SECONDS = 5000, 20


class Presence:
    def __init__(self) -> None:
        self._seen: TTLCache[tuple[str, int, str], bool] = TTLCache(_MOST_SEATS, _AWAY_SECONDS)
        self._lock = Lock()

    def note(self, competition: str, game: int, who: str) -> None:
        with self._lock:
            self._seen[competition, game, who] = True

    def among(self, competition: str, game: int, names: Iterable[str]) -> frozenset[str]:
        with self._lock:
            return frozenset(who for who in names if (competition, game, who) in self._seen)
