"""Import results from files."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.errors import Field, MessagePart, WayOut
from league.actions.editing import Edit, add_and_edit, editing
from league.actions.support.access import Access, Change, Outcome
from league.actions.support.guest_limits import check_host
from league.actions.support.result_notices import UNDO, games_text, would_clear_error
from league.competition.facts import Competition
from league.competition.games.row_matching import MatchedRow, RowMatcher, belongs_to_another_schedule, has_schedule_date
from league.competition.games.suspicious_scores import why_suspicious
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.ranking.tiebreaker_games import with_tiebreaker_games
from league.competition.situation import Situation
from league.errors import Fault, FaultyFileError, OptionError, OtherScheduleError, WouldClearError, errors_for_field
from league.importing.entries import entries_of
from league.importing.game_row import GameRow
from league.importing.games_file import read_game_files
from league.importing.reading import Reading, summarize_readings
from league.importing.real_season import OtherSeasonError, WantedSeason
from league.notices import Notice, notice, warning
from league.reports.views.games.game_titles import game_text
from league.setup.season import replan_with_schedule
from league.store import competitions
from league.store.log import Action
from league.text import count_of, join_few, printable, validate_name
from league.uploads import Upload

_MANY_FAULTS = 5
_MOST_NAMED = 4
_MOST_CORRECTIONS = 20


@dataclass(frozen=True, kw_only=True)
class ImportRequest(Change):
    files: Sequence[Upload]  # they are read as one file
    until: datetime.date | None = None
    dry_run: bool = False  # store nothing, and report what would happen
    keep_stored: bool = False  # skip rows that contradict a stored result; replacing it needs `force`
    keep_schedule: bool = False  # enter a real season's results even if they were played on other days
    start_as: str | None = None  # import into a new season of this name, with the files' own schedule


@dataclass(frozen=True, kw_only=True)
class ImportOutcome(Outcome):
    files: Sequence[Reading[GameRow]]  # with their columns and skipped rows
    placed: Sequence[MatchedRow]  # each row that found its game, and what it does to it
    cleared: Sequence[int]  # later games that lose their results, which needs `force`
    after: Situation  # includes the files' results even in a dry run, unlike `situation`


def import_results(access: Access, request: ImportRequest) -> ImportOutcome:
    """Enter all the results in the files as one change, or none if any row has a fault."""
    if not request.files:
        raise OptionError("There is nothing to import; give a file of results.", field="files")
    if request.start_as is not None and request.keep_schedule:
        raise OptionError(Field("start_as"), " and ", Field("keep_schedule"), " each choose a schedule; give one.")
    with editing(access, request, reading_only=request.dry_run) as edit, errors_for_field("files"):
        check_draft_is_over(edit.competition, "No result can be imported")
        if request.start_as is None:
            return _import(edit, request)
        new_season, started = _start_from_files(access, edit, request)
        imported = _import(new_season, request)
        notices = (one for one in imported.notices if one.kind != "unchanged")
        return replace(imported, changed=not request.dry_run, notices=(*started, *notices))


def _start_from_files(access: Access, edit: Edit, request: ImportRequest) -> tuple[Edit, list[Notice]]:
    """Start the same real season again with the files' schedule. A dry run stores nothing."""
    check_host(access.invite, "start a season")
    old = edit.competition
    with errors_for_field("start_as"):
        if not (old.year and old.fixtures):
            raise OptionError(
                Field("start_as"), f" is for a real regular season, which {old.name} is not; leave it out."
            )
        name = validate_name(request.start_as or "", "competition")
        competitions.check_name_is_free(edit.connection, name)
    new, notices, _ = replan_with_schedule(old, name, request.files)
    verb = "Would start" if request.dry_run else "Started"
    done = (
        f"{verb} {name} from the file's schedule of {count_of(len(new.fixtures), 'game')}; {old.name} stays as it is."
    )
    if request.dry_run:
        new_season = Edit(edit.connection, replace(edit.stored, competition=new), access, request)
    else:
        new_season = add_and_edit(edit.connection, access, new)
    return new_season, [notice("done", done), *notices]


def _import(edit: Edit, request: ImportRequest) -> ImportOutcome:
    readings, inexact_names = _read(edit.situation, request.files)
    matcher, after = _match(edit, readings, request)
    entered = count_of(sum(placed.effect == "entered" for placed in matcher.placed), "new result")
    if after.competition == edit.competition:
        outcome = edit.unchanged("The file has nothing new" if len(readings) == 1 else "The files have nothing new")
    elif request.dry_run:
        notices = _dry_run_notices(entered, matcher, edit.cleared, request.force)
        outcome = Outcome(situation=edit.situation, revision=edit.revision, notices=tuple(notices))
    else:
        if not request.force:
            _check_nothing_is_lost(edit, matcher)
        names = join_few([printable(upload.name) for upload in request.files], 3)
        outcome = edit.save(after, Action("import", f"importing {names}"), f"Entered {entered}.")
    return ImportOutcome(
        situation=outcome.situation,
        revision=outcome.revision,
        changed=outcome.changed,
        notices=(
            *outcome.notices,
            *summarize_readings(readings, inexact_names).notices,
            *_tiebreaker_notices(edit.competition, after.competition),
            *_matching_notices(matcher, after, request.dry_run, request.keep_schedule),
        ),
        files=readings,
        placed=matcher.placed,
        cleared=edit.cleared,
        after=after,
    )


