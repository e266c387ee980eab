"""Compare expected wins with real wins, with and without `true-to-record`, then check players, commentary and travel.

Run it as `python -m benchmarks.fidelity`. The expected wins are exact: each is a sum of the engine's odds over the real
schedule.
"""

import sys
from collections import defaultdict
from math import sqrt
from statistics import fmean, linear_regression

from benchmarks import commentary_fidelity, player_fidelity, travel_fidelity
from engine.odds.pregame import home_win_chance
from engine.rules.house_rules import TRUE_TO_RECORD
from engine.rules.matchup import Setup, Team
from league.real_leagues.teams import RealTeam, league_teams
from tests.shared import SHARED, shared_rows

EXAMPLES = ("CHI-1996", "PHI-2016")


def expected_wins(rules: frozenset[str]) -> dict[RealTeam, float]:
    seasons: dict[int, dict[str, RealTeam]] = defaultdict(dict)
    for team in league_teams():
        seasons[team.season][team.code] = team
    wins: dict[RealTeam, float] = defaultdict(float)
    for year, teams in seasons.items():
        for row in shared_rows(f"data/games/{year}.csv"):  # type: ignore[no-untyped-call]
            if row["stage"] == "regular":
                visitor, home = teams[row["visitor"]], teams[row["home"]]
                sides = (Team("", team.wins, team.losses) for team in (visitor, home))
                chance = home_win_chance(Setup(next(sides), next(sides), rules))
                wins[home] += chance
                wins[visitor] += 1 - chance
    return wins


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
    report("the real records", {team: team.wins for team in teams})
    print()
    players_met = player_fidelity.report(sorted({team.season for team in teams}))
    print()
    commentary_met = commentary_fidelity.report(sorted({team.season for team in teams}))
    print()
    sys.exit(0 if travel_fidelity.report() and players_met and commentary_met else 1)


if __name__ == "__main__":
    main()
