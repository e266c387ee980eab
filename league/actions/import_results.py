"""Many results from files."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.actions.editing import Edit, editing
from league.actions.frame import Access, Change, Outcome
from league.actions.import_notices import dry_run_notices, placing_notices, tiebreaker_notices
from league.competition.row_matching import Matcher, Placed
from league.competition.situation import Situation
from league.competition.tiebreaker_games import with_tiebreaker_games
from league.errors import Fault, FaultyFileError, OptionError, about
from league.importing.entries import entries_of
from league.importing.game_row import GameRow
from league.importing.games_file import read_game_files
from league.importing.reading import Reading, understanding
from league.importing.real_season import OtherSeasonError, WantedSeason
from league.notices import Notice
from league.text import a_few, counted, printable
from league.uploads import Upload

_MANY_FAULTS = 5


@dataclass(frozen=True, kw_only=True)
class ImportRequest(Change):
    files: Sequence[Upload]  # which count as one
    until: datetime.date | None = None
    dry_run: bool = False  # store nothing, and tell what would happen


@dataclass(frozen=True, kw_only=True)
class Imported(Outcome):
    files: Sequence[Reading[GameRow]]  # with their columns and skipped rows
    placed: Sequence[Placed]  # each row that found its game, and what it does to it
    cleared: Sequence[int]  # later games that lose their results, which takes `force`
    after: Situation  # with the files' results, which after a dry run `situation` is not


def import_results(access: Access, request: ImportRequest) -> Imported:
    if not request.files:
        raise OptionError("There is nothing to import; give a file of results.", field="files")
    trial = replace(request, force=request.force or request.dry_run)
    with editing(access, trial, reading_only=request.dry_run) as edit, about("files"):
        readings, inexact_names = _read(edit.situation, request.files)
        matcher, after = _match(edit, readings, request.until)
        entered = counted(sum(placed.effect == "entered" for placed in matcher.placed), "new result")
        if after.competition == edit.competition:
            outcome = edit.unchanged("The file has no news" if len(readings) == 1 else "The files have no news")
        elif request.dry_run:
            notices = dry_run_notices(entered, matcher, edit.cleared, request.force)
            outcome = Outcome(situation=edit.situation, revision=edit.revision, notices=tuple(notices))
        else:
            names = a_few([printable(upload.name) for upload in request.files], 3)
            outcome = edit.save(after, f"importing {names}", f"Entered {entered}.")
        return Imported(
            situation=outcome.situation,
            revision=outcome.revision,
            changed=outcome.changed,
            notices=(
                *outcome.notices,
                *understanding(readings, inexact_names).notices,
                *tiebreaker_notices(edit.competition, after.competition),
                *placing_notices(matcher, after, request.dry_run),
            ),
            files=readings,
            placed=matcher.placed,
            cleared=edit.cleared,
            after=after,
        )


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


def _match(edit: Edit, readings: list[Reading[GameRow]], until: datetime.date | None) -> tuple[Matcher, Situation]:
    entries = entries_of(readings, until)
    matcher = Matcher([entry for entry in entries if entry.stage != "tiebreaker"])
    known = matcher.against_known_games(edit.situation)
    known = with_tiebreaker_games(known, [entry.result for entry in entries if entry.stage == "tiebreaker"])
    misread = [fault for reading in readings for fault in reading.faults]
    # With faults in the file its corrections are moot, and the faults are what the user needs to hear of.
    after = matcher.play_on(edit.guarded(known, force=bool(misread)).competition)
    if faults := misread + _worth_telling(matcher.faults(after), misread, after.opening_over):
        doubt = next(filter(None, (reading.doubt for reading in readings)), None)
        raise OtherSeasonError(doubt) if doubt and len(faults) >= _MANY_FAULTS else FaultyFileError(faults)
    return matcher, edit.guarded(after.competition)


def _worth_telling(unmatched: list[Fault], misread: list[Fault], opening_over: bool) -> list[Fault]:
    """One misread game of the season leaves every playoff row without a game; those are not faults of their own."""
    return [] if misread and not opening_over and len(unmatched) > len(misread) else unmatched
