"""The most valuable player, the all-league five and the Finals MVP."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.players.cards import CENTER, FORWARD, GUARD
from league.competition.facts import Game
from league.competition.situation import Situation
from league.stats.players import PlayerSeason, counted_games, counted_games_over, player_seasons

# Games count only points, so the rest of a player's worth comes from the card: this much of its boards and passes.
ALL_ROUND = 0.25
WINNING = 50  # times the team's winning percentage
ALL_LEAGUE = {GUARD: 2, FORWARD: 2, CENTER: 1}


class Candidate(NamedTuple):
    season: PlayerSeason
    value: float


class Awards(NamedTuple):
    race: list[Candidate]  # everyone who has played, the most valuable first
    mvp: PlayerSeason | None  # these two once the games that count are over
    all_league: list[PlayerSeason]  # guards, forwards, center
    finals_mvp: PlayerSeason | None  # over the final alone


def awards(situation: Situation, seasons: Sequence[PlayerSeason] | None = None) -> Awards:
    """`seasons` are those of `counted_games`, for a caller that has them already."""
    games = counted_games(situation)
    race = mvp_race(player_seasons(situation.competition, games) if seasons is None else seasons, games)
    over = counted_games_over(situation)
    # Half-way between a player's own worth and the value is to count winning half as much.
    best = sorted(race, key=lambda one: -(one.value + worth(one.season)))
    five = [
        season
        for position, places in ALL_LEAGUE.items()
        for season in [one.season for one in best if one.season.position == position][:places]
    ]
    return Awards(
        race=race,
        mvp=race[0].season if over and race else None,
        all_league=five if over else [],
        finals_mvp=finals_mvp(situation),
    )


def worth(season: PlayerSeason) -> float:
    """What a player gave in an average game of the team's, counting those missed as nothing."""
    all_round = sum(card.boards + card.passes for card in season.game_cards)
    return (season.points + ALL_ROUND * all_round) / season.team_games


def mvp_race(seasons: Sequence[PlayerSeason], games: Sequence[Game]) -> list[Candidate]:
    wins = Counter(game.winner for game in games)
    race = [Candidate(one, worth(one) + WINNING * wins[one.team] / one.team_games) for one in seasons if one.log]
    return sorted(race, key=lambda one: (-one.value, -one.season.points, one.season.team, one.season.player))


def finals_mvp(situation: Situation) -> PlayerSeason | None:
    """The champion's player of most worth in the final, or in both finals where there were two."""
    if (series := situation.deciding_series) is None:
        return None
    seasons = player_seasons(situation.competition, situation.with_first_final(series), situation.champion)
    return max((one for one in seasons if one.log), key=worth, default=None)
