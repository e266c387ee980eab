"""What is known of how each game went. A typed score tells less than its lines, and lines less than rolls."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from engine.rules.game import course
from engine.rules.matchup import Setup
from league.competition.facts import Competition, Game, Result
from league.competition.playing import setup_of
from league.stats.games import overtimes


class GameFacts(NamedTuple):
    """One game that had points, from its winner's side."""

    game: Game
    winner: int
    loser: int
    points: int
    conceded: int
    overtimes: int
    deficit: int  # the most that the winner is known to have trailed by
    deficit_line: int  # the last line of the box score in which it did, or without rolls at whose end
    has_rolls: bool
    at_buzzer: bool

    @property
    def margin(self) -> int:
        return self.points - self.conceded


def game_facts(competition: Competition, games: Iterable[Game]) -> list[GameFacts]:
    """Forfeits and unplayed games have none."""
    return [_facts(competition, game, game.score) for game in games if game.score]


def _facts(competition: Competition, game: Game, score: Result) -> GameFacts:
    home_won = score.home_points > score.visitor_points
    if score.rolls:
        (deficit, line), at_buzzer = _from_rolls(setup_of(competition, game), score.rolls)
    else:
        by_line = enumerate(accumulate(home - visitor for visitor, home in score.lines or ()))
        (deficit, line), at_buzzer = _deepest_deficit(by_line, home_won), False
    return GameFacts(
        game=game,
        winner=game.home if home_won else game.visitor,
        loser=game.visitor if home_won else game.home,
        points=max(score.visitor_points, score.home_points),
        conceded=min(score.visitor_points, score.home_points),
        overtimes=overtimes(score),
        deficit=deficit,
        deficit_line=line,
        has_rolls=bool(score.rolls),
        at_buzzer=at_buzzer,
    )


@lru_cache(maxsize=4096)  # so that one more result costs a server only that game
def _from_rolls(setup: Setup, rolls: tuple[int, ...]) -> tuple[tuple[int, int], bool]:
    events = course(setup, rolls)[1]
    leads = [(event.line, event.home_points - event.visitor_points) for event in events]
    return _deepest_deficit(leads, events[-1].margin > 0), events[-1].wins_at_buzzer


def _deepest_deficit(home_leads: Iterable[tuple[int, int]], home_won: bool) -> tuple[int, int]:
    """The winner's, and its line. Each lead comes after its line."""
    behind = -1 if home_won else 1
    return max([(behind * lead, line) for line, lead in home_leads if behind * lead >= 0], default=(0, 0))
