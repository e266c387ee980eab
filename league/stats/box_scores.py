"""Work out the players' stat lines in one game, and the player of the game."""

from functools import lru_cache
from typing import NamedTuple

from engine.players.scorers import PlayerLine, Rosters, TeamLines, player_lines, typed_player_lines
from engine.rules.matchup import HOME, VISITOR, Setup
from engine.rules.periods import PeriodScore
from league.competition.attendance import rosters_of
from league.competition.facts import Competition, Game, Result
from league.competition.playing import setup_of
from league.stats.honor_formulas import impact

# To be the player of the game, a loser's impact must exceed the best winner's by more than this.
WINNERS_BONUS = 12


BothLines = tuple[TeamLines, TeamLines]
NO_LINES: BothLines = (), ()


class Standout(NamedTuple):
    """Holds the side and the stat line of the player of the game."""

    side: int
    line: PlayerLine


def game_lines(competition: Competition, game: Game) -> BothLines:
    """Return the stat lines of the visitor and of the home team.

    An unfinished game has the stat lines so far. A forfeit has none.
    """
    score = game.score
    if not (score or game.begun):
        return NO_LINES
    rosters = rosters_of(competition, game)
    if not (rosters.visitor or rosters.home):
        return NO_LINES
    typed = () if score is None or score.rolls else _typed_periods(score)
    return _cached_lines(setup_of(competition, game), rosters, game.rolls, typed)


def result_lines(setup: Setup, rosters: Rosters, result: Result) -> BothLines:
    """Return both teams' stat lines for a game outside any competition."""
    if result.rolls:
        return player_lines(setup, rosters, result.rolls)
    return typed_player_lines(setup, rosters, _typed_periods(result))


def best_first(lines: TeamLines) -> list[PlayerLine]:
    """Sort stat lines by points and then by field goals, with "Others" last."""
    return sorted(lines, key=lambda line: (line.player is None, -line.points, -line.field_goals))


def player_of_the_game(lines: BothLines, result: Result) -> Standout | None:
    """Return the winner with the most impact, unless a losing player had far more.

    Return None if the winning team has no cards.
    """
    winner = HOME if result.home_points > result.visitor_points else VISITOR
    if not lines[winner]:
        return None
    players = [Standout(side, line) for side in (winner, 1 - winner) for line in lines[side] if line.player is not None]

    def claim(one: Standout) -> tuple[float, bool, int]:
        has_won = one.side == winner
        return impact(one.line._asdict()) + WINNERS_BONUS * has_won, has_won, one.line.points

    return max(players, key=claim, default=None)


def _typed_periods(result: Result) -> tuple[PeriodScore, ...]:
    """Return a typed result's points by period, or its final score as a single period."""
    return result.lines or ((result.visitor_points, result.home_points),)


# The cache holds three seasons at 6 KB a game. After a new result, a server then works out only that one game.
@lru_cache(maxsize=4096)
def _cached_lines(setup: Setup, rosters: Rosters, rolls: tuple[int, ...], typed: tuple[PeriodScore, ...]) -> BothLines:
    return typed_player_lines(setup, rosters, typed) if typed else player_lines(setup, rosters, rolls)
