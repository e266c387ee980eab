"""Define the reports of a draft: its board or result, and its pool."""

from typing import Any

from league.reports.catalog.report import AsDocument, AsJson, AsWorksheet
from league.reports.views.document import Document, Worksheet
from league.reports.views.moves.draft_board import Board, draft_json, draft_sheet, draft_view
from league.reports.views.moves.draft_pool import pool_sheet, pool_view


class DraftReport(AsDocument, AsJson, AsWorksheet):
    name, title = "draft", "The draft"
    takes = ("team",)

    def document(self) -> Document:
        return draft_view(Board(self.situation), next(iter(self.selection.teams), None))

    def data(self) -> Any:
        return draft_json(Board(self.situation))

    def worksheet(self) -> Worksheet:
        return draft_sheet(Board(self.situation), self.selection.teams)


class PoolReport(AsDocument, AsWorksheet):
    name, title = "pool", "The draft pool"

    def document(self) -> Document:
        return pool_view(Board(self.situation))

    def worksheet(self) -> Worksheet:
        return pool_sheet(Board(self.situation))
