"""List the files of a dynasty's static site: its history at the top level, and a folder for each season."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from league.competition.facts import Competition
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.reports.site.dynasty_place import dynasty_place_of
from league.reports.site.history import HistoryPages
from league.reports.site.links import SEARCH_INDEX, Links
from league.reports.site.pages import addresses, page_at
from league.reports.site.rendering import ASSETS, HISTORY_ASSETS
from league.reports.site.search import competition_index, history_index, index_script
from league.reports.site.snapshot import Snapshot
from league.reports.site.static import asset_files, page_bytes, static_snapshot
from league.stats.all_time import History


class DynastyLinks(Links):
    """Builds relative URLs from one file to the history's pages and to the pages of one season."""

    def __init__(self, history_pages: HistoryPages, path: str, number: int) -> None:
        self._history_pages, self._path, self._number = history_pages, path, number
        self._root = "../" * path.count("/")

    def page(self, address: str) -> str:
        return f"{self._root}{_folder(self._number)}{address}.html"

    def asset(self, name: str) -> str:
        return self._root + name

    def search_indexes(self) -> list[str]:
        return [self.asset(_folder(self._number) + SEARCH_INDEX), self.asset(SEARCH_INDEX)]

    def history(self, address: str = "index") -> str:
        return f"{self._root}{address}.html"

    def season(self, number: int, name: str) -> "DynastyLinks":
        return DynastyLinks(self._history_pages, self._path, number)

    def franchise(self, team: int) -> str:
        teams = self._history_pages.seasons[self._number].digest.teams
        return self._history_pages.franchise(self, teams[team].franchise)


def dynasty_files(
    history: History,
    seasons: Mapping[int, Competition],
    forecast_of: Callable[[Situation], Forecast | None],
    templates: Path | None = None,
) -> dict[str, Callable[[], bytes]]:
    """Return a function that makes each file, keyed by its path in the site.

    If the functions are called in order, only one resolved season is in memory at a time.
    """
    site = _Site(history, seasons, templates)
    files = asset_files(ASSETS | HISTORY_ASSETS, site.history_pages.teams, templates)
    for number, season in seasons.items():
        situation = resolve(season)
        forecast = site.forecasts[number] = forecast_of(situation)
        season_addresses = addresses(static_snapshot(situation, forecast))
        files |= {
            f"{_folder(number)}{address}.html": partial(site.season_file, number, address)
            for address in season_addresses
        }
        files[_folder(number) + SEARCH_INDEX] = partial(site.season_search_file, number)
    files[SEARCH_INDEX] = site.history_search_file
    history_addresses = site.history_pages.addresses()
    return files | {f"{address}.html": partial(site.history_file, address) for address in history_addresses}


class _Site:
    """Makes the files of a dynasty's site. It can be pickled, so that worker processes can make them too."""

    def __init__(self, history: History, seasons: Mapping[int, Competition], templates: Path | None) -> None:
        self.history_pages, self.seasons, self.templates = HistoryPages(history), seasons, templates
        self.forecasts: dict[int, Forecast | None] = {}
        self._latest: dict[int, Snapshot] = {}  # holds only the season that was used last

    def season_file(self, number: int, address: str) -> bytes:
        snapshot, url = self._snapshot(number), DynastyLinks(self.history_pages, _folder(number) + address, number)
        named = [(one, season.name) for one, season in self.seasons.items()]
        dynasty = dynasty_place_of(snapshot.competition.name, named)
        shared = {"url": url, "snapshot": snapshot, "dynasty": dynasty, "history_pages": self.history_pages}
        return page_bytes(page_at(snapshot, address), self.templates, **shared)

    def history_file(self, address: str) -> bytes:
        pages = self.history_pages
        url = DynastyLinks(pages, address, max(self.seasons))
        return page_bytes(pages.page(address), self.templates, url=url, snapshot=None, history_pages=pages)

    def season_search_file(self, number: int) -> bytes:
        url = DynastyLinks(self.history_pages, _folder(number) + SEARCH_INDEX, number)
        return index_script(competition_index(self._snapshot(number), url))

    def history_search_file(self) -> bytes:
        url = DynastyLinks(self.history_pages, SEARCH_INDEX, max(self.seasons))
        return index_script(history_index(self.history_pages, url))

    def _snapshot(self, number: int) -> Snapshot:
        if number not in self._latest:
            season, forecast = self.seasons[number], self.forecasts[number]
            snapshot = static_snapshot(resolve(season), forecast)
            snapshot.earlier_records = self.history_pages.history.records_before(season.name)
            self._latest = {number: snapshot}
        return self._latest[number]


def _folder(number: int) -> str:
    return f"season-{number}/"
