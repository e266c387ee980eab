"""Compare expected wins and home wins with the real ones, then check players, commentary and travel.

Run it as `python -m benchmarks.fidelity`. The expected wins are exact: each is a sum of the engine's odds over the real
schedule.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import sqrt
from statistics import fmean, linear_regression
from typing import NamedTuple

from benchmarks import commentary_fidelity, player_fidelity, travel_fidelity
from engine.odds.pregame import home_win_chance
from engine.rules.house_rules import ERA_HOME, TRUE_TO_RECORD
from engine.rules.matchup import Setup
from league.competition.playing import team_of
from league.real_leagues.seasons import real_seasons
from league.real_leagues.teams import RealTeam, league_teams
from tests.shared import SHARED, shared_rows

EXAMPLES = ("CHI-1996", "PHI-2016")


class RealGame(NamedTuple):
    visitor: RealTeam
    home: RealTeam
    home_won: bool


@cache
def real_games(year: int) -> list[RealGame]:
    teams = {team.code: team for team in league_teams(year=year)}
    return [
        RealGame(teams[row["visitor"]], teams[row["home"]], int(row["home_points"]) > int(row["visitor_points"]))
        for row in shared_rows(f"data/games/{year}.csv")  # type: ignore[no-untyped-call]
        if row["stage"] == "regular"
    ]


def home_chances(year: int, rules: frozenset[str]) -> Iterator[tuple[RealGame, float]]:
    """Yield each game of a real regular season, with the home team's exact chance."""
    teams = {team: team_of(team.as_season_entrant()) for team in league_teams(year=year)}
    for game in real_games(year):
        yield game, home_win_chance(Setup(teams[game.visitor], teams[game.home], rules))


def expected_wins(rules: frozenset[str]) -> dict[RealTeam, float]:
    wins: dict[RealTeam, float] = defaultdict(float)
    for year in real_seasons():
        for game, chance in home_chances(year, rules):
            wins[game.home] += chance
            wins[game.visitor] += 1 - chance
    return wins


def home_court_miss(rules: frozenset[str]) -> float:
    """Return the root mean square miss of the seasons' home winning percentages, in points."""
    misses = (fmean(chance - game.home_won for game, chance in home_chances(year, rules)) for year in real_seasons())
    return 100 * sqrt(fmean(miss**2 for miss in misses))


def report(name: str, wins: dict[RealTeam, float]) -> None:
    misses = [expected - team.wins for team, expected in wins.items()]
    real, above_even = zip(*((t.wins - _half(t), expected - _half(t)) for t, expected in wins.items()), strict=True)
    figures = [
        sqrt(fmean(miss**2 for miss in misses)),
        max(map(abs, misses)),
        linear_regression(real, above_even).slope,
    ]
    by_origin = {team.origin: expected for team, expected in wins.items()}
    print(f"{name:24}", *(f"{one:9.2f}" for one in figures), *(f"{by_origin[one]:9.1f}" for one in EXAMPLES))


def _half(team: RealTeam) -> float:
    return (team.wins + team.losses) / 2


def main() -> None:
    if not (SHARED / "data" / "games").is_dir():
        sys.exit(f"Nothing was measured: this needs the real schedules, and {SHARED / 'data' / 'games'} is missing.")
    teams = league_teams()
    print(f"Expected against real wins of {len(teams):,} team-seasons. A slope of 1 means no pull towards .500.")
    print(" " * 24, *(f"{heading:>9}" for heading in ("rms miss", "worst", "slope", *EXAMPLES)))
    report("baseline: all at .500", {team: _half(team) for team in teams})
    report("the printed game", expected_wins(frozenset()))
    report(TRUE_TO_RECORD, expected_wins(frozenset({TRUE_TO_RECORD})))
    report(ERA_HOME, expected_wins(frozenset({ERA_HOME})))
    report("the real records", {team: team.wins for team in teams})
    print("Home winning percentage against each season's real one, in points (rms). The edges come from these seasons.")
    for rule in (TRUE_TO_RECORD, ERA_HOME):
        print(f"{rule:24} {home_court_miss(frozenset({rule})):9.2f}")
    print()
    players_met = player_fidelity.report()
    print()
    commentary_met = commentary_fidelity.report(sorted({team.season for team in teams}))
    print()
    sys.exit(0 if travel_fidelity.report() and players_met and commentary_met else 1)


if __name__ == "__main__":
    main()
