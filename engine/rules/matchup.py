"""Work out a game's matchup from the two teams' records and the rule options, before the first roll."""

from functools import lru_cache
from math import log
from typing import NamedTuple

from engine.errors import ImpossibleRecordError, RoleRatingError, quote_input
from engine.rules import charts
from engine.rules.house_rules import (
    COACH,
    DEFAULT_CREW,
    ERA_HOME,
    ERA_PACE,
    REFEREES,
    TRUE_TO_RECORD,
    checks_experience,
    validate_crew,
    validate_rules,
)

# A side is an index into any (visitor, home) pair, and `1 - side` is its opponent.
VISITOR, HOME = 0, 1
SIDE_NAMES = ("visitor", "home")

ROLES = ("star_guard", "star_forward", "center", "reserve_guard", "backup_center")
ROLE_RATINGS = ("icon", "prospect", "")
EVEN, FAVORED, HEAVILY_FAVORED = "even", "favored", "heavily favored"

SEASON_GAMES = 82
FAVORED_GAP = 6
HEAVY_GAP = 13
MAX_SWING = 9
HIGHLIGHTS = 12
PRINTED_PACE = 105  # about what a team scores in the printed game
MAX_TEMPO = 48
GAME_MINUTES = 48
HOME_EDGE = 3  # what playing at home adds to a rating under true-to-record
MAX_HOME_EDGE = 30


class Team(NamedTuple):
    """Holds what the engine needs to know about one team."""

    name: str
    wins: int
    losses: int
    roles: tuple[str, ...] | None = None  # a rating for each of ROLES; None lets the record decide
    pace: int = PRINTED_PACE  # the average of its points scored and allowed per game
    three_point_line: bool = True
    season: int | None = None  # a real team's season, which sets the commentary's era
    coach: str | None = None  # used only by the commentary
    game_minutes: int = GAME_MINUTES  # the length of its league's games
    not_kept: frozenset[str] = frozenset()  # the figures of a stat line that its era did not keep
    home_edge: int = HOME_EDGE  # its own season's, which only era-home uses


class Setup(NamedTuple):
    """Holds everything about a game except its rolls."""

    visitor: Team
    home: Team
    rules: frozenset[str] = frozenset()
    referees: tuple[str, ...] = ()  # top of the stack first; empty for the default crew

    def team(self, side: int) -> Team:
        return self.home if side == HOME else self.visitor

    @property
    def three_point_line(self) -> bool:
        """Check whether either team had a three-point line. If neither did, three points are a basket and a foul."""
        return self.visitor.three_point_line or self.home.three_point_line

    @property
    def game_minutes(self) -> int:
        """Return the game's length without overtime, which is the longer of the two teams' own."""
        return max(self.visitor.game_minutes, self.home.game_minutes)

    @property
    def not_kept(self) -> frozenset[str]:
        """Return the figures that neither team's era kept, which the box score leaves out."""
        return self.visitor.not_kept & self.home.not_kept


class Matchup(NamedTuple):
    """Holds all that the rules need from a setup, and so all that a scoresheet must show.

    It has no names or records.
    """

    level: str  # EVEN, FAVORED or HEAVILY_FAVORED
    favorite: int  # a side; the home team in an even matchup
    swing: int  # how many Action Launch rows change hands; 0 without true-to-record
    roles: tuple[tuple[str, ...], ...]  # the visitor's and the home team's ratings; empty without experience
    referees: tuple[str, ...]  # the opening stack; empty without that rule
    coach: int | None  # the side with the coach's second roll
    tempo: int = 0  # points added to each team over twelve highlights; 0 without era-pace

    @property
    def swing_rows(self) -> tuple[int, ...]:
        """Return the Action Launch rolls that change hands. A positive swing gives them to the home team."""
        return swing_rows(self.swing)


