"""These actions give a report: to show, as JSON, or as a file to print, post or keep.

Whatever reads the database is imported where it is used, so that a report that needs none never loads SQLAlchemy.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from engine.errors import Field
from league.competition.situation import Situation
from league.errors import OptionError
from league.progress import Progress, silent
from league.reports.catalog.entries import open_report
from league.reports.catalog.report import AsJson, Dynasty, InWords, Report, ReportRequest
from league.reports.catalog.report_files import ReportFile, print_options, printed_file, report_file
from league.reports.catalog.whole_reports import SiteReport
from league.reports.views.document import Document

if TYPE_CHECKING:
    from league.actions.games.single_game import Exhibition
    from league.actions.support.access import Access
    from league.competition.progress.waiting import Owner
    from league.stats.all_time import History

__all__ = ["ReportRequest", "Site", "data", "document", "exhibition_file", "export", "file", "file_about", "site"]


class Site(NamedTuple):
    competition: str  # or its dynasty's first season, as it is spelled in the database
    files: Mapping[str, Callable[[], bytes]]


def document(access: "Access", request: ReportRequest, progress: Progress = silent) -> Document:
    """For a front end to show in its own way."""
    return cast(InWords, _open(access, replace(request, format="text"), progress)).document()


def data(access: "Access", request: ReportRequest, progress: Progress = silent) -> Any:
    """The report's JSON, as dicts and lists."""
    return cast(AsJson, _open(access, replace(request, format="json"), progress)).data()


def file(access: "Access", request: ReportRequest, progress: Progress = silent) -> ReportFile:
    return file_about(_situation(access, request), request, progress, access)


def file_about(
    situation: Situation | None, request: ReportRequest, progress: Progress = silent, access: "Access | None" = None
) -> ReportFile:
    """For a caller that has the situation in hand, as after a change. Without `access` it knows no other season."""
    return report_file(_about(situation, request, progress, access))


def exhibition_file(game: "Exhibition", request: ReportRequest) -> ReportFile:
    """A game outside any competition, on one printed page."""
    from league.reports.paper.game_report import print_exhibition  # it takes 90 ms to load

    printed = print_exhibition(game.setup, game.caption, game.result, game.rosters, print_options(request))
    return printed_file(printed, request, "hmb-game")


def export(access: "Access", request: ReportRequest, progress: Progress = silent) -> ReportFile:
    """A file to post or keep. Its JSON is only ever the whole competition, so that it can always be restored."""
    if request.format == "json" and (extra := ["what"] if request.what not in (None, "season") else request.narrowings):
        raise OptionError("A JSON export is the whole competition; leave ", Field(extra[0]), " out.")
    return file(access, request, progress)


def site(access: "Access", competition: str, progress: Progress = silent, templates: Path | None = None) -> Site:
    """The web site's files, each made when it is asked for. Progress is that of its forecast."""
    report = cast(
        SiteReport, _open(access, ReportRequest(competition=competition, format="zip", templates=templates), progress)
    )
    return Site(next(iter(report.seasons.values())).name, report.files())


def _open(access: "Access", request: ReportRequest, progress: Progress) -> Report:
    return _about(_situation(access, request), request, progress, access)


def _about(situation: Situation | None, request: ReportRequest, progress: Progress, access: "Access | None") -> Report:
    def find_owners(now: Situation) -> Mapping[int, "Owner"]:
        from league.actions.friends.owners import awaited_owners

        return awaited_owners(access, now) if access else {}

    return open_report(situation, request, progress, _dynasty(access, situation, progress), find_owners)


def _dynasty(access: "Access | None", situation: Situation | None, progress: Progress) -> Dynasty | None:
    if access is None or situation is None:
        return None

    def history() -> "History":
        from league.actions.queries.history import history

        return history(access, situation.competition.name, progress)

    def seasons() -> Iterator[tuple[int, Situation]]:
        from league.actions.queries.history import situations

        return situations(access, situation.competition.name)

    return Dynasty(history=history, seasons=seasons)


def _situation(access: "Access", request: ReportRequest) -> Situation | None:
    if request.competition is None:
        return None
    from league.actions.queries.loading import look

    return look(access, request.competition).situation
