"""Choose the most valuable player, the all-league five and the Finals MVP."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.players.cards import CENTER, FORWARD, GUARD
from league.competition.facts import Game
from league.competition.situation import Situation
from league.stats.players import PlayerSeason, counted_games, counted_games_over, player_seasons

# Games record only points, so this share of a card's boards and passes is added to a player's worth.
CARD_WEIGHT = 0.25
WINNING_WEIGHT = 50  # a player's value includes this many times the team's winning percentage
ALL_LEAGUE = {GUARD: 2, FORWARD: 2, CENTER: 1}


class Candidate(NamedTuple):
    """Holds one player in the MVP race."""

    season: PlayerSeason
    value: float


class Awards(NamedTuple):
    race: list[Candidate]  # everyone who has played, the most valuable first
    mvp: PlayerSeason | None  # this and `all_league` are empty until the games that count are over
    all_league: list[PlayerSeason]  # guards, forwards, center
    finals_mvp: PlayerSeason | None  # judged on the final alone


def awards(situation: Situation, seasons: Sequence[PlayerSeason] | None = None) -> Awards:
    """Return the MVP race, and the awards that are decided so far.

    A caller that already has the players' seasons for `counted_games` can pass them as `seasons`.
    """
    games = counted_games(situation)
    race = mvp_race(player_seasons(situation.competition, games) if seasons is None else seasons, games)
    is_over = counted_games_over(situation)
    # For the all-league five, winning counts half as much. Adding the worth a second time has that effect.
    best = sorted(race, key=lambda one: -(one.value + worth(one.season)))
    all_league = [
        season
        for position, places in ALL_LEAGUE.items()
        for season in [one.season for one in best if one.season.position == position][:places]
    ]
    return Awards(
        race=race,
        mvp=race[0].season if is_over and race else None,
        all_league=all_league if is_over else [],
        finals_mvp=finals_mvp(situation),
    )


def worth(season: PlayerSeason) -> float:
    """Return what a player contributed per team game. A missed game counts as zero."""
    all_round = sum(card.boards + card.passes for card in season.game_cards)
    return (season.points + CARD_WEIGHT * all_round) / season.team_games


def mvp_race(seasons: Sequence[PlayerSeason], games: Sequence[Game]) -> list[Candidate]:
    """Return everyone who has played, the most valuable first."""
    wins = Counter(game.winner for game in games)
    race = [Candidate(one, worth(one) + WINNING_WEIGHT * wins[one.team] / one.team_games) for one in seasons if one.log]
    return sorted(race, key=lambda one: (-one.value, -one.season.points, one.season.team, one.season.player))


def finals_mvp(situation: Situation) -> PlayerSeason | None:
    """Return the champion's player with the highest worth in the final, or in both finals if there were two."""
    if (series := situation.deciding_series) is None:
        return None
    seasons = player_seasons(situation.competition, situation.with_first_final(series), situation.champion)
    return max((one for one in seasons if one.log), key=worth, default=None)
