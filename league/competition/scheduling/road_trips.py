"""Schedule given meetings as home stands and road trips, on the days of a real season.

Each team's road games are joined into trips. The trips are booked longest first, and one that fits nowhere is split in
two. Then each game in turn moves to the day that best suits its two teams and the real number of games on each day. If
a team is over its budget of miles, the schedule is made again with that team's trips booked sooner. Prices are whole
numbers, so a seed gives the same schedule on any machine.
"""

import datetime
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise

from engine.rules.dice import Dice
from league.competition.facts import Fixture
from league.competition.scheduling.planner import Planner
from league.competition.scheduling.schedule import dated_fixtures
from league.competition.scheduling.team_calendar import TeamCalendar

Matrix = Sequence[Sequence[int]]  # indexed by one team, then by another

_LONGEST_BREAK = 3  # days; no road trip spans a break this long
_LONGEST_TRIP = 6
_MILES_A_GAME = 450  # a trip may have one more game for every this many miles from home
_FAR_MILES = 1500  # miles
_IMPROVEMENT_PASSES = 3
_TIGHT_BUDGET = 85  # past this percent of its budget, a team's miles get more and more weight
_MOST_ATTEMPTS = 16  # most real seasons need one attempt, and the hardest about four
# A team's budget is the sum of two percentages: of the miles of its best trips, and of its miles if it went home after
# every game. With these values, no real team's budget is more than 1.25 times what it really traveled. A test checks
# that for every team.
_PERCENT_OF_TRIPS, _PERCENT_OF_RETURNS = 83, 20


