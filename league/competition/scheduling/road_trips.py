"""A schedule of given meetings, in home stands and road trips.

Each team's visits are strung into trips. Those are booked longest first, and one that fits nowhere is cut in two.
Then each game in turn moves to the day that suits its two teams best. While a team is over its budget of miles, all
is drawn again with its trips booked sooner. Prices are whole numbers, so a seed gives one schedule on any machine.
"""

import datetime
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from engine.rules.dice import Dice
from league.competition.facts import Fixture
from league.competition.scheduling.planner import Planner
from league.competition.scheduling.schedule import dated_fixtures
from league.competition.scheduling.team_calendar import Diary

Table = Sequence[Sequence[int]]  # by one team, then by another

_LONGEST_TRIP = 6
_MILES_A_GAME = 450  # a trip may be a game longer for each so many miles from home
_FAR = 1500  # miles
_POLISHES = 3
_TIGHT = 85  # percent of its budget, past which a team's miles count for more and more
_MOST_ATTEMPTS = 16  # the hardest real seasons need a second one time in four
# A team's budget, in percent of its best trips and of going home after every game. With these no real team's budget
# is above 1.25 times what it really travelled, which a test checks for each of them.
_OF_TRIPS, _OF_RETURNS = 83, 20


def schedule_with_trips(
    *, hosted: Table, miles: Table, first_day: datetime.date, last_days: Sequence[datetime.date], seed: int
) -> tuple[Fixture, ...]:
    """`hosted[home][visitor]` games, with nobody playing twice in a day or three days running."""
    dice, ends = Dice(seed, "road trips"), [(day - first_day).days for day in last_days]
    visits, budgets = list(zip(*hosted, strict=True)), travel_budgets(hosted, miles, max(ends) + 1)
    urgency, attempts = [_crowding(hosted, max(ends) + 1) // 3] * len(hosted), {}

    def spent(diary: Diary) -> int:
        """Percent of its budget, rounded up."""
        return -(-100 * miles_along(diary.floors, miles) // max(1, budgets[diary.team]))

    for _ in range(_MOST_ATTEMPTS):
        planner = Planner([Diary(team, end, miles) for team, end in enumerate(ends)], urgency, dice)
        planner.book_trips((team, trip) for team, own in enumerate(visits) for trip in _trips(team, own, miles, dice))
        for _ in range(_POLISHES):
            for diary in planner.diaries:
                diary.thrift = max(diary.thrift, min(1000, 100 + 30 * (spent(diary) - _TIGHT)))
            planner.polish()
        attempts[planner] = max(map(spent, planner.diaries))
        if attempts[planner] <= 100:
            break
        urgency = [before + (spent(diary) > 100) for before, diary in zip(urgency, planner.diaries, strict=True)]
    best = min(attempts, key=attempts.__getitem__)
    return dated_fixtures((first_day + datetime.timedelta(day), visitor, home) for day, visitor, home in best.games)


def travel_budgets(hosted: Table, miles: Table, days: int) -> list[int]:
    """The miles that each team may travel, whatever the seed."""
    visits = list(zip(*hosted, strict=True))
    percent = 100 + _crowding(hosted, days) ** 2  # long trips fit less well in a crowded calendar
    budgets = []
    for team, own in enumerate(visits):
        in_trips = sum(miles_along([team, *trip, team], miles) for trip in _trips(team, own, miles, None))
        in_returns = sum(2 * miles[team][home] * count for home, count in enumerate(own))
        budgets.append((_OF_TRIPS * in_trips + _OF_RETURNS * in_returns) * percent // 100**2)
    return budgets


def _crowding(hosted: Table, days: int) -> int:
    """A team's games in 100 days beyond one every other day."""
    return max(0, 200 * sum(map(sum, hosted)) // (len(hosted) * days) - 50)


def miles_along(floors: Iterable[int], miles: Table) -> int:
    return sum(miles[one][other] for one, other in pairwise(floors))


def _trips(visitor: int, visits: Sequence[int], miles: Table, dice: Dice | None) -> list[list[int]]:
    """Join trips end to end, first where going straight on saves most over going home between. Dice vary them."""
    stops = [home for home, count in enumerate(visits) for _ in range(count)]
    from_home = miles[visitor]
    # A small league met each rival so often that one long journey had to serve for half the games there.
    at_once = [(count + 1) // 2 if distance > _FAR else 1 for count, distance in zip(visits, from_home, strict=True)]
    savings = sorted(
        (-(from_home[one] + from_home[other] - miles[one][other]) * (80 + dice.below(40) if dice else 1), at, other_at)
        for (at, one), (other_at, other) in combinations(enumerate(stops), 2)
        if one != other or at_once[one] > 1
    )
    trip_of = [[at] for at in range(len(stops))]
    for _, at, other_at in savings:
        first, second = trip_of[at], trip_of[other_at]
        if first is second or at not in (first[0], first[-1]) or other_at not in (second[0], second[-1]):
            continue
        joined = (first if first[-1] == at else first[::-1]) + (second if second[0] == other_at else second[::-1])
        homes = [stops[stop] for stop in joined]
        longest = min(_LONGEST_TRIP, 2 + max(from_home[home] for home in homes) // _MILES_A_GAME)
        if len(homes) <= longest and all(homes.count(home) <= at_once[home] for home in homes):
            for stop in joined:
                trip_of[stop] = joined
    return [[stops[stop] for stop in trip] for at, trip in enumerate(trip_of) if trip[0] == at]
