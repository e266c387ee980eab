"""The reports of where things stand."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from league.reports.catalogue.report import AsJson, AsWorksheet, InWords
from league.reports.views.document import Document

if TYPE_CHECKING:
    from league.competition.waiting import Owner
    from league.forecast.result import Forecast
    from league.reports.paper.output import Printed, PrintOptions
    from league.reports.views.worksheets import Worksheet


class StatusReport(InWords, AsJson):
    name, title = "status", "Where it stands"

    def document(self) -> Document:
        from league.reports.views.status import status_view

        return status_view(self.situation)

    def data(self) -> Any:
        from league.reports.views.summary import status_json

        return status_json(self.situation)


class WaitingReport(InWords, AsJson):
    name, title = "waiting", "Who we are waiting for"

    @property
    def owners(self) -> Mapping[int, "Owner"]:
        return self.find_owners(self.situation) if self.find_owners else {}

    def document(self) -> Document:
        from league.reports.views.waiting import waiting_view

        return waiting_view(self.situation, self.owners)

    def data(self) -> Any:
        from league.reports.views.waiting import waiting_json

        return waiting_json(self.situation, self.owners)


class StandingsReport(InWords, AsJson, AsWorksheet):
    name, title = "standings", "Standings"
    takes = ("team", "since", "until", "by")
    looks_back = True

    def document(self) -> Document:
        from league.reports.views.standings import standings_view

        return standings_view(self.situation, self.selection)

    def data(self) -> Any:
        from league.reports.views.json_views import standings_json

        return standings_json(self.situation, self.selection)

    def worksheet(self) -> "Worksheet":
        from league.reports.views.competition_worksheets import standings_sheet

        return standings_sheet(self.situation, self.selection)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_standings

        return print_standings(self.situation, options, self.selection)


class BracketReport(InWords, AsJson, AsWorksheet):
    name, title = "bracket", "Bracket"
    takes = ("team", "until")
    looks_back = True

    def document(self) -> Document:
        from league.reports.views.bracket import bracket_view

        return bracket_view(self.situation, self.selection.teams)

    def data(self) -> Any:
        from league.reports.views.json_views import bracket_json

        return bracket_json(self.situation)

    def worksheet(self) -> "Worksheet":
        from league.reports.views.competition_worksheets import bracket_sheet

        return bracket_sheet(self.situation, self.selection)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_bracket

        return print_bracket(self.situation, options)


class ForecastReport(InWords, AsJson, AsWorksheet):
    name, title = "forecast", "Forecast"
    takes = ("team", "everyone", "until", "runs", "seed")
    looks_back = True

    @cached_property
    def forecast(self) -> "Forecast":
        """With the key games of the team asked for, or of the first followed team that is still in."""
        from league.competition.following import playing_on
        from league.forecast.run import forecast

        teams, request = self.selection.teams, self.request
        if teams and request.team is None:
            teams = tuple(playing_on(self.situation) if self.situation.champion is None else ())
        return forecast(self.situation, request.runs, request.seed, next(iter(teams), None), progress=self.progress)

    def document(self) -> Document:
        from league.reports.views.forecast import forecast_view

        return forecast_view(self.situation, self.forecast)

    def data(self) -> Any:
        from league.reports.views.forecast_json import forecast_json

        return forecast_json(self.situation, self.forecast)

    def worksheet(self) -> "Worksheet":
        from league.reports.views.competition_worksheets import forecast_sheet

        return forecast_sheet(self.situation, self.forecast)


class RealityReport(InWords, AsWorksheet):
    name, title = "reality", "Replay against reality"
    takes = ("team", "since", "until")
    looks_back = True

    def document(self) -> Document:
        from league.reports.views.reality import reality_view

        return reality_view(self.situation, self.selection)

    def worksheet(self) -> "Worksheet":
        from league.reports.views.competition_worksheets import reality_sheet

        return reality_sheet(self.situation, self.selection)


class RecordsReport(InWords):
    name, title = "records", "Record book"
    takes = ("team", "since", "until")
    looks_back = True

    def document(self) -> Document:
        from league.reports.views.record_book import record_book_view

        return record_book_view(self.situation, selection=self.selection)


class TeamReport(InWords):
    name, title = "team", "One team"
    takes = ("team", "since", "until")
    needs = ("competition", "team")

    def document(self) -> Document:
        from league.reports.views.team import team_view

        return team_view(self.situation, self.selection)
