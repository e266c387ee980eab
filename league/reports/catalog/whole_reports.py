"""Define the reports that cover a whole competition: its web site, and the exports that can restore it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from league.archive.export import dynasty_json, export_json
from league.competition.facts import Competition
from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.reports.catalog.report import AsFolder, AsJson


class SiteReport(AsFolder):
    name, title = "site", "Web site"

    def files(self) -> Mapping[str, Callable[[], bytes]]:
        # These imports are lazy because they load Jinja and nearly every view.
        from league.forecast.run import forecast
        from league.reports.site.static import site_files
        from league.reports.site.static_dynasty import dynasty_files

        def odds(situation: Situation) -> Forecast | None:
            is_open = situation.unplayed and not situation.competition.is_drafting
            return forecast(situation, progress=self.progress) if is_open else None

        if len(self.seasons) == 1:
            return site_files(self.situation, odds(self.situation), self.request.templates)
        return dynasty_files(self.history, self.seasons, odds, self.request.templates)

    @cached_property
    def seasons(self) -> dict[int, Competition]:
        return {number: situation.competition for number, situation in self.dynasty.seasons()}


class ExportReport(AsJson):
    name, title = "export", "A copy of the league"

    def data(self) -> Any:
        return dynasty_json(self.current_situation, self.dynasty.seasons())


class SeasonExportReport(AsJson):
    name, title = "season", "A copy of this season alone"

    def data(self) -> Any:
        return export_json(self.situation)
