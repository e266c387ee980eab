"""The static site of a dynasty: its history in front, and a folder for each season."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from league.competition.facts import Competition
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.reports.site.annals import Annals
from league.reports.site.edition import Edition
from league.reports.site.lineage import lineage_of
from league.reports.site.links import Links
from league.reports.site.pages import addresses, page_at
from league.reports.site.rendering import ASSETS, HISTORY_ASSETS, asset_bytes, render
from league.stats.all_time import History


class DynastyLinks(Links):
    """From one file to the history's pages and to those of one season."""

    def __init__(self, annals: Annals, path: str, number: int) -> None:
        self._annals, self._path, self._number = annals, path, number
        self._root = "../" * path.count("/")

    def page(self, address: str) -> str:
        return f"{self._root}{_folder(self._number)}{address}.html"

    def asset(self, name: str) -> str:
        return self._root + name

    def history(self, address: str = "index") -> str:
        return f"{self._root}{address}.html"

    def season(self, number: int, name: str) -> "DynastyLinks":
        return DynastyLinks(self._annals, self._path, number)

    def franchise(self, team: int) -> str:
        return self._annals.franchise(self, self._annals.seasons[self._number].digest.teams[team].franchise)


def dynasty_files(
    history: History,
    seasons: Mapping[int, Competition],
    forecast_of: Callable[[Situation], Forecast | None],
    templates: Path | None = None,
) -> dict[str, Callable[[], bytes]]:
    """By name within the folder. Asked for in this order, they keep one season worked out at a time."""
    site = _Site(history, seasons, templates)
    files: dict[str, Callable[[], bytes]] = {
        name: partial(asset_bytes, source, templates) for name, source in (ASSETS | HISTORY_ASSETS).items()
    }
    for number, season in seasons.items():
        situation = resolve(season)
        forecast = site.forecasts[number] = forecast_of(situation)
        own = addresses(Edition(situation, forecast, can_forecast=forecast is not None))
        files |= {f"{_folder(number)}{address}.html": partial(site.season_file, number, address) for address in own}
    return files | {f"{address}.html": partial(site.history_file, address) for address in site.annals.addresses()}


class _Site:
    """It pickles, so that workers can make its files too."""

    def __init__(self, history: History, seasons: Mapping[int, Competition], templates: Path | None) -> None:
        self.annals, self.seasons, self.templates = Annals(history), seasons, templates
        self.forecasts: dict[int, Forecast | None] = {}
        self._latest: dict[int, Edition] = {}

    def season_file(self, number: int, address: str) -> bytes:
        edition, url = self._edition(number), DynastyLinks(self.annals, _folder(number) + address, number)
        page = page_at(edition, address)
        assert page
        named = [(one, season.name) for one, season in self.seasons.items()]
        frame = {"url": url, "edition": edition, "dynasty": lineage_of(edition.competition.name, named)}
        return render(page.template, self.templates, **frame, live=None, section=page.section, **page.facts).encode()

    def history_file(self, address: str) -> bytes:
        page = self.annals.page(address)
        assert page
        frame = {"url": DynastyLinks(self.annals, address, max(self.seasons)), "edition": None, "annals": self.annals}
        return render(page.template, self.templates, **frame, live=None, section=page.section, **page.facts).encode()

    def _edition(self, number: int) -> Edition:
        if number not in self._latest:
            season, forecast = self.seasons[number], self.forecasts[number]
            edition = Edition(resolve(season), forecast, can_forecast=forecast is not None)
            edition.earlier_records = self.annals.history.records_before(season.name)
            self._latest = {number: edition}
        return self._latest[number]


def _folder(number: int) -> str:
    return f"season-{number}/"
