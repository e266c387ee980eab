"""The static site of a dynasty: its history in front, and a folder for each season."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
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
    annals, named = Annals(history), [(number, season.name) for number, season in seasons.items()]
    forecasts: dict[int, Forecast | None] = {}

    @lru_cache(maxsize=1)
    def edition_of(number: int) -> Edition:
        situation = resolve(seasons[number])
        if number not in forecasts:
            forecasts[number] = forecast_of(situation)
        edition = Edition(situation, forecasts[number], can_forecast=forecasts[number] is not None)
        edition.earlier_records = history.records_before(situation.competition.name)
        return edition

    def season_file(number: int, address: str) -> bytes:
        edition, url = edition_of(number), DynastyLinks(annals, _folder(number) + address, number)
        page = page_at(edition, address)
        assert page
        frame = {"url": url, "edition": edition, "dynasty": lineage_of(edition.competition.name, named)}
        return render(page.template, templates, **frame, live=None, section=page.section, **page.facts).encode()

    def history_file(address: str) -> bytes:
        page = annals.page(address)
        assert page
        frame = {"url": DynastyLinks(annals, address, max(seasons)), "edition": None, "annals": annals}
        return render(page.template, templates, **frame, live=None, section=page.section, **page.facts).encode()

    files: dict[str, Callable[[], bytes]] = {
        name: partial(asset_bytes, source, templates) for name, source in (ASSETS | HISTORY_ASSETS).items()
    }
    for number in seasons:
        own = addresses(edition_of(number))
        files |= {f"{_folder(number)}{address}.html": partial(season_file, number, address) for address in own}
    return files | {f"{address}.html": partial(history_file, address) for address in annals.addresses()}


def _folder(number: int) -> str:
    return f"season-{number}/"
