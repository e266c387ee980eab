"""Answer simple questions about games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from engine.rules.periods import REGULATION_PERIODS
from league.competition.facts import Game, Result


def overtimes(result: Result) -> int:
    """Count a game's overtimes. A result without a line score counts as having none."""
    return max(0, len(result.lines or ()) - REGULATION_PERIODS)


def games_by_team(games: Iterable[Game]) -> dict[int, list[Game]]:
    by_team: dict[int, list[Game]] = defaultdict(list)
    for game in games:
        by_team[game.visitor].append(game)
        by_team[game.home].append(game)
    return by_team


def teams_with_enough_games(by_team: Mapping[int, Sequence[Game]]) -> list[int]:
    """Return the teams that played at least half as many games as the median team.

    A team that folded early has too few games for its averages to mean much.
    """
    counts = sorted(map(len, by_team.values()))
    return [team for team, own in by_team.items() if 2 * len(own) >= counts[len(counts) // 2]]
