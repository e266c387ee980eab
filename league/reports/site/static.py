"""List the files of a static site, each with a function that makes it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.reports.graphics.team_looks import Team, pair_of
from league.reports.site.links import SEARCH_INDEX, FileLinks
from league.reports.site.pages import addresses, page_at
from league.reports.site.rendering import ASSETS, asset_bytes, colors_bytes, render
from league.reports.site.search import competition_index, index_script
from league.reports.site.snapshot import Page, Snapshot


def site_files(
    situation: Situation, forecast: Forecast | None, templates: Path | None = None
) -> dict[str, Callable[[], bytes]]:
    """Return a function that makes each file, keyed by its path in the site. No page is built until it is called."""
    snapshot = static_snapshot(situation, forecast)
    pages = {f"{address}.html": partial(_file, snapshot, address, templates) for address in addresses(snapshot)}
    return (
        asset_files(ASSETS, situation.competition.entrants, templates)
        | pages
        | {SEARCH_INDEX: partial(_search_file, snapshot)}
    )


def static_snapshot(situation: Situation, forecast: Forecast | None) -> Snapshot:
    """Return the snapshot for a static site which, unlike the server, cannot calculate a forecast later."""
    return Snapshot(situation, forecast, can_forecast=forecast is not None)


def asset_files(
    assets: Mapping[str, str], teams: Iterable[Team], templates: Path | None
) -> dict[str, Callable[[], bytes]]:
    files = {name: partial(asset_bytes, source, templates) for name, source in assets.items()}
    return {**files, "colors.css": partial(colors_bytes, set(map(pair_of, teams)), templates)}


def page_bytes(page: Page | None, templates: Path | None, **context: Any) -> bytes:
    assert page, "every address that a site lists has a page"
    return render(page.template, templates, live=None, section=page.section, **context, **page.facts).encode()


def _search_file(snapshot: Snapshot) -> bytes:
    return index_script(competition_index(snapshot, FileLinks(SEARCH_INDEX)))


def _file(snapshot: Snapshot, address: str, templates: Path | None) -> bytes:
    return page_bytes(page_at(snapshot, address), templates, url=FileLinks(address), snapshot=snapshot)
