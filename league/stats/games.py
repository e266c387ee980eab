"""The simplest questions about games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from engine.lines import REGULATION_LINES
from league.competition.facts import Game, Result
from league.competition.situation import Situation


def overtimes(result: Result) -> int:
    return max(0, len(result.lines or ()) - REGULATION_LINES)


def games_by_team(games: Iterable[Game]) -> dict[int, list[Game]]:
    by_team: dict[int, list[Game]] = defaultdict(list)
    for game in games:
        by_team[game.visitor].append(game)
        by_team[game.home].append(game)
    return by_team


def regulars(by_team: Mapping[int, Sequence[Game]]) -> list[int]:
    """The teams with at least half the middle team's games. One that folded early has no average to speak of."""
    counts = sorted(map(len, by_team.values()))
    return [team for team, own in by_team.items() if 2 * len(own) >= counts[len(counts) // 2]]


def games_of(situation: Situation, team: int) -> Sequence[Game]:
    """Those to come as well, in playing order."""
    return _all_by_team(situation).get(team, ())


@lru_cache(maxsize=2)  # a site asks again for every game
def _all_by_team(situation: Situation) -> dict[int, list[Game]]:
    return games_by_team(situation.in_playing_order)
