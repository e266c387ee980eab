"""The few competitions last looked at, and their pages, kept for as long as what they show stands."""

from collections.abc import Callable, Hashable, Mapping
from copy import copy
from functools import cached_property
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from cachetools import LRUCache

from league.actions import competitions, summaries
from league.actions.frame import Access, Outcome
from league.actions.guests import without_neighbours
from league.competition.facts import Game
from league.competition.naming import name_key
from league.competition.situation import Situation
from league.competition.under_way import differ_only_in_rolls
from league.reports.site.edition import Edition, Page
from league.reports.site.front import featured_game, front_page
from league.reports.site.games import board_facts
from league.reports.site.pages import page_at
from league.stats.all_time import Record

T = TypeVar("T")

_MOST_EDITIONS, _MOST_REMEMBERED, _MOST_VIEWPOINTS = 4, 160, 64


class Viewpoint(NamedTuple):
    """What sets one guest's pages apart from another's."""

    teams: tuple[int, ...]  # their own, whichever the host follows
    first_season: str  # of those that they may see


class Kept:
    """One revision of a competition. Most revisions are one more roll of a game, and leave all the rest as it was."""

    def __init__(self, situation: Situation, revision: int, alike: "Kept | None") -> None:
        """`alike` differs only in those rolls, or in who is reading."""
        self.edition = Edition(situation)
        self.revision = revision
        self.shelf_revision = revision  # the last at which it was known to stand
        self.settled: int = revision  # the last revision that did more than roll on in a game under way
        self._viewpoint: Viewpoint | None = None  # the host has none
        self._for_guests: LRUCache[Viewpoint, Kept] = LRUCache(_MOST_VIEWPOINTS)
        self._remembered: LRUCache[Hashable, Any] = LRUCache(_MOST_REMEMBERED)
        self._moves: dict[int, tuple[tuple[int, ...], int]] = {}
        self._lock = Lock()
        if alike:
            self.settled, self._lock, self._moves = alike.settled, alike._lock, alike._moves
            self._remembered, self._for_guests = alike._remembered, alike._for_guests
            self.edition.take_over(alike.edition)

    def seen_from(self, viewpoint: Viewpoint) -> "Kept":
        with self._lock:
            theirs = self._for_guests.get(viewpoint)
            if theirs is None or theirs.revision != self.revision:
                situation, records = copy(self.edition.situation), theirs.edition.earlier_records if theirs else {}
                situation.competition = without_neighbours(situation.competition)._replace(followed=viewpoint.teams)
                theirs = self._for_guests[viewpoint] = Kept(situation, self.revision, theirs or self)
                theirs._viewpoint, theirs.edition.earlier_records = viewpoint, records
            return theirs

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Until more than rolls change, so any rolls that it depends on belong in the key."""
        with self._lock:
            if key in self._remembered:
                return cast(T, self._remembered[key])
        found = work_out()
        with self._lock:
            self._remembered[key] = found
        return found

    def page(self, address: str) -> Page | None:
        game, edition = self.game_followed_on(address), self.edition
        if address == "index" and game:  # only its scoreboard has moved on
            front = self.remember((address, self._viewpoint, None), lambda: front_page(edition))
            board = self.remember(("board", game.number, game.begun), lambda: board_facts(edition, game))
            return front._replace(facts=front.facts | {"featured": board})
        return self.remember((address, self._viewpoint, game and game.begun), lambda: page_at(edition, address))

    def game_followed_on(self, address: str) -> Game | None:
        """The game under way whose score so far a page shows."""
        if address == "index":
            game = featured_game(self.edition.situation) if self.under_way else None
            return game if game and game.begun else None
        return next((game for game in self.under_way if address == f"games/{game.number}"), None)

    def changed_at(self, game: Game) -> int:
        """A revision since which a game has not changed, though its rolls may once have been the same before."""
        with self._lock:
            rolls, revision = self._moves.get(game.number, ((), 0))
            if rolls != game.begun:
                rolls, revision = self._moves[game.number] = game.begun, self.revision
            return revision

    @cached_property
    def under_way(self) -> list[Game]:
        return [game for game in self.edition.situation.games if game.begun]

    def know_records(self, records: Mapping[str, Record]) -> None:
        """They change with an earlier season, and so without this one's revision."""
        with self._lock:
            if records != self.edition.earlier_records:
                self.edition.earlier_records = records
                self._remembered.pop(("recap", self._viewpoint, None), None)


class Editions:
    def __init__(self) -> None:
        self._kept: LRUCache[str, Kept] = LRUCache(_MOST_EDITIONS)
        self._lock = Lock()
        self._loading = Lock()  # so that a crowd does not all work out the same change

    def latest(self, access: Access, name: str, shelf_revision: int) -> Kept:
        """It costs nothing while the shelf is unchanged, and one small query while the competition is."""
        kept = self._held(name)
        if kept and kept.shelf_revision == shelf_revision != 0:
            return kept
        revision = summaries.revision(access, name)
        if not (kept and kept.revision == revision):
            with self._loading:
                kept = self._held(name)
                if not (kept and kept.revision == revision):
                    kept = self._replace(competitions.look(access, name), kept)
        kept.shelf_revision = max(shelf_revision, kept.revision)
        return kept

    def keep(self, outcome: Outcome) -> Kept:
        """What an action has just worked out spares the next page the same work."""
        kept = self._held(outcome.situation.competition.name)
        is_known = kept and (kept.revision > outcome.revision or kept.edition.situation is outcome.situation)
        return kept if kept and is_known else self._replace(outcome, kept)

    def _held(self, name: str) -> Kept | None:
        with self._lock:
            return self._kept.get(name_key(name))

    def _replace(self, outcome: Outcome, earlier: Kept | None) -> Kept:
        is_alike = earlier and differ_only_in_rolls(earlier.edition.competition, outcome.situation.competition)
        kept = Kept(outcome.situation, outcome.revision, earlier if is_alike else None)
        with self._lock:
            self._kept[name_key(outcome.situation.competition.name)] = kept
        return kept
