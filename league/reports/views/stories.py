"""What is known of how each game went. A typed score tells less than its lines, and lines less than rolls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from engine.game import walk
from engine.lines import period_label
from league.competition.facts import Game, Result
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.games import overtimes


class Story(NamedTuple):
    """One game that had points, from its winner's side."""

    game: Game
    winner: int
    loser: int
    points: int
    conceded: int
    overtimes: int
    deficit: int  # the most that the winner is known to have trailed by
    deficit_when: str  # as "in the 3rd quarter"
    at_buzzer: bool

    @property
    def margin(self) -> int:
        return self.points - self.conceded

    @property
    def score(self) -> str:
        return f"{self.points}-{self.conceded}"


class Streak(NamedTuple):
    team: int
    won: bool
    games: list[Game]
    latest: bool  # nothing has ended it


def stories(situation: Situation, games: Iterable[Game]) -> list[Story]:
    """Forfeits and unplayed games have none."""
    return [_story(situation, game, game.score) for game in games if game.score]


def _story(situation: Situation, game: Game, score: Result) -> Story:
    home_won = score.home_points > score.visitor_points
    winner, loser = (game.home, game.visitor) if home_won else (game.visitor, game.home)
    events = walk(setup_of(situation.competition, game), score.rolls)[1] if score.rolls else ()
    by_line = enumerate(accumulate(home - visitor for visitor, home in score.lines or ()))
    home_leads = [(event.line, event.margin) for event in events] or by_line
    deficits = [(-lead if home_won else lead, line) for line, lead in home_leads]
    deficit, line = max([(0, 0), *deficits])
    period = period_label(line)
    period = f"the {period}" if period[0].isdigit() else period.replace("Overtime", "overtime")
    conceded, points = sorted((score.visitor_points, score.home_points))
    when = f"{'in' if events else 'after'} {period}" if deficit else ""
    at_buzzer = bool(events) and events[-1].wins_at_buzzer
    return Story(game, winner, loser, points, conceded, overtimes(score), deficit, when, at_buzzer)


def own_score(game: Game, team: int) -> str:
    """With a team's own points first; empty if the game has none."""
    points = (game.score.visitor_points, game.score.home_points) if game.score else ()
    return "-".join(map(str, points[::-1] if team == game.home else points))


def games_by_team(games: Iterable[Game]) -> dict[int, list[Game]]:
    by_team: dict[int, list[Game]] = defaultdict(list)
    for game in games:
        by_team[game.visitor].append(game)
        by_team[game.home].append(game)
    return by_team


def streaks(team: int, played: list[Game]) -> Iterator[Streak]:
    """Every run of wins or losses in one team's games. Forfeits count, as they do in the standings."""
    for won, group in groupby(played, key=lambda game: game.winner == team):
        games = list(group)
        yield Streak(team, won, games, games[-1] is played[-1])


def all_streaks(situation: Situation) -> list[Streak]:
    """Longest first."""
    found = [streak for team, games in games_by_team(situation.played).items() for streak in streaks(team, games)]
    return sorted(found, key=lambda streak: (-len(streak.games), streak.games[-1].day, streak.team))
