"""Taking one real season's rows from a file that may hold all history, or the wrong season or league."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import cache, lru_cache

from league.competition.naming import closest_matches
from league.errors import FileError
from league.history.leagues import league_of, leagues
from league.history.seasons import real_season, real_seasons
from league.history.teams import league_teams
from league.importing.table import Row, Table
from league.importing.team_names import TeamNames

_PRESEASON = timedelta(45)
_OVERLAP = timedelta(2)
_LONGEST = timedelta(400)  # from a season's first game to its last
_SIDES = (("visitor", "team"), ("home", "opponent"))


class OtherSeasonError(FileError):
    """A file's games are those of another league or season."""


class Season:
    def __init__(self, league: str | None, year: int) -> None:
        self.league, self.real = league_of(league), real_season(league, year)
        self.title = self.league.title(year)
        following = real_seasons(league).get(year + 1)
        length = (following.first_day - self.real.first_day).days if following else 365
        self.days = frozenset(self.real.first_day - _PRESEASON + timedelta(day) for day in range(length))

    def stage_on(self, day: date | None) -> str | None:
        """None around the regular season's last day, when some playoffs have already begun."""
        if day is None or timedelta(0) <= self.real.last_day - day <= _OVERLAP:
            return None
        return "preseason" if day < self.real.first_day else "regular" if day < self.real.last_day else "playoffs"

    def keep_own_rows(self, table: Table, day_of: Callable[[Row], date | None], teams: TeamNames, real: bool) -> None:
        """Unless its dates are known to be `real`, they may be the days on which someone rolled the games."""
        reading, days = table.reading, list(map(day_of, table.rows))
        dated = sorted(set(filter(None, days)))
        is_elsewhen = self.days.isdisjoint(dated)
        if not is_elsewhen and (real or (dated[-1] - dated[0] > _LONGEST and "game" not in table.places)):
            kept, is_own = [], True
            for row, day in zip(table.rows, days, strict=True):
                is_own = day in self.days if day else is_own  # a heading goes with the rows above it
                if is_own or not (day or row.lone):
                    kept.append(row)
            reading.skip("of other seasons", len(table.rows) - len(kept))
            table.rows = kept
        others = {row.number: self._other_league(table, row, teams) for row in table.rows if not row.lone}
        counts = Counter(filter(None, others.values()))
        league = max(counts, key=counts.__getitem__, default=None)
        # Some teams played in two leagues, so a file of the wrong one may have rows that fit.
        if league and counts.total() >= len(others) / (4 if is_elsewhen else 1):
            held = _seasons_of(league, dated) or f"the {league_of(league).name}"
            raise OtherSeasonError(self._refusal(reading.file, held))
        table.rows = [row for row in table.rows if not others.get(row.number)]
        reading.skip("of other leagues", counts.total())
        if is_elsewhen and (seasons := _seasons_of(self.league.key, dated)):
            reading.doubt = self._refusal(reading.file, seasons)
            if real:
                raise OtherSeasonError(reading.doubt)

    def _refusal(self, file: str, held: str) -> str:
        return f"{file} has the games of {held}, so nothing was stored; give those of the {self.title} season."

    def _other_league(self, table: Table, row: Row, teams: TeamNames) -> str | None:
        if (named := table.text(row, "league").lower()) != self.league.key and named in leagues():
            return named
        names = [text for fields in _SIDES if (text := table.text(row, fields[0]) or table.text(row, fields[1]))]
        if not names or any(map(teams.knows, names)):
            return None
        others = (key for key in leagues() if key != self.league.key)
        return next((key for key in others if all(_played_in(key, name) for name in names)), None)


def _seasons_of(league: str, days: Sequence[date]) -> str | None:
    """The seasons that these days are in, if any."""
    starts = {year: season.first_day - _PRESEASON for year, season in real_seasons(league).items()}
    years = [max((year for year in starts if starts[year] <= day), default=None) for day in (*days[:1], *days[-1:])]
    if not years or not years[1] or days[0] > max(starts.values()) + timedelta(365):
        return None
    first, last, own = years[0] or min(starts), years[1], league_of(league)
    if first == last:
        return f"the {own.title(last)} season"
    return f"the {own.name} from {own.label(first)} to {own.label(last)}"


@cache
def _spellings(league: str) -> dict[tuple[str, str], tuple[str, str]]:
    return {(team.code, team.name): (team.code, team.name) for team in league_teams(league)}


@lru_cache(maxsize=512)
def _played_in(league: str, spelling: str) -> bool:
    return bool(closest_matches(spelling[:200], _spellings(league), whole_words=True))
