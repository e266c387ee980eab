"""Choose the MVP, the all-league five and the Finals MVP of a competition whose `absences` are "nightly".

Such a competition was stored when games recorded only points, and it must keep its winners. So this formula never
changes, and it judges a traded player once for each team.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.players.cards import STARTING_FIVE
from league.competition.facts import Competition, Game
from league.real_leagues.leagues import league_of
from league.real_leagues.teams import team_by_origin
from league.stats.players import PlayerSeason, seasons_by_card

CARD_WEIGHT = 0.25  # this share of a card's boards and passes is added to a player's points
WINNING_WEIGHT = 50  # a player's value includes this many times the team's winning percentage


def contribution(season: PlayerSeason) -> float:
    """Return what a player contributed per team game. A missed game counts as zero."""
    all_round = sum(card.boards + card.passes for card in season.game_cards)
    return (season.points + CARD_WEIGHT * all_round) / season.team_games


def mvp_race(competition: Competition, games: Sequence[Game]) -> list[tuple[PlayerSeason, float]]:
    """Return each candidate who has played with their value, the most valuable first."""
    wins = Counter(game.winner for game in games)
    seasons = sorted(seasons_by_card(competition, games), key=lambda one: (-one.points, one.team, one.player))
    candidates = (one for one in seasons if one.log and not _came_with_upgrade(competition, one))
    race = [(one, contribution(one) + WINNING_WEIGHT * wins[one.team] / one.team_games) for one in candidates]
    return sorted(race, key=lambda pair: -pair[1])


def all_league_five(race: Iterable[tuple[PlayerSeason, float]]) -> list[PlayerSeason]:
    # Winning counts half as much as for the MVP. Adding the contribution a second time has that effect.
    best = [season for season, _ in sorted(race, key=lambda pair: -(pair[1] + contribution(pair[0])))]
    return [
        season
        for position, places in STARTING_FIVE.items()
        for season in [one for one in best if one.position == position][:places]
    ]


def _came_with_upgrade(competition: Competition, season: PlayerSeason) -> bool:
    """Check whether this is a real player whose league had no cards then, and who must not displace a winner now."""
    real = team_by_origin(competition.entrants[season.team].origin)
    return real is not None and league_of(real.league).cards_came_late and season.card.person is not None
