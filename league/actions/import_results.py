"""Many results from files."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.errors import Field
from league.actions.editing import Edit, added, editing
from league.actions.frame import Access, Change, Outcome
from league.actions.guests import check_host
from league.actions.import_notices import (
    dry_run_notices,
    other_schedule,
    placing_notices,
    tiebreaker_notices,
    would_overwrite,
)
from league.actions.result_notices import would_clear
from league.competition.row_matching import Matcher, Placed, belongs_to_another_schedule, goes_by_its_date
from league.competition.situation import Situation
from league.competition.tiebreaker_games import with_tiebreaker_games
from league.errors import Fault, FaultyFileError, OptionError, about
from league.importing.entries import entries_of
from league.importing.game_row import GameRow
from league.importing.games_file import read_game_files
from league.importing.reading import Reading, understanding
from league.importing.real_season import OtherSeasonError, WantedSeason
from league.notices import Notice, notice
from league.setup.season import redraft_with_schedule
from league.store import competitions
from league.store.log import Action
from league.text import a_few, checked_name, counted, printable
from league.uploads import Upload

_MANY_FAULTS = 5


@dataclass(frozen=True, kw_only=True)
class ImportRequest(Change):
    files: Sequence[Upload]  # which count as one
    until: datetime.date | None = None
    dry_run: bool = False  # store nothing, and tell what would happen
    keep_stored: bool = False  # pass over rows that contradict a stored result; to replace those takes `force`
    keep_schedule: bool = False  # enter a real season's results even if they were played on other days
    start_as: str | None = None  # import into a new season of this name, with the files' own schedule


@dataclass(frozen=True, kw_only=True)
class Imported(Outcome):
    files: Sequence[Reading[GameRow]]  # with their columns and skipped rows
    placed: Sequence[Placed]  # each row that found its game, and what it does to it
    cleared: Sequence[int]  # later games that lose their results, which takes `force`
    after: Situation  # with the files' results, which after a dry run `situation` is not


def import_results(access: Access, request: ImportRequest) -> Imported:
    if not request.files:
        raise OptionError("There is nothing to import; give a file of results.", field="files")
    if request.start_as is not None and request.keep_schedule:
        raise OptionError(Field("start_as"), " and ", Field("keep_schedule"), " each choose a schedule; give one.")
    with editing(access, request, reading_only=request.dry_run) as edit, about("files"):
        if request.start_as is None:
            return _import(edit, request)
        new_season, started = _start_from_files(access, edit, request)
        imported = _import(new_season, request)
        told = (one for one in imported.notices if one.kind != "unchanged")
        return replace(imported, changed=not request.dry_run, notices=(*started, *told))


def _start_from_files(access: Access, edit: Edit, request: ImportRequest) -> tuple[Edit, list[Notice]]:
    """Start the same real season again with the files' schedule. A dry run stores nothing."""
    check_host(access.invite, "start a season")
    old = edit.competition
    with about("start_as"):
        if not (old.year and old.fixtures):
            raise OptionError(
                Field("start_as"), f" is for a real regular season, which {old.name} is not; leave it out."
            )
        name = checked_name(request.start_as or "", "competition")
        competitions.check_name_is_free(edit.connection, name)
    new, notices, _ = redraft_with_schedule(old, name, request.files)
    verb = "Would start" if request.dry_run else "Started"
    done = f"{verb} {name} from the file's schedule of {counted(len(new.fixtures), 'game')}; {old.name} stays as it is."
    if request.dry_run:
        new_season = Edit(edit.connection, replace(edit.stored, competition=new), access, request)
    else:
        new_season = added(edit.connection, access, new)
    return new_season, [notice("done", done), *notices]


def _import(edit: Edit, request: ImportRequest) -> Imported:
    readings, inexact_names = _read(edit.situation, request.files)
    matcher, after = _match(edit, readings, request)
    entered = counted(sum(placed.effect == "entered" for placed in matcher.placed), "new result")
    if after.competition == edit.competition:
        outcome = edit.unchanged("The file has no news" if len(readings) == 1 else "The files have no news")
    elif request.dry_run:
        notices = dry_run_notices(entered, matcher, edit.cleared, request.force)
        outcome = Outcome(situation=edit.situation, revision=edit.revision, notices=tuple(notices))
    else:
        if not request.force:
            _check_nothing_is_lost(edit, matcher)
        names = a_few([printable(upload.name) for upload in request.files], 3)
        outcome = edit.save(after, Action("import", f"importing {names}"), f"Entered {entered}.")
    return Imported(
        situation=outcome.situation,
        revision=outcome.revision,
        changed=outcome.changed,
        notices=(
            *outcome.notices,
            *understanding(readings, inexact_names).notices,
            *tiebreaker_notices(edit.competition, after.competition),
            *placing_notices(matcher, after, request.dry_run, request.keep_schedule),
        ),
        files=readings,
        placed=matcher.placed,
        cleared=edit.cleared,
        after=after,
    )


def _check_nothing_is_lost(edit: Edit, matcher: Matcher) -> None:
    if overwriting := [placed for placed in matcher.placed if placed.overwrites]:
        edit.check_unchanged(placed.game.number for placed in overwriting)
        raise would_overwrite(overwriting, edit.cleared)
    if edit.cleared:
        raise would_clear(edit.situation, edit.cleared)


def _read(situation: Situation, uploads: Sequence[Upload]) -> tuple[list[Reading[GameRow]], list[Notice]]:
    competition = situation.competition
    season = WantedSeason(competition.format.league, competition.year) if competition.year else None
    dates = {game.date for game in situation.games if game.date}
    ignored = [] if competition.format.opening == "regular" else ["tiebreaker"]
    if competition.regular_season_end:  # playoffs alone: the whole season's file will do, with teams that are not here
        ignored += ["regular", "play-in"]
    return read_game_files(
        uploads, competition.entrants, scores=True, season=season, known_dates=dates, ignored_stages=ignored
    )


def _match(edit: Edit, readings: list[Reading[GameRow]], request: ImportRequest) -> tuple[Matcher, Situation]:
    """Find each row's game. The later results that this voids are noted in `edit.cleared`."""
    entries = entries_of(readings, request.until)
    misread = [fault for reading in readings for fault in reading.faults]
    checks_schedule = edit.competition.year and not (misread or request.keep_schedule)
    if checks_schedule and belongs_to_another_schedule(edit.situation, entries):
        raise other_schedule(edit.competition)
    matcher = Matcher([entry for entry in entries if entry.stage != "tiebreaker"], request.keep_stored)
    known = matcher.against_known_games(edit.situation)
    known = with_tiebreaker_games(known, [entry.result for entry in entries if entry.stage == "tiebreaker"])
    after = matcher.play_on(edit.guarded(known, force=True).competition)
    if faults := misread + _worth_telling(matcher.faults(after), misread, after.opening_over):
        doubt = next(filter(None, (reading.doubt for reading in readings)), None)
        raise OtherSeasonError(doubt) if doubt and len(faults) >= _MANY_FAULTS else FaultyFileError(faults)
    far = (placed.entry for placed in matcher.placed if placed.is_far and not placed.game.series)
    if checks_schedule and any(goes_by_its_date(edit.situation, entry) for entry in far):
        raise other_schedule(edit.competition)
    return matcher, edit.guarded(after.competition, force=True)


def _worth_telling(unmatched: list[Fault], misread: list[Fault], opening_over: bool) -> list[Fault]:
    """One misread game of the season leaves every playoff row without a game; those are not faults of their own."""
    return [] if misread and not opening_over and len(unmatched) > len(misread) else unmatched
