"""Players' lines in one game, and the player of the game."""

from functools import lru_cache
from typing import NamedTuple

from engine.players.cards import unpack
from engine.players.scorers import PlayerLine, Rosters, TeamLines, player_lines, typed_player_lines
from engine.rules.matchup import HOME, VISITOR, Setup
from engine.rules.periods import Line
from league.competition.facts import Competition, Game, Result
from league.competition.playing import setup_of

# A loser must outscore the winners' best by more than this to be the player of the game.
WINNERS_BONUS = 12


BothLines = tuple[TeamLines, TeamLines]
NO_LINES: BothLines = (), ()


class Standout(NamedTuple):
    side: int
    line: PlayerLine


def game_lines(competition: Competition, game: Game) -> BothLines:
    """The visitor's and the home team's, so far if the game is only begun. A forfeit has none."""
    score = game.score
    packed = competition.team_in(game, game.visitor).packed_cards, competition.team_in(game, game.home).packed_cards
    if not any(packed) or not (score or game.begun):
        return NO_LINES
    typed = () if score is None or score.rolls else _typed(score)
    return _lines(setup_of(competition, game), *packed, competition.seed, game.number, game.rolls, typed)


def result_lines(setup: Setup, rosters: Rosters, result: Result) -> BothLines:
    """For a game outside any competition."""
    if result.rolls:
        return player_lines(setup, rosters, result.rolls)
    return typed_player_lines(setup, rosters, _typed(result))


def best_first(lines: TeamLines) -> list[PlayerLine]:
    """By points and then field goals, with Others last."""
    return sorted(lines, key=lambda line: (line.player is None, -line.points, -line.field_goals))


def player_of_the_game(lines: BothLines, result: Result) -> Standout | None:
    """The winners' top scorer, unless a loser scored far more. Nobody, if the winners have no cards."""
    winner = HOME if result.home_points > result.visitor_points else VISITOR
    if not lines[winner]:
        return None
    tops = [Standout(side, best_first(lines[side])[0]) for side in (winner, 1 - winner) if lines[side]]
    return max(tops, key=lambda top: top.line.points + WINNERS_BONUS * (top.side == winner))


def _typed(result: Result) -> tuple[Line, ...]:
    return result.lines or ((result.visitor_points, result.home_points),)


@lru_cache(maxsize=4096)  # three seasons at 3 KB a game, so that one more result costs a server only that game
def _lines(
    setup: Setup, visitor: str, home: str, seed: int, number: int, rolls: tuple[int, ...], typed: tuple[Line, ...]
) -> BothLines:
    rosters = Rosters(unpack(visitor), unpack(home), seed, number)
    return typed_player_lines(setup, rosters, typed) if typed else player_lines(setup, rosters, rolls)
