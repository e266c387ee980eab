"""Calculate a game's exact odds before it starts.

The chance of every margin is carried forward from one highlight to the next. Nothing is sampled or cut off.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import fsum
from types import MappingProxyType
from typing import NamedTuple

from engine.odds import overtime, stretches
from engine.rules.matchup import Matchup, Setup, matchup_of
from engine.rules.rulebook import HIGHLIGHTS
from engine.rules.series import home_pattern, series_chance

__all__ = ["Odds", "game_odds", "home_pattern", "home_win_chance", "odds_key", "series_chance", "series_odds"]

# Maps each home lead to its chance. A list of these has one for each referee who may be on top of the stack.
LeadChances = dict[int, float]


class Odds(NamedTuple):
    """Holds the chances of a home win, of overtime and of each final margin."""

    home_win: float
    overtime: float
    mean_margin: float
    margins: Mapping[int, float]  # keyed by the home team's final lead, in ascending order


def odds_key(setup: Setup) -> Matchup:
    """Return everything that affects a game's odds. Setups with equal keys share one calculation."""
    key = matchup_of(setup)
    return key._replace(tempo=0) if key.tempo else key


def game_odds(setup: Setup) -> Odds:
    return _odds(odds_key(setup))


def home_win_chance(setup: Setup) -> float:
    """Return `game_odds(setup).home_win`, from a cache that holds many more matchups."""
    return _home_win(odds_key(setup))


def series_odds(setup: Setup, best_of: int) -> float:
    """Return the chance that the setup's home team wins a series in which it has home-court advantage."""
    hosts = home_pattern(best_of)
    swapped = setup._replace(visitor=setup.home, home=setup.visitor)
    away = 1 - home_win_chance(swapped) if "A" in hosts else 0.0
    return series_chance(home_win_chance(setup), away, hosts)


@lru_cache(maxsize=65536)
def _home_win(matchup: Matchup) -> float:
    return _odds(matchup).home_win


@lru_cache(maxsize=128)
def _odds(matchup: Matchup) -> Odds:
    by_referee: list[LeadChances] = [{0: 1.0}] + [{} for _ in matchup.referees[1:]]
    for highlight in range(1, HIGHLIGHTS + 1):
        by_referee = _after_highlight(matchup, highlight, by_referee)
    by_referee = [_after_closing(matchup, leads, in_overtime=False) for leads in by_referee]
    ties = [leads.get(0, 0.0) for leads in by_referee]
    final = _total([*by_referee, _after_overtimes(matchup, ties)])
    margins = {margin: final[margin] for margin in sorted(final) if margin != 0}
    return Odds(
        home_win=fsum(chance for margin, chance in margins.items() if margin > 0),
        overtime=fsum(ties),
        mean_margin=fsum(margin * chance for margin, chance in margins.items()),
        margins=MappingProxyType(margins),
    )


def _after_highlight(matchup: Matchup, highlight: int, by_referee: list[LeadChances]) -> list[LeadChances]:
    reach = stretches.launch_reach()
    launches = stretches.launches(matchup, highlight)
    # Most of the time is spent in this loop. Lists are faster than dicts, and a negative lead indexes from the end.
    width = max(abs(lead) for leads in by_referee for lead in leads) + 2 * reach
    after = [[0.0] * (2 * width + 1) for _ in by_referee]
    for calls, leads in enumerate(by_referee):
        if not leads:
            continue
        rare_plays = stretches.rare_plays(matchup, highlight, calls)
        same_referee, next_referee = after[calls], after[(calls + 1) % len(after)]
        for lead, weight in leads.items():
            for change, _, chance in launches[reach if lead > reach else -reach if lead < -reach else lead]:
                same_referee[lead + change] += weight * chance
            for change, new_calls, chance in rare_plays[(lead > 0) - (lead < 0)]:
                (next_referee if new_calls else same_referee)[lead + change] += weight * chance
    return [{lead: row[lead] for lead in range(-width, width + 1) if row[lead]} for row in after]


def _after_closing(matchup: Matchup, leads: LeadChances, in_overtime: bool) -> LeadChances:
    """Return the chance of each lead at the buzzer, given the chances before Final Ticks."""
    closings = stretches.closings(matchup, in_overtime)
    after: LeadChances = defaultdict(float)
    for lead, weight in leads.items():
        for change, _, chance in closings.get(lead, ((0, 0, 1.0),)):
            after[lead + change] += weight * chance
    return after


def _after_overtimes(matchup: Matchup, ties: list[float]) -> LeadChances:
    """Return the margins at the end of all overtimes, added together, given the chances of a tie after regulation."""
    kinds = overtime.kinds(matchup)
    played = overtime.expected_visits(kinds, [ties[kind.calls] if kind.role == 0 else 0.0 for kind in kinds])
    before_closing: LeadChances = defaultdict(float)
    for times, kind in zip(played, kinds, strict=True):
        for lead, _, chance in kind.outcomes:
            before_closing[lead] += times * chance
    return _after_closing(matchup, before_closing, in_overtime=True)


def _total(parts: list[LeadChances]) -> LeadChances:
    total: LeadChances = defaultdict(float)
    for leads in parts:
        for lead, weight in leads.items():
            total[lead] += weight
    return total
