"""Every page that tells about a competition, by its address."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from league.reports.site import brackets, dynasty_place, front, games, players, reviews, standings, teams
from league.reports.site.snapshot import Edition, Page

_LONGEST_KEY = 12


class Family(NamedTuple):
    """Pages of one kind, as games/1 and games/2."""

    keys: Callable[[Edition], Iterable[object]]
    page: Callable[[Edition, str], Page | None]  # None for a key that it does not have


MAIN_PAGES: dict[str, Callable[[Edition], Page]] = {
    "index": front.front_page,
    "standings": standings.standings_page,
    "games": games.latest_day_page,
    "bracket": brackets.bracket_page,
    "teams": teams.teams_page,
    "leaders": players.leaders_page,
    "forecast": reviews.forecast_page,
    "recap": reviews.recap_page,
    "records": reviews.records_page,
    "reality": reviews.reality_page,
    "offseason": dynasty_place.off_season_page,
}
FAMILIES = {
    "standings": Family(standings.other_keys, standings.other_page),
    "days": Family(lambda edition: edition.days, games.day_page),
    "games": Family(lambda edition: edition.situation.by_number, games.game_page),
    "series": Family(lambda edition: edition.series, brackets.series_page),
    "teams": Family(lambda edition: range(1, len(edition.entrants) + 1), teams.team_page),
    "players": Family(players.player_keys, players.player_page),
}


def page_at(edition: Edition, address: str) -> Page | None:
    name, _, key = address.partition("/")
    if not key:
        # The forecast leaves the menu with the last game, but someone may be looking at it then.
        return MAIN_PAGES[name](edition) if name in (*_main_addresses(edition), "forecast") else None
    return FAMILIES[name].page(edition, key) if name in FAMILIES and len(key) <= _LONGEST_KEY else None


def addresses(edition: Edition) -> Iterator[str]:
    for name, family in FAMILIES.items():
        yield from (f"{name}/{key}" for key in family.keys(edition))
    yield from _main_addresses(edition)


def _main_addresses(edition: Edition) -> list[str]:
    return [*(["offseason"] if edition.competition.off_season else []), *edition.menu]
