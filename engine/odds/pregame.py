"""Exact odds for one game: every margin's chance, carried from stretch to stretch. Nothing is sampled or cut off."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import fsum
from types import MappingProxyType
from typing import NamedTuple

from engine.odds import overtime, stretches
from engine.rules.matchup import Matchup, Setup, matchup
from engine.rules.rulebook import HIGHLIGHTS
from engine.rules.series import home_pattern, series_chance

__all__ = ["Odds", "game_odds", "home_pattern", "home_win_chance", "odds_key", "series_chance", "series_odds"]

# The chance of each lead for the home team. A list of these has one for each referee who may be on top of the stack.
Spread = dict[int, float]


class Odds(NamedTuple):
    home_win: float
    overtime: float
    mean_margin: float
    margins: Mapping[int, float]  # home minus visitor at the end, in rising order


def odds_key(setup: Setup) -> Matchup:
    """All that affects a game's odds. Setups with equal keys share one calculation."""
    terms = matchup(setup)
    return terms._replace(tempo=0) if terms.tempo else terms


def game_odds(setup: Setup) -> Odds:
    return _odds(odds_key(setup))


def home_win_chance(setup: Setup) -> float:
    """`game_odds(setup).home_win`, remembered for many more keys."""
    return _home_win(odds_key(setup))


def series_odds(setup: Setup, best_of: int) -> float:
    """The chance that the setup's home team, holding home court, wins a series."""
    hosts = home_pattern(best_of)
    away = 1 - home_win_chance(setup._replace(visitor=setup.home, home=setup.visitor)) if "A" in hosts else 0.0
    return series_chance(home_win_chance(setup), away, hosts)


@lru_cache(maxsize=65536)
def _home_win(terms: Matchup) -> float:
    return _odds(terms).home_win


@lru_cache(maxsize=128)
def _odds(terms: Matchup) -> Odds:
    spreads: list[Spread] = [{0: 1.0}] + [{} for _ in terms.referees[1:]]
    for highlight in range(1, HIGHLIGHTS + 1):
        spreads = _after_highlight(terms, highlight, spreads)
    spreads = [_after_closing(terms, spread, in_overtime=False) for spread in spreads]
    ties = [spread.get(0, 0.0) for spread in spreads]
    final = _total([*spreads, _overtimes(terms, ties)])
    margins = {margin: final[margin] for margin in sorted(final) if margin != 0}
    return Odds(
        home_win=fsum(chance for margin, chance in margins.items() if margin > 0),
        overtime=fsum(ties),
        mean_margin=fsum(margin * chance for margin, chance in margins.items()),
        margins=MappingProxyType(margins),
    )


def _after_highlight(terms: Matchup, highlight: int, spreads: list[Spread]) -> list[Spread]:
    reach = stretches.launch_reach()
    launches = stretches.launches(terms, highlight)
    # The odds' hot loop. Lists are faster than dicts, and a negative lead simply indexes from the end.
    width = max(abs(lead) for spread in spreads for lead in spread) + 2 * reach
    after = [[0.0] * (2 * width + 1) for _ in spreads]
    for calls, spread in enumerate(spreads):
        if not spread:
            continue
        rare_plays = stretches.rare_plays(terms, highlight, calls)
        same_referee, next_referee = after[calls], after[(calls + 1) % len(after)]
        for lead, weight in spread.items():
            for change, _, chance in launches[reach if lead > reach else -reach if lead < -reach else lead]:
                same_referee[lead + change] += weight * chance
            for change, called, chance in rare_plays[(lead > 0) - (lead < 0)]:
                (next_referee if called else same_referee)[lead + change] += weight * chance
    return [{lead: row[lead] for lead in range(-width, width + 1) if row[lead]} for row in after]


def _after_closing(terms: Matchup, spread: Spread, in_overtime: bool) -> Spread:
    closings = stretches.closings(terms, in_overtime)
    after: Spread = defaultdict(float)
    for lead, weight in spread.items():
        for change, _, chance in closings.get(lead, ((0, 0, 1.0),)):
            after[lead + change] += weight * chance
    return after


def _overtimes(terms: Matchup, ties: list[float]) -> Spread:
    """The margins at the end of every overtime played, from the chances of a tie after regulation."""
    kinds = overtime.kinds(terms)
    played = overtime.expected_visits(kinds, [ties[kind.calls] if kind.role == 0 else 0.0 for kind in kinds])
    before_closing: Spread = defaultdict(float)
    for times, kind in zip(played, kinds, strict=True):
        for lead, _, chance in kind.ways:
            before_closing[lead] += times * chance
    return _after_closing(terms, before_closing, in_overtime=True)


def _total(spreads: list[Spread]) -> Spread:
    total: Spread = defaultdict(float)
    for spread in spreads:
        for lead, weight in spread.items():
            total[lead] += weight
    return total