def _check_nothing_is_lost(edit: Edit, matcher: RowMatcher) -> None:
    if overwriting := [placed for placed in matcher.placed if placed.overwrites]:
        edit.check_unchanged(placed.game.number for placed in overwriting)
        raise _overwrite_error(overwriting, edit.cleared)
    if edit.cleared:
        raise would_clear_error(edit.situation, edit.cleared)


def _read(situation: Situation, uploads: Sequence[Upload]) -> tuple[list[Reading[GameRow]], list[Notice]]:
    competition = situation.competition
    season = WantedSeason(competition.format.league, competition.year) if competition.year else None
    dates = {game.date for game in situation.games if game.date}
    ignored = [] if competition.format.opening == "regular" else ["tiebreaker"]
    if competition.regular_season_end:  # playoffs only: accept the whole season's file, though it has other teams
        ignored += ["regular", "play-in"]
    return read_game_files(
        uploads, competition.entrants, scores=True, season=season, known_dates=dates, ignored_stages=ignored
    )


def _match(edit: Edit, readings: list[Reading[GameRow]], request: ImportRequest) -> tuple[RowMatcher, Situation]:
    """Find each row's game, and list in `edit.cleared` the later results that the import voids."""
    entries = entries_of(readings, request.until)
    misread = [fault for reading in readings for fault in reading.faults]
    checks_schedule = edit.competition.year and not (misread or request.keep_schedule)
    if checks_schedule and belongs_to_another_schedule(edit.situation, entries):
        raise _other_schedule_error(edit.competition)
    matcher = RowMatcher([score_row for score_row in entries if score_row.stage != "tiebreaker"], request.keep_stored)
    known = matcher.match_known_games(edit.situation)
    known = with_tiebreaker_games(known, [score_row.result for score_row in entries if score_row.stage == "tiebreaker"])
    after = matcher.match_later_games(edit.resolve_or_refuse(known, force=True).competition)
    if faults := misread + _faults_to_report(matcher.faults(after), misread, after.opening_over):
        wrong_file_message = next(filter(None, (reading.wrong_file_message for reading in readings)), None)
        raise (
            OtherSeasonError(wrong_file_message)
            if wrong_file_message and len(faults) >= _MANY_FAULTS
            else FaultyFileError(faults)
        )
    far = (placed.score_row for placed in matcher.placed if placed.is_far and not placed.game.series)
    if checks_schedule and any(has_schedule_date(edit.situation, score_row) for score_row in far):
        raise _other_schedule_error(edit.competition)
    return matcher, edit.resolve_or_refuse(after.competition, force=True)


def _faults_to_report(unmatched: list[Fault], misread: list[Fault], opening_over: bool) -> list[Fault]:
    """Return the faults of the unmatched rows, unless they only follow from the misread rows.

    One misread regular-season game leaves every playoff row without a game, which is not those rows' fault.
    """
    return [] if misread and not opening_over and len(unmatched) > len(misread) else unmatched


def _matching_notices(matcher: RowMatcher, after: Situation, dry_run: bool, keep_schedule: bool) -> Iterator[Notice]:
    """Yield notices about how the rows were matched to games."""
    new = [placed for placed in matcher.placed if placed.changes_result]
    scheduled = [placed for placed in new if not placed.game.series]
    for kind, sentence, games in (
        (
            "matched",
            "{} matched what was saved already.",
            [placed.game for placed in matcher.placed if placed.effect == "unchanged"],
        ),
        (
            "other date",
            "For {} the file had another date; the schedule's date is kept.",
            [placed.game for placed in scheduled if placed.days_off],
        ),
        (
            "other host",
            "For {} the file had the other team at home; the schedule's home team is kept.",
            [placed.game for placed in scheduled if placed.score_row.result.home != placed.game.home],
        ),
        ("dropped", "The round robin skips {} that could not change who advances.", matcher.dropped),
    ):
        if games:
            yield notice(
                kind, sentence.format(count_of(len(games), "game")), games=tuple(game.number for game in games)
            )
    yield from _repeat_notices([placed for placed in matcher.placed if placed.effect == "redated"])
    way_back: tuple[MessagePart, ...] = (
        ("check the file and the schedule first.",) if dry_run else (UNDO, " takes it back.")
    )
    if not keep_schedule and (far := [placed for placed in new if placed.is_far]):
        moves = [f"row {row.row} ({row.result.date}) to game {game.number} ({game.date})" for row, game, _ in far]
        message = f"{count_of(len(far), 'row')} {'would go' if dry_run else 'went'} weeks from the date given: "
        yield warning(
            "far date",
            f"{message}{join_few(moves, _MOST_NAMED)}; if that is wrong, ",
            *way_back,
            games=_game_numbers(far),
        )
    if corrected := [placed for placed in new if placed.effect == "corrected"]:
        yield from _correction_notices(corrected, after, "Would correct" if dry_run else "Corrected")
    if kept := _game_numbers([placed for placed in matcher.placed if placed.effect == "kept"]):
        yield notice("kept", f"The file has another score for {games_text(kept)}; the saved score is kept.", games=kept)


