"""Define the standings and bracket reports."""

from typing import TYPE_CHECKING, Any

from league.reports.catalog.report import AsDocument, AsJson, AsWorksheet
from league.reports.views.bracket.bracket_columns import bracket_json, bracket_sheet
from league.reports.views.bracket.bracket_trees import bracket_view
from league.reports.views.document import Document, Worksheet
from league.reports.views.standings.standings_tables import standings_json, standings_sheet, standings_view

if TYPE_CHECKING:
    from league.reports.paper.output import Printed, PrintOptions


class StandingsReport(AsDocument, AsJson, AsWorksheet):
    name, title = "standings", "Standings"
    takes = ("team", "since", "until", "by")
    rewinds = True

    def document(self) -> Document:
        return standings_view(self.situation, self.selection)

    def data(self) -> Any:
        return standings_json(self.situation, self.selection)

    def worksheet(self) -> Worksheet:
        return standings_sheet(self.situation, self.selection)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_standings

        return print_standings(self.situation, options, self.selection)


class BracketReport(AsDocument, AsJson, AsWorksheet):
    name, title = "bracket", "Bracket"
    takes = ("team", "until")
    rewinds = True

    def document(self) -> Document:
        return bracket_view(self.situation, self.selection.teams)

    def data(self) -> Any:
        return bracket_json(self.situation)

    def worksheet(self) -> Worksheet:
        return bracket_sheet(self.situation, self.selection)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_bracket

        return print_bracket(self.situation, options)
