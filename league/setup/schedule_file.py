"""Read a season's fixtures from a user's schedule files."""

from collections import Counter
from collections.abc import Sequence

from league.competition.facts import Entrant, Fixture
from league.competition.formats.format import STAGES
from league.competition.scheduling.schedule import dated_fixtures, undated_fixtures
from league.errors import FaultyFileError, FileError
from league.importing.game_row import GameRow
from league.importing.games_file import read_game_files
from league.importing.reading import ImportSummary, Reading, summarize_readings
from league.importing.real_season import WantedSeason
from league.notices import Notice, warning
from league.text import count_of, join_few
from league.uploads import Upload

_LATER_STAGES = {*STAGES, "tiebreaker"} - {"regular"}


def fixtures_from_files(
    uploads: Sequence[Upload], entrants: Sequence[Entrant], season: WantedSeason | None
) -> tuple[tuple[Fixture, ...], ImportSummary]:
    """Return the regular-season fixtures of several files taken together, and how the files were read."""
    readings, inexact_names = read_game_files(
        uploads, entrants, scores=False, season=season, ignored_stages=_LATER_STAGES
    )
    _check_rows(readings)
    _drop_overlaps(readings)
    own_games = sum(entrant.wins + entrant.losses for entrant in entrants) // 2  # may differ in a what-if
    if season and sum(len(reading.rows) for reading in readings) > own_games:
        _drop_unmarked_stages(readings, season, entrants)
    rows = [row for reading in readings for row in reading.rows]
    if not rows:
        names = join_few([reading.file for reading in readings], 3)
        raise FileError(f"There are no regular-season games in {names}; give a file that lists them.")
    dated = [(row.date, row.visitor, row.home) for row in rows if row.date]
    fixtures = dated_fixtures(dated) if dated else undated_fixtures((row.visitor, row.home) for row in rows)
    length_warnings = (
        [_length_warning(len(rows), season)] if season and len(rows) not in (season.games, own_games) else []
    )
    return fixtures, summarize_readings(
        readings, [*inexact_names, *length_warnings, *_twice_a_day_warnings(fixtures, entrants)]
    )


def _check_rows(readings: Sequence[Reading[GameRow]]) -> None:
    """Raise `FaultyFileError` if any row has a fault, or if only some rows have dates."""
    if any(row.date for reading in readings for row in reading.rows):
        for reading in readings:
            for row in reading.rows:
                if not row.date:
                    reading.fault(row.row, "date", "it has no date though others do; fill it in.")
    if faults := [fault for reading in readings for fault in reading.faults]:
        raise FaultyFileError(faults)


def _drop_overlaps(readings: Sequence[Reading[GameRow]]) -> None:
    """Drop games that an earlier file lists too. Within one file, the same game twice in a day is a doubleheader."""
    earlier: Counter[object] = Counter()
    for reading in readings:
        own: Counter[object] = Counter()
        kept = []
        for row in reading.rows:
            own[game := (row.date, row.visitor, row.home)] += 1
            if not row.date or own[game] > earlier[game]:
                kept.append(row)
        reading.skip("repeated", len(reading.rows) - len(kept))
        reading.rows, earlier = kept, earlier | own


def _drop_unmarked_stages(
    readings: Sequence[Reading[GameRow]], season: WantedSeason, entrants: Sequence[Entrant]
) -> None:
    """Drop postseason games that the file does not label as such.

    They are recognized by their dates, or else by both teams having already played all their games.
    """
    left = [entrant.wins + entrant.losses for entrant in entrants]
    rows = [(reading, row) for reading in readings for row in reading.rows if row.date in season.days]
    dropped = set()
    for reading, row in sorted(rows, key=lambda pair: pair[1].date or 0):
        is_over = max(left[row.visitor], left[row.home]) <= 0
        stage = row.stage or season.stage_on(row.date) or ("playoffs" if is_over else "regular")
        if stage == "regular":
            left[row.visitor] -= 1
            left[row.home] -= 1
        else:
            dropped.add((reading.file, row.row))
            reading.skip(stage)
    for reading in readings:
        reading.rows = [row for row in reading.rows if (reading.file, row.row) not in dropped]


def _twice_a_day_warnings(fixtures: Sequence[Fixture], entrants: Sequence[Entrant]) -> list[Notice]:
    """Warn of teams with several games on one day, which is more often a mistyped date or name than a doubleheader."""
    games = Counter((one.date, team) for one in fixtures if one.date for team in (one.visitor, one.home))
    busy = [f"{entrants[team].name} on {day}" for (day, team), count in games.items() if count > 1]
    if not busy:
        return []
    advice = "If that is a mistake, correct the file and start again."
    return [warning("twice a day", f"A team has more than one game on a day: {join_few(busy, 5)}. {advice}")]


def _length_warning(games: int, season: WantedSeason) -> Notice:
    advice = (
        "if some months are missing, start again with all the files" if games < season.games else "check it for extras"
    )
    real = f"the real {season.title} season had {season.games:,}"
    message = f"The schedule has {count_of(games, 'game')}, and {real}; {advice}."
    return warning("schedule length", message)
