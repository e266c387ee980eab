"""Define the yearbook report. It has its own module because it imports nearly every view."""

from league.reports.catalog.report import OnPaper
from league.reports.paper.books.yearbook import print_yearbook
from league.reports.paper.output import Printed, PrintOptions


class YearbookReport(OnPaper):
    name, title = "yearbook", "Yearbook"

    def pages(self, options: PrintOptions) -> Printed:
        return print_yearbook(self.situation, options, self.progress, self.earlier_records)
