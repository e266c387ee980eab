"""Make up a team's players, to fit its rating and its pace."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from engine.players.cards import CENTER, FORWARD, GUARD
from engine.players.minutes import ON_THE_FLOOR
from engine.players.rates import PER_36_MINUTES, USUAL_PERCENT
from engine.rules.matchup import GAME_MINUTES, PRINTED_PACE, ROLES, SEASON_GAMES, role_ratings
from league.competition.card_totals import ALL_SHARES
from league.competition.facts import Competition, Entrant
from league.competition.playing import team_of
from league.competition.roles import assign_roles
from league.competition.typed_cards import TypedCard
from league.setup.cards import USUAL_SCORING

_NAMES = {
    part: words.split()
    for part, words in tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8")).items()
}
# These are about the NBA's averages for a team's best scorer, its second best, and so on.
_SHARES = (21.7, 17.5, 14.6, 12.6, 10.9, 9.6, 8.3, 7.2, 6.2, 5.4, 4.6, 3.8)
_MINUTES = (36.3, 34.4, 31.9, 29.7, 27.5, 25.3, 22.9, 21.0, 18.5, 16.9, 14.7, 12.5)
_PLAYS = (94, 92, 90, 88, 87, 84, 80, 76, 68, 60, 52, 42)
_POSITIONS_BY_UNIT = (
    (GUARD, GUARD, FORWARD, FORWARD, CENTER),
    (GUARD, FORWARD, CENTER),
    (GUARD, GUARD, FORWARD, FORWARD),
)
# A team that wins every game differs from an even one by this much: in points of percentage, and in proportion.
_BETTER_SHOOTING = 4
_BETTER_FIGURES = {"rebounds": 0.07, "assists": 0.14, "steals": 0.08, "blocks": 0.2, "turnovers": -0.12, "fouls": -0.06}
_BIGGER_STAR = 0.12
_FREE_THROW_EDGE = {GUARD: 5, FORWARD: 0, CENTER: -7}
_MOST_FOULS, _ROOKIE_AGE = 4.2, 22


def made_up_players(competition: Competition, team: Entrant) -> list[TypedCard]:
    """Return a roster for one of a competition's teams, best scorer first. The same seed gives the same roster."""
    luck = Random(f"players:{competition.seed}:{team.id}")
    strength = 2 * team.rating / SEASON_GAMES - 1  # from -1 to 1
    positions = [position for unit in _POSITIONS_BY_UNIT for position in luck.sample(unit, len(unit))]
    plays = [min(100, usual + luck.randint(-9, 9)) for usual in _PLAYS]
    shares = [usual * luck.uniform(0.88, 1.12) for usual in _SHARES]
    shares[0] *= 1 + _BIGGER_STAR * (1 + strength)
    shares = _adding_up_to(ALL_SHARES, sorted(shares, reverse=True), plays)
    minutes = [usual + luck.uniform(-2, 2) for usual in _MINUTES]
    minutes = _adding_up_to(ON_THE_FLOOR * team.game_minutes, minutes, plays)
    # The cards get the ratings that the team has without them, so that it plays as well as before.
    rating_of = dict(zip(ROLES, role_ratings(team_of(team)), strict=True))
    names = _names(luck, taken={card.name for card in team.players.values()})
    typed_cards = []
    for position, role, own_plays, share, own_minutes in zip(
        positions, _roles(positions), plays, shares, minutes, strict=True
    ):
        rating = rating_of.get(role, "")
        figures = _career(luck, rating) | _shooting(luck, position, strength, team.three_point_line)
        figures |= _averages(luck, position, strength, own_minutes / team.game_minutes * team.pace / PRINTED_PACE)
        average = round(share * team.pace / 100, 1)
        typed_cards.append(
            TypedCard(next(names), position, role, rating, own_plays, share, average, minutes=own_minutes, **figures)
        )
    return typed_cards


def _adding_up_to(total: float, figures: list[float], plays: list[int]) -> list[float]:
    """Scale the players' figures so that they add up to `total` in an average game, allowing for games missed."""
    scale = 100 * total / sum(figure * own for figure, own in zip(figures, plays, strict=True))
    return [round(figure * scale, 1) for figure in figures]


def _roles(positions: list[str]) -> list[str]:
    """Give each role to the first free player of its position."""
    roles = assign_roles(ROLES, dict(enumerate(positions)), lambda place, _: (-place,))
    return [roles.get(place, "") for place in range(len(positions))]


def _names(luck: Random, taken: set[str]) -> Iterator[str]:
    """Yield names that are not `taken`, and that share no part with each other."""
    parts = (luck.sample(_NAMES[part], len(_NAMES[part])) for part in ("first", "starts", "ends"))
    for first, start, end in zip(*parts, strict=False):
        name = f"{first} {start}{end.removeprefix(start[-1])}"
        if name not in taken and start.lower() != end:
            yield name


def _career(luck: Random, rating: str) -> dict[str, Any]:
    if rating == "prospect":
        return {"age": _ROOKIE_AGE - luck.randint(0, 2), "experience": 1}
    age = round(luck.triangular(25, 33, 28) if rating == "icon" else luck.triangular(_ROOKIE_AGE, 36, 24))
    return {"age": age, "experience": max(1, age - _ROOKIE_AGE + luck.randint(0, 2))}


def _shooting(luck: Random, position: str, strength: float, has_three_point_line: bool) -> dict[str, Any]:
    usual_threes, usual_free_throws = USUAL_SCORING[position]
    threes = round(usual_threes * luck.uniform(0.2, 1.8)) if has_three_point_line else 0

    def percent(figure: str, edge: float, spread: float) -> float:
        return round(USUAL_PERCENT[figure] + edge + luck.triangular(-spread, spread), 1)

    return {
        "threes": threes,
        "free_throws": round(usual_free_throws * luck.uniform(0.65, 1.25)),
        "two_percent": percent("two_percent", _BETTER_SHOOTING * strength + (2 if position == CENTER else 0), 7),
        "three_percent": percent("three_percent", _BETTER_SHOOTING * strength, 7) if threes else None,
        "free_throw_percent": percent("free_throw_percent", _FREE_THROW_EDGE[position], 12),
    }


def _averages(luck: Random, position: str, strength: float, part_of_game: float) -> dict[str, Any]:
    """Return a player's rebounds, assists and so on. `part_of_game` is 1 for a whole game at the printed pace."""
    usual = PER_36_MINUTES[position]
    scale = part_of_game * GAME_MINUTES / 36
    averages = {
        figure: usual[figure] * scale * (1 + better * strength) * luck.triangular(0.55, 1.45)
        for figure, better in _BETTER_FIGURES.items()
    }
    averages["offensive_rebounds"] = averages["rebounds"] * usual["offensive_rebounds"] / usual["rebounds"]
    averages["fouls"] = min(_MOST_FOULS, averages["fouls"])
    return {figure: round(average, 1) for figure, average in averages.items()}
