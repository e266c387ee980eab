"""The parts of a game's row: its teams, date, stage and score."""

from collections.abc import Collection, Iterator
from datetime import date
from functools import lru_cache, partial
from typing import NamedTuple

from league import limits
from league.importing.cells import is_blank, quoted, whole_number
from league.importing.dates import DateColumn
from league.importing.stages import EXHIBITIONS, named_stage, nba_stage, noted_stage, parse_stage, stage_after_divider
from league.importing.table import Row, Table
from league.importing.team_names import TeamNames

parse_points = lru_cache(maxsize=512)(partial(whole_number, most=limits.POINTS))


class GameRow(NamedTuple):
    """One game, with its teams as entrant ids. None stands for what the file does not say."""

    row: int
    visitor: int
    home: int
    date: date | None
    visitor_points: int | None
    home_points: int | None
    stage: str | None
    game: int | None
    lines: str | None


class GameCells:
    """Reads what both kinds of games file share: a row a game, and a row a team."""

    def __init__(
        self,
        table: Table,
        teams: TeamNames,
        known_dates: Collection[date],
        ignored_stages: Collection[str],
    ) -> None:
        self._ignored_stages = {*EXHIBITIONS, *ignored_stages}
        self.table = table
        self._teams = teams
        self.lookup = teams.lookup
        self._dates = DateColumn((table.text(row, "date") for row in table.rows if not row.lone), known_dates)

    def staged_rows(self, team_fields: tuple[str, ...]) -> Iterator[tuple[Row, str | None]]:
        """The rows that are games, each with its stage."""
        table = self.table
        columns = [index for field in team_fields for index in table.places.get(field, ())]
        section = "playoffs" if named_stage(table.title) == "playoffs" else None
        for row in table.rows:
            if row.lone and self._is_divider(row.lone, [row.cells[index] for index in columns]):
                section = stage_after_divider(row.lone, section)
                table.reading.skip("divider")
                continue
            stage = self._stage(row) or section
            if stage and stage in self._ignored_stages:
                table.reading.skip(stage)
            else:
                yield row, stage

    def date(self, row: Row) -> date | None:
        """The row's date."""
        return None if row.lone else self.table.value(row, "date", self._dates.parse)

    def team(self, row: Row, field: str) -> int | None:
        """The team that a field's columns name. Any of them will do, so long as they don't disagree."""
        team, spelling, miss = None, "", None
        for index in self.table.places[field]:
            if text := row.cells[index]:
                found = self.lookup(text)
                if isinstance(found, str):
                    miss = miss or (index, found)
                elif team is None:
                    team, spelling = found, text
                elif found != team:
                    problem = f"{quoted(spelling)} and {quoted(text)} are different teams; correct one of them"
                    self.table.fault(row, index, problem)
                    return None
        if team is None:
            self.table.fault(row, *(miss or (field, "the team is missing; name it or delete the row")))
        else:
            self._teams.use(
                team, spelling, *(row.cells[index] for index in self.table.places[field] if row.cells[index])
            )
        return team

    def check_score(self, row: Row, field: str, visitor_points: int | None, home_points: int | None) -> None:
        """Record a fault if the game is tied."""
        if visitor_points is not None and visitor_points == home_points:
            problem = f"{visitor_points}-{home_points} is a tie; give the final score, or none if it is unplayed"
            self.table.fault(row, field, problem)

    def _is_divider(self, text: str, team_cells: list[str]) -> bool:
        """A lone team or matchup is a game with something missing, and any other lone text is a heading."""
        if text not in team_cells:
            return True
        if any(mark in text.lower() for mark in ("@", " vs ", " vs. ", " at ")):
            return False
        return isinstance(self.lookup(text), str)

    def _stage(self, row: Row) -> str | None:
        table = self.table
        if stage := table.value(row, "stage", parse_stage):
            return stage
        for index in table.places.get("notes", ()):
            if not is_blank(row.cells[index]) and (stage := noted_stage(row.cells[index])):
                return stage
        if "game_id" in table.places or "season_id" in table.places:
            return nba_stage(table.text(row, "season_id"), table.text(row, "game_id"))
        return None
