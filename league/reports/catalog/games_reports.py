"""Define the reports that list games."""

from typing import Any

from league.reports.catalog.report import AsDocument, AsJson, AsWorkbook, AsWorksheet
from league.reports.views.bracket.bracket_columns import bracket_sheet
from league.reports.views.document import Document, Worksheet
from league.reports.views.games.game_lists import games_json, games_sheet, games_view
from league.reports.views.selection import select_games
from league.reports.views.standings.standings_tables import standings_sheet


class GamesReport(AsDocument, AsJson, AsWorksheet):
    name, title = "games", "Games"
    takes = ("team", "since", "until", "stage", "unplayed")

    def document(self) -> Document:
        return games_view(self.situation, self.selection)

    def data(self) -> Any:
        return games_json(self.situation, select_games(self.situation, self.selection))

    def worksheet(self) -> Worksheet:
        return games_sheet(self.situation, select_games(self.situation, self.selection))


class WorkbookReport(AsWorkbook):
    name, title = "workbook", "Excel workbook"
    takes = ("team", "since", "until", "by")
    rewinds = True

    def worksheets(self) -> list[Worksheet]:
        situation, selection = self.situation, self.selection
        games = games_sheet(situation, select_games(situation, selection))
        return [standings_sheet(situation, selection), games, bracket_sheet(situation, selection)]
