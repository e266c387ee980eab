"""Many results from files."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.actions.editing import editing
from league.actions.frame import Access, Change, Outcome
from league.actions.import_notices import placing_notices
from league.errors import Fault, FaultyFileError, OptionError, about
from league.importing.entries import entries_of
from league.importing.games_file import read_games
from league.importing.matching import Matcher
from league.importing.reading import notices_of
from league.importing.team_names import TeamNames
from league.text import a_few, counted, is_printable
from league.uploads import Upload


@dataclass(frozen=True, kw_only=True)
class ImportRequest(Change):
    files: Sequence[Upload]  # which count as one
    until: datetime.date | None = None


def import_results(access: Access, request: ImportRequest) -> Outcome:
    if not request.files:
        raise OptionError("There is nothing to import; give a file of results.", field="files")
    with editing(access, request) as edit, about("files"):
        teams = TeamNames(edit.competition.entrants)
        dates = {game.date for game in edit.situation.games if game.date}
        # With a season's playoffs alone, its whole file will do, though most of its teams are not here.
        ignored = ("tiebreaker", "regular", "play-in") if edit.competition.regular_season_end else ("tiebreaker",)
        readings = [
            read_games(upload, teams, scores=True, known_dates=dates, ignored_stages=ignored)
            for upload in request.files
        ]
        matcher = Matcher(entries_of(readings, request.until))
        misread = [fault for reading in readings for fault in reading.faults]
        # With faults in the file its corrections are moot, and the faults are what the user needs to hear of.
        corrected = edit.guarded(matcher.against_known_games(edit.situation), force=bool(misread))
        after = matcher.play_on(corrected.competition)
        if faults := misread + _worth_telling(matcher.faults(after), misread, after.opening_over):
            raise FaultyFileError(faults)
        after = edit.guarded(after.competition)
        if after.competition == edit.competition:
            outcome = edit.unchanged("The file has no news")
        else:
            names = a_few(["".join(filter(is_printable, upload.name)) for upload in request.files], 3)
            entered = sum(placed.effect == "entered" for placed in matcher.placed)
            outcome = edit.save(after, f"importing {names}", f"Entered {counted(entered, 'new result')}.")
        told = (*outcome.notices, *notices_of(readings), *teams.notices(), *placing_notices(matcher, after))
        return replace(outcome, notices=told)


def _worth_telling(unmatched: list[Fault], misread: list[Fault], opening_over: bool) -> list[Fault]:
    """One misread game of the season leaves every playoff row without a game; those are not faults of their own."""
    return [] if misread and not opening_over and len(unmatched) > len(misread) else unmatched
