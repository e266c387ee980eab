"""One team's days while a schedule is being made. A set of days is a number with one bit for each."""

from bisect import bisect_left
from collections.abc import Sequence

# What we would rather avoid, priced in miles.
_UNEVEN_REST = 45  # times the square of each gap between games, which makes equal gaps the cheapest
_BACK_TO_BACK = 150
_SAME_OPPONENT = 1500  # twice running
_LONG_RUN = 250  # times the square of the games by which a home stand or a road trip is too long
_LONGEST_RUN = 5
_OFF_THE_PACE = 120  # times the square of the games by which one half of its season is fuller than the other


class Diary:
    """Its games in order of day, between a rest at home before the season and one after it."""

    def __init__(self, team: int, last_day: int, miles: Sequence[Sequence[int]]) -> None:
        self.team, self.miles = team, miles
        self.days = [-2, last_day + 2]
        self.floors = [team, team]
        self.opponents = [team, team]
        self.season = (1 << last_day + 1) - 1
        self.busy = 0
        self.thrift = 100  # percent: how much its miles count beside the rest
        self.last_day = last_day
        self.lateness = 0  # twice the days by which its games fall after the middle of the season, added up

    @property
    def free(self) -> int:
        return self.season & ~self.busy

    @property
    def clear(self) -> int:
        """The free days with no game on the day before or after."""
        return self.free & ~(self.busy << 1 | self.busy >> 1)

    @property
    def rested(self) -> int:
        """The free days on which a game would not make three days running."""
        busy = self.busy
        return self.free & ~(busy << 1 & busy << 2 | busy << 1 & busy >> 1 | busy >> 1 & busy >> 2)

    def add(self, day: int, floor: int, opponent: int) -> None:
        at = bisect_left(self.days, day)
        self.days.insert(at, day)
        self.floors.insert(at, floor)
        self.opponents.insert(at, opponent)
        self.busy |= 1 << day
        self.lateness += 2 * day - self.last_day

    def remove(self, day: int) -> None:
        at = bisect_left(self.days, day)
        del self.days[at], self.floors[at], self.opponents[at]
        self.busy ^= 1 << day
        self.lateness -= 2 * day - self.last_day

    def price(self, day: int, floor: int, opponent: int) -> int:
        """What one more game would add: the detour, the uneven rest, and a stand or trip that gets too long."""
        days, floors, opponents, miles = self.days, self.floors, self.opponents, self.miles
        at = bisect_left(days, day)
        since, until, last, following = day - days[at - 1], days[at] - day, floors[at - 1], floors[at]
        price = (miles[floor][last] + miles[floor][following] - miles[last][following]) * self.thrift // 100
        price += _BACK_TO_BACK * ((since == 1) + (until == 1)) - 2 * _UNEVEN_REST * since * until
        late = 2 * day - self.last_day
        price += _OFF_THE_PACE * late * (late + 2 * self.lateness) // self.last_day**2
        if opponent == opponents[at - 1] or opponent == opponents[at]:
            price += _SAME_OPPONENT
        elif opponents[at - 1] == opponents[at] != self.team:
            price -= _SAME_OPPONENT
        at_home = floor == self.team
        was_home, will_be_home = last == self.team, following == self.team
        if was_home == will_be_home:
            before, after = self._run(at - 1, -1), self._run(at, 1)
            if at_home == was_home:
                return price + _excess(before + after + 1) - _excess(before + after)
            return price + _excess(before) + _excess(after) - _excess(before + after)
        run = self._run(at - 1, -1) if at_home == was_home else self._run(at, 1)
        return price + _excess(run + 1) - _excess(run)

    def _run(self, start: int, step: int) -> int:
        """How many games in a row, from one on, are all at home or all on the road."""
        floors, team, at, end = self.floors, self.team, start, len(self.floors) - 1
        at_home = floors[start] == team
        while 0 < at < end and (floors[at] == team) == at_home:
            at += step
        return (at - start) * step


def _excess(run: int) -> int:
    return _LONG_RUN * (run - _LONGEST_RUN) ** 2 if run > _LONGEST_RUN else 0
