"""Rank the players in each category, among those who reach its minimum."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil
from typing import Literal, NamedTuple

from league.stats.player_statistics import (
    GAME_COUNTS,
    PERCENTAGES,
    STATISTICS,
    Figures,
    Statistic,
)
from league.stats.players import PlayerSeason

# A minimum is this part of the most that anyone reached, so that it suits every era, and a week as well as a season.
_PART_OF_THE_MOST = 0.25
# A page of leaders shows these, in this order. The others are shown on request.
MAIN_CATEGORIES = (
    *("points", "rebounds", "assists", "steals", "blocks", "threes"),
    *("field_goal_percent", "three_percent", "free_throw_percent", "minutes", "double_doubles", "triple_doubles"),
)


class Category(NamedTuple):
    """A category is a figure in which players are ranked, the highest first."""

    key: str  # that of its statistic or percentage
    heading: str
    title: str
    kind: Literal["average", "percentage", "count"]
    figure: Callable[[Figures], float | None]
    statistic: Statistic  # for a percentage, the shots made
    tried: Statistic | None = None  # for a percentage


class Leaderboard(NamedTuple):
    """Holds the players who have played, ranked in one category."""

    category: Category
    qualified: list[PlayerSeason]
    others: list[PlayerSeason]  # those who are short of the minimum, or have no figure
    minimum: int  # the games for an average, or the shots made for a percentage
    least_tried: int  # the shots tried for a percentage, or else 0
    half_is_enough: bool  # whether half of any team's games already reaches that minimum


def categories() -> dict[str, Category]:
    """Return every category by its key, the main ones first."""
    found = [
        Category(
            one.key,
            one.heading,
            f"{one.noun.capitalize()} a game",
            "average",
            partial(Figures.per_game, key=one.key),
            one,
        )
        for one in STATISTICS
    ]
    found += [
        Category(
            one.key,
            one.heading,
            one.noun.capitalize(),
            "percentage",
            partial(Figures.percent, percentage=one),
            one.made,
            one.tried,
        )
        for one in PERCENTAGES
    ]
    found += [
        Category(one.key, one.heading, one.noun.capitalize(), "count", partial(Figures.total, key=one.key), one)
        for one in GAME_COUNTS
    ]
    by_key = {one.key: one for one in found}
    return {key: by_key[key] for key in MAIN_CATEGORIES} | by_key


def leaderboard(category: Category, seasons: Iterable[PlayerSeason]) -> Leaderboard:
    """Rank the players in a category. In a tie, the one with the higher total comes first.

    An average needs half of the team's games, and a quarter of the most that any team played, so that one playoff game
    is not enough. A percentage needs a quarter of the most shots that anyone made, and a try a game.
    """
    key = category.statistic.key
    played = [one for one in seasons if one.log]
    ranked = sorted(played, key=lambda one: (category.figure(one) or 0, one.total(key)), reverse=True)
    minimum = _minimum(category, played)
    least_tried = _least_tried(category, [one for one in played if one.total(key) >= minimum])

    def qualifies(one: PlayerSeason) -> bool:
        if category.kind == "average":
            return one.qualifies and one.games_kept[key] >= minimum and one.total(key) > 0
        return one.total(key) >= minimum and (not category.tried or one.total(category.tried.key) >= least_tried)

    return Leaderboard(
        category=category,
        qualified=[one for one in ranked if qualifies(one)],
        others=[one for one in ranked if not qualifies(one)],
        minimum=minimum,
        least_tried=least_tried,
        half_is_enough=all(ceil(one.team_games / 2) >= minimum for one in played),
    )


def _least_tried(category: Category, seasons: Sequence[PlayerSeason]) -> int:
    """Return one try for each game that a team played, or half of the most tries if that is fewer.

    Where threes are rare, the few that the charts hand a player would otherwise make an unbeatable percentage.
    """
    if not (category.tried and seasons):
        return 0
    most_tried = max(one.total(category.tried.key) for one in seasons)
    return min(max(one.team_games for one in seasons), ceil(most_tried / 2))


def _minimum(category: Category, seasons: Sequence[PlayerSeason]) -> int:
    if category.kind == "count":
        return 1
    figures = (one.team_games if category.kind == "average" else one.total(category.statistic.key) for one in seasons)
    return max(1, ceil(_PART_OF_THE_MOST * max(figures, default=0)))
