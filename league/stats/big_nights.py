"""Find the stat lines of a game that are news: triple-doubles, big double-doubles and season highs.

Nothing here reads a later game, so a story never changes as the season goes on.
"""

from collections.abc import Iterator
from typing import NamedTuple

from engine.players.scorers import PlayerLine
from league.competition.facts import Game
from league.competition.situation import Situation
from league.stats.box_scores import game_lines
from league.stats.player_statistics import double_figures

# A double-double is big if it reaches any of these pairs.
_BIG_POINTS_AND_REBOUNDS = (20, 20), (30, 15)
_BIG_POINTS_AND_ASSISTS = (20, 15), (30, 12)
# A season high is news from these figures, and after this many games. Only then are earlier box scores worked out.
_NEWSWORTHY_HIGHS = {"points": 30, "rebounds": 18, "assists": 14, "steals": 7, "blocks": 7}
_GAMES_BEFORE_A_HIGH = 10


class BigNight(NamedTuple):
    """Holds a stat line that is news."""

    side: int
    line: PlayerLine
    season_highs: list[str]  # the keys of the statistics in which the player beat every earlier game

    @property
    def rank(self) -> tuple[bool, int]:
        """Return a sort key that puts triple-doubles first, and then the most points."""
        return not is_triple_double(self.line), -self.line.points


def is_triple_double(line: PlayerLine) -> bool:
    return double_figures(line) >= 3


def is_big_double_double(line: PlayerLine) -> bool:
    pairs = (line.rebounds or 0, _BIG_POINTS_AND_REBOUNDS), (line.assists, _BIG_POINTS_AND_ASSISTS)
    return any(line.points >= points and figure >= least for figure, bars in pairs for points, least in bars)


def big_nights(situation: Situation, game: Game) -> list[BigNight]:
    """Return the stat lines of a game that are news, triple-doubles first and then by points."""
    nights = []
    for side, lines in enumerate(game_lines(situation.competition, game)):
        for line in lines:
            if line.player is not None:
                highs = _season_highs(situation, game, (game.visitor, game.home)[side], line.player, line)
                if highs or is_triple_double(line) or is_big_double_double(line):
                    nights.append(BigNight(side, line, highs))
    return sorted(nights, key=lambda night: night.rank)


def _season_highs(situation: Situation, game: Game, team: int, player: int, line: PlayerLine) -> list[str]:
    """Return the keys of the newsworthy figures in which a player beat every earlier game of the season."""
    highs = [key for key, least in _NEWSWORTHY_HIGHS.items() if (getattr(line, key) or 0) >= least]
    if not highs or situation.competition.kind != "season":
        return []
    games = 0
    for earlier in _earlier_lines(situation, game, team, player):
        games += 1
        highs = [key for key in highs if getattr(line, key) > (getattr(earlier, key) or 0)]
        if not highs:
            break
    return highs if games >= _GAMES_BEFORE_A_HIGH else []


def _earlier_lines(situation: Situation, game: Game, team: int, player: int) -> Iterator[PlayerLine]:
    """Yield a player's stat lines before a game: first those with this team, and then those with any other."""
    competition, entrant = situation.competition, situation.competition.entrants[team]
    card = competition.team_in(game, team).cards[player]
    yield from _lines_before(situation, game, team, card.serial)
    for other in competition.entrants:
        if other.id != team and (competition.moves or other.real_season == entrant.real_season):
            for own in other.players.values():
                if own.person == card.person and other.player_id(own) == entrant.player_id(card):
                    yield from _lines_before(situation, game, other.id, own.serial)


def _lines_before(situation: Situation, game: Game, team: int, serial: int) -> Iterator[PlayerLine]:
    competition = situation.competition
    for earlier in situation.games_of[team]:
        if earlier.score and earlier.playing_order < game.playing_order:
            cards = competition.team_in(earlier, team).cards
            for line in game_lines(competition, earlier)[team == earlier.home]:
                if line.player is not None and cards[line.player].serial == serial:
                    yield line
