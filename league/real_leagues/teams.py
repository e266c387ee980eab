"""Real teams, and the spellings that name a real or a made-up one."""

import csv
import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from engine.errors import InputError, Way
from engine.rules.matchup import SEASON_GAMES
from league import limits
from league.competition.facts import Entrant
from league.competition.naming import closest_matches, fold, no_such_team
from league.competition.ranking.tally import percentage
from league.errors import UnknownTeamError
from league.real_leagues.leagues import league_of, leagues, leagues_named, seed_lines
from league.real_leagues.rosters import with_roster_of
from league.real_leagues.seasons import no_such_season, real_season
from league.text import checked_name, choices

_YEAR = r"(?P<year>[0-9]{4})(?:[-–/](?P<end>[0-9]{4}|[0-9]{2}))?"
_YEAR_FIRST = re.compile(rf"{_YEAR}[\s-]+(?P<name>.+)")
_YEAR_LAST = re.compile(rf"(?P<name>.+?)[\s-]+\(?{_YEAR}\)?")
_SHORT_YEAR_FIRST = re.compile(r"['’]?(?P<year>[0-9]{2}) (?P<name>.+)")
_SHORT_YEAR_LAST = re.compile(r"(?P<name>.+) ['’]?(?P<year>[0-9]{2})")
_MADE_UP = re.compile(r"(?P<name>.+):\s*(?P<wins>[0-9]{1,9})(?:\s*[-–]\s*(?P<losses>[0-9]{1,9}))?")


class RealTeam(NamedTuple):
    season: int
    code: str
    name: str
    franchise: str
    conference: str
    division: str | None
    wins: int
    losses: int
    playoff_seed: int | None
    pace: int  # its points a game, scored and allowed, averaged
    folded: datetime.date | None  # the day of its last game, if it did not last the season
    league: str  # the key

    @property
    def is_champion(self) -> bool:
        return self.code == real_season(self.league, self.season).champion

    @property
    def three_point_line(self) -> bool:
        return self.season >= league_of(self.league).three_point_line_from

    @property
    def origin(self) -> str:
        return f"{self.code}-{self.season}"

    @property
    def percentage(self) -> float:
        return percentage(self.wins, self.losses)

    def abroad(self) -> Entrant:
        """As an entrant outside its own season, told apart by its year."""
        name = f"{self.season} {self.name}"
        return Entrant(
            id=0,
            code=self.origin,
            name=name,
            wins=self.wins,
            losses=self.losses,
            origin=self.origin,
            pace=self.pace,
            three_point_line=self.three_point_line,
        )

    def at_home(self) -> Entrant:
        return self.abroad()._replace(
            code=self.code, name=self.name, conference=self.conference, division=self.division
        )


def all_teams() -> list[RealTeam]:
    """Of every league."""
    return [team for league in leagues() for team in league_teams(league)]


def league_teams(league: str | None = None, year: int | None = None) -> list[RealTeam]:
    return _read_teams(league_of(league).key, year)


@lru_cache(maxsize=256)
def _read_teams(league: str, year: int | None) -> list[RealTeam]:
    rows = csv.reader(seed_lines(league, "team_seasons.csv", "" if year is None else f"{year},")[1:])
    return [
        RealTeam(
            season=int(season),
            code=code,
            name=name,
            franchise=franchise,
            conference=conference,
            division=division or None,
            wins=int(wins),
            losses=int(losses),
            playoff_seed=int(seed) if seed else None,
            pace=int(pace),
            folded=datetime.date.fromisoformat(folded) if folded else None,
            league=league,
        )
        for season, code, name, franchise, conference, division, wins, losses, seed, pace, folded in rows
    ]


def teams_of(year: int, league: str | None = None) -> list[RealTeam]:
    if teams := league_teams(league, year):
        return list(teams)
    raise no_such_season(league, year)


@lru_cache(maxsize=4096)
def team_by_origin(origin: str | None) -> RealTeam | None:
    """None for a made-up team, which has no origin. No code is used by two leagues."""
    year = (origin or "").rpartition("-")[2]
    seasons = (league_teams(league, int(year)) for league in leagues() if re.fullmatch("[0-9]{4}", year))
    return next((team for teams in seasons for team in teams if team.origin == origin), None)


def search(
    text: str | None, year: int | None = None, league: str | None = None, *, loosely: bool = False
) -> list[RealTeam]:
    """Real teams that fit a spelling, with or without its year; `loosely`, all that have it in their names too.

    With no league named, the others are searched only if nobody in the first fits.
    """
    typed_year, name = split_year(text or "")
    turns = [[one.key for one in leagues_named(league)]] if league else _in_turn(None)
    return _first_fitting(name, typed_year if year is None else year, turns, loosely)


def _in_turn(league: str | None) -> list[list[str]]:
    first = leagues_named(league)[0].key
    return [[first], [other for other in leagues() if other != first]]


