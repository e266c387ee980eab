"""Which files a static site has, and how each is made."""

from collections.abc import Callable
from functools import partial

from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.reports.site.edition import Edition
from league.reports.site.links import FileLinks
from league.reports.site.pages import addresses, page_at
from league.reports.site.rendering import ASSETS, render


def site_files(situation: Situation, forecast: Forecast | None) -> dict[str, Callable[[], bytes]]:
    """By name within the folder. No page is worked out until it is asked for."""
    edition = Edition(situation, forecast, can_forecast=forecast is not None)
    files: dict[str, Callable[[], bytes]] = {name: path.read_bytes for name, path in ASSETS.items()}
    return files | {f"{address}.html": partial(_file, edition, address) for address in addresses(edition)}


def _file(edition: Edition, address: str) -> bytes:
    page = page_at(edition, address)
    assert page
    frame = {"url": FileLinks(address), "edition": edition, "live": None, "section": page.section}
    return render(page.template, **frame, **page.facts).encode()
