"""Keep one team's figures besides points in one game. Stored box scores depend on every figure here.

The cards say how many of each deed a team can expect. These fall due as the game goes on, and each goes to a player
drawn in proportion to the player's own rate and minutes. A deed that a chart names is credited at once, and one fewer
then falls due. Nothing depends on a later play, so a box score fills in as its game is played.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, repeat
from operator import mul

from engine.players.deeds import (
    BLOCK,
    DEEDS,
    DEFENSIVE_REBOUND,
    FOUL,
    MISSED_FREE_THROW,
    MISSED_THREE,
    MISSED_TWO,
    OFFENSIVE_REBOUND,
    STEAL,
    TURNOVER,
)
from engine.players.luck import BITS, Luck
from engine.players.minutes import WHOLE_GAME, Clock
from engine.players.play_attribution import FREE_THROW, THREE, TWO
from engine.players.rates import ONE, ONE_BITS, Rates
from engine.players.scorebook import SHOT_KINDS, Scorebook

FOUL_LIMIT = 6
FREE_THROWS_PER_FOUL = 3
NO_ASSIST = 255

# From night to night, a team's count of each deed differs from the usual by up to this percentage.
_SWINGS = {MISSED_TWO: 10, MISSED_THREE: 30, OFFENSIVE_REBOUND: 50, STEAL: 55, BLOCK: 90, TURNOVER: 55, FOUL: 35}
# This percentage of the missed field goals comes with time. It is over half, because no miss follows a single play.
_TIMED_MISSES = 53
# A team that scores 10% more than expected has 15% fewer of those, so that it shoots better and not only more.
_MISSES_SAVED = 150
# This percentage of the fouls follows the opponents' free throws, and the rest comes with time.
_SHOOTING_FOULS = 45
# When a draw gives a player who cannot have the deed, there are this many more tries.
_TRIES = 12
_NO_LIMIT = 10**6


class Statbook:
    """Holds one team's deeds and assists, in the order in which they happened."""

    def __init__(self, scorebook: Scorebook, rates: Rates, game_minutes: int, points: int, luck: Luck) -> None:
        """Open the book at the tip-off. `points` is what the team can expect to score."""
        self.clock = Clock(scorebook.rotation.minutes, game_minutes)
        self.deeds: list[list[int]] = [[] for _ in DEEDS]  # for each kind, the player of each deed
        self.passers: list[int] = []  # for each shot in the scorebook, the player who assisted it, or NO_ASSIST
        self._scorebook, self._rates, self._luck = scorebook, rates, luck
        self._game_minutes, self._points = game_minutes, max(1, points)
        self._others = len(scorebook.weights) - 1
        self._free_throws_made = 0
        self._new_points = 0  # those scored since the clock last ran
        # These are the opponents' free throws, missed field goals, missed free throws and turnovers so far, and the
        # blocks, rebounds and steals that have answered them.
        self._free_throws_given, self._answered, self._answers = 0, (0, 0, 0), (0, 0, 0)
        self._due = [next(luck) << (ONE_BITS - BITS) for _ in DEEDS]
        self._misses_after = {
            FREE_THROW: (self.deeds[MISSED_FREE_THROW], rates.free_throw_miss_chance),
            TWO: (self.deeds[MISSED_TWO], rates.two_miss_chance),
            THREE: (self.deeds[MISSED_THREE], rates.three_miss_chance),
        }
        self._weigh_players()
        self._usual = self._expected  # a player who leaves does not change the team's counts

    def meet(self, other: "Statbook") -> None:
        """Work out how fast each deed falls due tonight, against this opponent."""
        usual, theirs, minutes = self._usual, other._usual, self._game_minutes
        tonight = list(usual)
        for deed, swing in _SWINGS.items():
            both_draws = next(self._luck) + next(self._luck)  # two draws make the extremes rare
            tonight[deed] = usual[deed] * (100 - swing + (both_draws * (2 * swing + 1) >> (BITS + 1))) // 100
        for deed in (MISSED_TWO, MISSED_THREE):
            tonight[deed] = tonight[deed] * _TIMED_MISSES // 100
        # Each of these has what falls due for a minute, and for a point that the team scores.
        self._by_time = [
            (
                deed,
                tonight[deed] * (100 + _MISSES_SAVED) // (100 * minutes),
                -tonight[deed] * _MISSES_SAVED // (100 * self._points),
            )
            for deed in (MISSED_TWO, MISSED_THREE)
        ]
        self._by_time.append((TURNOVER, tonight[TURNOVER] // minutes, 0))
        self._fouls_per_minute = tonight[FOUL] * (100 - _SHOOTING_FOULS) // (100 * minutes)
        self._fouls_per_free_throw = _ratio(usual[FOUL] * _SHOOTING_FOULS // 100, other._usual_free_throws)
        self._steals_per_turnover = _ratio(tonight[STEAL], theirs[TURNOVER])
        self._blocks_per_miss = _ratio(tonight[BLOCK], theirs[MISSED_TWO] + theirs[MISSED_THREE])
        # These two share out this team's own misses. Where the cards claim more rebounds than that, both give way.
        rebounds = usual[OFFENSIVE_REBOUND] + theirs[DEFENSIVE_REBOUND]
        misses = max(rebounds, usual[MISSED_TWO] + usual[MISSED_THREE] + usual[MISSED_FREE_THROW])
        self._regained_per_miss = _ratio(tonight[OFFENSIVE_REBOUND], misses)
        self._lost_per_miss = max(0, _ratio(rebounds, misses) - self._regained_per_miss)

    def credit(self, deed: int, player: int | None = None) -> None:
        """Credit one deed to a player, or else to one who is drawn. A foul never goes to a player who has five."""
        if player is None:
            player = next(self._picks[deed])
        self.deeds[deed].append(self._pick_fouler(player) if deed == FOUL else player)
        self._due[deed] -= ONE

    def foul_out(self, player: int) -> None:
        """Raise a player's fouls to the limit."""
        fouls = max(0, FOUL_LIMIT - self.deeds[FOUL].count(player))
        self.deeds[FOUL].extend(repeat(player, fouls))
        self._due[FOUL] -= fouls * ONE

    def remove_player(self, player: int) -> None:
        """Take a player, who has already left the scorebook, out for the rest of the game. Others never leave."""
        if player != self._others:
            self.clock.remove_player(player)
            self._weigh_players()

    def attack(self, minutes: int, is_first_assisted: bool | None = None) -> None:
        """Credit the assists for the scorebook's new shots, and the misses and turnovers of so many minutes.

        A single play takes no minutes, and has only the misses and turnovers that its chart names.
        """
        if len(self.passers) < len(self._scorebook.shots):
            self._follow_shots(minutes > 0, is_first_assisted)
        if minutes:
            self.clock.run(minutes)
            for deed, per_minute, per_point in self._by_time:
                self._credit_due(deed, per_minute * minutes + per_point * self._new_points, _NO_LIMIT)
            self._new_points = 0

    def defend(self, other: "Statbook", minutes: int) -> None:
        """Credit what follows from the opponents' attack in the latest play: rebounds, steals, blocks and fouls."""
        own, theirs = self.deeds, other.deeds
        now = len(theirs[MISSED_TWO]) + len(theirs[MISSED_THREE]), len(theirs[MISSED_FREE_THROW]), len(theirs[TURNOVER])
        if now != (earlier := self._answered):
            missed_shots, turnovers = now[0] - earlier[0], now[2] - earlier[2]
            misses, self._answered = missed_shots + now[1] - earlier[1], now
            blocks, rebounds, steals = self._answers
            # The play's named deeds are in the books already, and use up some of its misses and turnovers.
            self._credit_due(BLOCK, missed_shots * self._blocks_per_miss, blocks + missed_shots)
            if turnovers:
                self._credit_due(STEAL, turnovers * self._steals_per_turnover, steals + turnovers)
            regained, lost = theirs[OFFENSIVE_REBOUND], own[DEFENSIVE_REBOUND]
            other._credit_due(OFFENSIVE_REBOUND, misses * other._regained_per_miss, rebounds + misses - len(lost))
            self._credit_due(DEFENSIVE_REBOUND, misses * other._lost_per_miss, rebounds + misses - len(regained))
            self._answers = len(own[BLOCK]), len(regained) + len(lost), len(own[STEAL])
        free_throws = other._free_throws_made + len(theirs[MISSED_FREE_THROW])
        if minutes or free_throws > self._free_throws_given:
            self._credit_fouls(minutes, free_throws)

    def counts(self) -> list[int]:
        """Return the team's number of each deed so far."""
        return list(map(len, self.deeds))

    def _follow_shots(self, has_misses: bool, is_first_assisted: bool | None) -> None:
        """Give each of the scorebook's new shots its assist, if any, and the misses that follow it."""
        passers, luck, due, others = self.passers, self._luck, self._due, self._others
        pick_passer, misses_after, points = self._pick_passer, self._misses_after, 0
        for shot in self._scorebook.shots[len(passers) :]:
            shooter, kind = shot // SHOT_KINDS, shot % SHOT_KINDS
            points += kind
            if kind == FREE_THROW:
                passer = shooter
                self._free_throws_made += 1
            elif is_first_assisted is None:
                passer = next(pick_passer)
            else:
                passer, is_first_assisted = self._insist_on_passer(shooter) if is_first_assisted else shooter, None
            passers.append(NO_ASSIST if passer == shooter or passer > others else passer)
            misses, miss_chances = misses_after[kind]
            while has_misses and next(luck) < miss_chances[shooter]:
                if kind == FREE_THROW and due[MISSED_FREE_THROW] < 0:
                    due[MISSED_FREE_THROW] += ONE  # a named miss has taken its place
                else:
                    misses.append(shooter)
        self._new_points += points

    def _credit_due(self, deed: int, more_due: int, most: int) -> None:
        """Credit the deeds that have fallen due, until the team has `most` of them."""
        due, doers = self._due[deed] + more_due, self.deeds[deed]
        while due >= ONE and len(doers) < most:
            doers.append(next(self._picks[deed]))
            due -= ONE
        self._due[deed] = due

    def _credit_fouls(self, minutes: int, free_throws: int) -> None:
        """Credit the fouls of so many minutes, and at least enough for all the opponents' free throws so far."""
        fouls, new_free_throws = self.deeds[FOUL], free_throws - self._free_throws_given
        due = self._due[FOUL] + minutes * self._fouls_per_minute + new_free_throws * self._fouls_per_free_throw
        needed = -(-free_throws // FREE_THROWS_PER_FOUL) - len(fouls)
        while needed > 0 or (minutes and due >= ONE):
            player = next(self._picks[FOUL])
            fouls.append(player if fouls.count(player) < FOUL_LIMIT - 1 else self._pick_fouler(player))
            needed, due = needed - 1, due - ONE
        self._due[FOUL], self._free_throws_given = due, free_throws

    def _pick_fouler(self, player: int) -> int:
        """Return this player, or if the player has five fouls a teammate who has fewer, or else Others."""
        fouls = self.deeds[FOUL]
        if fouls.count(player) < FOUL_LIMIT - 1 or player == self._others:
            return player
        playing = (player for player, time in enumerate(self.clock.plan) if time)
        for player in (*islice(self._picks[FOUL], _TRIES), *playing):
            if fouls.count(player) < FOUL_LIMIT - 1:
                return player
        return self._others

    def _insist_on_passer(self, shooter: int) -> int:
        drawn = islice(self._pick_passer, _TRIES)
        return next((player for player in drawn if player != shooter and player <= self._others), shooter)

    def _weigh_players(self) -> None:
        """Work out each player's expected count of each deed in a whole game, for the players now in it."""
        rates, plan, weights = self._rates, self.clock.plan, self._scorebook.weights
        all_weights = sum(weights)

        def totals(rate: Sequence[int], amounts: Sequence[int]) -> list[int]:
            return list(accumulate(map(mul, rate, amounts)))

        by_points = [
            totals(rate, weights) for rate in (rates.missed_twos, rates.missed_threes, rates.missed_free_throws)
        ]
        by_time = [
            totals(rate, plan)
            for rate in (
                rates.offensive_rebounds,
                rates.defensive_rebounds,
                rates.steals,
                rates.blocks,
                rates.turnovers,
                rates.fouls,
            )
        ]
        # Both lists follow the order of DEEDS.
        self._picks = [self._draw_from(one, one[-1]) for one in (*by_points, *by_time)]
        self._expected = [one[-1] * self._points // all_weights for one in by_points]
        self._expected += [one[-1] * self._game_minutes // WHOLE_GAME for one in by_time]
        self._usual_free_throws = sum(map(mul, rates.free_throws_tried, weights)) * self._points // all_weights
        # A player's chance of assisting a basket is the expected assists, divided by the teammates' expected baskets.
        baskets = [
            rate * weight * self._points // all_weights for rate, weight in zip(rates.field_goals, weights, strict=True)
        ]
        all_baskets = sum(baskets) + ONE // 100
        chances = [
            (rate * time * self._game_minutes // WHOLE_GAME << ONE_BITS) // (all_baskets - own)
            for rate, time, own in zip(rates.assists, plan, baskets, strict=True)
        ]
        self._pick_passer = self._draw_from(list(accumulate(chances)), max(ONE, sum(chances)))

    def _draw_from(self, totals: list[int], whole: int) -> Iterator[int]:
        """Return an endless stream of players, drawn by running totals. A draw beyond them is a place after Others."""
        return map(bisect, repeat(totals), map(mul, repeat(whole >> BITS), self._luck))


def _ratio(count: int, chances: int) -> int:
    """Return how much of a deed falls due with each chance for one, which is at most a whole deed."""
    return min(ONE, (count << ONE_BITS) // max(1, chances))
