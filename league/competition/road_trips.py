"""A schedule of given meetings, in home stands and road trips.

Each team's visits are strung into trips. Those are booked longest first, and one that fits nowhere is cut in two.
Then each game in turn moves to the day that suits its two teams best. All prices are whole numbers, so that a seed
gives the same schedule on any machine.
"""

import datetime
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from engine.dice import Dice
from league.competition.diary import Diary
from league.competition.facts import Fixture
from league.competition.planner import Planner
from league.competition.schedule import dated_fixtures

Table = Sequence[Sequence[int]]  # by one team, then by another

_LONGEST_TRIP = 6
_MILES_A_GAME = 450  # a trip may be a game longer for each so many miles from home
_FAR = 1500  # miles
_POLISHES = 3
_FEW_ATTEMPTS, _MOST_ATTEMPTS = 2, 12
_EFFORT = 3_000_000  # attempts times the square of the games


def schedule_with_trips(
    *, hosted: Table, miles: Table, first_day: datetime.date, last_days: Sequence[datetime.date], seed: int
) -> tuple[Fixture, ...]:
    """`hosted[home][visitor]` games, with nobody playing twice in a day or three days running."""
    dice, teams = Dice(seed, "road trips"), range(len(hosted))

    def attempt() -> Planner:
        planner = Planner([Diary(team, (last_days[team] - first_day).days, miles) for team in teams], dice)
        visits = ([row[team] for row in hosted] for team in teams)
        planner.book_trips((team, trip) for team, own in enumerate(visits) for trip in _trips(team, own, miles, dice))
        return planner

    # In a small league luck counts for more, and there is time to try again. The fairest attempt is kept.
    attempts = [attempt() for _ in range(min(_MOST_ATTEMPTS, max(1, _EFFORT // sum(map(sum, hosted)) ** 2)))]
    travel = {one: [1 + miles_along(diary.floors, miles) for diary in one.diaries] for one in attempts}
    least = [min(column) for column in zip(*travel.values(), strict=True)]
    best = min(attempts, key=lambda one: max(own / low for own, low in zip(travel[one], least, strict=True)))
    for _ in range(_POLISHES):
        # Those leagues travelled thriftily, so miles count double, and more for a team that has fared badly.
        for diary, low in zip(best.diaries, least, strict=True) if len(attempts) > _FEW_ATTEMPTS else ():
            diary.thrift = min(600, 200 * miles_along(diary.floors, miles) ** 4 // low**4)
        best.polish()
    return dated_fixtures((first_day + datetime.timedelta(day), visitor, home) for day, visitor, home in best.games)


def miles_along(floors: Iterable[int], miles: Table) -> int:
    return sum(miles[one][other] for one, other in pairwise(floors))


def _trips(visitor: int, visits: Sequence[int], miles: Table, dice: Dice) -> list[list[int]]:
    """Join trips end to end, first where going straight on saves most over going home between."""
    stops = [home for home, count in enumerate(visits) for _ in range(count)]
    from_home = miles[visitor]
    # A small league met each rival so often that one long journey had to serve for half the games there.
    at_once = [(count + 1) // 2 if distance > _FAR else 1 for count, distance in zip(visits, from_home, strict=True)]
    savings = sorted(
        (-(from_home[one] + from_home[other] - miles[one][other]) * (80 + dice.below(40)), at, other_at)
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
