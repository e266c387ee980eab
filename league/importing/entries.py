"""Collect the scored games from results files, keeping each game only once."""

import datetime

from engine.errors import InputError
from engine.rules.periods import check_score, parse_line_score
from league.competition.facts import Result
from league.competition.games.waiting_rows import ScoreRow
from league.importing.game_row import GameRow
from league.importing.reading import Reading


def entries_of(readings: list[Reading[GameRow]], last_day: datetime.date | None) -> list[ScoreRow]:
    """Return an entry for each scored game up to `last_day`. Record the other rows as skipped or faulty."""
    seen: dict[object, ScoreRow] = {}
    for reading in readings:
        for row in reading.rows:
            if entry := _entry(reading, row, last_day):
                # Without a number or a date, two identical rows may well be two different games.
                first = seen.setdefault(row.game or (entry.result if row.date else entry), entry)
                if first.result != entry.result:
                    place = f"row {first.row}" + (f" of {first.file}" if first.file != entry.file else "")
                    reading.fault(row.row, "game", f"Game {row.game} is in {place} too; delete one of them.")
                elif first is not entry:
                    reading.skip("repeated")
    return list(seen.values())


def _entry(reading: Reading[GameRow], row: GameRow, last_day: datetime.date | None) -> ScoreRow | None:
    if row.visitor_points is None or row.home_points is None:
        reading.skip("without a score")
    elif last_day and row.date is None:
        reading.fault(row.row, "date", f"only a date can show whether this game is after {last_day}; fill it in.")
    elif last_day and row.date and row.date > last_day:
        reading.skip(f"after {last_day}")
    else:
        try:
            lines = None if row.lines is None else parse_line_score(row.lines)
            check_score(row.visitor_points, row.home_points, lines)
        except InputError as error:
            reading.fault(row.row, "lines", str(error))
            return None
        result = Result(
            visitor=row.visitor,
            home=row.home,
            visitor_points=row.visitor_points,
            home_points=row.home_points,
            lines=lines,
            date=row.date,
        )
        return ScoreRow(file=reading.file, row=row.row, number=row.game, stage=row.stage, result=result)
    return None
