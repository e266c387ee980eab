"""The reports of a whole competition, and those of the game itself."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from league.competition.facts import Competition
from league.competition.situation import Situation
from league.reports.catalogue.report import AsFolder, AsJson, AsWorkbook, OnPaper
from league.reports.views.selection import select_games

if TYPE_CHECKING:
    from league.forecast.result import Forecast
    from league.reports.paper.output import Printed, PrintOptions
    from league.reports.views.worksheets import Worksheet


class YearbookReport(OnPaper):
    name, title = "yearbook", "Yearbook"

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.yearbook import print_yearbook

        return print_yearbook(self.situation, options, self.progress, self.earlier_records)


class CardsReport(OnPaper):
    name, title = "cards", "Team cards"
    takes = ("team",)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_cards

        return print_cards(self.situation, self.selection.teams, options)


class SiteReport(AsFolder):
    name, title = "site", "Web site"

    def files(self) -> Mapping[str, Callable[[], bytes]]:
        from league.forecast.run import forecast
        from league.reports.site.static import site_files

        def odds(situation: Situation) -> "Forecast | None":
            return forecast(situation, progress=self.progress) if situation.unplayed else None

        if len(self.seasons) == 1:
            return site_files(self.situation, odds(self.situation), self.request.templates)
        from league.reports.site.static_dynasty import dynasty_files

        return dynasty_files(self.history, self.seasons, odds, self.request.templates)

    @cached_property
    def seasons(self) -> dict[int, Competition]:
        return {number: situation.competition for number, situation in self.dynasty.seasons()}


class WorkbookReport(AsWorkbook):
    name, title = "workbook", "Standings, games and bracket"
    takes = ("team", "since", "until", "by")
    looks_back = True

    def worksheets(self) -> list["Worksheet"]:
        from league.reports.views.competition_worksheets import bracket_sheet, games_sheet, standings_sheet

        situation, selection = self.situation, self.selection
        games = games_sheet(situation, select_games(situation, selection))
        return [standings_sheet(situation, selection), games, bracket_sheet(situation, selection)]


class ExportReport(AsJson):
    name, title = "export", "The whole competition, to restore"

    def data(self) -> Any:
        from league.archive.dynasty import dynasty_json

        return dynasty_json(self.present, self.dynasty.seasons())


class ChartsReport(OnPaper):
    name, title = "charts", "The game's charts"
    needs = ()

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_charts

        return print_charts(options)


class BlankReport(OnPaper):
    name, title = "blank", "Blank scoresheet"
    takes = ("roomy",)
    needs = ()

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_blank

        return print_blank(options, self.request.roomy)
