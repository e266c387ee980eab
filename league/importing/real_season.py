"""Select one real season's rows from a file, which may hold many seasons, or the wrong season or league."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from statistics import mode

from league.competition.naming import closest_matches
from league.errors import FileError
from league.importing.table import Row, Table
from league.importing.team_names import TeamNames, is_league_code
from league.real_leagues.leagues import league_of, leagues
from league.real_leagues.seasons import real_season, real_seasons
from league.real_leagues.teams import league_teams

_PRESEASON = timedelta(45)
_OVERLAP = timedelta(2)
_LONGEST_SEASON = timedelta(400)  # from a season's first game to its last


class OtherSeasonError(FileError):
    """A file's games belong to another league or season."""


class WantedSeason:
    """Describes the real season whose games should be taken from a file."""

    def __init__(self, league: str | None, year: int) -> None:
        self.league, self.real = league_of(league), real_season(league, year)
        self.games = sum(team.wins + team.losses for team in league_teams(league, year)) // 2
        self.title = self.league.title(year)
        following = real_seasons(league).get(year + 1)
        length = (following.first_day - self.real.first_day).days if following else 365
        self.days = frozenset(self.real.first_day - _PRESEASON + timedelta(day) for day in range(length))

    def stage_on(self, day: date | None) -> str | None:
        """Return the stage on this day. Return None in the regular season's last days, when playoffs may have begun."""
        if day is None or timedelta(0) <= self.real.last_day - day <= _OVERLAP:
            return None
        return "preseason" if day < self.real.first_day else "regular" if day < self.real.last_day else "playoffs"

    def own_rows(self, table: Table, days: Mapping[str, date], teams: TeamNames, has_real_dates: bool) -> list[Row]:
        """Return this season's rows, or raise OtherSeasonError if the file is for another league or season.

        Without `has_real_dates`, dates outside the season are allowed, since they may be the days on which someone
        rolled the games.
        """
        reading, dated = table.reading, sorted(days.values())
        has_no_date_in_season = self.days.isdisjoint(dated)
        filters_by_date = not has_no_date_in_season and (
            has_real_dates or (dated[-1] - dated[0] > _LONGEST_SEASON and "game" not in table.field_columns)
        )
        candidates = table.rows({text: day in self.days for text, day in days.items() if filters_by_date})
        rows = {row: None if row.only_text else self._other_league(row, teams) for row in candidates}
        others = {row: league for row, league in rows.items() if league}
        # Some teams played in two leagues, so even a file for the wrong league may have rows that match.
        if others:
            league = mode(others.values())
            foreign = sum(row in others or self._could_be_of(league, row) for row in rows if not row.only_text)
            if foreign >= sum(not row.only_text for row in rows) / (4 if has_no_date_in_season else 1):
                found_season = _seasons_of(league, dated) or f"the {league_of(league).name}"
                raise OtherSeasonError(self._wrong_file_message(reading.file, found_season))
        if has_no_date_in_season and (seasons := _seasons_of(self.league.key, dated)):
            reading.wrong_file_message = self._wrong_file_message(reading.file, seasons)
            if has_real_dates:
                raise OtherSeasonError(reading.wrong_file_message)
        reading.skip("of other leagues", len(others))
        return [row for row in rows if row not in others]

    def _wrong_file_message(self, file: str, found_season: str) -> str:
        return (
            f"{file} has the games of {found_season}, so nothing was saved; give the games of the {self.title} season."
        )

    def _other_league(self, row: Row, teams: TeamNames) -> str | None:
        """Return the key of the other league that a row belongs to, or None if it may belong to this one."""
        if (named := row.text("league").lower()) != self.league.key and named in leagues():
            return named
        names = _team_names(row)
        known = [*filter(teams.knows, names)]
        if known == names or any(not self._is_shared_code(name) for name in known):
            return None
        others = (key for key in leagues() if key != self.league.key)
        return next((key for key in others if all(_played_in(key, name) for name in names)), None)

    def _could_be_of(self, league: str, row: Row) -> bool:
        """Check whether the row names its teams only by codes that the other league uses too."""
        names = [] if row.text("league") else _team_names(row)
        return bool(names) and all(self._is_shared_code(name) and _played_in(league, name) for name in names)

    def _is_shared_code(self, name: str) -> bool:
        """Check whether this league uses a code that hmb gives to another league's team, as the WNBA does with ATL."""
        return self.league.key == "wnba" and is_league_code(name)


def _team_names(row: Row) -> list[str]:
    return [*filter(None, (row.text("visitor") or row.text("team"), row.text("home") or row.text("opponent")))]


def _seasons_of(league: str, days: Sequence[date]) -> str | None:
    """Describe the league's seasons that these sorted days fall in, or return None if they fall in none."""
    starts = {year: season.first_day - _PRESEASON for year, season in real_seasons(league).items()}
    years = [max((year for year in starts if starts[year] <= day), default=None) for day in (*days[:1], *days[-1:])]
    if not years or not years[1] or days[0] > max(starts.values()) + timedelta(365):
        return None
    first, last, own = years[0] or min(starts), years[1], league_of(league)
    if first == last:
        return f"the {own.title(last)} season"
    return f"the {own.name} from {own.label(first)} to {own.label(last)}"


@lru_cache(maxsize=512)  # a search takes 1.5 ms, and every row of another league needs several
def _played_in(league: str, spelling: str) -> bool:
    names = {(team.code, team.name) for team in league_teams(league)}
    return bool(closest_matches(spelling[:200], dict(enumerate(names)), whole_words=True))
