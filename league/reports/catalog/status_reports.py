"""Define the reports that say how far a competition has come, and whom it is waiting for."""

from collections.abc import Mapping
from typing import Any

from league.competition.progress.waiting import Owner
from league.reports.catalog.report import AsDocument, AsJson
from league.reports.views.document import Document
from league.reports.views.management.summary import status_json
from league.reports.views.season.status import status_view
from league.reports.views.season.waiting import waiting_json, waiting_view


class StatusReport(AsDocument, AsJson):
    name, title = "status", "Progress so far"

    def document(self) -> Document:
        return status_view(self.situation)

    def data(self) -> Any:
        return status_json(self.situation)


class WaitingReport(AsDocument, AsJson):
    name, title = "waiting", "Who we are waiting for"

    @property
    def owners(self) -> Mapping[int, Owner]:
        return self.find_owners(self.situation) if self.find_owners else {}

    def document(self) -> Document:
        return waiting_view(self.situation, self.owners)

    def data(self) -> Any:
        return waiting_json(self.situation, self.owners)
