"""Define the formulas that choose the players' honors.

They read only totals and records, so `benchmarks/honors.py` can give them real seasons. The constants were chosen on
the odd real seasons. Change none without running that benchmark, and remember that honors are not stored: a change
here changes the winners of seasons that are already over.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import ceil
from typing import Any, Generic, NamedTuple, TypeVar

from engine.players.cards import STARTING_FIVE

T = TypeVar("T")  # how the caller identifies a player

MINIMUM_PERCENT = 60  # of the most games that anyone played
MOST_ALL_STARS = 12

# A missed shot costs half a point: each attempt takes that away, and each basket gives it back.
_IMPACT = {
    "points": 1,
    "assists": 1,
    "steals": 1,
    "blocks": 1,
    "rebounds": 0.5,
    "turnovers": -1,
    "field_goal_attempts": -0.5,
    "field_goals": 0.5,
}
_DEFENSE = {"steals": 1, "blocks": 2, "rebounds": 0.25}
_TEAM_DEFENSE = 0.5


class Contender(NamedTuple, Generic[T]):
    """Holds all that the formulas know about one player. A traded player's team figures are weighted by games."""

    player: T
    position: str
    conference: str | None
    is_rookie: bool
    games: int
    starts: int
    totals: Mapping[str, int | None]  # by the fields of a stat line; None for a figure that was not kept
    winning: float  # the team's winning percentage, from 0 to 1
    points_saved: float  # how many fewer points a game the team allowed than the average team


def impact(figures: Mapping[str, Any]) -> float:
    """Sum up a stat line, or a player's totals, in one number. A figure that was not kept counts as zero."""
    return _weighted(figures, _IMPACT)


def impact_a_game(one: Contender[T]) -> float:
    return impact(one.totals) / one.games


def mvp_value(one: Contender[T]) -> float:
    return impact_a_game(one) * one.winning


def merit(one: Contender[T]) -> float:
    """Return the figure that chooses the teams of stars and the sixth player. Winning counts less than for the MVP."""
    return impact_a_game(one) * (1 + one.winning)


def defense(one: Contender[T]) -> float:
    return _weighted(one.totals, _DEFENSE) / one.games + _TEAM_DEFENSE * one.points_saved


def minimum_games(contenders: Iterable[Contender[T]]) -> int:
    """Return the games that a player needs for an honor."""
    return ceil(max((one.games for one in contenders), default=0) * MINIMUM_PERCENT / 100)


def mvp_race(field: Iterable[Contender[T]]) -> list[Contender[T]]:
    return _ranked(field, mvp_value)


def best_rookie(field: Iterable[Contender[T]]) -> Contender[T] | None:
    return _best((one for one in field if one.is_rookie), impact_a_game)


def best_defender(field: Iterable[Contender[T]]) -> Contender[T] | None:
    """Return the best defender, or None if not even rebounds were kept."""
    return _best((one for one in field if one.totals.get("rebounds")), defense)


def best_sixth_player(field: Iterable[Contender[T]]) -> Contender[T] | None:
    """Return the best player who started fewer than half of their games."""
    return _best((one for one in field if 2 * one.starts < one.games), merit)


def best_five(field: Iterable[Contender[T]]) -> list[Contender[T]]:
    """Return the best two guards, two forwards and center. The best other players fill any place left open."""
    ranked = _ranked(field, merit)
    five = [
        best
        for position, places in STARTING_FIVE.items()
        for best in [one for one in ranked if one.position == position][:places]
    ]
    return (five + without(ranked, five))[: sum(STARTING_FIVE.values())]


def all_star_teams(
    field: Sequence[Contender[T]], teams_in: Mapping[str | None, int]
) -> dict[str | None, list[Contender[T]]]:
    """Return each conference's All-Stars, with the five starters first. `teams_in` counts each conference's teams."""
    chosen = {}
    for conference, teams in teams_in.items():
        ranked = _ranked((one for one in field if one.conference == conference), merit)
        starters = best_five(ranked)
        places = min(MOST_ALL_STARS, 2 * teams + 2)
        chosen[conference] = starters + without(ranked, starters)[: max(0, places - len(starters))]
    return chosen


def without(field: Iterable[Contender[T]], chosen: Iterable[Contender[T]]) -> list[Contender[T]]:
    taken = set(map(id, chosen))
    return [one for one in field if id(one) not in taken]


def _weighted(figures: Mapping[str, Any], weights: Mapping[str, float]) -> float:
    return sum(weight * (figures.get(key) or 0) for key, weight in weights.items())


def _ranked(field: Iterable[Contender[T]], formula: Callable[[Contender[T]], float]) -> list[Contender[T]]:
    """Sort players by a formula, best first. In a tie, the higher total impact comes first."""
    return sorted(field, key=lambda one: (-formula(one), -impact(one.totals)))


def _best(field: Iterable[Contender[T]], formula: Callable[[Contender[T]], float]) -> Contender[T] | None:
    return next(iter(_ranked(field, formula)), None)