def _overwrite_error(overwriting: Sequence[MatchedRow], cleared: Sequence[int]) -> WouldClearError:
    """Return the error for a file that would replace stored results, as an out-of-date file does."""

    def describe(placed: MatchedRow) -> str:
        game, given = placed.game, placed.score_row.result
        stored = f"{game.score.visitor_points}-{game.score.home_points}" if game.score else "under way"
        in_file = f"{given.points_of(game.visitor)}-{given.points_of(game.home)}"
        difference = "other lines" if in_file == stored else in_file
        return f"game {game.number} ({stored} here, {difference} in row {placed.score_row.row})"

    message = f"The file would replace {join_few(list(map(describe, overwriting)), _MOST_NAMED)}"
    message += f", and clear {games_text(cleared)}" if cleared else ""
    ways: list[MessagePart] = [WayOut("force", "confirm"), " to use the file's results"]
    if not any(placed.game.begun for placed in overwriting):
        ways += [", or give ", Field("keep_stored"), " to enter only its new results"]
    games = [*(placed.game.number for placed in overwriting), *cleared]
    return WouldClearError(f"{message}; nothing was changed, so ", *ways, ".", games=games)


def _other_schedule_error(competition: Competition) -> OtherScheduleError:
    """Return the error for results that were not played on this season's schedule."""
    return OtherScheduleError(
        f"The schedule of {competition.name} has these games on other days, so nothing was saved; "
        "start a season from the file's own schedule with ",
        Field("start_as"),
        " and a name for it, or enter the scores on this schedule's days with ",
        Field("keep_schedule"),
        ".",
    )


def _dry_run_notices(entered: str, matcher: RowMatcher, cleared: Sequence[int], forced: bool) -> Iterator[Notice]:
    """Yield the notices that a dry run shows instead of those of a saved import."""
    yield notice("dry run", f"Would enter {entered}; nothing was saved.")
    if not forced and (overwritten := _game_numbers([placed for placed in matcher.placed if placed.overwrites])):
        message = f"That replaces what is saved for {games_text(overwritten)}; to go ahead, "
        yield warning(
            "replaced", message, WayOut("force", "confirm"), ", or give ", Field("keep_stored"), ".", games=overwritten
        )
    if cleared:
        way: tuple[MessagePart, ...] = () if forced else ("; to go ahead, ", WayOut("force", "confirm"))
        yield warning("cleared", f"Would clear {games_text(cleared)}", *way, ".", games=tuple(cleared))
    if odd := _game_numbers(
        [placed for placed in matcher.placed if placed.changes_result and why_suspicious(placed.score_row.result)]
    ):
        yield warning("odd score", f"Check {games_text(odd)} for a mistake in the score.", games=odd)


def _tiebreaker_notices(old: Competition, new: Competition) -> Iterator[Notice]:
    for game in new.tiebreakers:
        if game not in old.tiebreakers:
            sides = (f"{new.entrants[team].name} {game.points_of(team)}" for team in (game.visitor, game.home))
            yield notice("tiebreaker", f"Tiebreaker game: {' at '.join(sides)}. It counts in no record.")


def _repeat_notices(redated: list[MatchedRow]) -> Iterator[Notice]:
    if redated:
        rows = join_few([f"row {placed.score_row.row} as game {placed.game.number}" for placed in redated], _MOST_NAMED)
        message = (
            f"Took {rows}: the same score on nearly the same day. If it is another game, add its number to the row."
        )
        yield notice("repeated", message, games=_game_numbers(redated))


def _correction_notices(corrected: list[MatchedRow], after: Situation, verb: str) -> Iterator[Notice]:
    for _, old, _ in corrected[:_MOST_CORRECTIONS]:
        if (new := after.by_number.get(old.number)) and old.score:
            was = f"{old.score.visitor_points}-{old.score.home_points}"
            yield notice(
                "corrected", f"{verb} game {old.number} from {was}: {game_text(after, new)}.", games=(old.number,)
            )
    if more := _game_numbers(corrected[_MOST_CORRECTIONS:]):
        yield notice("corrected", f"{verb} {games_text(more)} too.", games=more)


def _game_numbers(rows: list[MatchedRow]) -> tuple[int, ...]:
    return tuple(placed.game.number for placed in rows)
