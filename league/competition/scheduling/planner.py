"""Finds days for road trips and single games in the teams' diaries."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from engine.rules.dice import Dice
from league.competition.scheduling.bits import members
from league.competition.scheduling.team_calendar import Diary

Booking = tuple[int, int, int]  # day, visitor and home

_STARTS_TRIED = 10
_DAYS_BETWEEN_TRIPS = 3
_FURTHEST_MOVE = 30  # days, for teams with no cause for thrift


class Planner:
    def __init__(self, diaries: Sequence[Diary], urgency: Sequence[int], dice: Dice) -> None:
        """A team with any `urgency` has its trips booked sooner, and packed closer."""
        self.diaries, self.urgency, self.dice = diaries, urgency, dice
        self.games: dict[Booking, None] = {}
        self.away = [0] * len(diaries)  # the days that each team's trips span

    def book_trips(self, trips: Iterable[tuple[int, list[int]]]) -> None:
        """Each is a visitor and its hosts. Teams that fold come first, then the longest trips."""

        def in_turn(team: int, trip: list[int]) -> tuple[int, int, int, int, list[int]]:
            weight = (len(trip) - 1) * (2 + self.urgency[team])
            return self.diaries[team].season, -weight, self.dice.below(10**6), team, trip

        queue = sorted(in_turn(team, trip) for team, trip in trips)
        while queue:
            *_, visitor, trip = heappop(queue)
            if len(trip) == 1:
                self._book_game(visitor, trip[0])
            elif not self._book_trip(visitor, trip):
                miles = self.diaries[visitor].miles
                cut = min(
                    range(1, len(trip)),
                    key=lambda at: (
                        miles[trip[at - 1]][visitor] + miles[visitor][trip[at]] - miles[trip[at - 1]][trip[at]]
                    ),
                )
                for part in (trip[:cut], trip[cut:]):
                    heappush(queue, in_turn(visitor, part))

    def polish(self) -> None:
        for game in self.dice.shuffled(self.games):
            day, visitor, home = game
            self._cancel(game)
            reach = _FURTHEST_MOVE * max(self.diaries[visitor].thrift, self.diaries[home].thrift) // 100
            self._book_game(visitor, home, (1 << day + reach) - (1 << max(0, day - reach)))

    def _book_trip(self, visitor: int, trip: list[int]) -> bool:
        offers = [offer for homes in (trip, trip[::-1]) for offer in self._offers(visitor, homes)]
        if not offers:
            return False
        games = min(self.dice.shuffled(offers)[:_STARTS_TRIED], key=self._price_of_all)
        for game in games:
            self._book(game)
        self.away[visitor] |= (2 << games[-1][0]) - (1 << games[0][0])
        return True

    def _book_game(self, visitor: int, home: int, allowed: int = -1) -> None:
        guest, host = self.diaries[visitor], self.diaries[home]
        while not (days := guest.rested & host.rested & allowed):
            self._make_room(guest, host)
        day = min(members(days), key=lambda day: guest.price(day, home, home) + host.price(day, home, visitor))
        self._book((day, visitor, home))

    def _cancel(self, game: Booking) -> None:
        day, visitor, home = game
        self.diaries[visitor].remove(day)
        self.diaries[home].remove(day)
        del self.games[game]

    def _book(self, game: Booking) -> None:
        day, visitor, home = game
        self.diaries[visitor].add(day, home, home)
        self.diaries[home].add(day, home, visitor)
        self.games[game] = None

    def _make_room(self, *diaries: Diary) -> None:
        """Move a game of either team to any other day that will do."""
        teams = {diary.team for diary in diaries}
        own = [game for game in self.games if not teams.isdisjoint(game[1:])]
        game = _, visitor, home = own[self.dice.below(len(own))]
        self._cancel(game)
        days = list(members(self.diaries[visitor].rested & self.diaries[home].rested))
        self._book((days[self.dice.below(len(days))], visitor, home))

    def _offers(self, visitor: int, homes: Sequence[int]) -> list[list[Booking]]:
        """A way to make the trip from each day on which it can start, with a day's rest between games if it may."""
        guest = self.diaries[visitor]
        idle = guest.clear
        for days in range(_DAYS_BETWEEN_TRIPS + 1):
            idle &= ~(self.away[visitor] << days | self.away[visitor] >> days)
        open_days = [idle & self.diaries[home].rested & ~self.away[home] for home in homes]
        # From the last stop back: the days from which the rest can be made, and those that do not go on next day.
        fits, fits_tired = [open_days[-1]], [open_days[-1]]
        for days in reversed(open_days[:-1]):
            fits_tired.insert(0, days & idle >> 1 & (fits[0] >> 2 | idle >> 2 & fits[0] >> 3))
            fits.insert(0, fits_tired[0] | days & fits_tired[1] >> 1)
        offers = []
        for day in self.dice.shuffled(members(fits[0]))[:_STARTS_TRIED]:
            games, gap = [(day, visitor, homes[0])], 2
            for stop in range(1, len(homes)):
                next_day = gap > 1 and fits_tired[stop] >> day + 1 & 1
                after_a_rest = fits[stop] >> day + 2 & idle >> day + 1 & 1
                gap = 1 if next_day and (self.urgency[visitor] or not after_a_rest) else 2 if after_a_rest else 3
                day += gap
                games.append((day, visitor, homes[stop]))
            offers.append(games)
        return offers if len(set(homes)) == len(homes) else [games for games in offers if not self._tires_a_host(games)]

    def _tires_a_host(self, games: Sequence[Booking]) -> bool:
        """Visits to one host can together give it three days running."""
        busy = {home: self.diaries[home].busy for _, _, home in games}
        for day, _, home in games:
            busy[home] |= 1 << day
        return any(days & days >> 1 & days >> 2 for days in busy.values())

    def _price_of_all(self, games: Sequence[Booking]) -> int:
        guest, price = self.diaries[games[0][1]], 0
        for day, visitor, home in games:
            price += guest.price(day, home, home) + self.diaries[home].price(day, home, visitor)
            guest.add(day, home, home)
        for day, _, _ in games:
            guest.remove(day)
        return price
