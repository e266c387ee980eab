"""The simplest questions about games."""

from collections import defaultdict
from collections.abc import Iterable

from engine.lines import REGULATION_LINES
from league.competition.facts import Game, Result


def overtimes(result: Result) -> int:
    return max(0, len(result.lines or ()) - REGULATION_LINES)


def games_by_team(games: Iterable[Game]) -> dict[int, list[Game]]:
    by_team: dict[int, list[Game]] = defaultdict(list)
    for game in games:
        by_team[game.visitor].append(game)
        by_team[game.home].append(game)
    return by_team
