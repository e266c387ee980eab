"""Compare the travel and days of `real_opponents` schedules with real ones, for `python -m benchmarks.fidelity`."""

import datetime
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from league.competition.facts import Fixture
from league.competition.scheduling.road_trips import miles_along
from league.competition.scheduling.schedule import dated_fixtures
from league.real_leagues.leagues import leagues
from league.real_leagues.real_opponents import miles_between
from league.real_leagues.seasons import real_seasons
from league.real_leagues.teams import teams_of
from league.setup.season import SeasonRequest, plan_season
from tests.shared import SHARED
from tools.derive_seeds import source_rows

MOST = 1.25


class Comparison(NamedTuple):
    """Holds how far one season's schedule is from the real one."""

    travel: dict[str, float]  # each team's miles divided by its real miles
    day_misses: list[int]  # for each day that really had games, how many too many or too few it has
    on_empty_days: int  # the games on days that really had none


def _travel(league: str, year: int, games: Sequence[Fixture]) -> list[int]:
    """Return each team's miles from arena to arena, starting and ending at home."""
    miles = miles_between(teams_of(year, league))
    venues = ([game.home for game in games if team in (game.visitor, game.home)] for team in range(len(miles)))
    return [miles_along([team, *own, team], miles) for team, own in enumerate(venues)]


def real_fixtures(league: str, year: int) -> list[Fixture]:
    """Return a regular season's real games in order of date."""
    codes = [team.code for team in teams_of(year, league)]
    return list(
        dated_fixtures(
            (datetime.date.fromisoformat(row["date"]), codes.index(row["visitor"]), codes.index(row["home"]))
            for row in source_rows(SHARED / "data", league, f"games/{year}.csv")
            if row["stage"] == "regular"
        )
    )


def real_travel(league: str, year: int) -> list[int]:
    return _travel(league, year, real_fixtures(league, year))


def compare(league: str, year: int, games: Sequence[Fixture]) -> Comparison:
    """Compare a season's schedule with the real one."""
    real = real_fixtures(league, year)
    travels = zip(teams_of(year, league), _travel(league, year, games), _travel(league, year, real), strict=True)
    our_days, real_days = (Counter(game.date for game in schedule) for schedule in (games, real))
    return Comparison(
        travel={team.origin: miles / real_miles for team, miles, real_miles in travels},
        day_misses=[abs(our_days[day] - count) for day, count in real_days.items()],
        on_empty_days=sum(game.date not in real_days for game in games),
    )


def schedule(league: str, year: int, seed: int) -> Sequence[Fixture]:
    request = SeasonRequest(name="ours", league=league, year=year, real_opponents=True, seed=seed)
    return plan_season(request).competition.fixtures


def report() -> bool:
    """Print the figures, and return whether every season met the targets."""
    print("Schedules with real opponents, seeded by the year, against the real schedules.")
    print(f"Targets: no team travels over {MOST} times its real miles, and no game is on a day that really had none.")
    met = True
    for key, league in leagues().items():
        seasons = [compare(key, year, schedule(key, year, year)) for year in real_seasons(key)]
        met &= _report_travel(league.name, seasons) & _report_days(league.name, seasons)
    return met


def _report_travel(name: str, seasons: Sequence[Comparison]) -> bool:
    found = {team: ratio for season in seasons for team, ratio in season.travel.items()}
    worst, over = max(found, key=found.__getitem__), sum(ratio > MOST for ratio in found.values())
    figures = f"mean {fmean(found.values()):.2f}, worst {found[worst]:.2f} ({worst})"
    print(f"{'MISSED' if over else 'met   '} {name:5} travel: {figures}; {over} of {len(found):,} are over")
    return not over


def _report_days(name: str, seasons: Sequence[Comparison]) -> bool:
    misses = [miss for season in seasons for miss in season.day_misses]
    misplaced = sum(season.on_empty_days for season in seasons)
    within_one = fmean(miss <= 1 for miss in misses)
    figures = f"mean miss {fmean(misses):.2f}, worst {max(misses)}, {within_one:.0%} within one"
    print(f"{'MISSED' if misplaced else 'met   '} {name:5} games a day: {figures}; {misplaced:,} games on empty days")
    return not misplaced