def schedule_with_trips(
    *,
    hosted: Matrix,
    miles: Matrix,
    real_games: Mapping[datetime.date, int],
    last_days: Sequence[datetime.date],
    may_use_empty_days: bool,
    seed: int,
) -> tuple[Fixture, ...]:
    """Return a schedule with `hosted[home][visitor]` games. Nobody plays twice in a day or three days in a row.

    `real_games` has the real number of games for every day of the season. Days that had none stay empty, unless
    `may_use_empty_days` is set and the games do not fit otherwise. A team plays after its day in `last_days` only if
    its games cannot fit before.
    """
    dice, dates = Dice(seed, "road trips"), _with_short_breaks(real_games)
    games_by_day = [real_games[date] for date in dates]
    visits, budgets = list(zip(*hosted, strict=True)), travel_budgets(hosted, miles, len(real_games))
    season_lengths = [
        max(bisect_right(dates, last_day), _days_needed(sum(at_home) + sum(away), games_by_day))
        for last_day, at_home, away in zip(last_days, hosted, visits, strict=True)
    ]
    urgency, attempts = [_crowding(hosted, sum(map(bool, games_by_day))) // 3] * len(hosted), {}

    def budget_used(calendar: TeamCalendar) -> int:
        """Return the percent of its budget of miles that a team travels, rounded up."""
        return -(-100 * miles_along(calendar.venues, miles) // max(1, budgets[calendar.team]))

    for _ in range(_MOST_ATTEMPTS):
        calendars = [TeamCalendar(team, games_by_day[:length], miles) for team, length in enumerate(season_lengths)]
        planner = Planner(
            calendars, real_games=games_by_day, may_use_empty_days=may_use_empty_days, urgency=urgency, dice=dice
        )
        planner.book_trips((team, trip) for team, own in enumerate(visits) for trip in _trips(team, own, miles, dice))
        for _ in range(_IMPROVEMENT_PASSES):
            for calendar in planner.calendars:
                calendar.miles_weight = max(
                    calendar.miles_weight, min(1000, 100 + 30 * (budget_used(calendar) - _TIGHT_BUDGET))
                )
            planner.improve()
        attempts[planner] = max(map(budget_used, planner.calendars))
        if attempts[planner] <= 100:
            break
        urgency = [
            before + (budget_used(calendar) > 100) for before, calendar in zip(urgency, planner.calendars, strict=True)
        ]
    best = min(attempts, key=attempts.__getitem__)
    return dated_fixtures((dates[day], visitor, home) for day, visitor, home in best.games)


def travel_budgets(hosted: Matrix, miles: Matrix, days: int) -> list[int]:
    """Return the miles that each team may travel. They do not depend on the seed."""
    visits = list(zip(*hosted, strict=True))
    percent = 100 + _crowding(hosted, days) ** 2  # long trips fit less well in a crowded calendar
    budgets = []
    for team, own in enumerate(visits):
        in_trips = sum(miles_along([team, *trip, team], miles) for trip in _trips(team, own, miles, None))
        in_returns = sum(2 * miles[team][home] * count for home, count in enumerate(own))
        budgets.append((_PERCENT_OF_TRIPS * in_trips + _PERCENT_OF_RETURNS * in_returns) * percent // 100**2)
    return budgets


def _with_short_breaks(real_games: Mapping[datetime.date, int]) -> list[datetime.date]:
    """Return the season's dates with each long break cut short, so that it is not priced as a team's long wait."""
    dates, games = list(real_games), list(real_games.values())
    return [date for day, date in enumerate(dates) if any(games[day : day + _LONGEST_BREAK + 1])]


def _days_needed(games: int, games_by_day: Sequence[int]) -> int:
    """Return the fewest days in which a team can play these games, with a rest after two days in a row."""
    in_a_row = 0
    for day, real_games in enumerate(games_by_day):
        if not games:
            return day
        in_a_row = in_a_row + 1 if real_games and in_a_row < 2 else 0
        games -= in_a_row > 0
    return len(games_by_day)


def _crowding(hosted: Matrix, days: int) -> int:
    """Return how many games an average team plays per 100 days, beyond a game every other day."""
    return max(0, 200 * sum(map(sum, hosted)) // (len(hosted) * days) - 50)


def miles_along(venues: Iterable[int], miles: Matrix) -> int:
    """Return the length of a route through these teams' cities."""
    return sum(miles[one][other] for one, other in pairwise(venues))


def _trips(visitor: int, visits: Sequence[int], miles: Matrix, dice: Dice | None) -> list[list[int]]:
    """Group a team's road games into trips, each a list of hosts.

    Trips are joined end to end, starting where traveling straight on saves the most miles over going home in between.
    If `dice` are given, they vary the savings.
    """
    stops = [home for home, count in enumerate(visits) for _ in range(count)]
    from_home = miles[visitor]
    # In a small league, teams met so often that one long journey had to cover half of the games at a distant rival.
    visits_per_trip = [
        (count + 1) // 2 if distance > _FAR_MILES else 1 for count, distance in zip(visits, from_home, strict=True)
    ]

    def saving(one: int, other: int) -> int:
        miles_saved = from_home[one] + from_home[other] - miles[one][other]
        return miles_saved * (80 + dice.below(40) if dice else 1)

    savings = sorted(
        (-saving(one, other), at, other_at)
        for (at, one), (other_at, other) in combinations(enumerate(stops), 2)
        if one != other or visits_per_trip[one] > 1
    )
    trip_of = [[at] for at in range(len(stops))]
    for _, at, other_at in savings:
        first, second = trip_of[at], trip_of[other_at]
        if first is second or at not in (first[0], first[-1]) or other_at not in (second[0], second[-1]):
            continue
        joined = (first if first[-1] == at else first[::-1]) + (second if second[0] == other_at else second[::-1])
        homes = [stops[stop] for stop in joined]
        longest = min(_LONGEST_TRIP, 2 + max(from_home[home] for home in homes) // _MILES_A_GAME)
        if len(homes) <= longest and all(homes.count(home) <= visits_per_trip[home] for home in homes):
            for stop in joined:
                trip_of[stop] = joined
    return [[stops[stop] for stop in trip] for at, trip in enumerate(trip_of) if trip[0] == at]
