"""A static web site that opens from a folder or from any host, and loads nothing from elsewhere."""

from pathlib import Path

from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.progress import Progress, silent
from league.reports.site.folder import publish
from league.reports.site.pages import site_files

__all__ = ["write_site"]


def write_site(situation: Situation, folder: Path, forecast: Forecast | None, progress: Progress = silent) -> int:
    """Write or refresh the site, and give the number of its pages."""
    files = site_files(situation, forecast)
    publish(folder, files, progress)
    return sum(name.endswith(".html") for name in files)
