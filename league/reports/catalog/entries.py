"""List every report by name, and check that a request suits the report that it names."""

from importlib import import_module

from engine.errors import Field, quote_input
from league.competition.situation import Situation
from league.errors import OptionError
from league.progress import Progress, silent
from league.reports.catalog.formats import FORMATS, POST_FORMATS, formats_of
from league.reports.catalog.report import DynastyLoader, FindOwners, Report, ReportRequest
from league.text import join_all

# Each report's module and class. Importing them all makes a cold `standings` 25% slower, so each is imported on use.
REPORTS = {
    "status": "status_reports.StatusReport",
    "waiting": "status_reports.WaitingReport",
    "standings": "standings_reports.StandingsReport",
    "bracket": "standings_reports.BracketReport",
    "forecast": "review_reports.ForecastReport",
    "reality": "review_reports.RealityReport",
    "records": "review_reports.RecordsReport",
    "team": "player_reports.TeamReport",
    "stats": "player_reports.StatsReport",
    "leaders": "player_reports.LeadersReport",
    "awards": "player_reports.AwardsReport",
    "player": "player_reports.PlayerReport",
    "roster": "player_reports.RosterReport",
    "draft": "draft_reports.DraftReport",
    "pool": "draft_reports.PoolReport",
    "moves": "move_reports.MovesReport",
    "games": "games_reports.GamesReport",
    "box": "story_reports.BoxReport",
    "game": "story_reports.GameReport",
    "day": "story_reports.DayReport",
    "round": "story_reports.RoundReport",
    "recap": "review_reports.RecapReport",
    "kit": "paper_reports.KitReport",
    "schedule": "paper_reports.ScheduleReport",
    "scoresheets": "paper_reports.ScoresheetsReport",
    "history": "dynasty_reports.HistoryReport",
    "off-season": "dynasty_reports.OffSeasonReport",
    "cards": "paper_reports.CardsReport",
    "yearbook": "yearbook_report.YearbookReport",
    "site": "whole_reports.SiteReport",
    "workbook": "games_reports.WorkbookReport",
    "export": "whole_reports.ExportReport",
    "season": "whole_reports.SeasonExportReport",
    "charts": "paper_reports.ChartsReport",
    "rulebook": "paper_reports.RulebookReport",
    "blank": "paper_reports.BlankReport",
}


def report_class(name: str) -> type[Report]:
    """Import and return the class of the report with this name."""
    module, _, class_name = REPORTS[name].partition(".")
    found: type[Report] = getattr(import_module(f"league.reports.catalog.{module}"), class_name)
    return found


def all_reports() -> dict[str, type[Report]]:
    return {name: report_class(name) for name in REPORTS}


def open_report(
    situation: Situation | None,
    request: ReportRequest,
    progress: Progress = silent,
    dynasty: DynastyLoader | None = None,
    find_owners: FindOwners | None = None,
) -> Report:
    """Return the requested report, or refuse a format or filter that it does not accept. Nothing is calculated yet."""
    if request.format not in FORMATS:
        raise OptionError(
            f"There is no format called {quote_input(request.format)}; choose from {', '.join(FORMATS)}.",
            field="format",
        )
    name = request.what or ("game" if request.game is not None else FORMATS[request.format].default)
    if name not in REPORTS:
        raise OptionError(
            f"There is no report called {quote_input(name)}; choose from {', '.join(REPORTS)}.", field="what"
        )
    entry = report_class(name)
    if request.format not in formats_of(entry):
        formats = ", ".join(formats_of(entry))
        raise OptionError(
            f"The report '{name}' does not come as {request.format}; choose from {formats}.", field="format"
        )
    if request.compact and request.format not in POST_FORMATS:
        raise OptionError(
            Field("compact"), f" is for posts in {', '.join(POST_FORMATS)}; leave it out for {request.format}."
        )
    for field in entry.needs:
        if field != "competition" and field not in request.filters:
            raise OptionError(f"The report '{name}' is about one {field}; say which with ", Field(field), ".")
    for field in request.filters:
        if field not in entry.takes:
            others = join_all([other.name for other in all_reports().values() if field in other.takes])
            raise OptionError(
                Field(field), f" goes with {others}, not with {name}; leave it out, or choose one of those."
            )
    return entry(situation, request, progress, dynasty, find_owners)
