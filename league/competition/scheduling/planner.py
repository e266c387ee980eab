"""Find days for road trips and single games in the teams' calendars."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from engine.rules.dice import Dice
from league.competition.scheduling.bits import members
from league.competition.scheduling.team_calendar import TeamCalendar

Booking = tuple[int, int, int]  # day, visitor and home

_STARTS_TRIED = 10
_DAYS_BETWEEN_TRIPS = 3
_MAX_MOVE = 30  # days; it grows with the weight that a team puts on its miles


class Planner:
    """Books games into the teams' calendars, choosing the days that cost the least."""

    def __init__(self, calendars: Sequence[TeamCalendar], urgency: Sequence[int], dice: Dice) -> None:
        """Start with no games. A team with a higher `urgency` has its trips booked sooner and packed more tightly."""
        self.calendars, self.urgency, self.dice = calendars, urgency, dice
        self.games: dict[Booking, None] = {}
        self.away = [0] * len(calendars)  # for each team, a bit set of the days that its trips span

    def book_trips(self, trips: Iterable[tuple[int, list[int]]]) -> None:
        """Book trips, each given as a visitor and its hosts. Teams that fold go first, and then the longest trips.

        A trip that fits nowhere is split where going home adds the fewest miles.
        """

        def queue_item(team: int, trip: list[int]) -> tuple[int, int, int, int, list[int]]:
            weight = (len(trip) - 1) * (2 + self.urgency[team])
            return self.calendars[team].season, -weight, self.dice.below(10**6), team, trip

        queue = sorted(queue_item(team, trip) for team, trip in trips)
        while queue:
            *_, visitor, trip = heappop(queue)
            if len(trip) == 1:
                self._book_game(visitor, trip[0])
            elif not self._book_trip(visitor, trip):
                miles = self.calendars[visitor].miles
                detours = [miles[a][visitor] + miles[visitor][b] - miles[a][b] for a, b in pairwise(trip)]
                cut = 1 + detours.index(min(detours))
                for part in (trip[:cut], trip[cut:]):
                    heappush(queue, queue_item(visitor, part))

    def improve(self) -> None:
        """Move each game, in random order, to the nearby day that costs its two teams the least."""
        for game in self.dice.shuffled(self.games):
            day, visitor, home = game
            self._cancel(game)
            reach = _MAX_MOVE * max(self.calendars[visitor].miles_weight, self.calendars[home].miles_weight) // 100
            self._book_game(visitor, home, (1 << day + reach) - (1 << max(0, day - reach)))

    def _book_trip(self, visitor: int, trip: list[int]) -> bool:
        """Book a trip on the cheapest of a few random choices of days. Return False if it fits nowhere."""
        options = [option for homes in (trip, trip[::-1]) for option in self._trip_options(visitor, homes)]
        if not options:
            return False
        games = min(self.dice.shuffled(options)[:_STARTS_TRIED], key=self._price_of_all)
        for game in games:
            self._book(game)
        self.away[visitor] |= (2 << games[-1][0]) - (1 << games[0][0])
        return True

    def _book_game(self, visitor: int, home: int, allowed: int = -1) -> None:
        """Book one game on the cheapest day in the bit set `allowed`, moving other games if no day is free."""
        traveler, host = self.calendars[visitor], self.calendars[home]
        while not (days := traveler.rested & host.rested & allowed):
            self._make_room(traveler, host)
        day = min(members(days), key=lambda day: traveler.price(day, home, home) + host.price(day, home, visitor))
        self._book((day, visitor, home))

    def _cancel(self, game: Booking) -> None:
        day, visitor, home = game
        self.calendars[visitor].remove(day)
        self.calendars[home].remove(day)
        del self.games[game]

    def _book(self, game: Booking) -> None:
        day, visitor, home = game
        self.calendars[visitor].add(day, home, home)
        self.calendars[home].add(day, home, visitor)
        self.games[game] = None

    def _make_room(self, *calendars: TeamCalendar) -> None:
        """Move a random game of these teams to a random day on which both of its teams can play."""
        teams = {calendar.team for calendar in calendars}
        own = [game for game in self.games if not teams.isdisjoint(game[1:])]
        game = _, visitor, home = own[self.dice.below(len(own))]
        self._cancel(game)
        days = list(members(self.calendars[visitor].rested & self.calendars[home].rested))
        self._book((days[self.dice.below(len(days))], visitor, home))

    def _trip_options(self, visitor: int, homes: Sequence[int]) -> list[list[Booking]]:
        """Return ways to schedule a trip, one for each of a few random start days.

        The visitor gets a day of rest between games if possible, unless it has `urgency`.
        """
        traveler = self.calendars[visitor]
        idle = traveler.clear
        for days in range(_DAYS_BETWEEN_TRIPS + 1):
            idle &= ~(self.away[visitor] << days | self.away[visitor] >> days)
        open_days = [idle & self.calendars[home].rested & ~self.away[home] for home in homes]
        # Work back from the last stop. `fits` has the days at each stop from which the rest of the trip can be made.
        # `fits_tired` has those of them that do not need another game on the very next day.
        fits, fits_tired = [open_days[-1]], [open_days[-1]]
        for days in reversed(open_days[:-1]):
            fits_tired.insert(0, days & idle >> 1 & (fits[0] >> 2 | idle >> 2 & fits[0] >> 3))
            fits.insert(0, fits_tired[0] | days & fits_tired[1] >> 1)
        options = []
        for day in self.dice.shuffled(members(fits[0]))[:_STARTS_TRIED]:
            games, gap = [(day, visitor, homes[0])], 2
            for stop in range(1, len(homes)):
                next_day = gap > 1 and fits_tired[stop] >> day + 1 & 1
                after_a_rest = fits[stop] >> day + 2 & idle >> day + 1 & 1
                gap = 1 if next_day and (self.urgency[visitor] or not after_a_rest) else 2 if after_a_rest else 3
                day += gap
                games.append((day, visitor, homes[stop]))
            options.append(games)
        return (
            options if len(set(homes)) == len(homes) else [games for games in options if not self._tires_a_host(games)]
        )

    def _tires_a_host(self, games: Sequence[Booking]) -> bool:
        """Check whether these games would make a host play three days in a row, as repeated visits to it can."""
        busy = {home: self.calendars[home].busy for _, _, home in games}
        for day, _, home in games:
            busy[home] |= 1 << day
        return any(days & days >> 1 & days >> 2 for days in busy.values())

    def _price_of_all(self, games: Sequence[Booking]) -> int:
        traveler, price = self.calendars[games[0][1]], 0
        for day, visitor, home in games:
            price += traveler.price(day, home, home) + self.calendars[home].price(day, home, visitor)
            traveler.add(day, home, home)
        for day, _, _ in games:
            traveler.remove(day)
        return price
