"""Find days for road trips and single games in the teams' calendars."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from engine.rules.dice import Dice
from league.competition.scheduling.bits import members
from league.competition.scheduling.meetings import Pair
from league.competition.scheduling.team_calendar import TeamCalendar

Booking = tuple[int, int, int]  # day, visitor and home

_STARTS_TRIED = 10
_DAYS_BETWEEN_TRIPS = 3
_MAX_MOVE = 24  # days; it grows with the weight that a team puts on its miles
_RANDOM_MOVE_ODDS = 10  # one try in this many at making room is a random move, so that the tries never go in a circle
_PATIENCE = 1000  # tries at making room for one game, before the empty days are opened
# Penalties in miles of travel, like those of a team's calendar.
_FULL_DAY = 400  # times the square of the games by which an average day has too many or too few
_EMPTY_DAY = 50_000  # for a game on a day that really had none


class Planner:
    """Books games into the teams' calendars, choosing the days that cost the least."""

    def __init__(
        self,
        calendars: Sequence[TeamCalendar],
        *,
        real_games: Sequence[int],
        may_use_empty_days: bool,
        urgency: Sequence[int],
        dice: Dice,
    ) -> None:
        """Start with no games. A team with a higher `urgency` has its trips booked sooner and packed more tightly."""
        self.calendars, self.urgency, self.dice = calendars, urgency, dice
        self.real_games, self.may_use_empty_days = real_games, may_use_empty_days
        self.day_weight = _FULL_DAY * sum(real_games) // sum(map(bool, real_games))
        self.games: dict[Booking, None] = {}
        self.booked = [0] * len(real_games)  # the number of games on each day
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
        waiting, tries = [(visitor, home)], 0
        while waiting:
            visitor, home = waiting.pop()
            traveler, host = self.calendars[visitor], self.calendars[home]
            while not (days := traveler.rested & host.rested & allowed):
                waiting += self._make_room(traveler, host)
                tries += 1
                if tries == _PATIENCE and self.may_use_empty_days:
                    for calendar in self.calendars:
                        calendar.game_days = calendar.season
            self._book(min(((day, visitor, home) for day in members(days)), key=self._price))

    def _cancel(self, game: Booking) -> None:
        day, visitor, home = game
        self.calendars[visitor].remove(day)
        self.calendars[home].remove(day)
        self.booked[day] -= 1
        del self.games[game]

    def _book(self, game: Booking) -> None:
        day, visitor, home = game
        self.calendars[visitor].add(day, home, home)
        self.calendars[home].add(day, home, visitor)
        self.booked[day] += 1
        self.games[game] = None

    def _make_room(self, *calendars: TeamCalendar) -> list[Pair]:
        """Cancel or move one game of two teams that have no day to meet. Return the games that now need a day.

        The game is one whose absence frees a day for them, or else a random one, which moves to a random day.
        """

        def frees_a_day(game: Booking) -> bool:
            day, *playing = game
            one, other = (each.rested_without(day) if each.team in playing else each.rested for each in calendars)
            return bool(one & other)

        teams = {calendar.team for calendar in calendars}
        own = [game for game in self.games if not teams.isdisjoint(game[1:])]
        in_the_way = list(filter(frees_a_day, own)) if self.dice.below(_RANDOM_MOVE_ODDS) else []
        choices = in_the_way or own
        game = _, visitor, home = choices[self.dice.below(len(choices))]
        self._cancel(game)
        if in_the_way:
            return [(visitor, home)]
        days = list(members(self.calendars[visitor].rested & self.calendars[home].rested))
        self._book((days[self.dice.below(len(days))], visitor, home))
        return []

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

    def _price(self, game: Booking) -> int:
        """Return the cost of adding a game, to its two teams and to its day.

        A day's price rises with the share of its real games that is booked. So the days fill in proportion, even if
        the league has more or fewer teams than it really had.
        """
        day, visitor, home = game
        to_teams = self.calendars[visitor].price(day, home, home) + self.calendars[home].price(day, home, visitor)
        real_games = self.real_games[day]
        return to_teams + (self.day_weight * (2 * self.booked[day] + 1) // real_games if real_games else _EMPTY_DAY)

    def _price_of_all(self, games: Sequence[Booking]) -> int:
        traveler, price = self.calendars[games[0][1]], 0
        for day, visitor, home in games:
            price += self._price((day, visitor, home))
            traveler.add(day, home, home)
        for day, _, _ in games:
            traveler.remove(day)
        return price
