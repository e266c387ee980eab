"""Many results from a file."""

import datetime
from collections import Counter
from typing import NamedTuple

from engine.errors import InputError
from engine.lines import check_score, parse_lines
from league.actions.editing import Outcome, editing
from league.competition.facts import Game, Result
from league.competition.naming import find_entrant
from league.errors import Fault, FaultyFileError
from league.importing.days import parse_option_date
from league.importing.games_file import GameRow, read_games
from league.importing.matching import Entry, Matcher
from league.importing.reading import Reading
from league.store.database import Database
from league.text import is_printable
from league.uploads import Upload


class Imported(NamedTuple):
    outcome: Outcome
    counts: Counter[str]  # as the matcher keeps them
    corrected: list[Game]  # as they were
    skipped: dict[str, int]


def import_results(
    database: Database, name: str, upload: Upload, until: str | None = None, force: bool = False
) -> Imported:
    last_day = None if until is None else parse_option_date(until, "--until")
    with editing(database, name) as edit:
        entrants = edit.competition.entrants
        dates = {game.date for game in edit.situation.games if game.date}
        # With a season's playoffs alone, its whole file will do, though most of its teams are not here.
        ignored = ("tiebreaker", "regular", "play-in") if edit.competition.regular_season_end else ("tiebreaker",)
        reading = read_games(
            upload, lambda text: find_entrant(entrants, text).id, scores=True, known_dates=dates, ignored_stages=ignored
        )
        matcher = Matcher(_entries(reading, last_day))
        corrected = matcher.against_known_games(edit.situation)
        # With faults in the file its corrections are moot, and the faults are what the user needs to hear of.
        corrected = edit.guarded(corrected, force or bool(reading.faults)).competition
        after = matcher.play_on(corrected)
        if faults := reading.faults + _worth_telling(matcher.faults(after), reading.faults, after.opening_over):
            raise FaultyFileError(upload.name, faults)
        description = f"importing {''.join(filter(is_printable, upload.name))}"
        outcome = edit.save(edit.guarded(after.competition, force), description)
        return Imported(outcome, matcher.counts, matcher.corrected, reading.skipped)


def _worth_telling(unmatched: list[Fault], misread: list[Fault], opening_over: bool) -> list[Fault]:
    """One misread game of the season leaves every playoff row without a game; those are not faults of their own."""
    return [] if misread and not opening_over and len(unmatched) > len(misread) else unmatched


def _entries(reading: Reading[GameRow], last_day: datetime.date | None) -> list[Entry]:
    entries: list[Entry] = []
    seen: dict[object, Entry] = {}
    for row in reading.rows:
        if row.visitor_points is None or row.home_points is None:
            reading.skip("without a score")
        elif last_day and row.date is None:
            reading.faults.append(Fault(row.row, "date", "--until needs each game's date; fill it in."))
        elif last_day and row.date and row.date > last_day:
            reading.skip(f"after {last_day}")
        else:
            try:
                lines = None if row.lines is None else parse_lines(row.lines)
                check_score(row.visitor_points, row.home_points, lines)
            except InputError as error:
                reading.faults.append(Fault(row.row, "lines", str(error)))
                continue
            result = Result(row.visitor, row.home, "final", row.visitor_points, row.home_points, lines, None, row.date)
            entry = Entry(row.row, row.game, row.stage, result)
            # Without a number or a date, two rows alike may well be two games.
            first = seen.setdefault(row.game or (result if row.date else row.row), entry)
            if first is entry:
                entries.append(entry)
            elif first.result == result:
                reading.skip("repeated")
            else:
                reading.faults.append(Fault(row.row, "game", f"Game {row.game} is in row {first.row} too; keep one."))
    return entries
