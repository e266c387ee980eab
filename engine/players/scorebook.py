"""One team's side of the scorer's table in one game. Stored box scores depend on every figure here."""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate, compress
from operator import mul

from engine.players import play_attribution
from engine.players.lineup import FEWEST_DRESSED, WHOLE, Squad, first_available, tonight
from engine.players.luck import BITS, SPAN, luck
from engine.players.play_attribution import FREE_THROW, THREE, TWO, Part
from engine.rules.matchup import ROLES

# A shot is written as player * KINDS + its points.
KINDS = 4

_ROLE_INDEX = {role: index for index, role in enumerate(ROLES)}
_NAMED = tuple(play_attribution.NAMED_POINTS[role] for role in ROLES)
_AS_A_TWO_GOES = (play_attribution.FINISHER, play_attribution.CLOSER)
_CLOSER_IS_STAR = SPAN // 4
# On a given night a team makes from 60% to 140% of its usual threes, and likewise of its free throws.
_LEAST_MIX, _MIX_RANGE = 60, 81


class Scorebook:
    """Hands a team's points to its players as they come. It never looks ahead."""

    def __init__(self, squad: Squad, address: tuple[int, int, int], has_line: bool, usual_points: int | None) -> None:
        """`address` is the seed, the game's number and the side. `usual_points` is None where no play is named."""
        self.squad = squad
        self.shots: list[int] = []
        self.weights = tonight(squad, luck(b"dresses", *address))  # 0 for whoever is out of the game
        self.dressed = list(compress(range(len(squad.cards)), self.weights))
        self._luck = luck(b"scores", *address)
        self._has_line = has_line
        self._usual_points = usual_points
        self._mix = _mix(next(self._luck)), _mix(next(self._luck))
        self._weigh()

    def leave(self, player: int) -> None:
        if player < len(self.squad.cards):
            self.weights[player] = 0
            self._weigh()

    def cast(self, who: str) -> int:
        """The player who takes a part."""
        if who in _ROLE_INDEX:
            return self.roles[_ROLE_INDEX[who]]
        if who == play_attribution.STAR or (who == play_attribution.CLOSER and next(self._luck) < _CLOSER_IS_STAR):
            return self.star
        totals = self._twos
        if who not in _AS_A_TWO_GOES:
            leaning = list(accumulate(self._leaning(who)))
            if leaning[-1]:
                totals = leaning
            elif who == play_attribution.RESERVE:  # a team of five cards has reserves all the same
                return len(self.weights) - 1
        return bisect(totals, next(self._luck) * totals[-1] >> BITS)

    def play(self, part: Part, points: int) -> tuple[int | None, int]:
        """Give out a part's shots, then the rest of the points. Returns its player and how many shots were named."""
        player, named = None, 0
        if part.who:
            player = self.cast(part.who)
            for shot in part.shots:
                if shot > points:
                    break
                points -= shot
                named += 1
                if shot == THREE and not self._has_line:
                    self.shots += (player * KINDS + TWO, player * KINDS + FREE_THROW)
                    named += 1
                else:
                    self.shots.append(player * KINDS + shot)
        if points:
            self.share_out(points, part.lean)
        return player, named

    def share_out(self, points: int, lean: str = "") -> None:
        """Split points into threes, free throws and twos, and find a maker for each."""
        luck, shots = self._luck, self.shots
        by_three, by_free_throw, by_two = self._threes, self._free_throws, self._twos
        threes = (points * self._three_rate + next(luck)) >> BITS
        at_line = points * self._free_throw_rate
        if not lean:  # as it mostly is
            pass
        elif lean == play_attribution.NO_THREES:
            threes = 0
        elif lean == play_attribution.RAINS_THREES and self._has_line and points >= THREE:
            shots.append(self.cast(play_attribution.SHOOTER) * KINDS + THREE)
            points -= THREE
            threes = max(0, threes - 1)
        elif lean == play_attribution.AT_THE_LINE:
            at_line = max(at_line, 4 * SPAN)
        elif lean == play_attribution.WITHOUT_STAR:
            by_three, by_free_throw, by_two = map(self._without_star, (by_three, by_free_throw, by_two))
        # A season comes here 30,000 times, and `while` is quicker than `for` over so few.
        while threes and points >= THREE and by_three[-1]:
            shots.append(bisect(by_three, next(luck) * by_three[-1] >> BITS) * KINDS + THREE)
            threes -= 1
            points -= THREE
        if points & 1:
            shots.append(bisect(by_free_throw, next(luck) * by_free_throw[-1] >> BITS) * KINDS + FREE_THROW)
            at_line -= SPAN
        twos, total = points >> 1, by_two[-1]
        trips = (at_line // 2 + next(luck)) >> BITS
        while trips > 0 and twos:
            shot = bisect(by_free_throw, next(luck) * by_free_throw[-1] >> BITS) * KINDS + FREE_THROW
            shots += (shot, shot)
            trips -= 1
            twos -= 1
        while twos:
            shots.append(bisect(by_two, next(luck) * total >> BITS) * KINDS + TWO)
            twos -= 1

    def _weigh(self) -> None:
        """Settle the roles, and each kind of shot's running totals of weight, for those now in the game."""
        squad, weights = self.squad, self.weights
        if not any(weights):
            weights[-1] = WHOLE
        self.roles = [heirs[0] if weights[heirs[0]] else first_available(heirs, weights) for heirs in squad.heirs]
        self.star = star = first_available(squad.by_share, weights)
        named_threes, named = [0] * len(weights), [0] * len(weights)  # the weight that named plays will bring
        if self._usual_points:
            weights, own, total = weights[:], weights[star], sum(weights)
            # The weight that raises the star's part of the whole by so much, short of a star who is nearly all of it.
            wanted = min(own * (100 + play_attribution.STAR_IDLE) // 100, (own + total) // 2)
            weights[star] = wanted * (total - own) // (total - wanted) if own < total else own
            point = sum(weights) // self._usual_points  # a hundredth of one
            named[star] = play_attribution.STAR_POINTS * point
            for role, player in enumerate(self.roles):
                rest, threes = _NAMED[role]
                named_threes[player] += threes * point
                named[player] += (rest + threes) * point
        by_three, by_free_throw, by_two = [], [], []
        all_threes = all_free_throws = all_twos = 0
        for player, weight in enumerate(weights):
            if weight:
                part = squad.threes[player]
                threes = weight * part - named_threes[player] if self._has_line else 0
                if threes < 0:
                    threes = 0
                rest = 100 * weight - named[player] - threes
                if rest < 10 * weight:  # everyone in the game keeps some chance of a two and of a free throw
                    rest = 10 * weight
                free_throws = rest * squad.free_throws[player] // (100 - part or 1) + 1
                if free_throws >= rest:
                    free_throws = rest - 1
                all_threes += threes
                all_free_throws += free_throws
                all_twos += rest - free_throws
            by_three.append(all_threes)
            by_free_throw.append(all_free_throws)
            by_two.append(all_twos)
        self._threes, self._free_throws, self._twos = by_three, by_free_throw, by_two
        total = 100 * (all_threes + all_free_throws + all_twos)
        self._three_rate = SPAN * self._mix[0] * all_threes // (THREE * total)
        self._free_throw_rate = SPAN * self._mix[1] * all_free_throws // total

    def _leaning(self, who: str) -> Iterable[int]:
        """Each card's weight for a part."""
        squad, weights = self.squad, self.weights
        if who == play_attribution.SHOOTER:
            return map(mul, weights, squad.shooting)
        if who == play_attribution.REBOUNDER:
            return map(mul, map(bool, weights), squad.boards)
        if who == play_attribution.GUARD:
            return map(mul, weights, squad.is_guard)
        reserves = weights[:-1]
        for player in [player for player in squad.by_share if player in self.dressed][:FEWEST_DRESSED]:
            reserves[player] = 0
        return reserves

    def _without_star(self, totals: list[int]) -> list[int]:
        star = self.star
        own = totals[star] - (totals[star - 1] if star else 0)
        if own == totals[-1] and totals is not self._threes:  # nobody else is left
            return totals
        return totals[:star] + [total - own for total in totals[star:]]


def _mix(luck: int) -> int:
    return _LEAST_MIX + (luck * _MIX_RANGE >> BITS)
