"""Which seasons belong together, kept for as long as nothing else on the shelf changes."""

from threading import Lock

from cachetools import LRUCache

from league.actions import history
from league.actions.frame import Access
from league.actions.history import DynastySeason
from league.competition.naming import name_key

_MOST_KEPT = 16


class Lineages:
    def __init__(self) -> None:
        self._kept: LRUCache[str, tuple[int, tuple[DynastySeason, ...]]] = LRUCache(_MOST_KEPT)
        self._lock = Lock()

    def seasons(self, access: Access, name: str, shelf_revision: int) -> tuple[DynastySeason, ...]:
        with self._lock:
            kept = self._kept.get(name_key(name))
        if kept is None or kept[0] != shelf_revision:
            kept = shelf_revision, tuple(history.seasons_of(access, name))
            with self._lock:
                self._kept[name_key(name)] = kept
        return kept[1]