@lru_cache(maxsize=4096)
def matchup_of(setup: Setup) -> Matchup:
    """Work out a setup's matchup, or raise an error if its records, rules, roles or crew are invalid."""
    visitor, home = setup.visitor, setup.home
    rules = validate_rules(setup.rules)
    gap = scaled_wins(home) - scaled_wins(visitor)
    if TRUE_TO_RECORD in rules or abs(gap) < FAVORED_GAP:
        level, favorite = EVEN, HOME
    else:
        level = HEAVILY_FAVORED if abs(gap) >= HEAVY_GAP else FAVORED
        favorite = HOME if gap > 0 else VISITOR
    return Matchup(
        level,
        favorite,
        swing(visitor, home, home_edge(home, rules)) if TRUE_TO_RECORD in rules else 0,
        (role_ratings(visitor), role_ratings(home)) if checks_experience(rules) else (),
        validate_crew(setup.referees or DEFAULT_CREW) if REFEREES in rules else (),
        better_record(visitor, home) if COACH in rules else None,
        tempo(visitor, home) if ERA_PACE in rules else 0,
    )


def scaled_wins(team: Team) -> int:
    """Return the team's wins scaled to 82 games, with halves rounded up."""
    games = team.wins + team.losses
    if team.wins < 0 or team.losses < 0 or games == 0:
        raise ImpossibleRecordError(
            f"The record {team.wins}-{team.losses} of {quote_input(team.name)} is not possible: "
            "give at least one game and no negative numbers."
        )
    return (2 * SEASON_GAMES * team.wins + games) // (2 * games)


def rating(wins: int) -> int:
    """Return the true-to-record rating for a number of scaled wins."""
    return round(30 * log((wins + 0.5) / (SEASON_GAMES + 0.5 - wins)))


def home_edge(home: Team, rules: frozenset[str]) -> int:
    """Return what playing at home adds to a team's rating. Under era-home, that depends on the team's season."""
    return home.home_edge if ERA_HOME in rules else HOME_EDGE


def swing(visitor: Team, home: Team, edge: int = HOME_EDGE) -> int:
    """Return how many Action Launch rows change hands under true-to-record. A positive number favors the home team."""
    gap = rating(scaled_wins(home)) - rating(scaled_wins(visitor)) + edge
    rows = min((abs(gap) + 5) // 10, MAX_SWING)
    return rows if gap > 0 else -rows


def swing_rows(swing: int) -> tuple[int, ...]:
    """Return the Action Launch rolls whose advantage a swing gives to the other team."""
    owner = "underdog" if swing > 0 else "favorite"
    return tuple(roll for roll, row in charts.action_launch().items() if row.advantage == owner)[: abs(swing)]


def tempo(visitor: Team, home: Team) -> int:
    """Return how far the two teams' average pace is above or below the printed game's, up to MAX_TEMPO."""
    return max(-MAX_TEMPO, min((visitor.pace + home.pace + 1) // 2 - PRINTED_PACE, MAX_TEMPO))


def pace_shift(tempo: int, highlight: int) -> int:
    """Return the points that era-pace adds to each team in a highlight. Highlights count from 1, through overtime."""
    return tempo * highlight // HIGHLIGHTS - tempo * (highlight - 1) // HIGHLIGHTS


def role_ratings(team: Team) -> tuple[str, ...]:
    """Return a rating for each of ROLES: the team's own ratings if it has any, or else those that its record gives."""
    if team.roles is not None:
        if len(team.roles) != len(ROLES) or not set(team.roles) <= set(ROLE_RATINGS):
            raise RoleRatingError(
                f"The role ratings of {quote_input(team.name)} are not valid: give five, each icon, prospect or blank."
            )
        return team.roles
    wins = scaled_wins(team)
    if wins >= 55:
        return ("icon", "icon", "", "", "")
    if wins >= 45:
        return ("icon", "", "", "", "")
    if wins <= 30:
        return ("", "", "", "prospect", "prospect")
    return ("", "", "", "", "")


def active_role(highlight: int) -> int:
    """Return the index in ROLES of the role that an experience check uses.

    Highlights count from 1, through overtime.
    """
    return (highlight - 1) % len(ROLES)


def better_record(visitor: Team, home: Team) -> int | None:
    """Return the side with the higher winning percentage, or None if they are equal. The records are not scaled."""
    edge = home.wins * (visitor.wins + visitor.losses) - visitor.wins * (home.wins + home.losses)
    return None if edge == 0 else HOME if edge > 0 else VISITOR
