"""Every report by name, and the rules for asking for one."""

from engine.errors import Field, quoted
from league.competition.situation import Situation
from league.errors import OptionError
from league.progress import Progress, silent
from league.reports.catalogue import dynasty_reports, game_reports, player_reports, table_reports, whole_reports
from league.reports.catalogue.formats import FORMATS, POSTED, formats_of
from league.reports.catalogue.report import Dynasty, FindOwners, Report, ReportRequest
from league.text import listed

_ENTRIES: tuple[type[Report], ...] = (
    table_reports.StatusReport,
    table_reports.WaitingReport,
    table_reports.StandingsReport,
    table_reports.BracketReport,
    table_reports.ForecastReport,
    table_reports.RealityReport,
    table_reports.RecordsReport,
    table_reports.TeamReport,
    player_reports.LeadersReport,
    player_reports.AwardsReport,
    player_reports.PlayerReport,
    player_reports.RosterReport,
    game_reports.GamesReport,
    game_reports.BoxReport,
    game_reports.GameReport,
    game_reports.DayReport,
    game_reports.RecapReport,
    game_reports.ScheduleReport,
    game_reports.ScoresheetsReport,
    dynasty_reports.HistoryReport,
    dynasty_reports.OffSeasonReport,
    whole_reports.CardsReport,
    whole_reports.YearbookReport,
    whole_reports.SiteReport,
    whole_reports.WorkbookReport,
    whole_reports.ExportReport,
    dynasty_reports.SeasonExportReport,
    whole_reports.ChartsReport,
    whole_reports.BlankReport,
)
REPORTS = {entry.name: entry for entry in _ENTRIES}


def open_report(
    situation: Situation | None,
    request: ReportRequest,
    progress: Progress = silent,
    dynasty: Dynasty | None = None,
    find_owners: FindOwners | None = None,
) -> Report:
    """The report that a request asks for, if its format and narrowings go with it. Nothing is worked out yet."""
    if request.format not in FORMATS:
        raise OptionError(
            f"There is no format called {quoted(request.format)}; choose from {', '.join(FORMATS)}.", field="format"
        )
    name = request.what or ("game" if request.game is not None else FORMATS[request.format].default)
    if name not in REPORTS:
        raise OptionError(f"There is no report called {quoted(name)}; choose from {', '.join(REPORTS)}.", field="what")
    entry = REPORTS[name]
    if request.format not in formats_of(entry):
        formats = ", ".join(formats_of(entry))
        raise OptionError(
            f"The report '{name}' does not come as {request.format}; choose from {formats}.", field="format"
        )
    if request.compact and request.format not in POSTED:
        raise OptionError(Field("compact"), f" is for posts in {', '.join(POSTED)}; leave it out for {request.format}.")
    for field in entry.needs:
        if field != "competition" and field not in request.narrowings:
            raise OptionError(f"The report '{name}' is about one {field}; say which with ", Field(field), ".")
    for field in request.narrowings:
        if field not in entry.takes:
            others = listed([other.name for other in _ENTRIES if field in other.takes])
            raise OptionError(
                Field(field), f" goes with {others}, not with {name}; leave it out, or choose one of those."
            )
    return entry(situation, request, progress, dynasty, find_owners)
