"""Work out how each game went: its margin, its overtimes, any comeback and any buzzer-beater.

A final score gives the fewest facts, a line score gives more, and the rolls give all of them.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from engine.rules.game import states_and_events
from engine.rules.matchup import Setup
from league.competition.facts import Competition, Game, Result
from league.competition.playing import setup_of
from league.stats.games import overtimes


class GameFacts(NamedTuple):
    """Describes one game that has a score, from the winner's side."""

    game: Game
    winner: int
    loser: int
    points: int
    conceded: int
    overtimes: int
    deficit: int  # the largest number of points by which the winner is known to have trailed
    deficit_period: int  # the last period with that deficit; without rolls, the deficit is the one at the period's end
    has_rolls: bool
    at_buzzer: bool

    @property
    def margin(self) -> int:
        return self.points - self.conceded


def game_facts(competition: Competition, games: Iterable[Game]) -> list[GameFacts]:
    """Return the facts of these games, skipping forfeits and unplayed games."""
    return [_facts(competition, game, game.score) for game in games if game.score]


def _facts(competition: Competition, game: Game, score: Result) -> GameFacts:
    home_won = score.home_points > score.visitor_points
    if score.rolls:
        (deficit, period), at_buzzer = _from_rolls(setup_of(competition, game), score.rolls)
    else:
        home_leads = enumerate(accumulate(home - visitor for visitor, home in score.lines or ()))
        (deficit, period), at_buzzer = _deepest_deficit(home_leads, home_won), False
    return GameFacts(
        game=game,
        winner=game.home if home_won else game.visitor,
        loser=game.visitor if home_won else game.home,
        points=max(score.visitor_points, score.home_points),
        conceded=min(score.visitor_points, score.home_points),
        overtimes=overtimes(score),
        deficit=deficit,
        deficit_period=period,
        has_rolls=bool(score.rolls),
        at_buzzer=at_buzzer,
    )


@lru_cache(maxsize=4096)  # after a new result, a server then works out only that one game
def _from_rolls(setup: Setup, rolls: tuple[int, ...]) -> tuple[tuple[int, int], bool]:
    """Return the winner's largest deficit with its period, and whether the game was won at the buzzer."""
    events = states_and_events(setup, rolls)[1]
    leads = [(event.period_index, event.home_points - event.visitor_points) for event in events]
    return _deepest_deficit(leads, events[-1].margin > 0), events[-1].wins_at_buzzer


def _deepest_deficit(home_leads: Iterable[tuple[int, int]], home_won: bool) -> tuple[int, int]:
    """Return the winner's largest deficit and its period, given pairs of a period and the home team's lead."""
    sign = -1 if home_won else 1
    return max([(sign * lead, period) for period, lead in home_leads if sign * lead >= 0], default=(0, 0))
