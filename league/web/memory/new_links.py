"""Links that have just been made, kept in memory for a while so that their maker can pass them on."""

from threading import Lock

from cachetools import TTLCache

from league import limits
from league.actions.invites import Holder, NewLink

KEPT_MINUTES = 30


class NewLinks:
    def __init__(self) -> None:
        self._kept: TTLCache[tuple[str, str, str], NewLink] = TTLCache(limits.LINKS, 60 * KEPT_MINUTES)
        self._lock = Lock()

    def keep(self, browser: str, competition: str, link: NewLink) -> None:
        with self._lock:
            self._kept[browser, competition, link.holder.who] = link

    def find(self, browser: str, competition: str, holder: Holder) -> NewLink | None:
        """Not one that has been replaced since."""
        with self._lock:
            link = self._kept.get((browser, competition, holder.who))
        return link if link and link.holder.made == holder.made else None
