"""Define the reports about a competition's dynasty."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from league.errors import errors_for_field
from league.reports.catalog.report import AsDocument, AsJson, AsWorksheet
from league.reports.views.document import Document, Worksheet
from league.reports.views.history.all_time_tables import all_time_sheet, history_json, history_sheets, history_view
from league.reports.views.history.dynasty_franchise import find_franchise, franchise_history_view, seasons_sheet
from league.reports.views.history.off_season import off_season_json, off_season_view
from league.stats.all_time import AllTimeTotals

if TYPE_CHECKING:
    from league.reports.paper.output import Printed, PrintOptions


class HistoryReport(AsDocument, AsJson, AsWorksheet):
    """Shows the dynasty's history or, given a team, that franchise's history. The team may have left the league."""

    name, title = "history", "History"
    takes = ("team",)

    @cached_property
    def franchise(self) -> AllTimeTotals | None:
        with errors_for_field("team"):
            return None if self.request.team is None else find_franchise(self.history, self.request.team)

    def team_codes(self) -> list[str]:
        return [self.franchise.entries[-1].year.code] if self.franchise else []

    def document(self) -> Document:
        return franchise_history_view(self.history, self.franchise) if self.franchise else history_view(self.history)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.books.record_book import print_record_book

        return print_record_book(self.history, options, self.franchise, self.progress)

    def data(self) -> Any:
        data = history_json(self.history)
        if self.franchise:
            data["franchises"] = [one for one in data["franchises"] if one["name"] == self.franchise.name]
        return data

    def worksheet(self) -> Worksheet:
        if self.franchise:
            return seasons_sheet(self.history, [self.franchise])
        return all_time_sheet(self.history)

    def worksheets(self) -> list[Worksheet]:
        return [self.worksheet()] if self.franchise else history_sheets(self.history)


class OffSeasonReport(AsDocument, AsJson):
    name, title = "off-season", "The off-season"

    def document(self) -> Document:
        return off_season_view(self.situation)

    def data(self) -> Any:
        return off_season_json(self.situation)
