"""The few competitions last looked at, and their pages, kept for as long as their revisions stand."""

from collections.abc import Mapping
from copy import copy
from threading import Lock

from cachetools import LRUCache

from league.actions import competitions, summaries
from league.actions.frame import Access, Outcome
from league.competition.naming import name_key
from league.reports.site.edition import Edition, Page
from league.reports.site.pages import page_at
from league.stats.all_time import Record

_MOST_EDITIONS, _MOST_PAGES, _MOST_FOLLOWINGS = 4, 48, 32


class Kept:
    """One revision of a competition."""

    def __init__(self, edition: Edition, revision: int) -> None:
        self.edition = edition
        self.revision = revision
        self._pages: LRUCache[str, Page] = LRUCache(_MOST_PAGES)
        self._followings: LRUCache[tuple[int, ...], Kept] = LRUCache(_MOST_FOLLOWINGS)
        self._lock = Lock()

    def following(self, teams: tuple[int, ...]) -> "Kept":
        """For a reader whose own teams are these, whichever the host follows."""
        if teams == self.edition.followed:
            return self
        with self._lock:
            if teams not in self._followings:
                situation = copy(self.edition.situation)
                situation.competition = situation.competition._replace(followed=teams)
                self._followings[teams] = Kept(Edition(situation), self.revision)
            return self._followings[teams]

    def page(self, address: str) -> Page | None:
        with self._lock:
            page = self._pages.get(address)
        if page is None and (page := page_at(self.edition, address)):
            with self._lock:
                self._pages[address] = page
        return page

    def know_records(self, records: Mapping[str, Record]) -> None:
        """They change with an earlier season, and so without this one's revision."""
        with self._lock:
            if records != self.edition.earlier_records:
                self.edition.earlier_records = records
                self._pages.pop("recap", None)


class Editions:
    def __init__(self) -> None:
        self._kept: LRUCache[str, Kept] = LRUCache(_MOST_EDITIONS)
        self._lock = Lock()

    def latest(self, access: Access, name: str) -> Kept:
        """It costs one small query unless the competition has changed."""
        revision = summaries.revision(access, name)
        with self._lock:
            kept = self._kept.get(name_key(name))
        return kept if kept and kept.revision == revision else self.keep(competitions.look(access, name))

    def keep(self, outcome: Outcome) -> Kept:
        """What an action has just worked out spares the next page the same work."""
        kept = Kept(Edition(outcome.situation), outcome.revision)
        with self._lock:
            self._kept[name_key(outcome.situation.competition.name)] = kept
        return kept
