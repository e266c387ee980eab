"""Find each page of a competition by its address."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from league.reports.site import (
    awards,
    brackets,
    draft,
    dynasty_place,
    front,
    games,
    moves,
    players,
    reviews,
    standings,
    statistics,
    teams,
)
from league.reports.site.snapshot import Page, Snapshot

_LONGEST_KEY = 60


class Family(NamedTuple):
    """Describes the pages of one kind, such as games/1 and games/2."""

    keys: Callable[[Snapshot], Iterable[object]]
    page: Callable[[Snapshot, str], Page | None]  # returns None for an unknown key


MAIN_PAGES: dict[str, Callable[[Snapshot], Page]] = {
    "index": front.front_page,
    "standings": standings.standings_page,
    "games": games.latest_day_page,
    "bracket": brackets.bracket_page,
    "teams": teams.teams_page,
    "stats": statistics.stats_page,
    "leaders": statistics.leaders_page,
    "awards": awards.awards_page,
    "moves": moves.moves_page,
    "forecast": reviews.forecast_page,
    "recap": reviews.recap_page,
    "records": reviews.records_page,
    "reality": reviews.reality_page,
    "draft": draft.draft_page,
    "offseason": dynasty_place.off_season_page,
}
FAMILIES = {
    "standings": Family(standings.other_tab_keys, standings.other_tab_page),
    "days": Family(lambda snapshot: snapshot.days, games.day_page),
    "games": Family(lambda snapshot: snapshot.situation.by_number, games.game_page),
    "series": Family(lambda snapshot: snapshot.series, brackets.series_page),
    "teams": Family(lambda snapshot: range(1, len(snapshot.entrants) + 1), teams.team_page),
    "stats": Family(statistics.stats_keys, statistics.stats_tab_page),
    "leaders": Family(statistics.category_keys, statistics.category_page),
    "players": Family(players.player_keys, players.player_page),
}


def page_at(snapshot: Snapshot, address: str) -> Page | None:
    """Build the page at this address, or return None if there is none."""
    name, _, key = address.partition("/")
    if not key:
        # The forecast and the moves are not always in the menu, but someone may still have the page open.
        return MAIN_PAGES[name](snapshot) if name in (*_main_addresses(snapshot), "forecast", "moves") else None
    return FAMILIES[name].page(snapshot, key) if name in FAMILIES and len(key) <= _LONGEST_KEY else None


def addresses(snapshot: Snapshot) -> Iterator[str]:
    """Yield the address of every page."""
    for name, family in FAMILIES.items():
        yield from (f"{name}/{key}" for key in family.keys(snapshot))
    yield from _main_addresses(snapshot)


def _main_addresses(snapshot: Snapshot) -> list[str]:
    return [*(["offseason"] if snapshot.competition.off_season else []), *snapshot.menu]
