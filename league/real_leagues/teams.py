"""Load the real teams, and parse the text that names a real or a made-up team."""

import csv
import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from engine.errors import InputError, WayOut
from engine.rules.matchup import SEASON_GAMES
from league import limits
from league.competition.facts import Entrant
from league.competition.naming import closest_matches, fold, no_such_team
from league.competition.ranking.tally import percentage
from league.errors import UnknownTeamError
from league.real_leagues.leagues import league_of, leagues, leagues_named, seed_lines
from league.real_leagues.rosters import with_roster_of
from league.real_leagues.seasons import no_such_season, real_season
from league.text import join_choices, validate_name

_YEAR = r"(?P<year>[0-9]{4})(?:[-–/](?P<end>[0-9]{4}|[0-9]{2}))?"
_YEAR_FIRST = re.compile(rf"{_YEAR}[\s-]+(?P<name>.+)")
_YEAR_LAST = re.compile(rf"(?P<name>.+?)[\s-]+\(?{_YEAR}\)?")
_SHORT_YEAR_FIRST = re.compile(r"['’]?(?P<year>[0-9]{2}) (?P<name>.+)")
_SHORT_YEAR_LAST = re.compile(r"(?P<name>.+) ['’]?(?P<year>[0-9]{2})")
_MADE_UP = re.compile(r"(?P<name>.+):\s*(?P<wins>[0-9]{1,9})(?:\s*[-–]\s*(?P<losses>[0-9]{1,9}))?")


class RealTeam(NamedTuple):
    """Describes one real team in one season."""

    season: int
    code: str
    name: str
    franchise: str
    conference: str
    division: str | None
    wins: int
    losses: int
    playoff_seed: int | None
    pace: int  # the average of its points scored and allowed per game
    folded: datetime.date | None  # the day of its last game, if it did not finish the season
    league: str  # the league's key

    @property
    def is_champion(self) -> bool:
        return self.code == real_season(self.league, self.season).champion

    @property
    def three_point_line(self) -> bool:
        return self.season >= league_of(self.league).three_point_line_from

    @property
    def origin(self) -> str:
        """Return the id by which an entrant refers to this team, such as CHI-1996."""
        return f"{self.code}-{self.season}"

    @property
    def percentage(self) -> float:
        return percentage(self.wins, self.losses)

    def as_entrant_with_year(self) -> Entrant:
        """Return the team as an entrant for use outside its own season, with the year in its name and its code."""
        name, league = f"{self.season} {self.name}", league_of(self.league)
        return Entrant(
            id=0,
            code=self.origin,
            name=name,
            wins=self.wins,
            losses=self.losses,
            origin=self.origin,
            pace=self.pace,
            three_point_line=self.three_point_line,
            game_minutes=league.game_minutes,
            not_kept=league.not_kept(self.season),
            home_edge=real_season(self.league, self.season).home_edge,
        )

    def as_season_entrant(self) -> Entrant:
        """Return the team as an entrant in its own season, with its usual name, code, conference and division."""
        return self.as_entrant_with_year()._replace(
            code=self.code, name=self.name, conference=self.conference, division=self.division
        )


def all_teams() -> list[RealTeam]:
    """Return the teams of every season of every league."""
    return [team for league in leagues() for team in league_teams(league)]


def league_teams(league: str | None = None, year: int | None = None) -> list[RealTeam]:
    """Return a league's teams in one season, or in all its seasons. The list is empty if there was no such season."""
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
    """Return a season's teams, or raise an error if there was no such season."""
    if teams := league_teams(league, year):
        return list(teams)
    raise no_such_season(league, year)


@lru_cache(maxsize=4096)
def team_by_origin(origin: str | None) -> RealTeam | None:
    """Return the real team with this origin, or None for a made-up team. No two leagues share a code."""
    year = (origin or "").rpartition("-")[2]
    seasons = (league_teams(league, int(year)) for league in leagues() if re.fullmatch("[0-9]{4}", year))
    return next((team for teams in seasons for team in teams if team.origin == origin), None)


def search(
    text: str | None, year: int | None = None, league: str | None = None, *, loosely: bool = False
) -> list[RealTeam]:
    """Return the real teams that match a name, which may include a year.

    With `loosely`, also return every team whose name contains the text. If no league is given, the default league is
    searched first, and the others only if it has no match.
    """
    typed_year, name = split_year(text or "")
    league_groups = [[one.key for one in leagues_named(league)]] if league else _search_order(None)
    return _first_matches(name, typed_year if year is None else year, league_groups, loosely)


def _search_order(league: str | None) -> list[list[str]]:
    """Return the groups of leagues to search in turn: the given or default league, and then all the others."""
    first = leagues_named(league)[0].key
    return [[first], [other for other in leagues() if other != first]]


