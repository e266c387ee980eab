"""The reports of a competition's dynasty."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from league.errors import about
from league.reports.catalogue.report import AsJson, AsWorksheet, InWords
from league.reports.views.document import Document

if TYPE_CHECKING:
    from league.reports.paper.output import Printed, PrintOptions
    from league.reports.views.worksheets import Worksheet
    from league.stats.all_time import AllTime


class HistoryReport(InWords, AsJson, AsWorksheet):
    """For a team, which may be one that has left, the history of its franchise."""

    name, title = "history", "History"
    takes = ("team",)

    @cached_property
    def franchise(self) -> "AllTime | None":
        from league.reports.views.history_franchise import find_franchise

        with about("team"):
            return None if self.request.team is None else find_franchise(self.history, self.request.team)

    def team_codes(self) -> list[str]:
        return [self.franchise.entries[-1].year.code] if self.franchise else []

    def document(self) -> Document:
        from league.reports.views.history import history_view
        from league.reports.views.history_franchise import franchise_history_view

        return franchise_history_view(self.history, self.franchise) if self.franchise else history_view(self.history)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.record_book import print_record_book

        return print_record_book(self.history, options, self.franchise, self.progress)

    def data(self) -> Any:
        from league.reports.views.history import history_json

        data = history_json(self.history)
        if self.franchise:
            data["franchises"] = [one for one in data["franchises"] if one["name"] == self.franchise.name]
        return data

    def worksheet(self) -> "Worksheet":
        from league.reports.views.history_worksheets import seasons_sheet, sums_sheet

        if self.franchise:
            return seasons_sheet(self.history, [self.franchise])
        return sums_sheet("all-time", self.history.franchises.values())

    def worksheets(self) -> list["Worksheet"]:
        from league.reports.views.history_worksheets import history_sheets

        return [self.worksheet()] if self.franchise else history_sheets(self.history)


class OffSeasonReport(InWords, AsJson):
    name, title = "off-season", "The off-season"

    def document(self) -> Document:
        from league.reports.views.off_season import off_season_view

        return off_season_view(self.situation)

    def data(self) -> Any:
        from league.reports.views.off_season import off_season_json

        return off_season_json(self.situation)


class SeasonExportReport(AsJson):
    name, title = "season", "This season without its dynasty, to restore"

    def data(self) -> Any:
        from league.archive.export import export_json

        return export_json(self.situation)
