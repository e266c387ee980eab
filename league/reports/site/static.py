"""Which files a static site has, and how each is made."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.reports.site.links import FileLinks
from league.reports.site.pages import addresses, page_at
from league.reports.site.rendering import ASSETS, asset_bytes, render
from league.reports.site.snapshot import Edition, Page


def site_files(
    situation: Situation, forecast: Forecast | None, templates: Path | None = None
) -> dict[str, Callable[[], bytes]]:
    """By name within the folder. No page is worked out until it is asked for."""
    edition = static_edition(situation, forecast)
    pages = {f"{address}.html": partial(_file, edition, address, templates) for address in addresses(edition)}
    return asset_files(ASSETS, templates) | pages


def static_edition(situation: Situation, forecast: Forecast | None) -> Edition:
    """Unlike the server, it cannot work out a forecast later."""
    return Edition(situation, forecast, can_forecast=forecast is not None)


def asset_files(assets: Mapping[str, str], templates: Path | None) -> dict[str, Callable[[], bytes]]:
    return {name: partial(asset_bytes, source, templates) for name, source in assets.items()}


def page_bytes(page: Page | None, templates: Path | None, **frame: Any) -> bytes:
    assert page, "every address that a site lists has a page"
    return render(page.template, templates, live=None, section=page.section, **frame, **page.facts).encode()


def _file(edition: Edition, address: str, templates: Path | None) -> bytes:
    return page_bytes(page_at(edition, address), templates, url=FileLinks(address), edition=edition)