def _first_matches(
    name: str, year: int | None, league_groups: Sequence[Sequence[str]], loosely: bool
) -> list[RealTeam]:
    """Return the matching teams from the first group of leagues that has any, or raise an error if none has."""
    names: set[str] = set()
    for keys in league_groups:
        teams = [team for key in keys for team in league_teams(key, year)]
        spellings = {(team.code, team.name) for team in teams}
        matching = set(closest_matches(name, {spelling: spelling for spelling in spellings})) if name else spellings
        if loosely:
            matching |= {spelling for spelling in spellings if fold(name) in fold(spelling[1])}
        if matching:
            return [team for team in teams if (team.code, team.name) in matching]
        names.update(known for _, known in spellings)
    if year is not None and not names:
        raise no_such_season(league_groups[0][0], year)
    place = f" of the {league_of(league_groups[0][0]).name}" if len(league_groups) == len(league_groups[0]) == 1 else ""
    place += f" in {year}" if year else ""
    raise no_such_team(
        f"No team{place} is called '{name}'", name, names, WayOut("teams", "look it up among the real teams")
    )


def split_year(text: str) -> tuple[int | None, str]:
    """Split a team's text into its season's year and its name.

    For example, `1995-96 Chicago` gives 1996 and `Chicago`.
    """
    text = " ".join(text.split())[: 4 * limits.NAME_LENGTH]
    match = re.fullmatch(_YEAR, text) or _YEAR_FIRST.fullmatch(text) or _YEAR_LAST.fullmatch(text)
    if not match:
        return None, text
    year = int(match["year"]) + bool(match["end"])
    if match["end"] and not str(year).endswith(match["end"]):
        examples = f"{year - 1}-{year % 100:02d} or {year}"
        raise UnknownTeamError(f"The years in '{text}' are not one season; write the season like {examples}.")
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


def has_year_or_record(text: str) -> bool:
    """Check whether a team's text has a year or a record. It needs one of them to identify a team."""
    try:
        return ":" in text or split_year(with_full_year(text))[0] is not None
    except InputError:
        return True  # it has an invalid year, and parsing it will explain the mistake


def find_real_team(text: str, league: str | None = None) -> RealTeam:
    """Return the one real team that the text names. The given league is searched first, and then the others."""
    year, name = split_year(with_full_year(text))
    if year is None or not name:
        raise UnknownTeamError(
            f"'{text}' is not enough to name a team; write a real one like '1996 Bulls' "
            "or make one up like 'Otters:45'."
        )
    found = _first_matches(name, year, _search_order(league), loosely=False) if not split_year(name)[0] else []
    if len(found) > 1:
        raise UnknownTeamError(
            f"'{text}' could be {join_choices([team.name for team in found])}; use more of the name."
        )
    if not found:
        raise UnknownTeamError(f"'{text}' has two years in it; write one, like '1996 Bulls'.")
    return found[0]


def parse_team(text: str, league: str | None = None) -> Entrant:
    """Parse a real or a made-up team into an entrant. It has no id yet, and a made-up team has no code."""
    match = _MADE_UP.fullmatch(text.strip()) if ":" in text else None
    if not match:
        return find_real_team(text, league).as_entrant_with_year()
    return team_with_record(
        match["name"], int(match["wins"]), int(match["losses"]) if match["losses"] else None, league
    )


def team_with_record(name: str, wins: int, losses: int | None, league: str | None = None) -> Entrant:
    """Make the team that a name and a record stand for.

    A real team's name with its own wins is that team. With any others it is a team of that name and record that has
    the real one's players, coach and pace, as when a real team is given a new rating.
    """
    real = real_team_called(name, league)
    if real is None:
        return made_up_team(name, wins, losses)
    if wins == real.wins and losses in (None, real.losses):
        return real.as_entrant_with_year()
    team = made_up_team(name, wins, losses).in_era_of(real.as_entrant_with_year())
    return with_roster_of(team, real.season, real.code)


def real_team_called(name: str, league: str | None) -> RealTeam | None:
    """Find a real team by its year and whole words of its name, so that "2010 Cats" stays a made-up team."""
    with suppress(InputError):
        real = find_real_team(name, league)
        if closest_matches(split_year(with_full_year(name))[1], {0: (real.code, real.name)}, whole_words=True):
            return real
    return None


def made_up_team(name: str, wins: int, losses: int | None) -> Entrant:
    """Create a made-up team. If no losses are given, its record is out of 82 games."""
    name = validate_name(name, "team")
    if losses is None and wins > SEASON_GAMES:
        raise UnknownTeamError(f"{name} cannot win {wins} of {SEASON_GAMES} games; give its losses too.")
    losses = SEASON_GAMES - wins if losses is None else losses
    if not 0 < wins + losses <= limits.RECORD_GAMES:
        raise UnknownTeamError(f"{name} is {wins}-{losses}; give it a record of 1 to {limits.RECORD_GAMES:,} games.")
    return Entrant(id=0, code="", name=name, wins=wins, losses=losses)
