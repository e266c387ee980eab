"""The yearbook loads nearly every view, so it has a module of its own."""

from league.reports.catalogue.report import OnPaper
from league.reports.paper.output import Printed, PrintOptions
from league.reports.paper.yearbook import print_yearbook


class YearbookReport(OnPaper):
    name, title = "yearbook", "Yearbook"

    def pages(self, options: PrintOptions) -> Printed:
        return print_yearbook(self.situation, options, self.progress, self.earlier_records)
