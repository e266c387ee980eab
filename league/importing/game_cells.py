"""The parts of a game's row: its teams, date, stage and score."""

import datetime
import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from league import limits
from league.importing.cells import CellError, is_blank, key, quoted, whole_number
from league.importing.dates import DateColumn, Days, small_hours
from league.importing.layout import VOCABULARY
from league.importing.real_season import Season
from league.importing.table import Row, Table
from league.importing.team_names import TeamNames

_STAGES = VOCABULARY["stages"]
_MARKS: dict[str, str] = {mark: stage for stage, marks in _STAGES["marks"].items() for mark in marks}
_CUP = re.compile(r"\bcup\b|in-season tournament", re.I)

StagedRow = tuple[Row, str | None]
parse_points = lru_cache(maxsize=512)(partial(whole_number, most=limits.POINTS))


class GameRow(NamedTuple):
    """One game, with its teams as entrant ids. None stands for what the file does not say."""

    row: int
    visitor: int
    home: int
    date: datetime.date | None = None
    visitor_points: int | None = None
    home_points: int | None = None
    stage: str | None = None
    game: int | None = None
    lines: str | None = None


class GameCells:
    """Reads what both kinds of games file share: a row a game, and a row a team."""

    def __init__(self, table: Table, teams: TeamNames, known_dates: Days, season: Season | None) -> None:
        self.table, self.teams, self._season = table, teams, season
        dates, times = ({table.text(row, field) for row in table.rows if not row.lone} for field in ("date", "time"))
        self._dates = DateColumn(dates, known_dates, season.days if season else (), table.header.grid.day_zero)
        self._day_after = small_hours(dates) or small_hours(times)
        if self._day_after:
            table.reading.guess("the times are taken for UTC: a game between midnight and 6 is of the day before")

    def staged_rows(self, team_fields: tuple[str, ...], ignored: Collection[str]) -> Iterator[StagedRow]:
        """The rows that are games, but for exhibitions and those of the `ignored` stages."""
        table = self.table
        columns = [index for field in team_fields for index in table.places.get(field, ())]
        section = "playoffs" if _named_stage(table.title) == "playoffs" else None
        games_on = Counter(map(self.day, table.rows))
        is_whole_league = games_on.total() > 2 * len(games_on)
        for row in table.rows:
            if row.lone and self._is_divider(row.lone, [row.cells[index] for index in columns]):
                section = _stage_after_divider(row.lone, section)
                table.reading.skip("divider")
                continue
            stage = _stage_of(table, row) or section
            if not stage and self._season and table.reading.site:
                # The cup's other games count in the standings. Its final has a day to itself.
                is_alone = is_whole_league and games_on[self.day(row)] == 1
                is_final = is_alone and _CUP.search(table.text(row, "notes"))
                stage = "cup final" if is_final else self._season.stage_on(self.day(row))
            if stage and (stage in _STAGES["exhibitions"] or stage in ignored):
                table.reading.skip(stage)
            else:
                yield row, stage

    def day(self, row: Row) -> datetime.date | None:
        """The row's date, if it has a good one."""
        text = self.table.text(row, "date")
        day = self._dates.days.get(text)
        if day and self._day_after and not self._day_after.isdisjoint((text, self.table.text(row, "time"))):
            return day - datetime.timedelta(1)
        return day

    def date(self, row: Row) -> datetime.date | None:
        """The same, where a bad one is a fault."""
        if (day := self.day(row)) or row.lone or is_blank(self.table.text(row, "date")):
            return day
        return self.table.value(row, "date", self._dates.parse)

    def team(self, row: Row, field: str, spelling: str | None = None) -> int | None:
        """The team that a field's columns name. Any of them will do, so long as they don't disagree."""
        cells = {index: text for index in self.table.places[field] if (text := spelling or row.cells[index])}
        found = {index: self.teams.lookup(text) for index, text in cells.items()}
        known = {team: index for index, team in found.items() if isinstance(team, int)}
        if len(known) == 1:
            ((team, index),) = known.items()
            self.teams.use(team, cells[index], *cells.values())
            return team
        if known:
            first, second, *_ = known.values()
            problem = f"{quoted(cells[first])} and {quoted(cells[second])} are different teams; correct one of them"
            self.table.fault(row, second, problem)
        else:
            column, why = next(iter(found.items()), (field, "the team is missing; name it or delete the row"))
            self.table.fault(row, column, str(why))
        return None

    def check_score(self, row: Row, field: str, visitor_points: int | None, home_points: int | None) -> None:
        if visitor_points is not None and visitor_points == home_points:
            problem = f"{visitor_points}-{home_points} is a tie; give the final score, or none if it is unplayed"
            self.table.fault(row, field, problem)

    def _is_divider(self, text: str, team_cells: list[str]) -> bool:
        """A lone team or matchup is a game with something missing, and any other lone text is a heading."""
        parts = re.split(r" ?@ ?| vs?\.? | at ", text[: 3 * limits.NAME_LENGTH], maxsplit=1, flags=re.I)
        return text not in team_cells or not any(part and self.teams.knows(part) for part in parts)


@lru_cache(maxsize=256)
def _named_stage(text: str) -> str | None:
    """The stage that a text names, whatever years, numbers and ornaments go with it."""
    word = re.sub(r"\d", "", key(text[:80]))
    pattern = "(the)?(nba|baa)?({})(games?|schedule|results)?".format
    return next((stage for stage, own in _STAGES["spellings"].items() if re.fullmatch(pattern(own), word)), None)


def _parse_stage(text: str) -> str | None:
    """The stage in a stage column, where an unknown word is a fault."""
    if (stage := _named_stage(text)) or is_blank(text):
        return stage
    names = ", ".join(name for name in _STAGES["spellings"] if name not in _STAGES["exhibitions"])
    raise CellError(f"{quoted(text)} is not a stage; leave it empty or use one of {names}")


def _stage_of(table: Table, row: Row) -> str | None:
    """What a row says of its own stage."""
    if stage := table.value(row, "stage", _parse_stage):
        return stage
    for index in table.places.get("notes", ()):
        if (stage := _named_stage(row.cells[index])) in _STAGES["in_notes"]:
            return stage
    if "playoff" in table.places:
        return _MARKS.get(table.text(row, "playoff").lower(), "playoffs")
    # NBA.com's ids are such as 0022200005 and 22022. A spreadsheet drops the leading zeros.
    game, season = table.text(row, "game_id"), table.text(row, "season_id")
    match = re.fullmatch(r"(?:00)?([1-6])\d{7}", game) or re.fullmatch(r"([1-6])(?:19|20)\d\d", season)
    return VOCABULARY["ids"]["stages"][match[1]] if match else None


def _stage_after_divider(text: str, current: str | None) -> str | None:
    """The stage of the rows under a divider. One such as "November" changes nothing."""
    stage = _named_stage(text) or _named_stage(re.split(r"[:,(]| [-–—] ", text)[0])
    if stage == "final" and current not in ("winners", "losers"):
        return "playoffs"  # only double elimination has a stage called final
    return stage or current
