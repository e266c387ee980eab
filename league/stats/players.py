"""Add up players' games into totals and game logs, and find the top scorers and the best single games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from heapq import nlargest
from typing import NamedTuple

from engine.players.cards import Card
from engine.players.scorers import PlayerLine
from league.competition.card_seasons import shown_name
from league.competition.facts import Competition, Entrant, Game
from league.competition.situation import Situation
from league.stats.box_scores import BothLines, game_lines
from league.stats.games import games_by_team
from league.stats.player_statistics import (
    GAME_COUNTS,
    STATISTICS,
    Figures,
    Statistic,
    combine,
    figures_from,
    kept_values,
)
from league.stats.rankings import best_few
from league.stats.real_figures import RealFigures, real_figures, with_real_minutes


class Appearance(NamedTuple):
    """Holds one player's stat line in one game."""

    game: Game
    line: PlayerLine
    team: int


@dataclass(frozen=True)
class PlayerSeason(Figures):
    """Holds one person's figures over some games, for all the person's teams together.

    `totals` has each of `STATISTICS` and of `GAME_COUNTS`.
    """

    id: str  # from `Entrant.player_id`
    team: int  # the team for which the player played last
    player: int  # the serial of the card with that team
    card: Card  # the most recent version of that card
    name: str  # with the card's season, for a player who came from another season than the team's
    log: Sequence[Appearance]  # in playing order
    game_cards: Sequence[Card]  # the card as it was in each game of the log
    team_games: int
    bests: Mapping[str, int | None]  # the most in one game, by the key of each statistic
    parts: Sequence["PlayerSeason"] = ()  # one for each card of a player who has several, played or not
    origin: str | None = None  # the origin of `team`

    @property
    def split(self) -> Sequence["PlayerSeason"]:
        """Return the figures with each team for which the player played, the latest last."""
        return [part for part in self.parts if part.log] or [self]

    @property
    def teams(self) -> list[int]:
        return [part.team for part in self.split]

    @cached_property
    def real(self) -> RealFigures:
        """Return the averages and percentages of the player's whole real season."""
        return real_figures(tuple(with_real_minutes(part.card, part.origin) for part in self.parts or [self]))

    @property
    def starts(self) -> int:
        return self.total("starts")

    @property
    def double_doubles(self) -> int:
        """Return the number of double-doubles, which includes the triple-doubles."""
        return self.total("double_doubles")

    @property
    def triple_doubles(self) -> int:
        return self.total("triple_doubles")

    @property
    def high(self) -> int:
        """Return the most points that the player scored in one game."""
        return self.bests["points"] or 0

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
    holder: PlayerSeason  # the figures with the team of that game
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
    """Return the figures over these games of every person. With `team`, return what its players did for it.

    Each team's players are in the order in which they joined. Former players and those who have not played are
    included.
    """
    by_card = seasons_by_card(competition, games, team)
    if team is not None:
        return by_card
    by_person: dict[str, list[PlayerSeason]] = defaultdict(list)
    for season in by_card:
        by_person[season.id].append(season)
    return list(map(_as_one_person, by_person.values()))


def player_season(competition: Competition, games: Sequence[Game], team: int, player: int) -> PlayerSeason:
    """Return the figures, for all teams, of the person who has this card. No other team's games are worked out."""
    entrant = competition.entrants[team]
    person = entrant.player_id(entrant.players[player])
    teams = _teams_by_person(competition.entrants)[person]
    return _as_one_person(
        [one for own in teams for one in seasons_by_card(competition, games, own) if one.id == person]
    )


@lru_cache(maxsize=8)
def _teams_by_person(entrants: tuple[Entrant, ...]) -> dict[str, list[int]]:
    """Return the teams that have had a card of each person, by the person's id."""
    teams: dict[str, list[int]] = {}
    for entrant in entrants:
        for person in set(map(entrant.player_id, entrant.players.values())):
            teams.setdefault(person, []).append(entrant.id)
    return teams


def seasons_by_card(competition: Competition, games: Iterable[Game], team: int | None = None) -> list[PlayerSeason]:
    """Return the figures of every card, or of one team's cards. A traded player has a card with each team."""
    departed = {one.id for one in competition.entrants if one.withdrawn} | competition.unplaced
    without_results = competition._replace(results={})
    if team is not None and team not in departed:
        own_games = tuple(game for game in games if team in (game.visitor, game.home))
        return list(_seasons_of(TeamGames(without_results, team, own_games, {})))
    by_team = games_by_team(games)
    teams = [one.id for one in competition.entrants]
    # A team that folded or withdrew is treated as having missed games. Otherwise one good week could win its players
    # the season's awards.
    fewest_games = min((len(by_team[own]) for own in teams if own not in departed), default=0)
    box_scores: dict[int, BothLines] = {}
    return [
        replace(season, team_games=max(season.team_games, fewest_games)) if own in departed else season
        for own in (teams if team is None else [team])
        for season in _seasons_of(TeamGames(without_results, own, tuple(by_team[own]), box_scores))
    ]


