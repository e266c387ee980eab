"""Make a report as a document to show, as JSON, or as a file.

Modules that read the database are imported where they are used, so that a report that needs no database never loads
SQLAlchemy.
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
from league.reports.catalog.report import AsDocument, AsJson, DynastyLoader, Report, ReportRequest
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
    competition: str  # the stored name of the competition, or of its dynasty's first season
    files: Mapping[str, Callable[[], bytes]]


def document(access: "Access", request: ReportRequest, progress: Progress = silent) -> Document:
    """Return a report as a Document, which each front end shows in its own way."""
    return cast(AsDocument, _open(access, replace(request, format="text"), progress)).document()


def data(access: "Access", request: ReportRequest, progress: Progress = silent) -> Any:
    """Return a report's JSON, as dicts and lists."""
    return cast(AsJson, _open(access, replace(request, format="json"), progress)).data()


def file(access: "Access", request: ReportRequest, progress: Progress = silent) -> ReportFile:
    """Return a report as a file in the requested format."""
    return file_about(_load_situation(access, request), request, progress, access)


def file_about(
    situation: Situation | None, request: ReportRequest, progress: Progress = silent, access: "Access | None" = None
) -> ReportFile:
    """Return a report as a file, for a caller that has the situation already.

    Without `access`, the report cannot include other seasons of the dynasty.
    """
    return report_file(_open_with(situation, request, progress, access))


def exhibition_file(game: "Exhibition", request: ReportRequest) -> ReportFile:
    """Return one printed page for a game outside any competition."""
    from league.reports.paper.game_report import print_exhibition  # it takes 90 ms to load

    printed = print_exhibition(game.setup, game.caption, game.result, game.rosters, print_options(request))
    return printed_file(printed, request, "hmb-game")


def export(access: "Access", request: ReportRequest, progress: Progress = silent) -> ReportFile:
    """Return a file to post or save. JSON is always the whole competition, so that it can always be restored."""
    if request.format == "json":
        extra_fields = request.filters if request.what in (None, "season") else ["what"]
        if extra_fields:
            raise OptionError("A JSON export is the whole league; leave ", Field(extra_fields[0]), " out.")
    return file(access, request, progress)


def site(access: "Access", competition: str, progress: Progress = silent, templates: Path | None = None) -> Site:
    """Return the web site's files, each made when it is asked for. `progress` follows the site's forecast."""
    request = ReportRequest(competition=competition, format="zip", templates=templates)
    report = cast(SiteReport, _open(access, request, progress))
    return Site(next(iter(report.seasons.values())).name, report.files())


def _open(access: "Access", request: ReportRequest, progress: Progress) -> Report:
    return _open_with(_load_situation(access, request), request, progress, access)


def _open_with(
    situation: Situation | None, request: ReportRequest, progress: Progress, access: "Access | None"
) -> Report:
    def find_owners(now: Situation) -> Mapping[int, "Owner"]:
        from league.actions.friends.owners import awaited_owners

        return awaited_owners(access, now) if access else {}

    return open_report(situation, request, progress, _dynasty(access, situation, progress), find_owners)


def _dynasty(access: "Access | None", situation: Situation | None, progress: Progress) -> DynastyLoader | None:
    if access is None or situation is None:
        return None

    def history() -> "History":
        from league.actions.queries.history import history

        return history(access, situation.competition.name, progress)

    def seasons() -> Iterator[tuple[int, Situation]]:
        from league.actions.queries.history import situations

        return situations(access, situation.competition.name)

    def season_count() -> int:
        from league.actions.queries.history import seasons_of

        return len(seasons_of(access, situation.competition.name))

    return DynastyLoader(history=history, seasons=seasons, season_count=season_count)


def _load_situation(access: "Access", request: ReportRequest) -> Situation | None:
    if request.competition is None:
        return None
    from league.actions.queries.loading import load

    return load(access, request.competition).situation
