"""Define the report of trades, releases and injuries."""

from typing import Any

from league.reports.catalog.report import AsDocument, AsJson, AsWorksheet
from league.reports.views.document import Document, Worksheet
from league.reports.views.moves.move_list import moves_json, moves_sheet, moves_view


class MovesReport(AsDocument, AsJson, AsWorksheet):
    name, title = "moves", "Moves"
    takes = ("team",)

    def document(self) -> Document:
        return moves_view(self.situation, self.selection)

    def data(self) -> Any:
        return moves_json(self.situation, self.selection)

    def worksheet(self) -> Worksheet:
        return moves_sheet(self.situation, self.selection)