def _as_one_person(cards: Sequence[PlayerSeason]) -> PlayerSeason:
    """Add up the figures of one person's cards."""
    if len(cards) == 1:
        return cards[0]
    # Of the teams without a game, the one where the season began comes last, and so stands for a player with no games.
    parts = sorted(cards, key=lambda one: (one.log[-1].game.playing_order if one.log else (0, 0), not one.card.joins))
    games = [pair for part in parts for pair in zip(part.log, part.game_cards, strict=True)]
    games.sort(key=lambda pair: pair[0].game.playing_order)
    figures = combine(parts)
    return replace(
        parts[-1],
        games=figures.games,
        totals=figures.totals,
        games_kept=figures.games_kept,
        log=[appearance for appearance, _ in games],
        game_cards=[card for _, card in games],
        bests={
            key: max((best for part in parts if (best := part.bests[key]) is not None), default=None)
            for key in parts[-1].bests
        },
        parts=parts,
    )


@dataclass(frozen=True)
class TeamGames:
    """Holds all that one team's figures follow from, and so serves as the key of a cache."""

    # The results are removed, so that other teams' games do not change the key. The competition's dicts can be compared
    # but not hashed.
    competition: Competition = field(hash=False)
    team: int
    games: tuple[Game, ...]
    # The teams share these, by game number, so that each game is looked up only once. They are no part of the key.
    box_scores: dict[int, BothLines] = field(compare=False)

    def box_score(self, game: Game) -> BothLines:
        if game.number not in self.box_scores:
            self.box_scores[game.number] = game_lines(self.competition, game)
        return self.box_scores[game.number]


# Without this cache, a 30-team season's front page, leaders, records and recap take six times as long, and a player's
# page twice as long. An entry takes at most 200 KB.
@lru_cache(maxsize=128)
def _seasons_of(team_games: TeamGames) -> tuple[PlayerSeason, ...]:
    competition, team, games = team_games.competition, team_games.team, team_games.games
    entrant = competition.entrants[team]
    players = entrant.players
    logs: dict[int, list[Appearance]] = {player: [] for player in players}
    game_cards: dict[int, list[Card]] = {player: [] for player in players}
    scored = sorted((game for game in games if game.score), key=lambda game: game.playing_order) if players else []
    new_tuple = tuple.__new__  # faster than calling `Appearance`, and a season has about 27,000 stat lines
    for game in scored:
        cards = competition.team_in(game, team).cards
        for line in team_games.box_score(game)[team == game.home]:
            if line.player is not None:
                card = cards[line.player]
                logs[card.serial].append(new_tuple(Appearance, (game, line, team)))
                game_cards[card.serial].append(card)
    seasons = []
    for player, log in logs.items():
        values = kept_values([one.line for one in log], STATISTICS + GAME_COUNTS)
        figures = figures_from(values)
        seasons.append(
            PlayerSeason(
                games=figures.games,
                totals=figures.totals,
                games_kept=figures.games_kept,
                id=entrant.player_id(players[player]),
                team=team,
                player=player,
                card=players[player],
                name=shown_name(competition, team, players[player]),
                log=log,
                game_cards=game_cards[player],
                team_games=len(scored),
                bests={one.key: max(values[one.key], default=None) for one in STATISTICS},
                origin=entrant.origin,
            )
        )
    return tuple(seasons)


def leaders(seasons: Iterable[PlayerSeason]) -> list[PlayerSeason]:
    """Return everyone who has played, sorted by points a game and then by total points."""
    return sorted((one for one in seasons if one.log), key=lambda one: (-one.average, -one.points))


def highs(seasons: Iterable[PlayerSeason], statistic: Statistic, places: int) -> list[High]:
    """Return the best single games in one statistic. In a tie, the earlier game comes first."""
    bests = [(best, part) for one in seasons for part in one.split if (best := part.bests[statistic.key])]
    # At least `places` players have reached this figure, so players whose best game is lower can be skipped.
    threshold = min(nlargest(places, (best for best, _ in bests)), default=0) if len(bests) >= places else 0
    games = [
        High(figure, one, game)
        for best, one in bests
        if best >= threshold
        for game, line, _ in one.log
        if (figure := statistic.value(line)) and figure >= threshold
    ]
    in_order = sorted(games, key=lambda high: high.game.playing_order)
    return [high._replace(more=more) for high, more in best_few(in_order, places, lambda high: high.figure)]
