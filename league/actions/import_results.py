"""Many results from a file."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.errors import InputError
from engine.lines import check_score, parse_lines
from league.actions.editing import editing
from league.actions.frame import Access, Change, Outcome
from league.actions.result_notices import UNDO
from league.competition.facts import Result
from league.competition.naming import find_entrant
from league.competition.situation import Situation
from league.errors import Fault, FaultyFileError, about
from league.importing.games_file import GameRow, read_games
from league.importing.matching import Entry, Matcher
from league.importing.reading import Reading
from league.notices import Notice, notice, skipped_rows, warning
from league.reports.views.games import game_text
from league.text import counted, is_printable
from league.uploads import Upload


@dataclass(frozen=True, kw_only=True)
class ImportRequest(Change):
    files: Sequence[Upload]
    until: datetime.date | None = None


def import_results(access: Access, request: ImportRequest) -> Outcome:
    (upload,), last_day = request.files, request.until
    with editing(access, request) as edit, about("files"):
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
        corrected = edit.guarded(corrected, force=bool(reading.faults)).competition
        after = matcher.play_on(corrected)
        if faults := reading.faults + _worth_telling(matcher.faults(after), reading.faults, after.opening_over):
            raise FaultyFileError(upload.name, faults)
        description = f"importing {''.join(filter(is_printable, upload.name))}"
        after = edit.guarded(after.competition)
        done = f"Entered {counted(matcher.counts['entered'], 'new result')}."
        is_news = after.competition != edit.competition
        outcome = edit.save(after, description, done) if is_news else edit.unchanged("The file has no news")
        return replace(outcome, notices=(*skipped_rows(reading.skipped), *_notices(matcher, after), *outcome.notices))


def _notices(matcher: Matcher, after: Situation) -> Iterator[Notice]:
    sentences = {
        "unchanged": "{} matched what was stored already.",
        "off_date": "For {} the file had another date; the schedule's stands.",
        "turned": "For {} the file had the other team at home; the schedule's host stands.",
        "dropped": "Dropped {} of a round robin that could not change who advances.",
    }
    for kind, sentence in sentences.items():
        if matcher.counts[kind]:
            yield notice(kind, sentence.format(counted(matcher.counts[kind], "game")))
    for old in matcher.corrected:
        if (new := after.by_number.get(old.number)) and old.score:
            was = f"{old.score.visitor_points}-{old.score.home_points}"
            yield notice("corrected", f"Corrected game {old.number} from {was}: {game_text(after, new)}.")
    if matcher.corrected:
        replaced = f"The file replaced {counted(len(matcher.corrected), 'stored result')}; if it was out of date, "
        yield warning("corrected", replaced, UNDO, " brings them back.")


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
