"""Track one team's days while a schedule is being made. A set of days is an integer with one bit for each day."""

from bisect import bisect_left
from collections.abc import Sequence

from league.competition.scheduling.bits import bits_of

# Penalties for what a schedule should avoid, expressed in miles of travel.
_UNEVEN_REST = 45  # times the square of each gap between games, which makes equal gaps the cheapest
_BACK_TO_BACK = 350
_SAME_OPPONENT = 1500  # for meeting one opponent twice in a row
_LONG_RUN = 250  # times the square of the games by which a home stand or a road trip is too long
_LONGEST_RUN = 5
_OFF_THE_PACE = 120  # times the square of the games by which one half of its season is fuller than the other


class TeamCalendar:
    """Holds one team's games in order of day. The lists begin and end with a placeholder day at home."""

    def __init__(self, team: int, real_games: Sequence[int], miles: Sequence[Sequence[int]]) -> None:
        """Start with no games. `real_games` has the league's real number of games on each day of this team's season."""
        last_day = len(real_games) - 1
        self.team, self.miles = team, miles
        self.days = [-2, last_day + 2]
        self.venues = [team, team]  # the home team of each game
        self.opponents = [team, team]
        self.season = (1 << last_day + 1) - 1
        self.game_days = bits_of(day for day, games in enumerate(real_games) if games)  # the days it may play on
        self.busy = 0
        self.miles_weight = 100  # in percent: how much its miles count compared with the penalties
        self.last_day = last_day
        self.twice_midseason = 2 * sum(day * games for day, games in enumerate(real_games)) // sum(real_games)
        self.lateness = 0  # the sum over its games of twice the days by which each is after midseason

    @property
    def clear(self) -> int:
        """Return the free days that have no game on the day before or after."""
        return self.season & ~(self.busy | self.busy << 1 | self.busy >> 1)

    @property
    def rested(self) -> int:
        """Return the free game days on which a game would not make three days in a row."""
        return self.game_days & ~_blocked_by(self.busy)

    def rested_without(self, day: int) -> int:
        """Return the days that would be `rested` if the game on this day were canceled."""
        return self.game_days & ~_blocked_by(self.busy ^ 1 << day)

    def add(self, day: int, venue: int, opponent: int) -> None:
        at = bisect_left(self.days, day)
        self.days.insert(at, day)
        self.venues.insert(at, venue)
        self.opponents.insert(at, opponent)
        self.busy |= 1 << day
        self.lateness += 2 * day - self.twice_midseason

    def remove(self, day: int) -> None:
        at = bisect_left(self.days, day)
        del self.days[at], self.venues[at], self.opponents[at]
        self.busy ^= 1 << day
        self.lateness -= 2 * day - self.twice_midseason

    def price(self, day: int, venue: int, opponent: int) -> int:
        """Return the cost in miles of adding a game: the extra travel, plus the change in each penalty."""
        days, venues, opponents, miles = self.days, self.venues, self.opponents, self.miles
        at = bisect_left(days, day)
        since, until, last, following = day - days[at - 1], days[at] - day, venues[at - 1], venues[at]
        price = (miles[venue][last] + miles[venue][following] - miles[last][following]) * self.miles_weight // 100
        price += _BACK_TO_BACK * ((since == 1) + (until == 1)) - 2 * _UNEVEN_REST * since * until
        late = 2 * day - self.twice_midseason
        price += _OFF_THE_PACE * late * (late + 2 * self.lateness) // self.last_day**2
        if opponent == opponents[at - 1] or opponent == opponents[at]:
            price += _SAME_OPPONENT
        elif opponents[at - 1] == opponents[at] != self.team:
            price -= _SAME_OPPONENT
        at_home = venue == self.team
        was_home, will_be_home = last == self.team, following == self.team
        if was_home == will_be_home:
            before, after = self._run_length(at - 1, -1), self._run_length(at, 1)
            if at_home == was_home:
                return price + _long_run_penalty(before + after + 1) - _long_run_penalty(before + after)
            return price + _long_run_penalty(before) + _long_run_penalty(after) - _long_run_penalty(before + after)
        run = self._run_length(at - 1, -1) if at_home == was_home else self._run_length(at, 1)
        return price + _long_run_penalty(run + 1) - _long_run_penalty(run)

    def _run_length(self, start: int, step: int) -> int:
        """Count the games in a row that are all at home or all on the road, going from `start` in direction `step`."""
        venues, team, at, end = self.venues, self.team, start, len(self.venues) - 1
        at_home = venues[start] == team
        while 0 < at < end and (venues[at] == team) == at_home:
            at += step
        return (at - start) * step


def _blocked_by(busy: int) -> int:
    """Return the busy days, and the days on which another game would make three days in a row."""
    return busy | busy << 1 & busy << 2 | busy << 1 & busy >> 1 | busy >> 1 & busy >> 2


def _long_run_penalty(run: int) -> int:
    return _LONG_RUN * (run - _LONGEST_RUN) ** 2 if run > _LONGEST_RUN else 0
