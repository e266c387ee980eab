"""Which files a static site has, and how each is made."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.reports.site.edition import Edition
from league.reports.site.links import FileLinks
from league.reports.site.pages import addresses, page_at
from league.reports.site.rendering import ASSETS, asset_bytes, render


def site_files(
    situation: Situation, forecast: Forecast | None, templates: Path | None = None
) -> dict[str, Callable[[], bytes]]:
    """By name within the folder. No page is worked out until it is asked for."""
    edition = Edition(situation, forecast, can_forecast=forecast is not None)
    files: dict[str, Callable[[], bytes]] = {
        name: partial(asset_bytes, source, templates) for name, source in ASSETS.items()
    }
    return files | {f"{address}.html": partial(_file, edition, address, templates) for address in addresses(edition)}


def _file(edition: Edition, address: str, templates: Path | None) -> bytes:
    page = page_at(edition, address)
    assert page
    frame = {"url": FileLinks(address), "edition": edition, "live": None, "section": page.section}
    return render(page.template, templates, **frame, **page.facts).encode()
