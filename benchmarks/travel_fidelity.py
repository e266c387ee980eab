"""Compare travel in `real_opponents` schedules with travel in the real ones, for `python -m benchmarks.fidelity`."""

from collections.abc import Sequence
from statistics import fmean

from league.competition.scheduling.road_trips import miles_along
from league.real_leagues.leagues import leagues
from league.real_leagues.real_opponents import miles_between
from league.real_leagues.seasons import real_seasons
from league.real_leagues.teams import teams_of
from league.setup.season import SeasonRequest, draft_season
from tests.shared import SHARED
from tools.derive_seeds import source_rows

MOST = 1.25


def _travel(league: str, year: int, games: Sequence[tuple[int, int]]) -> list[int]:
    """Return each team's miles from arena to arena, starting and ending at home."""
    miles = miles_between(teams_of(year, league))
    routes = ([team, *(home for visitor, home in games if team in (visitor, home)), team] for team in range(len(miles)))
    return [miles_along(own, miles) for own in routes]


def real_travel(league: str, year: int) -> list[int]:
    codes = [team.code for team in teams_of(year, league)]
    rows = sorted(source_rows(SHARED / "data", league, f"games/{year}.csv"), key=lambda row: row["date"])
    games = [(codes.index(row["visitor"]), codes.index(row["home"])) for row in rows if row["stage"] == "regular"]
    return _travel(league, year, games)


def ratios(league: str, year: int, seed: int) -> dict[str, float]:
    """Return each team's travel divided by the travel of its real schedule."""
    draft = draft_season(SeasonRequest(name="ours", league=league, year=year, real_opponents=True, seed=seed))
    ours = _travel(league, year, [(one.visitor, one.home) for one in draft.competition.fixtures])
    together = zip(teams_of(year, league), ours, real_travel(league, year), strict=True)
    return {team.origin: own / real for team, own, real in together}


def report() -> bool:
    """Print the figures, and return whether every team of every season met the target."""
    print(f"A team's travel with real opponents, over its real travel (seeded by the year; target: at most {MOST}).")
    met = True
    for key, league in leagues().items():
        found = {team: ratio for year in real_seasons(key) for team, ratio in ratios(key, year, year).items()}
        worst, over = max(found, key=found.__getitem__), sum(ratio > MOST for ratio in found.values())
        figures = f"mean {fmean(found.values()):.2f}, worst {found[worst]:.2f} ({worst})"
        print(f"{'MISSED' if over else 'met   '} {league.name:5} {figures}; {over} of {len(found):,} are over")
        met = met and not over
    return met
