"""Find the teams' best marks of each kind, such as the most points or the longest streak."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from engine.rules.periods import QUARTERS, quarters_and_overtimes
from league.competition.facts import Competition, Game
from league.stats.game_facts import GameFacts
from league.stats.games import games_by_team, teams_with_enough_games
from league.stats.pregame_chances import upsets
from league.stats.rankings import best_few
from league.stats.streaks import Streak
from league.stats.totals import totals

MarkKind = Literal[
    "most-points",
    "fewest-points",
    "quarter",
    "margin",
    "comeback",
    "overtimes",
    "upset",
    "winning-streak",
    "losing-streak",
    "offense",
    "defense",
    "buzzer-beaters",
]
_LOWEST_IS_BEST = frozenset({"fewest-points", "upset", "defense", "worst-record"})
PLACES = 3  # how many marks of each kind a record book lists


class Mark(NamedTuple):
    """Holds one figure that may be a record, and the team that reached it."""

    figure: float
    team: int
    games: Sequence[Game]  # one game, the games of a streak, or all the team's games that have a score
    more: int = 0  # how many tied marks the list has no room for


def merit(kind: str, figure: float) -> float:
    """Return a number that is higher for a better mark."""
    return -figure if kind in _LOWEST_IS_BEST else figure


def game_marks(
    competition: Competition, facts: Sequence[GameFacts], teams: Collection[int] = ()
) -> dict[MarkKind, list[Mark]]:
    """Return the best marks set in a single game, by these teams or by any team."""

    def winners_marks(figure: Callable[[GameFacts], int]) -> Iterable[Mark]:
        return (Mark(figure(one), one.winner, (one.game,)) for one in facts if figure(one))

    scores = [
        Mark(points, team, (one.game,))
        for one in facts
        for points, team in ((one.points, one.winner), (one.conceded, one.loser))
    ]
    quarters = [
        Mark(points, team, (game,))
        for game in (one.game for one in facts)
        if game.score and game.score.lines
        for visitor, home in list(quarters_and_overtimes(game.score.lines).values())[:QUARTERS]
        for points, team in ((visitor, game.visitor), (home, game.home))
    ]
    marks = _best_of_each(
        {
            "most-points": scores,
            "fewest-points": scores,
            "quarter": quarters,
            "margin": winners_marks(lambda one: one.margin),
            "comeback": winners_marks(lambda one: one.deficit),
            "overtimes": winners_marks(lambda one: one.overtimes),
        },
        teams,
    )
    unlikely = upsets(competition, [one for one in facts if not teams or one.winner in teams], PLACES)
    marks["upset"] = [Mark(upset.chance, upset.facts.winner, (upset.facts.game,)) for upset in unlikely]
    return marks


def streak_marks(streaks: Sequence[Streak], teams: Collection[int] = ()) -> dict[MarkKind, list[Mark]]:
    """Return the longest winning and losing streaks, of these teams or of any team."""
    runs = [run for run in streaks if len(run.games) > 1]
    return _best_of_each(
        {
            "winning-streak": (Mark(len(run.games), run.team, run.games) for run in runs if run.won),
            "losing-streak": (Mark(len(run.games), run.team, run.games) for run in runs if not run.won),
        },
        teams,
    )


def team_marks(
    streaks: Sequence[Streak], facts: Sequence[GameFacts], teams: Collection[int] = ()
) -> dict[MarkKind, list[Mark]]:
    """Return the best marks set over many games, by these teams or by any team."""
    games = games_by_team(one.game for one in facts)
    sums = {team: totals(team, games[team]) for team in (games if teams else teams_with_enough_games(games))}
    buzzers = Counter(one.winner for one in facts if one.at_buzzer)
    return streak_marks(streaks, teams) | _best_of_each(
        {
            "offense": (Mark(one.mean_for, team, games[team]) for team, one in sums.items()),
            "defense": (Mark(one.mean_against, team, games[team]) for team, one in sums.items()),
            "buzzer-beaters": (Mark(count, team, games[team]) for team, count in buzzers.items()),
        },
        teams,
    )


def _best_of_each(candidates: dict[MarkKind, Iterable[Mark]], teams: Collection[int]) -> dict[MarkKind, list[Mark]]:
    return {
        kind: _best(kind, (mark for mark in marks if not teams or mark.team in teams))
        for kind, marks in candidates.items()
    }


def _best(kind: MarkKind, marks: Iterable[Mark]) -> list[Mark]:
    best = best_few(marks, PLACES, lambda mark: merit(kind, mark.figure))
    return [mark._replace(more=more) for mark, more in best]
