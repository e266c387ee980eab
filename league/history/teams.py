"""Real teams, and the spellings that name a real or a made-up one."""

import csv
import re
from functools import cache
from typing import NamedTuple

from engine.matchup import SEASON_GAMES
from league import limits
from league.competition.facts import Entrant
from league.competition.naming import choices, closest_matches, fold, no_such_team
from league.competition.tally import percentage
from league.errors import OptionError, UnknownTeamError
from league.resources import SEEDS
from league.text import checked_name

_YEAR = r"(?P<year>[0-9]{4})(?:[-–/](?P<end>[0-9]{4}|[0-9]{2}))?"
_YEAR_FIRST = re.compile(rf"{_YEAR}[\s-]+(?P<name>.+)")
_YEAR_LAST = re.compile(rf"(?P<name>.+?)[\s-]+\(?{_YEAR}\)?")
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

    @property
    def origin(self) -> str:
        return f"{self.code}-{self.season}"

    @property
    def percentage(self) -> float:
        return percentage(self.wins, self.losses)

    def abroad(self) -> Entrant:
        """As an entrant outside its own season, told apart by its year."""
        return Entrant(0, self.origin, f"{self.season} {self.name}", self.wins, self.losses, origin=self.origin)

    def at_home(self) -> Entrant:
        alignment = (self.conference, self.division)
        return Entrant(0, self.code, self.name, self.wins, self.losses, *alignment, origin=self.origin)


@cache
def all_teams() -> list[RealTeam]:
    with (SEEDS / "team_seasons.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return [
        RealTeam(int(year), code, name, club, conference, division or None, int(won), int(lost), int(seed or 0) or None)
        for year, code, name, club, conference, division, won, lost, seed in rows
    ]


def teams_of(year: int) -> list[RealTeam]:
    teams = [team for team in all_teams() if team.season == year]
    if not teams:
        first, last = all_teams()[0].season, all_teams()[-1].season
        raise OptionError(f"There is no season {year}; choose the year in which one ended, from {first} to {last}.")
    return teams


def search(text: str | None, year: int | None = None, *, loosely: bool = False) -> list[RealTeam]:
    """Real teams that fit a spelling, with or without its year; `loosely`, all that have it in their names too."""
    typed_year, name = split_year(text or "")
    year = typed_year if year is None else year
    teams = all_teams() if year is None else teams_of(year)
    if not name:
        return teams
    spellings = {(team.code, team.name) for team in teams}
    fitting = set(closest_matches(name, {spelling: spelling for spelling in spellings}))
    if loosely:
        fitting |= {spelling for spelling in spellings if fold(name) in fold(spelling[1])}
    if not fitting:
        place = f" in {year}" if year else ""
        raise no_such_team(f"No team{place} is called '{name}'", name, sorted(known for _, known in spellings))
    return [team for team in teams if (team.code, team.name) in fitting]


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


def find_real_team(text: str) -> RealTeam:
    year, name = split_year(text)
    if year is None or not name:
        raise UnknownTeamError(
            f"'{text}' is not a whole team; write a real one like '1996 Bulls' or make one up like 'Otters:45'."
        )
    found = search(name, year) if not split_year(name)[0] else []
    if len(found) > 1:
        raise UnknownTeamError(f"'{text}' could be {choices([team.name for team in found])}; use more of the name.")
    if not found:
        raise UnknownTeamError(f"'{text}' has two years in it; write one, like '1996 Bulls'.")
    return found[0]


def parse_team(text: str) -> Entrant:
    """Any spelling of a team, as an entrant that has no id yet and, if made up, no code."""
    match = _MADE_UP.fullmatch(text.strip()) if ":" in text else None
    if not match:
        return find_real_team(text).abroad()
    return made_up(match["name"], int(match["wins"]), int(match["losses"]) if match["losses"] else None)


def made_up(name: str, wins: int, losses: int | None) -> Entrant:
    name = checked_name(name, "team")
    if losses is None and wins > SEASON_GAMES:
        raise UnknownTeamError(f"{name} cannot win {wins} of {SEASON_GAMES} games; give its losses too.")
    losses = SEASON_GAMES - wins if losses is None else losses
    if not 0 < wins + losses <= limits.RECORD_GAMES:
        raise UnknownTeamError(f"{name} is {wins}-{losses}; give it a record of 1 to {limits.RECORD_GAMES:,} games.")
    return Entrant(0, "", name, wins, losses)
