"""Add up players' games into totals and game logs, and find the leaders and the best single games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from engine.players.cards import Card
from engine.players.scorers import PlayerLine
from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.stats.box_scores import game_lines
from league.stats.games import games_by_team
from league.stats.player_statistics import STATISTICS, Statistic
from league.stats.rankings import best_few


class Appearance(NamedTuple):
    """Holds one player's stat line in one game."""

    game: Game
    line: PlayerLine


class PlayerSeason(NamedTuple):
    """Holds one player's figures for one team over some games. A traded player has one for each team."""

    team: int
    player: int  # the card's serial
    card: Card  # the most recent version of the card
    log: Sequence[Appearance]  # in the order of the games given
    game_cards: Sequence[Card]  # the card as it was in each game of the log
    team_games: int
    totals: Mapping[str, int]  # by the key of each statistic
    bests: Mapping[str, int]  # the most in one game, by the key of each statistic

    @property
    def points(self) -> int:
        return self.totals["points"]

    @property
    def games(self) -> int:
        return len(self.log)

    @property
    def average(self) -> float:
        return self.points / len(self.log) if self.log else 0.0

    @property
    def high(self) -> int:
        """Return the most points that the player scored in one game."""
        return self.bests["points"]

    @property
    def position(self) -> str:
        """Return the position at which the player last played."""
        return (self.game_cards[-1] if self.game_cards else self.card).position

    @property
    def qualifies(self) -> bool:
        """Check whether the player has played half of the team's games, as the scoring title requires."""
        return 2 * len(self.log) >= self.team_games > 0


class High(NamedTuple):
    """Holds one of the best single games by a player."""

    figure: int
    holder: PlayerSeason
    game: Game
    more: int = 0  # how many tied games the list has no room for


def has_players(competition: Competition) -> bool:
    return any(version.packed_cards for entrant in competition.entrants for version in entrant.versions)


def has_opening_stage(competition: Competition) -> bool:
    return competition.format.opening is not None and competition.regular_season_end is None


def counted_games(situation: Situation) -> list[Game]:
    """Return the games that count for the leaders: those of the opening stage, or all if there is none."""
    all_count = not has_opening_stage(situation.competition)
    return [game for game in situation.played if game.score and (all_count or game.series is None)]


def counted_games_over(situation: Situation) -> bool:
    """Check whether all the games that count for the leaders have been played."""
    return situation.opening_over if has_opening_stage(situation.competition) else situation.champion is not None


def later_games(situation: Situation) -> list[Game]:
    """Return the games played after the opening stage: the play-in and playoffs, or the knockout after groups."""
    if not has_opening_stage(situation.competition):
        return []
    return [game for game in situation.played if game.score and game.series is not None]


def player_seasons(competition: Competition, games: Iterable[Game], team: int | None = None) -> list[PlayerSeason]:
    """Return the figures over these games of every player, or of one team's players.

    Each team's players are in the order in which they joined. Former players and those who have not played are
    included.
    """
    departed = {one.id for one in competition.entrants if one.withdrawn} | competition.unplaced
    without_results = competition._replace(results={})
    if team is not None and team not in departed:
        own_games = tuple(game for game in games if team in (game.visitor, game.home))
        return list(_seasons_of(_TeamGames(without_results, team, own_games)))
    by_team = games_by_team(games)
    teams = [one.id for one in competition.entrants]
    # A team that folded or withdrew is treated as having missed games. Otherwise one good week could win its players
    # the season's awards.
    fewest_games = min((len(by_team[own]) for own in teams if own not in departed), default=0)
    return [
        season._replace(team_games=max(season.team_games, fewest_games)) if own in departed else season
        for own in (teams if team is None else [team])
        for season in _seasons_of(_TeamGames(without_results, own, tuple(by_team[own])))
    ]


def player_season(competition: Competition, games: Iterable[Game], team: int, player: int) -> PlayerSeason:
    return next(one for one in player_seasons(competition, games, team) if one.player == player)


@dataclass(frozen=True)
class _TeamGames:
    """Holds all the input of `_seasons_of`, and so serves as the key of its cache."""

    # The results are removed, so that other teams' games do not change the key. The competition's dicts can be compared
    # but not hashed.
    competition: Competition = field(hash=False)
    team: int
    games: tuple[Game, ...]


# Without this cache, a 30-team season's front page, leaders, records and recap take six times as long, and a player's
# page twice as long. An entry takes at most 200 KB.
@lru_cache(maxsize=128)
def _seasons_of(team_games: _TeamGames) -> tuple[PlayerSeason, ...]:
    competition, team, games = team_games.competition, team_games.team, team_games.games
    players = competition.entrants[team].players
    logs: dict[int, list[Appearance]] = {player: [] for player in players}
    game_cards: dict[int, list[Card]] = {player: [] for player in players}
    scored = [game for game in games if game.score] if players else []
    new_tuple = (
        tuple.__new__
    )  # faster than calling `Appearance`, which matters because a season has about 27,000 stat lines
    for game in scored:
        cards = competition.team_in(game, team).cards
        for line in game_lines(competition, game)[team == game.home]:
            if line.player is not None:
                card = cards[line.player]
                logs[card.serial].append(new_tuple(Appearance, (game, line)))
                game_cards[card.serial].append(card)
    seasons = []
    for player, log in logs.items():
        lines = [line for _, line in log]
        figures = {statistic.key: list(map(statistic.value, lines)) for statistic in STATISTICS}
        seasons.append(
            PlayerSeason(
                team=team,
                player=player,
                card=players[player],
                log=log,
                game_cards=game_cards[player],
                team_games=len(scored),
                totals={key: sum(each_game) for key, each_game in figures.items()},
                bests={key: max(each_game, default=0) for key, each_game in figures.items()},
            )
        )
    return tuple(seasons)


def leaders(seasons: Iterable[PlayerSeason]) -> list[PlayerSeason]:
    """Return everyone who has played, sorted by points a game and then by total points."""
    return sorted((one for one in seasons if one.log), key=lambda one: (-one.average, -one.points))


def highs(seasons: Iterable[PlayerSeason], statistic: Statistic, places: int) -> list[High]:
    """Return the best single games in one statistic. In a tie, the earlier game comes first."""
    bests = [(one.bests[statistic.key], one) for one in seasons if one.log]
    # At least `places` players have reached this figure, so players whose best game is lower can be skipped.
    threshold = min(nlargest(places, (best for best, _ in bests)), default=0) if len(bests) >= places else 0
    games = (
        High(statistic.value(line), one, game) for best, one in bests if best >= threshold for game, line in one.log
    )
    in_order = sorted((high for high in games if high.figure), key=lambda high: (high.game.day, high.game.number))
    return [high._replace(more=more) for high, more in best_few(in_order, places, lambda high: high.figure)]
