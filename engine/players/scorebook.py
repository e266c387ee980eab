"""Divide one team's points in one game among its players. Stored box scores depend on every figure here."""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate
from operator import mul

from engine.players import play_attribution
from engine.players.lineup import WHOLE, deal_roles, first_available
from engine.players.luck import BITS, SPAN, luck
from engine.players.play_attribution import FREE_THROW, THREE, TWO, Attribution
from engine.players.rotation import Rotation
from engine.rules.matchup import ROLES

# A made shot is encoded as one number: player * SHOT_KINDS + its points.
SHOT_KINDS = 4

_ROLE_INDEX = {role: index for index, role in enumerate(ROLES)}
_NAMED_POINTS = tuple(play_attribution.NAMED_POINTS[role] for role in ROLES)
_PICKED_BY_TWOS = (play_attribution.FINISHER, play_attribution.CLOSER)
_CLOSER_IS_STAR = SPAN // 4
# In any one game, a team makes from 60% to 140% of its usual threes, and likewise of its free throws.
_LEAST_MIX, _MIX_RANGE = 60, 81


class Scorebook:
    """Credits a team's points to its players as they are scored. It never depends on later plays."""

    def __init__(
        self, rotation: Rotation, address: tuple[int, int, int], has_three_point_line: bool, usual_points: int | None
    ) -> None:
        """Open the book at the tip-off.

        `address` is the seed, the game's number and the side. `usual_points` is the team's average score, or None for a
        game without rolls, which has no named shots.
        """
        self.squad, self.rotation = rotation.squad, rotation
        self.shots: list[int] = []
        self.weights = list(rotation.weights)  # 0 for a player who is not in the game
        self._luck = luck(b"scores", *address)
        self._has_three_point_line = has_three_point_line
        self._usual_points = usual_points
        self._shot_mix = _mix_percentage(next(self._luck)), _mix_percentage(next(self._luck))
        self._update_weights()

    def remove_player(self, player: int) -> None:
        """Take a player out for the rest of the game. Others never leave."""
        if player < len(self.squad.cards):
            self.weights[player] = 0
            self._update_weights()

    def pick_player(self, who: str) -> int:
        """Pick the player for a role or a kind of player, such as SHOOTER."""
        if who in _ROLE_INDEX:
            return self.roles[_ROLE_INDEX[who]]
        if who == play_attribution.STAR or (who == play_attribution.CLOSER and next(self._luck) < _CLOSER_IS_STAR):
            return self.star
        totals = self._twos
        if who not in _PICKED_BY_TWOS:
            own_totals = list(accumulate(self._weights_for(who)))
            if own_totals[-1]:
                totals = own_totals
            elif who == play_attribution.RESERVE:  # on a team with only five cards, Others are the reserves
                return len(self.weights) - 1
        return bisect(totals, next(self._luck) * totals[-1] >> BITS)

    def credit_play(self, attribution: Attribution, points: int) -> tuple[int | None, int]:
        """Credit a play's named shots, and then share out the rest of the points.

        Return the player whom the play is about, if any, and the number of named shots.
        """
        player, named = None, 0
        if attribution.who:
            player = self.pick_player(attribution.who)
            for shot in attribution.shots:
                if shot > points:
                    break
                points -= shot
                named += 1
                if shot == THREE and not self._has_three_point_line:
                    self.shots += (player * SHOT_KINDS + TWO, player * SHOT_KINDS + FREE_THROW)
                    named += 1
                else:
                    self.shots.append(player * SHOT_KINDS + shot)
        if points:
            self.share_out(points, attribution.tendency)
        return player, named

    def share_out(self, points: int, tendency: str = "") -> None:
        """Split points into threes, free throws and twos, and pick a player for each shot."""
        luck, shots = self._luck, self.shots
        by_three, by_free_throw, by_two = self._threes, self._free_throws, self._twos
        threes = (points * self._three_rate + next(luck)) >> BITS
        free_throws_due = points * self._free_throw_rate
        if not tendency:  # the usual case, so it is tested first
            pass
        elif tendency == play_attribution.NO_THREES:
            threes = 0
        elif tendency == play_attribution.MORE_THREES and self._has_three_point_line and points >= THREE:
            shots.append(self.pick_player(play_attribution.SHOOTER) * SHOT_KINDS + THREE)
            points -= THREE
            threes = max(0, threes - 1)
        elif tendency == play_attribution.MORE_FREE_THROWS:
            free_throws_due = max(free_throws_due, 4 * SPAN)
        elif tendency == play_attribution.WITHOUT_STAR:
            by_three, by_free_throw, by_two = map(self._without_star, (by_three, by_free_throw, by_two))
        # This runs 30,000 times in a season, and `while` is faster than `for` over so few items.
        while threes and points >= THREE and by_three[-1]:
            shots.append(bisect(by_three, next(luck) * by_three[-1] >> BITS) * SHOT_KINDS + THREE)
            threes -= 1
            points -= THREE
        if points & 1:
            shots.append(bisect(by_free_throw, next(luck) * by_free_throw[-1] >> BITS) * SHOT_KINDS + FREE_THROW)
            free_throws_due -= SPAN
        twos, total = points >> 1, by_two[-1]
        foul_pairs = (free_throws_due // 2 + next(luck)) >> BITS
        while foul_pairs > 0 and twos:
            shot = bisect(by_free_throw, next(luck) * by_free_throw[-1] >> BITS) * SHOT_KINDS + FREE_THROW
            shots += (shot, shot)
            foul_pairs -= 1
            twos -= 1
        while twos:
            shots.append(bisect(by_two, next(luck) * total >> BITS) * SHOT_KINDS + TWO)
            twos -= 1

    def _update_weights(self) -> None:
        """Assign the roles, and calculate cumulative weights for each kind of shot, for the players now in the game."""
        squad, weights = self.squad, self.weights
        if not any(weights):
            weights[-1] = WHOLE
        self.roles = deal_roles(squad, weights, one_each=not self.rotation.is_nightly_draw)
        self.star = star = first_available(squad.by_share, weights)
        # The weight that each player already gets from named shots.
        named_threes, named = [0] * len(weights), [0] * len(weights)
        if self._usual_points:
            weights, star_weight, total = weights[:], weights[star], sum(weights)
            # Raise the star's share of the total by STAR_IDLE percent, or less if the star already has nearly all.
            wanted = min(star_weight * (100 + play_attribution.STAR_IDLE) // 100, (star_weight + total) // 2)
            weights[star] = wanted * (total - star_weight) // (total - wanted) if star_weight < total else star_weight
            hundredth = sum(weights) // self._usual_points  # the weight of a hundredth of a point
            named[star] = play_attribution.STAR_POINTS * hundredth
            for role, player in enumerate(self.roles):
                rest, threes = _NAMED_POINTS[role]
                named_threes[player] += threes * hundredth
                named[player] += (rest + threes) * hundredth
        by_three, by_free_throw, by_two = [], [], []
        all_threes = all_free_throws = all_twos = 0
        for player, weight in enumerate(weights):
            if weight:
                percent_threes = squad.threes[player]
                threes = weight * percent_threes - named_threes[player] if self._has_three_point_line else 0
                if threes < 0:
                    threes = 0
                rest = 100 * weight - named[player] - threes
                if rest < 10 * weight:  # every player must have some chance of a two and of a free throw
                    rest = 10 * weight
                free_throws = rest * squad.free_throws[player] // (100 - percent_threes or 1) + 1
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
        self._three_rate = SPAN * self._shot_mix[0] * all_threes // (THREE * total)
        self._free_throw_rate = SPAN * self._shot_mix[1] * all_free_throws // total

    def _weights_for(self, who: str) -> Iterable[int]:
        """Return each card's weight for being picked as a shooter, a rebounder, a guard or a reserve."""
        squad, weights = self.squad, self.weights
        if who == play_attribution.SHOOTER:
            return map(mul, weights, squad.shooting)
        if who == play_attribution.REBOUNDER:
            return map(mul, map(bool, weights), squad.boards)
        if who == play_attribution.GUARD:
            return map(mul, weights, squad.is_guard)
        reserves = weights[:-1]
        for player in self.rotation.starters:
            reserves[player] = 0
        return reserves

    def _without_star(self, totals: list[int]) -> list[int]:
        """Return cumulative weights with the star's weight taken out."""
        star = self.star
        star_weight = totals[star] - (totals[star - 1] if star else 0)
        if star_weight == totals[-1] and totals is not self._threes:  # nobody else is left
            return totals
        return totals[:star] + [total - star_weight for total in totals[star:]]


def _mix_percentage(draw: int) -> int:
    """Turn a random draw into a percentage from 60 to 140."""
    return _LEAST_MIX + (draw * _MIX_RANGE >> BITS)
