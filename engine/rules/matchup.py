"""What two records and the rule options settle before the first roll."""

from functools import lru_cache
from math import log
from typing import NamedTuple

from engine.errors import ImpossibleRecordError, RoleRatingError, quoted
from engine.rules import charts
from engine.rules.house_rules import (
    COACH,
    DEFAULT_CREW,
    ERA_PACE,
    REFEREES,
    TRUE_TO_RECORD,
    checked_crew,
    checked_rules,
    checks_experience,
)

# A side indexes any (visitor, home) pair, and `1 - side` is its opponent.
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


class Team(NamedTuple):
    name: str
    wins: int
    losses: int
    roles: tuple[str, ...] | None = None  # a rating for each of ROLES; None lets the record decide
    pace: int = PRINTED_PACE  # points a game, scored and allowed
    three_point_line: bool = True
    season: int | None = None  # a real team's, for the commentary's sense of its era
    coach: str | None = None  # for the commentary to name


class Setup(NamedTuple):
    """Everything about a game except its rolls."""

    visitor: Team
    home: Team
    rules: frozenset[str] = frozenset()
    referees: tuple[str, ...] = ()  # top of the stack first; empty for the default crew

    def team(self, side: int) -> Team:
        return self.home if side == HOME else self.visitor

    @property
    def three_point_line(self) -> bool:
        """Between two teams that had none, three points are a basket and a foul."""
        return self.visitor.three_point_line or self.home.three_point_line


class Matchup(NamedTuple):
    """All that the rules need from a setup, and so all that a scoresheet must show. Names and records are gone."""

    level: str  # EVEN, FAVORED or HEAVILY_FAVORED
    favorite: int  # a side; the home team in an even matchup
    swing: int  # 0 without true-to-record
    roles: tuple[tuple[str, ...], ...]  # the visitor's and the home team's ratings; empty without experience
    referees: tuple[str, ...]  # the opening stack; empty without that rule
    coach: int | None  # the side with the coach's second roll
    tempo: int = 0  # points added to each team over twelve highlights; 0 without era-pace

    @property
    def swing_rows(self) -> tuple[int, ...]:
        """The Action Launch rolls that change hands: to the home team for a swing above 0, else to the visitor."""
        return swing_rows(self.swing)


@lru_cache(maxsize=4096)
def matchup(setup: Setup) -> Matchup:
    visitor, home = setup.visitor, setup.home
    rules = checked_rules(setup.rules)
    gap = scaled_wins(home) - scaled_wins(visitor)
    if TRUE_TO_RECORD in rules or abs(gap) < FAVORED_GAP:
        level, favorite = EVEN, HOME
    else:
        level, favorite = HEAVILY_FAVORED if abs(gap) >= HEAVY_GAP else FAVORED, HOME if gap > 0 else VISITOR
    return Matchup(
        level,
        favorite,
        swing(visitor, home) if TRUE_TO_RECORD in rules else 0,
        (role_ratings(visitor), role_ratings(home)) if checks_experience(rules) else (),
        checked_crew(setup.referees or DEFAULT_CREW) if REFEREES in rules else (),
        better_record(visitor, home) if COACH in rules else None,
        tempo(visitor, home) if ERA_PACE in rules else 0,
    )


def scaled_wins(team: Team) -> int:
    """The team's wins out of 82, halves rounded up."""
    games = team.wins + team.losses
    if team.wins < 0 or team.losses < 0 or games == 0:
        raise ImpossibleRecordError(
            f"The record {team.wins}-{team.losses} of {quoted(team.name)} cannot set a matchup: "
            "give at least one game and no negative figure."
        )
    return (2 * SEASON_GAMES * team.wins + games) // (2 * games)


def rating(wins: int) -> int:
    """The true-to-record rating for a number of scaled wins."""
    return round(30 * log((wins + 0.5) / (SEASON_GAMES + 0.5 - wins)))


def swing(visitor: Team, home: Team) -> int:
    """How many Action Launch rows change hands under true-to-record; above 0 they go to the home team."""
    edge = rating(scaled_wins(home)) - rating(scaled_wins(visitor)) + 3
    rows = min((abs(edge) + 5) // 10, MAX_SWING)
    return rows if edge > 0 else -rows


def swing_rows(swing: int) -> tuple[int, ...]:
    """The Action Launch rolls that a swing hands over."""
    owner = "underdog" if swing > 0 else "favorite"
    return tuple(roll for roll, row in charts.action_launch().items() if row.advantage == owner)[: abs(swing)]


def tempo(visitor: Team, home: Team) -> int:
    """How far the two teams' pace is from the printed game's."""
    return max(-MAX_TEMPO, min((visitor.pace + home.pace + 1) // 2 - PRINTED_PACE, MAX_TEMPO))


def pace_shift(tempo: int, highlight: int) -> int:
    """What era-pace adds to both teams' points in a highlight, counted from 1 and on through overtime."""
    return tempo * highlight // HIGHLIGHTS - tempo * (highlight - 1) // HIGHLIGHTS


def role_ratings(team: Team) -> tuple[str, ...]:
    """A rating for each of ROLES: the team's own, or else those that its record gives."""
    if team.roles is not None:
        if len(team.roles) != len(ROLES) or not set(team.roles) <= set(ROLE_RATINGS):
            raise RoleRatingError(
                f"The roles of {quoted(team.name)} are misrated: make each of the five icon, prospect or blank."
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
    """The index in ROLES that an experience check looks at. Highlights count from 1, and on through overtime."""
    return (highlight - 1) % len(ROLES)


def better_record(visitor: Team, home: Team) -> int | None:
    """The side with the higher winning percentage, compared exactly and unscaled."""
    edge = home.wins * (visitor.wins + visitor.losses) - visitor.wins * (home.wins + home.losses)
    return None if edge == 0 else HOME if edge > 0 else VISITOR