def _first_fitting(name: str, year: int | None, turns: Sequence[Sequence[str]], loosely: bool) -> list[RealTeam]:
    names: set[str] = set()
    for keys in turns:
        teams = [team for key in keys for team in league_teams(key, year)]
        spellings = {(team.code, team.name) for team in teams}
        fitting = set(closest_matches(name, {spelling: spelling for spelling in spellings})) if name else spellings
        if loosely:
            fitting |= {spelling for spelling in spellings if fold(name) in fold(spelling[1])}
        if fitting:
            return [team for team in teams if (team.code, team.name) in fitting]
        names.update(known for _, known in spellings)
    if year is not None and not names:
        raise no_such_season(turns[0][0], year)
    place = f" of the {league_of(turns[0][0]).name}" if len(turns) == len(turns[0]) == 1 else ""
    place += f" in {year}" if year else ""
    raise no_such_team(
        f"No team{place} is called '{name}'", name, names, Way("teams", "look it up among the real teams")
    )


def split_year(text: str) -> tuple[int | None, str]:
    """`1995-96 Chicago` gives 1996 and `Chicago`."""
    text = " ".join(text.split())[: 4 * limits.NAME_LENGTH]
    match = re.fullmatch(_YEAR, text) or _YEAR_FIRST.fullmatch(text) or _YEAR_LAST.fullmatch(text)
    if not match:
        return None, text
    year = int(match["year"]) + bool(match["end"])
    if match["end"] and not str(year).endswith(match["end"]):
        raise UnknownTeamError(f"'{text}' names no one season; write it like {year - 1}-{year % 100:02d} or {year}.")
    return year, match.groupdict().get("name", "")


def with_full_year(text: str) -> str:
    """Turn `96 bulls` into `1996 bulls`. Text that then names no real team is returned as it is."""
    spaced = " ".join(text.split())
    match = _SHORT_YEAR_FIRST.fullmatch(spaced) or _SHORT_YEAR_LAST.fullmatch(spaced)
    if match and not re.search("[0-9]{4}|:", spaced):
        for century in (2000, 1900):
            spelling = f"{century + int(match['year'])} {match['name']}"
            with suppress(InputError):
                if search(spelling):
                    return spelling
    return text


def names_whole_team(text: str) -> bool:
    """Tell whether a spelling has a year or a record, without which it cannot be a whole team."""
    try:
        return ":" in text or split_year(with_full_year(text))[0] is not None
    except InputError:
        return True  # it has a year of sorts, and parsing it will say what is wrong with that


def find_real_team(text: str, league: str | None = None) -> RealTeam:
    """A team of the league that is named, or else of any other."""
    year, name = split_year(with_full_year(text))
    if year is None or not name:
        raise UnknownTeamError(
            f"'{text}' is not a whole team; write a real one like '1996 Bulls' or make one up like 'Otters:45'."
        )
    found = _first_fitting(name, year, _in_turn(league), loosely=False) if not split_year(name)[0] else []
    if len(found) > 1:
        raise UnknownTeamError(f"'{text}' could be {choices([team.name for team in found])}; use more of the name.")
    if not found:
        raise UnknownTeamError(f"'{text}' has two years in it; write one, like '1996 Bulls'.")
    return found[0]


def parse_team(text: str, league: str | None = None) -> Entrant:
    """Any spelling of a team, as an entrant that has no id yet and, if made up, no code."""
    match = _MADE_UP.fullmatch(text.strip()) if ":" in text else None
    if not match:
        return find_real_team(text, league).abroad()
    return with_record(match["name"], int(match["wins"]), int(match["losses"]) if match["losses"] else None, league)


def with_record(name: str, wins: int, losses: int | None, league: str | None = None) -> Entrant:
    """Make the team that a name and a record stand for.

    A real team's name with its own wins is that team. With any others it is a team of that name and record that has
    the real one's players, coach and pace, as when a real team is given a new rating.
    """
    real = _real_team_called(name, league)
    if real is None:
        return made_up(name, wins, losses)
    if wins == real.wins and losses in (None, real.losses):
        return real.abroad()
    team = made_up(name, wins, losses)._replace(pace=real.pace, three_point_line=real.three_point_line)
    return with_roster_of(team, real.season, real.code)


def _real_team_called(name: str, league: str | None) -> RealTeam | None:
    """Find a real team by its year and whole words of its name, so that "2010 Cats" stays a team of the user's own."""
    with suppress(InputError):
        real = find_real_team(name, league)
        if closest_matches(split_year(with_full_year(name))[1], {0: (real.code, real.name)}, whole_words=True):
            return real
    return None


def made_up(name: str, wins: int, losses: int | None) -> Entrant:
    name = checked_name(name, "team")
    if losses is None and wins > SEASON_GAMES:
        raise UnknownTeamError(f"{name} cannot win {wins} of {SEASON_GAMES} games; give its losses too.")
    losses = SEASON_GAMES - wins if losses is None else losses
    if not 0 < wins + losses <= limits.RECORD_GAMES:
        raise UnknownTeamError(f"{name} is {wins}-{losses}; give it a record of 1 to {limits.RECORD_GAMES:,} games.")
    return Entrant(id=0, code="", name=name, wins=wins, losses=losses)
