"""Define the reports that sum up or forecast many games."""

from functools import cached_property
from typing import Any

from league.competition.progress.waiting import followed_teams_still_in
from league.forecast.result import Forecast
from league.forecast.run import forecast
from league.reports.catalog.report import AsDocument, AsJson, AsWorksheet
from league.reports.views.document import Document, Worksheet
from league.reports.views.forecast.forecast_tables import forecast_json, forecast_sheet, forecast_view
from league.reports.views.records.record_book import record_book_view
from league.reports.views.season.reality import reality_sheet, reality_view
from league.reports.views.stories.recap import recap_view
from league.reports.views.stories.recap_lists import recap_sheet


class ForecastReport(AsDocument, AsJson, AsWorksheet):
    name, title = "forecast", "Forecast"
    takes = ("team", "everyone", "until", "runs", "seed")
    rewinds = True

    @cached_property
    def forecast(self) -> Forecast:
        """Run the forecast, with key games for the requested team or else the first followed team still playing."""
        teams, request = self.selection.teams, self.request
        if teams and request.team is None:
            teams = tuple(followed_teams_still_in(self.situation) if self.situation.champion is None else ())
        return forecast(self.situation, request.runs, request.seed, next(iter(teams), None), progress=self.progress)

    def document(self) -> Document:
        return forecast_view(self.situation, self.forecast)

    def data(self) -> Any:
        return forecast_json(self.situation, self.forecast)

    def worksheet(self) -> Worksheet:
        return forecast_sheet(self.situation, self.forecast)


class RealityReport(AsDocument, AsWorksheet):
    name, title = "reality", "Replay vs. real"
    takes = ("team", "since", "until")
    rewinds = True

    def document(self) -> Document:
        return reality_view(self.situation, self.selection)

    def worksheet(self) -> Worksheet:
        return reality_sheet(self.situation, self.selection)


class RecordsReport(AsDocument):
    name, title = "records", "Record book"
    takes = ("team", "since", "until")
    rewinds = True

    def document(self) -> Document:
        return record_book_view(self.situation, selection=self.selection)


class RecapReport(AsDocument, AsWorksheet):
    name, title = "recap", "Recap"
    takes = ("team", "everyone", "since", "until")
    rewinds = True

    def document(self) -> Document:
        return recap_view(self.situation, self.selection, self.earlier_records)

    def worksheet(self) -> Worksheet:
        return recap_sheet(self.situation, self.selection, self.earlier_records)
